// The tables behind glibc's <ctype.h> macros, for IR that was compiled without __NO_CTYPE.
#include <ctype.h>
#include <stdint.h>

#include "characters.h"

#define CLASSES(c)                                                                                 \
    (IS_UPPER(c) * _ISupper | IS_LOWER(c) * _ISlower | IS_DIGIT(c) * _ISdigit |                    \
     IS_PRINT(c) * _ISprint | IS_GRAPH(c) * _ISgraph | IS_ALPHA(c) * _ISalpha |                    \
     IS_ALNUM(c) * _ISalnum | IS_PUNCT(c) * _ISpunct | IS_XDIGIT(c) * _ISxdigit |                  \
     IS_BLANK(c) * _ISblank | IS_SPACE(c) * _ISspace | IS_CNTRL(c) * _IScntrl)

#define NEXT_4(f, c) f(c), f((c) + 1), f((c) + 2), f((c) + 3)
#define NEXT_16(f, c) NEXT_4(f, c), NEXT_4(f, (c) + 4), NEXT_4(f, (c) + 8), NEXT_4(f, (c) + 12)
#define NEXT_64(f, c)                                                                              \
    NEXT_16(f, c), NEXT_16(f, (c) + 16), NEXT_16(f, (c) + 32), NEXT_16(f, (c) + 48)

// A table is indexed by any char, signed or not.
#define TABLE(type, name, f)                                                                       \
    const type **name(void) {                                                                      \
        static const type entries[] = {NEXT_64(f, -128), NEXT_64(f, -64), NEXT_64(f, 0),           \
                                       NEXT_64(f, 64),   NEXT_64(f, 128), NEXT_64(f, 192)};        \
        static const type *zero = entries + 128;                                                   \
        return &zero;                                                                              \
    }

TABLE(uint16_t, __ctype_b_loc, CLASSES)
TABLE(int32_t, __ctype_tolower_loc, TO_LOWER)
TABLE(int32_t, __ctype_toupper_loc, TO_UPPER)
