// The exports of circom's generators, version 2, around a plan's run.
//
// The loader throws through the module, which then cannot unwind its own stack. So only exports
// throw, and they keep nothing on that stack: the work is done in functions that have returned.
#include "backend/r1cs/files/files.h"
#include "plan/run/assignment.h"
#include "wasm/runtime/loader.h"
#include "wasm/runtime/signal_names.h"
#include "wasm/runtime/signal_values.h"

#define APART __attribute__((noinline))

enum { BLOCK_LIMBS = 1 << 11 };

typedef enum { CLOSED, TAKING_INPUTS, RUNNING, FAILED, ASSIGNED } Stage;

// Absent from the module for fields that are not built in.
extern const FieldKernels witness_kernels_table __attribute__((weak));

// The interface has no handles: an instance of the module is one generator.
static struct {
    Stage stage;
    Diag diag;
    Plan plan;
    SignalNames names;
    SignalValues values;
    Assignment assignment;
    Limb *file;
    size_t file_size;
    const char *message; // what getMessageChar has yet to give
    uint16_t units[2];
    bool has_second_unit;
    Text line;        // what the program has printed of it
    uint32_t *shared; // the element that the loader reads and writes
    uint32_t shared_size;
    // Wires are read a block at a time.
    uint32_t first_wire;
    uint32_t wire_count;
    Limb block[BLOCK_LIMBS];
    Limb element[FIELD_MAX_LIMBS];
} self;

APART static bool open_plan(void) {
    uint64_t size = 0;
    loader_copy_segment(&size, 0, sizeof size);
    void *bytes = malloc((size_t)size);
    if (!bytes) {
        return diag_out_of_memory(&self.diag);
    }
    loader_copy_segment(bytes, sizeof size, (size_t)size);
    self.names.plan = &self.plan;
    if (!stored_open(&self.plan, "the generator", bytes, (size_t)size, &self.diag) ||
        !signal_names_start(&self.names, &self.diag)) {
        return false;
    }
    Field *field = self.plan.field;
    if (&witness_kernels_table) {
        field->kernels = witness_kernels_table;
    }
    self.shared = (uint32_t *)self.element;
    self.shared_size = 2 * (uint32_t)field->limbs;
    self.values.elements = calloc(self.names.element_count + 1, field->limbs * sizeof(Limb));
    self.values.forms = calloc(self.names.element_count + 1, 1);
    return (self.values.elements && self.values.forms) || diag_out_of_memory(&self.diag);
}

// Not every loader stops the caller, so a trap follows.
static void fail_with(Exception exception, const char *message) {
    self.stage = self.stage == CLOSED || self.stage == RUNNING ? self.stage : FAILED;
    self.wire_count = 0;
    self.message = message;
    loader_take_error();
    loader_throw(exception);
    __builtin_trap();
}

static void fail(void) {
    bool is_too_large = self.diag.code == ASSIGNER_CODE_TOO_LARGE;
    fail_with(is_too_large ? EXCEPTION_NO_MEMORY : EXCEPTION_ASSERT_FAILED, self.diag.message);
}

static void require_plan(void) {
    if (self.stage == RUNNING) {
        fail_with(EXCEPTION_NO_MEMORY, "an earlier run was cut off; load the generator again");
    }
    if (self.stage == CLOSED) {
        if (!diag_ok(&self.diag) || !open_plan()) {
            fail();
        }
        self.stage = TAKING_INPUTS;
    }
}

// The loader joins what it is given, until it is given a line break alone.
static void end_line(void) {
    self.message = text_string(&self.line);
    loader_take_output();
    self.message = "\n";
    loader_take_output();
    self.line.count = 0;
}

static void print(void *context, const char *text, size_t size) {
    (void)context;
    for (const char *end = text + size; text < end; text++) {
        if (*text == '\n') {
            end_line();
        } else if (*text) {
            text_append(&self.line, text, 1);
        }
    }
}

APART static bool assign(void) {
    Inputs inputs = {0};
    Assignment *assignment = &self.assignment;
    assignment->plan = &self.plan;
    bool done = signal_values_read(&inputs, &self.plan, self.values, &assignment->diag) &&
                assignment_accepts(assignment, &inputs) &&
                assignment_run_on(assignment, &inputs, (assigner_printer){print, NULL});
    if (self.line.count) {
        end_line();
    }
    inputs_free(&inputs);
    self.diag = assignment->diag;
    return done;
}

uint32_t major_version(void) {
    return 2;
}

uint32_t minor_version(void) {
    return 2;
}

uint32_t patch_version(void) {
    return 0;
}

uint32_t next_message_unit(void) {
    if (self.has_second_unit) {
        self.has_second_unit = false;
        return self.units[1];
    }
    if (!self.message || !*self.message) {
        return 0;
    }
    self.has_second_unit = take_utf16(&self.message, self.units) == 2;
    return self.units[0];
}

uint32_t element_size(void) {
    require_plan();
    return self.shared_size;
}

