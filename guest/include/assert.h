// In a circuit an assertion is part of the claim, so those of the entry's own file outlast NDEBUG.
// A file is known here by its depth of #include: the compiler defines __ASSIGNER_ASSERTS_AT_<depth>
// as a comma, which shifts the arguments of __ASSIGNER_SECOND.
#include_next <assert.h>

#if defined NDEBUG && defined __ASSIGNER__

#ifndef __ASSIGNER_SECOND
// Under a name of its own, since the system's header declares __assert_fail only without NDEBUG.
__attribute__((__noreturn__, __nothrow__)) void
__assigner_assert_fail(const char *, const char *, unsigned, const char *) __asm__("__assert_fail");

#define __ASSIGNER_KEEP(...)                                                                       \
    ((__VA_ARGS__) ? (void)0 : __assigner_assert_fail(#__VA_ARGS__, "", 0, ""))
// src/front/source/survey looks for this text.
#define __ASSIGNER_DROP(...) ((void)"assigner: dropped assertion")
#define __ASSIGNER_SECOND(first, second, ...) second
#define __ASSIGNER_CHOOSE(comma) __ASSIGNER_SECOND(comma __ASSIGNER_KEEP, __ASSIGNER_DROP, )
#define __ASSIGNER_PASTE(depth) __ASSIGNER_CHOOSE(__ASSIGNER_ASSERTS_AT_##depth)
#define __ASSIGNER_AT(depth) __ASSIGNER_PASTE(depth)
#endif

#undef assert
#define assert(...) __ASSIGNER_AT(__INCLUDE_LEVEL__)(__VA_ARGS__)

#endif
