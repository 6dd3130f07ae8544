// The plan reader, and then a run of whatever it accepts. Each file is first given the right size
// and checksum, as one made on purpose would have.
#include "fuzz.h"
#include "plan/format/file_format.h"
#include "plan/format/version1.h"
#include "plan/run/assignment_files.h"

enum { MOST_INSTRUCTIONS = 2000, MOST_READ = 1 << 16 };

static void seal(uint64_t *words, size_t size) {
    PlanHeader header;
    memcpy(&header, words, sizeof header);
    uint64_t rest = size - sizeof header - 8 * (header.code_words + header.run_count);
    if ((header.description_size + 7) / 8 != (rest + 7) / 8) {
        header.description_size = rest;
    }
    memcpy(words, &header, sizeof header);
    header.checksum =
        (header.version == 1 ? version1_checksum : plan_checksum)(words, (size + 7) / 8);
    memcpy(words, &header, sizeof header);
}

static void read_files(const Plan *plan, const Assignment *assignment) {
    uint8_t *bytes = malloc(MOST_READ);
    REQUIRE(bytes);
    for (size_t i = 0; i < plan->description.files.count; i++) {
        AssignedFile file;
        assigned_file_init(&file, plan, assignment, i);
        uint64_t size = image_size(&file.image);
        size_t length = size < MOST_READ ? size : MOST_READ;
        image_read(&file.image, 0, length, bytes);
        image_read(&file.image, plan->checksum % (size - length + 1), length, bytes);
    }
    free(bytes);
}

static void assign(const Plan *plan) {
    static const char PUBLIC[] = "[2]";
    static const char PRIVATE[] = "[1522756]";
    Assignment assignment = {.plan = plan};
    AssignmentInputs files = {.public_file = {"public", PUBLIC, strlen(PUBLIC)},
                              .private_file = {"private", PRIVATE, strlen(PRIVATE)}};
    if (assignment_run(&assignment, files, (assigner_printer){0})) {
        results_print_json(&assignment.results, &plan->description.entry, ASSIGNER_HEX,
                           (assigner_printer){0}, &(Diag){0});
        REQUIRE(assignment.results.count == plan->description.results.count);
        read_files(plan, &assignment);
    } else {
        REQUIRE(!diag_ok(&assignment.diag));
    }
    assignment_free(&assignment);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t padded = (size + 7) / 8 * 8;
    uint64_t *words = calloc(padded ? padded : 1, 1);
    REQUIRE(words);
    memcpy(words, data, size);
    if (size >= sizeof(PlanHeader)) {
        seal(words, size);
    }
    Plan plan = {0};
    Diag diag = {0};
    if (stored_open(&plan, "plan", words, padded, &diag)) {
        plan.description.host.limits.max_instructions = MOST_INSTRUCTIONS;
        assign(&plan);
    } else {
        REQUIRE(strncmp(diag.message, "plan: error: ", strlen("plan: error: ")) == 0);
    }
    stored_close(&plan);
    free(words);
    return 0;
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

// Moving bytes breaks nearly any plan at once, so most changes stay in place, and most of those go
// to the description at the end.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    enum { TAIL = 2000, WINDOW = 4 };
    if (size <= TAIL || seed % 8 == 0) {
        return LLVMFuzzerMutate(data, size, most);
    }
    size_t back = WINDOW + seed / 8 % ((seed % 8 < 6 ? TAIL : size) - WINDOW);
    LLVMFuzzerMutate(data + size - back, 1 + seed % WINDOW, 1 + seed % WINDOW);
    return size;
}
// NOLINTEND(readability-identifier-naming)
