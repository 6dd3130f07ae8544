// The forms of new and delete that a program has not replaced, if it has replaced any or defines
// malloc. Each calls the next simpler one, as the standard says. Other programs get built-in ones.
#include <bits/functexcept.h>
#include <cstdlib>
#include <new>

using std::align_val_t;
using std::nothrow_t;
using std::size_t;

// The linker lets "default.NAME" stand for NAME.
#define DEFAULT(result, name, mangled, ...)                                                        \
    result name(__VA_ARGS__) asm("default." #mangled);                                             \
    result name(__VA_ARGS__)

namespace defaults {

static void *allocate(size_t size) {
    return std::malloc(size ? size : 1);
}

static void *allocate(size_t size, align_val_t alignment) {
    auto unit = static_cast<size_t>(alignment);
    size_t rounded = ((size ? size : 1) + unit - 1) & -unit;
    return rounded < size ? nullptr : std::aligned_alloc(unit, rounded);
}

static void *or_throw(void *block) {
    if (!block) {
        std::__throw_bad_alloc();
    }
    return block;
}

// The compiler would take two functions for different ones.
template <class Function> static bool is_same(Function *first, Function *second) {
    Function *volatile linked = first;
    return linked == second;
}

using Plain = void *(size_t);
using Aligned = void *(size_t, align_val_t);

DEFAULT(void *, one, _Znwm, size_t size) {
    return or_throw(allocate(size));
}

DEFAULT(void *, one, _ZnwmSt11align_val_t, size_t size, align_val_t alignment) {
    return or_throw(allocate(size, alignment));
}

DEFAULT(void *, many, _Znam, size_t size) {
    return operator new(size);
}

DEFAULT(void *, many, _ZnamSt11align_val_t, size_t size, align_val_t alignment) {
    return operator new(size, alignment);
}

// These go around the defaults that throw, which is cheaper than catching.
DEFAULT(void *, try_one, _ZnwmRKSt9nothrow_t, size_t size, const nothrow_t &) {
    return is_same<Plain>(operator new, one) ? allocate(size) : operator new(size);
}

DEFAULT(void *, try_one, _ZnwmSt11align_val_tRKSt9nothrow_t, size_t size, align_val_t alignment,
        const nothrow_t &) {
    return is_same<Aligned>(operator new, one) ? allocate(size, alignment)
                                               : operator new(size, alignment);
}

DEFAULT(void *, try_many, _ZnamRKSt9nothrow_t, size_t size, const nothrow_t &tag) {
    return is_same<Plain>(operator new[], many) ? try_one(size, tag) : operator new[](size);
}

DEFAULT(void *, try_many, _ZnamSt11align_val_tRKSt9nothrow_t, size_t size, align_val_t alignment,
        const nothrow_t &tag) {
    return is_same<Aligned>(operator new[], many) ? try_one(size, alignment, tag)
                                                  : operator new[](size, alignment);
}

DEFAULT(void, free_one, _ZdlPv, void *block) {
    std::free(block);
}

DEFAULT(void, free_one, _ZdlPvSt11align_val_t, void *block, align_val_t) {
    std::free(block);
}

DEFAULT(void, free_many, _ZdaPv, void *block) {
    operator delete(block);
}

DEFAULT(void, free_many, _ZdaPvSt11align_val_t, void *block, align_val_t alignment) {
    operator delete(block, alignment);
}

// The forms with a size or a tag drop it.
#define DEFAULT_DELETES(name, prefix, simpler)                                                     \
    DEFAULT(void, name, prefix##m, void *block, size_t) {                                          \
        simpler(block);                                                                            \
    }                                                                                              \
    DEFAULT(void, name, prefix##RKSt9nothrow_t, void *block, const nothrow_t &) {                  \
        simpler(block);                                                                            \
    }                                                                                              \
    DEFAULT(void, name, prefix##mSt11align_val_t, void *block, size_t, align_val_t alignment) {    \
        simpler(block, alignment);                                                                 \
    }                                                                                              \
    DEFAULT(void, name, prefix##St11align_val_tRKSt9nothrow_t, void *block, align_val_t alignment, \
            const nothrow_t &) {                                                                   \
        simpler(block, alignment);                                                                 \
    }

DEFAULT_DELETES(free_one, _ZdlPv, operator delete)
DEFAULT_DELETES(free_many, _ZdaPv, operator delete[])

} // namespace defaults
