// Turns exceptions and longjmp into calls, returns and branches.
//
// The linked program throws a finite number of *kinds*: one for each type, and one for longjmp. A
// *variant* of a function is its code for one set of kinds, those that a caller will catch. It
// returns such a kind beside its result, and the call branches on that. Every other throw stays the
// failure that it is, at its own line. The function itself is the variant for the empty set, and
// is left alone unless it catches something.
#ifndef ASSIGNER_FRONT_LLVM_UNWIND_H
#define ASSIGNER_FRONT_LLVM_UNWIND_H

#include "front/llvm/passes.h"

// The run-time library has "catchable.NAME" for each function NAME whose failure is an exception.
#define CATCHABLE_PREFIX "catchable."

// The failure of a longjmp that no frame takes.
#define STRAY_JUMP "__assigner_stray_jump"

// Compares two pointers, and sees more often than icmp that they differ.
#define IS_ADDRESS "__assigner_is_address"

// Kind 0 says that nothing is thrown.
enum { KIND_JUMP = 1, FIRST_TYPE_KIND = 2, KIND_LIMIT = 128 };

// A set, aligned as the arena does it.
__extension__ typedef unsigned __int128 Kinds __attribute__((aligned(8)));

static inline Kinds kind_bit(unsigned kind) {
    return (Kinds)1 << kind;
}

#define EACH_KIND(kind, kinds)                                                                     \
    for (unsigned kind = KIND_JUMP; kind < KIND_LIMIT && (kinds) >> kind; kind++)                  \
        if ((kinds) & kind_bit(kind))

// A set of one function's setjmps. The last bit stands for all from there on.
typedef uint64_t Setjmps;

static inline Setjmps setjmp_bit(size_t index) {
    return (Setjmps)1 << (index < 63 ? index : 63);
}

typedef enum {
    ROLE_CALL,
    ROLE_ALLOCATE,
    ROLE_FREE,
    ROLE_THROW,
    ROLE_RETHROW,
    ROLE_PEEK, // at the exception that is about to be caught
    ROLE_BEGIN_CATCH,
    ROLE_END_CATCH,
    ROLE_TYPE_NUMBER,
    ROLE_SETJMP,
    ROLE_LONGJMP,
} Role;

typedef struct Routine Routine;
typedef VEC(Routine *) Routines;
typedef VEC(LLVMValueRef) Values;

// A call or an invoke.
typedef struct {
    LLVMValueRef call;
    Role role;
    Routine *callee;       // of a direct call, if it has a body or a catchable form
    const Routines *maybe; // of an indirect call
    Kinds possible;        // what it may throw, whatever the callees do
    Kinds throws;
    Setjmps targets;   // of its function, those that a jump from here may go to
    bool rethrows_own; // a rethrow inside a handler of the same function
} CallSite;

typedef struct {
    Routine *routine;
    Kinds caught;          // by callers; only what the function may throw
    bool is_changed;       // whether anything is thrown to it or through it
    LLVMValueRef function; // the routine's own if nothing is caught
} Variant;

struct Routine {
    LLVMValueRef function;
    VEC(CallSite *) sites;
    Values setjmps;
    Kinds throws;
    Kinds handled; // what may enter one of its handlers
    VEC(Variant *) variants;
};

typedef struct {
    Loader *loader;
    LLVMValueRef types[KIND_LIMIT]; // the std::type_info of each kind
    unsigned kind_count;
    Routines routines;
    VEC(Variant *) variants;
    PointerMap routine_of; // by function
    PointerMap site_of;    // by call
    PointerMap by_type;    // from a function type to the Routines whose address is taken
    PointerMap fates;      // by landing pad
    // Unless a handler reads an exception, or rethrows or destroys it, its kind is all that it is.
    bool reads_objects;
    bool keeps_objects;
    bool keeps_innermost; // for a rethrow outside its handler's function
} Unwinder;

// unwind_types.c

// How a handler's object is found from the thrown one.
typedef struct {
    enum { PASS_OBJECT, PASS_POINTER, PASS_NULL } passing;
    unsigned step_count;
    struct {
        int64_t offset; // of a base, or in the virtual table if the base is virtual
        bool is_virtual;
    } steps[64];
} Match;

// Whether `catch` of the second std::type_info takes an exception of the first.
bool type_matches(LLVMValueRef thrown, LLVMValueRef handler, Match *match);

bool type_is_pointer(LLVMValueRef type);

// What __cxa_begin_catch returns, from the address of the thrown object or from the thrown pointer.
LLVMValueRef build_match(const Loader *loader, const Match *match, LLVMValueRef pointer);

// unwind_analysis.c

Role role_of(LLVMValueRef instruction);

// Whether it has the type of a landingpad in the Itanium C++ ABI.
bool is_landing(LLVMValueRef value);

// A handler that takes a pointer by reference finds it behind the ABI's header. Here there is none.
bool skips_header(LLVMValueRef instruction);

// NULL for a plain call, and for another ABI's invoke.
LLVMValueRef landing_pad_of(LLVMValueRef call);

// The first clause that takes the kind, or NULL.
LLVMValueRef clause_for(const Unwinder *unwinder, LLVMValueRef pad, unsigned kind);

// Whether the program has a setjmp, or a handler that does more than clean up and rethrow.
bool has_setjmp(LLVMModuleRef module);
bool has_handler(Loader *loader);

// Finds the kinds, and the variants that are needed.
MUST_USE bool unwinder_analyse(Unwinder *unwinder);

// What the site may throw in this variant that is caught, here or by a caller.
Kinds live_kinds(Unwinder *unwinder, const Variant *variant, const CallSite *site);

// The variant to call where `live` is caught.
Variant *variant_for(Unwinder *unwinder, Routine *routine, Kinds live);

// Whether something is caught between the allocation of an exception and its throw, or from that.
bool is_allocation_live(Unwinder *unwinder, const Variant *variant, LLVMValueRef allocation);

// unwind_rewrite.c

void unwinder_rewrite(Unwinder *unwinder);

#endif
