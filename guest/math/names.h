#ifndef ASSIGNER_GUEST_MATH_NAMES_H
#define ASSIGNER_GUEST_MATH_NAMES_H

// A name that no program can have.
#define MATH(name) __assigner_math_##name

#endif
