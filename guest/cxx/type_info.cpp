// Run-time type information and dynamic_cast, in the layout of the Itanium C++ ABI.
#include <cstddef>

namespace {

struct Type;

struct Base {
    const Type *type;
    long offset_and_flags;
};

enum { IS_VIRTUAL = 1, IS_PUBLIC = 2, FLAG_BITS = 8 };

struct Type {
    const void *kind;
    const char *name;
};

struct TypeWithOneBase : Type {
    const Type *base;
};

struct TypeWithBases : Type {
    unsigned flags;
    unsigned count;
    Base bases[];
};

} // namespace

// Only the addresses of these virtual tables matter: they tell the kinds apart.
#define KIND(name, symbol) extern const void *const name[3] asm("_ZTVN10__cxxabiv1" symbol "E") = {}

KIND(FUNDAMENTAL_KIND, "23__fundamental_type_info");
KIND(ONE_BASE_KIND, "20__si_class_type_info");
KIND(MANY_BASES_KIND, "21__vmi_class_type_info");
KIND(POINTER_KIND, "19__pointer_type_info");
KIND(NO_BASE_KIND, "17__class_type_info");
KIND(ENUM_KIND, "16__enum_type_info");
KIND(ARRAY_KIND, "17__array_type_info");
KIND(FUNCTION_KIND, "20__function_type_info");
KIND(MEMBER_KIND, "29__pointer_to_member_type_info");

using Word = const void *;

// These are named by their mangled codes: i is int, Pi a pointer to one, and PKi to a const one.
#define FUNDAMENTAL(code)                                                                          \
    extern "C" const Word _ZTI##code[] = {FUNDAMENTAL_KIND + 2, #code};                            \
    extern "C" const PointerType _ZTIP##code = {POINTER_KIND + 2, "P" #code, 0, _ZTI##code};       \
    extern "C" const PointerType _ZTIPK##code = {POINTER_KIND + 2, "PK" #code, 1, _ZTI##code}

struct PointerType {
    const void *kind;
    const char *name;
    unsigned qualifiers;
    const void *pointee;
};

FUNDAMENTAL(v);
FUNDAMENTAL(b);
FUNDAMENTAL(c);
FUNDAMENTAL(a);
FUNDAMENTAL(h);
FUNDAMENTAL(s);
FUNDAMENTAL(t);
FUNDAMENTAL(i);
FUNDAMENTAL(j);
FUNDAMENTAL(l);
FUNDAMENTAL(m);
FUNDAMENTAL(x);
FUNDAMENTAL(y);
FUNDAMENTAL(n);
FUNDAMENTAL(o);
FUNDAMENTAL(f);
FUNDAMENTAL(d);
FUNDAMENTAL(w);
FUNDAMENTAL(Dn);
FUNDAMENTAL(Du);
FUNDAMENTAL(Ds);
FUNDAMENTAL(Di);

namespace {

struct Object {
    const Type *type;
    const char *address;
};

template <typename Value> Value in_virtual_table(const char *object, ptrdiff_t offset) {
    return *reinterpret_cast<const Value *>(*reinterpret_cast<const char *const *>(object) +
                                            offset);
}

// Calls visit(part, is_public) for the object and all its bases.
template <typename Visit> void each_part(Object object, bool is_public, Visit visit) {
    visit(object, is_public);
    if (object.type->kind == ONE_BASE_KIND + 2) {
        const Type *base = static_cast<const TypeWithOneBase *>(object.type)->base;
        each_part({base, object.address}, is_public, visit);
    } else if (object.type->kind == MANY_BASES_KIND + 2) {
        const auto *type = static_cast<const TypeWithBases *>(object.type);
        for (unsigned i = 0; i < type->count; i++) {
            long flags = type->bases[i].offset_and_flags;
            ptrdiff_t offset = flags >> FLAG_BITS;
            if (flags & IS_VIRTUAL) {
                offset = in_virtual_table<ptrdiff_t>(object.address, offset);
            }
            each_part({type->bases[i].type, object.address + offset},
                      is_public && flags & IS_PUBLIC, visit);
        }
    }
}

bool has_public_part(Object object, Object wanted) {
    bool found = false;
    each_part(object, true, [&](Object part, bool is_public) {
        found |= is_public && part.type == wanted.type && part.address == wanted.address;
    });
    return found;
}

struct Candidates {
    const char *address = nullptr;
    bool are_several = false;

    void add(const char *another) {
        are_several |= address && address != another;
        address = another;
    }

    const char *only() const {
        return are_several ? nullptr : address;
    }
};

} // namespace

// The result is an object that derives from the source, or failing that a sibling of it.
extern "C" const void *__dynamic_cast(const char *address, const void *from, const void *to,
                                      ptrdiff_t) {
    Object source = {static_cast<const Type *>(from), address};
    Object whole = {in_virtual_table<const Type *>(address, -8),
                    address + in_virtual_table<ptrdiff_t>(address, -16)};
    Candidates derived;
    Candidates siblings;
    bool is_reachable = false;
    each_part(whole, true, [&](Object part, bool is_public) {
        if (part.type == to) {
            siblings.add(part.address);
            is_reachable |= is_public;
            if (has_public_part(part, source)) {
                derived.add(part.address);
            }
        }
    });
    if (derived.only()) {
        return derived.only();
    }
    return is_reachable && has_public_part(whole, source) ? siblings.only() : nullptr;
}