void share_modulus(void) {
    require_plan();
    self.shared = (uint32_t *)self.element;
    memcpy(self.element, mpz_limbs_read(self.plan.field->modulus), 4 * (size_t)self.shared_size);
}

uint32_t read_shared(uint32_t index) {
    return index < self.shared_size ? self.shared[index] : 0;
}

void write_shared(uint32_t index, uint32_t word) {
    self.shared = (uint32_t *)self.element;
    if (index < self.shared_size) {
        self.shared[index] = word;
    }
}

uint32_t witness_size(void) {
    require_plan();
    return self.plan.description.files.items[0].padded_rows;
}

size_t input_size(void) {
    require_plan();
    return self.names.element_count;
}

// The plan always checks what circom checks on request.
void start(uint32_t checks) {
    (void)checks;
    require_plan();
    free(self.file);
    self.file = NULL;
    assignment_free(&self.assignment);
    memset(&self.assignment, 0, sizeof self.assignment);
    memset(&self.diag, 0, sizeof self.diag);
    memset(self.values.forms, ELEMENT_MISSING, self.names.element_count);
    self.wire_count = 0;
    self.stage = TAKING_INPUTS;
}

static const Signal *find_signal(uint32_t high, uint32_t low) {
    require_plan();
    const Signal *signal = signal_names_find(&self.names, (uint64_t)high << 32 | low, &self.diag);
    if (!diag_ok(&self.diag)) {
        fail();
    }
    return signal;
}

int32_t signal_size(uint32_t high, uint32_t low) {
    const Signal *signal = find_signal(high, low);
    return signal ? (int32_t)signal->count : -1;
}

void set_signal(uint32_t high, uint32_t low, uint32_t index) {
    const Signal *signal = find_signal(high, low);
    if (!signal || index >= signal->count) {
        fail_with(signal ? EXCEPTION_OUT_OF_BOUNDS : EXCEPTION_SIGNAL_NOT_FOUND, "");
    }
    const size_t at = signal->first + index;
    if (self.values.forms[at] != ELEMENT_MISSING) {
        fail_with(EXCEPTION_ALREADY_SET, "an input is given under two names");
    }
    self.values.forms[at] = signal->has_bits ? ELEMENT_BITS : ELEMENT_VALUE;
    memcpy(self.values.elements + at * self.plan.field->limbs, self.shared,
           4 * (size_t)self.shared_size);
}

// The plan runs once its witness is asked for.
static void require_witness(void) {
    require_plan();
    if (self.stage == TAKING_INPUTS) {
        self.stage = RUNNING;
        self.stage = assign() ? ASSIGNED : FAILED;
    }
    if (self.stage != ASSIGNED) {
        fail();
    }
}

APART static void read_block(uint32_t wire) {
    require_witness();
    const uint32_t size = witness_size();
    if (wire >= size) {
        fail_with(EXCEPTION_OUT_OF_BOUNDS, "the witness has no such wire");
    }
    const uint32_t room = (uint32_t)(BLOCK_LIMBS / self.plan.field->limbs);
    self.first_wire = wire;
    self.wire_count = size - wire < room ? size - wire : room;
    cells_read(&self.plan.cells, self.assignment.memory, self.plan.first_cells[0] + wire,
               self.wire_count, self.block);
}

uint32_t share_wire(uint32_t wire) {
    if (wire - self.first_wire >= self.wire_count) {
        read_block(wire);
    }
    self.shared = (uint32_t *)self.block + (size_t)(wire - self.first_wire) * self.shared_size;
    return 0;
}

// The file starts so far into its memory that its elements are aligned. NULL if there is no room.
APART static const uint8_t *make_file(void) {
    const R1csWitness witness = {.field = self.plan.field, .wires = witness_size()};
    const Image image = r1cs_witness_image(&witness);
    const size_t heading_size = image.parts[0].heading_size;
    const size_t heading_limbs = heading_size / sizeof(Limb) + 1;
    const uint64_t limbs = (uint64_t)witness.wires * witness.field->limbs;
    free(self.file);
    self.file = limbs < INT32_MAX / sizeof(Limb) - heading_limbs
                    ? malloc((heading_limbs + (size_t)limbs) * sizeof(Limb))
                    : NULL;
    if (!self.file) {
        return NULL;
    }
    Limb *elements = self.file + heading_limbs;
    cells_read(&self.plan.cells, self.assignment.memory, self.plan.first_cells[0], witness.wires,
               elements);
    self.file_size = heading_size + (size_t)limbs * sizeof(Limb);
    return memcpy((uint8_t *)elements - heading_size, image.parts[0].heading, heading_size);
}

const uint8_t *witness_file(void) {
    require_witness();
    const uint8_t *file = make_file();
    if (!file) {
        fail_with(EXCEPTION_NO_MEMORY, "there is no room for the whole witness");
    }
    return file;
}

size_t witness_file_size(void) {
    return self.file ? self.file_size : 0;
}
