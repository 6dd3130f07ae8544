// Random witness cells in the padding, which no constraint reads.
#include <errno.h>
#include <string.h>
#include <sys/random.h>

#include "plonk/layout.h"

static bool draw_bytes(void *buffer, size_t size, Diag *diag) {
    for (uint8_t *next = buffer; size;) {
        ssize_t drawn = getrandom(next, size, 0);
        if (drawn < 0 && errno != EINTR) {
            return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                             "the system gives no randomness for --blind: %s", strerror(errno));
        }
        next += drawn < 0 ? 0 : drawn;
        size -= drawn < 0 ? 0 : (size_t)drawn;
    }
    return true;
}

// Draws again until the bits are below the modulus, so that every element is equally likely.
static bool draw_element(const Field *field, Limb *element, Diag *diag) {
    const mp_limb_t *modulus = mpz_limbs_read(field->modulus);
    size_t spare_bits = field->limbs * 64 - field->bits;
    do {
        if (!draw_bytes(element, field->limbs * sizeof *element, diag)) {
            return false;
        }
        element[field->limbs - 1] >>= spare_bits;
    } while (mpn_cmp(element, modulus, (mp_size_t)field->limbs) >= 0);
    return true;
}

bool layout_blind(Layout *layout, Diag *diag) {
    const Field *field = layout->circuit.field;
    size_t cells = layout->wire_columns[COLUMN_WITNESS].count * layout->blind_rows;
    if (!cells) {
        return true;
    }
    bool done = VEC_RESIZE(&layout->blinding, cells * field->limbs) || diag_out_of_memory(diag);
    for (size_t i = 0; done && i < cells; i++) {
        done = draw_element(field, layout->blinding.items + i * field->limbs, diag);
    }
    return done;
}
