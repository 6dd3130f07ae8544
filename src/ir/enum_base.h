// What the survey tells the loader of an enum that is only declared. Debug information has its
// size.
#ifndef ASSIGNER_IR_ENUM_BASE_H
#define ASSIGNER_IR_ENUM_BASE_H

// Compiled IR holds these numbers.
typedef enum {
    ENUM_BASE_UNKNOWN = 1,
    ENUM_BASE_UNSIGNED,
    ENUM_BASE_SIGNED,
    ENUM_BASE_BOOL
} EnumBase;

#endif
