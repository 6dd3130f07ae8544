#include "plan/format/stored.h"

#include <inttypes.h>

#include "field/portable.h"
#include "plan/format/file_format.h"
#include "plan/format/module_check.h"
#include "plan/format/version1.h"

static bool refuse(Plan *plan, const char *cause) {
    return DIAG_FAIL(&plan->diag, ASSIGNER_BAD_INPUT, (Place){.file = plan->name},
                     "the plan is damaged: %s; save it again with --save-plan", cause);
}

static bool read_header(Plan *plan, PlanHeader *header) {
    Place place = {.file = plan->name};
    memcpy(header, plan->file, plan->size < sizeof *header ? plan->size : sizeof *header);
    if (memcmp(header->magic, PLAN_MAGIC, sizeof header->magic) != 0) {
        return DIAG_FAIL(&plan->diag, ASSIGNER_BAD_INPUT, place,
                         "this is not a plan; make one with --save-plan");
    }
    if (header->version > PLAN_VERSION) {
        return DIAG_FAIL(&plan->diag, ASSIGNER_UNSUPPORTED, place,
                         "the plan has format version %" PRIu64 ", and this assigner reads up to "
                         "version %d; upgrade it, or save the plan again",
                         header->version, PLAN_VERSION);
    }
    size_t size = plan->size;
    if (size < sizeof *header || header->code_words > size || header->run_count > size ||
        header->description_size > size ||
        size != sizeof *header + 8 * (header->code_words + header->run_count +
                                      (header->description_size + 7) / 8)) {
        return refuse(plan, "it is shorter or longer than its header says");
    }
    plan->checksum = header->checksum;
    uint64_t checksum = header->version == 1 ? version1_checksum(plan->file, size / 8)
                                             : plan_checksum(plan->file, size / 8);
    return (header->version && header->checksum == checksum) ||
           refuse(plan, header->version ? "its checksum is wrong" : "it has no version");
}

static bool open_field(Plan *plan) {
    NumView view;
    mpz_srcptr modulus = num_view(&view, plan->description.modulus);
    if (mpz_cmp_ui(modulus, 1) <= 0 || mpz_even_p(modulus) || mpz_size(modulus) > FIELD_MAX_LIMBS) {
        return refuse(plan, "its modulus is out of range");
    }
    return (plan->field = field_open_portable(modulus, &plan->diag)) != NULL;
}

static bool read_description(Plan *plan, const PlanHeader *header) {
    const uint64_t *runs = plan->file + WORDS_OF(PlanHeader) + header->code_words;
    const uint8_t *start = (const uint8_t *)(runs + header->run_count);
    Codec codec = {.diag = &plan->diag,
                   .at = start,
                   .end = start + header->description_size,
                   .arena = &plan->arena,
                   .numbers = &plan->numbers};
    if (header->version == 1) {
        version1_read_description(&codec, &plan->description, runs_length(runs, header->run_count));
    } else {
        codec_description(&codec, &plan->description);
    }
    bool is_valid = codec_require(&codec, codec.at == codec.end);
    codec_free(&codec);
    return is_valid || refuse(plan, "its description is malformed");
}

// The code's words start with those of its units.
static bool check_code(Plan *plan, Code *top, UnitCodeList units) {
    top->field = plan->field;
    top->input_count = plan->description.parts.count;
    top->units = units.items;
    top->unit_count = units.count;
    for (size_t i = 0; i < top->unit_count; i++) {
        Code *unit = &top->units[i].code;
        if (unit->count > top->count) {
            return refuse(plan, "its units do not suit its code");
        }
        unit->field = plan->field;
        unit->words = top->words;
        top->words += unit->count;
        top->count -= unit->count;
    }
    return code_check(top, &plan->diag) || refuse(plan, "an instruction is malformed");
}

static bool read_code(Plan *plan, const PlanHeader *header) {
    static const uint32_t UNUSED_MESSAGE = 0;
    const PlanContents *contents = &plan->description.contents;
    const HostCalls *host = &plan->description.host;
    const uint64_t *words = plan->file + WORDS_OF(PlanHeader);
    if (host->printing_words > header->code_words) {
        return refuse(plan, "its printing does not suit its code");
    }
    plan->printing = (Code){.words = words,
                            .count = host->printing_words,
                            .message_count = 1,
                            .message_tables = &UNUSED_MESSAGE,
                            .message_tables_size = 1};
    plan->code = (Code){.words = words + host->printing_words,
                        .count = header->code_words - host->printing_words,
                        .message_count = plan->description.messages.count,
                        .message_tables = contents->message_tables.items,
                        .message_tables_size = contents->message_tables.count};
    return check_code(plan, &plan->printing, host->printing_units) &&
           check_code(plan, &plan->code, contents->units);
}

static bool place_files(Plan *plan) {
    const Description *description = &plan->description;
    uint64_t next = 0;
    for (size_t i = 0; i < description->results.count; i++) {
        next += description->results.items[i].parts;
    }
    for (size_t i = 0; i < description->files.count && next <= plan->cells.count; i++) {
        const FileShape *file = &description->files.items[i];
        plan->first_cells[i] = next;
        for (size_t kind = 0; kind < COUNT_OF(file->columns); kind++) {
            next += (uint64_t)file->columns[kind] * file->padded_rows;
        }
    }
    return next == plan->cells.count;
}

static bool read_cells(Plan *plan, const PlanHeader *header) {
    plan->cells = (Cells){.code = &plan->code,
                          .runs = plan->code.words + plan->code.count,
                          .run_count = header->run_count,
                          .arrays = plan->description.contents.arrays,
                          .spans = plan->description.contents.spans};
    plan->first_cells = ARENA_NEW(&plan->arena, uint64_t, plan->description.files.count);
    if (!plan->first_cells) {
        return diag_out_of_memory(&plan->diag);
    }
    return (cells_index(&plan->cells, &plan->diag) && place_files(plan)) ||
           refuse(plan, "its cells do not suit its code or its files");
}

static bool find_intrinsics(Plan *plan) {
    const IrModule *module = &plan->description.host.module;
    plan->intrinsics = ARENA_NEW(&plan->arena, const Intrinsic *, module->function_count);
    Guarded *guarded = ARENA_NEW(&plan->arena, Guarded, module->function_count);
    for (uint32_t i = 0; plan->intrinsics && guarded && i < module->function_count; i++) {
        if (!module->functions[i].block_count) {
            plan->intrinsics[i] = intrinsic_guard(module->functions[i].name, &guarded[i]);
        }
    }
    return (plan->intrinsics && guarded) || diag_out_of_memory(&plan->diag);
}

bool stored_open(Plan *plan, const char *name, const void *bytes, size_t size, Diag *diag) {
    PlanHeader header = {0};
    num_pool_init(&plan->numbers, &plan->diag);
    plan->name = arena_text(&plan->arena, name, strlen(name));
    plan->file = bytes;
    plan->size = size;
    if ((plan->name || diag_out_of_memory(&plan->diag)) && read_header(plan, &header) &&
        read_description(plan, &header) && open_field(plan) && read_code(plan, &header) &&
        read_cells(plan, &header) && find_intrinsics(plan) && diag_ok(&plan->diag)) {
        return true;
    }
    *diag = plan->diag;
    return false;
}

void stored_close(Plan *plan) {
    cells_free(&plan->cells);
    field_close(plan->field);
    if (plan->numbers.diag) {
        num_pool_free(&plan->numbers);
    }
    arena_free(&plan->arena);
}
