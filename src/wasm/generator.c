// The plan becomes data segment 0 of the runner's module, after its size in 64 bits. The segment is
// passive, so no address changes: the runner copies it to its heap.
#include "wasm/generator.h"

#include <inttypes.h>

#include "support/file_view.h"
#include "support/home.h"

enum { SECTION_CODE = 10, SECTION_DATA = 11, SECTION_DATA_COUNT = 12, PASSIVE = 1 };

// Engines load modules of up to 1 GiB, and the runner's heap gives at most 2 GiB at a time.
enum { MOST_PLAN_BYTES = 1000000000, MOST_MEMORY_BYTES = 2000000000 };

static const char PREAMBLE[8] = "\0asm\1\0\0";

typedef struct {
    const uint8_t *at;
    const uint8_t *end;
} Bytes;

static bool take_number(Bytes *bytes, uint64_t *number) {
    *number = 0;
    for (unsigned shift = 0; shift < 32 && bytes->at < bytes->end; shift += 7) {
        *number |= (uint64_t)(*bytes->at & 127) << shift;
        if (*bytes->at++ < 128) {
            return true;
        }
    }
    return false;
}

// Sets `start` to where the first section of this kind has its heading.
static bool find_section(Bytes module, uint8_t kind, const uint8_t **start, Bytes *contents) {
    for (uint64_t size = 0; module.at < module.end; module.at += size) {
        *start = module.at++;
        if (!take_number(&module, &size) || size > (uint64_t)(module.end - module.at)) {
            return false;
        }
        if (**start == kind) {
            *contents = (Bytes){module.at, module.at + size};
            return true;
        }
    }
    return false;
}

// A number may be padded, so each takes as many bytes as the largest.
enum { NUMBER_SIZE = 5 };

static void put_number(Output *output, uint64_t number) {
    uint8_t bytes[NUMBER_SIZE];
    for (size_t i = 0; i < NUMBER_SIZE; i++, number >>= 7) {
        bytes[i] = (uint8_t)((number & 127) | (i + 1 < NUMBER_SIZE ? 128 : 0));
    }
    output_write(output, bytes, sizeof bytes);
}

static void put_tagged(Output *output, uint8_t tag, uint64_t size) {
    output_write(output, &tag, 1);
    put_number(output, size);
}

static void put_between(Output *output, const uint8_t *start, const uint8_t *end) {
    output_write(output, start, (size_t)(end - start));
}

// False if the runner is not as the linker writes it.
static bool join(Output *output, const uint8_t *runner, size_t runner_size, const Plan *plan) {
    if (runner_size < sizeof PREAMBLE || memcmp(runner, PREAMBLE, sizeof PREAMBLE) != 0) {
        return false;
    }
    const Bytes sections = {runner + sizeof PREAMBLE, runner + runner_size};
    const uint8_t *code_start = NULL;
    const uint8_t *data_start = NULL;
    const uint8_t *count_start = NULL;
    Bytes unused;
    Bytes data;
    uint64_t segments = 0;
    if (!find_section(sections, SECTION_CODE, &code_start, &unused) ||
        !find_section(sections, SECTION_DATA, &data_start, &data) || data_start < code_start ||
        !take_number(&data, &segments)) {
        return false;
    }
    bool has_count = find_section(sections, SECTION_DATA_COUNT, &count_start, &unused);
    put_between(output, runner, has_count ? count_start : code_start);
    put_tagged(output, SECTION_DATA_COUNT, NUMBER_SIZE);
    put_number(output, segments + 1);
    put_between(output, code_start, data_start);

    const uint64_t size = plan->size;
    const uint64_t segment_size = sizeof size + size;
    put_tagged(output, SECTION_DATA,
               NUMBER_SIZE + (1 + NUMBER_SIZE + segment_size) + (uint64_t)(data.end - data.at));
    put_number(output, segments + 1);
    put_tagged(output, PASSIVE, segment_size);
    output_write(output, &size, sizeof size);
    output_write(output, plan->file, plan->size);
    put_between(output, data.at, sections.end);
    return true;
}

static bool check_plan(const Plan *plan, Place place, Diag *diag) {
    if (plan->description.files.count != 1) {
        return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, place,
                         "a witness generator serves one prover, and the program has %zu",
                         plan->description.files.count);
    }
    uint64_t memory = (plan->code.memory_size + plan->printing.memory_size) * sizeof(uint64_t);
    return (plan->size <= MOST_PLAN_BYTES && memory <= MOST_MEMORY_BYTES) ||
           DIAG_FAIL_CODE(diag, ASSIGNER_CODE_TOO_LARGE, place,
                          "the plan has %zu bytes and its values %" PRIu64 ", but WebAssembly has "
                          "room for %d and %d",
                          plan->size, memory, MOST_PLAN_BYTES, MOST_MEMORY_BYTES);
}

// Each built-in field has a runner with its kernels. Any other has the loops, as a saved plan does.
static bool find_runner(Text *path, const Field *field, Diag *diag) {
    char name[64];
    (void)snprintf(name, sizeof name, "wasm/%s.wasm", field->name ? field->name : "portable");
    if (home_find(path, name, diag)) {
        return true;
    }
    diag_note(diag, NOWHERE, "--wasm needs a build with ASSIGNER_WASM; see docs/groth16.md");
    return false;
}

bool wasm_write_generator(Output *output, const char *path, const Plan *plan, Diag *diag) {
    Text runner_path = {0};
    bool done = check_plan(plan, (Place){.file = path}, diag) &&
                find_runner(&runner_path, plan->field, diag);
    if (done) {
        FileView view;
        done = file_view_open(&view, runner_path.items, diag);
        const uint8_t *runner = done && view.size ? file_view_at(&view, 0, view.size) : NULL;
        done = (runner && join(output, runner, view.size, plan)) ||
               DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, (Place){.file = runner_path.items},
                         "this part of assigner is damaged; install it again");
        file_view_close(&view);
    }
    text_free(&runner_path);
    return done;
}
