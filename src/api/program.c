// Fields and programs.
#include <string.h>
#include <time.h>

#include "api/handles.h"
#include "front/source/source.h"
#include "native/interface.h"
#include "support/pool.h"

unsigned assigner_core_count(void) {
    return pool_cores();
}

double clock_seconds(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

assigner_status assigner_field_open(assigner_field **field, const char *name, const char *modulus,
                                    assigner_error *error) {
    *error = (assigner_error){0};
    *field = calloc(1, sizeof **field);
    if (!*field) {
        diag_out_of_memory(error);
    } else if (name && modulus) {
        diag_report(error, ASSIGNER_BAD_INPUT, NOWHERE,
                    "give either a field's name (-e) or a modulus (--modulus), not both");
    } else {
        (*field)->field = modulus ? field_open_modulus(modulus, error)
                                  : field_open_named(name ? name : "pallas", error);
    }
    if (!diag_ok(error)) {
        assigner_field_free(*field);
        *field = NULL;
    }
    return error->status;
}

void assigner_field_free(assigner_field *field) {
    if (field && field->field) {
        field_close(field->field);
    }
    free(field);
}

static bool check_sources(const assigner_sources *sources, Diag *diag) {
    enum { HIGHEST_LEVEL = 3 };
    return (sources->path_count && sources->optimization <= HIGHEST_LEVEL) ||
           DIAG_FAIL(diag, ASSIGNER_BAD_INPUT, NOWHERE,
                     "a program needs at least one file, and a level of optimisation from 0 to 3");
}

static bool remember_paths(assigner_program *program, const assigner_sources *sources) {
    Arena *arena = &program->module->arena;
    program->paths = ARENA_NEW(arena, const char *, sources->path_count);
    bool done = program->paths != NULL;
    for (size_t i = 0; done && i < sources->path_count; i++) {
        const char *path = sources->paths[i];
        done =
            (program->paths[program->path_count++] = arena_text(arena, path, strlen(path))) != NULL;
    }
    return done;
}

assigner_status assigner_program_compile(assigner_program **program,
                                         const assigner_sources *sources, assigner_error *error) {
    double start = clock_seconds();
    SourceLog log = {0};
    *error = (assigner_error){0};
    *program = calloc(1, sizeof **program);
    if (!*program) {
        diag_out_of_memory(error);
    } else if (check_sources(sources, error)) {
        (*program)->module = source_load(sources, &log, error);
        (*program)->reads = log.reads;
        (*program)->is_for_budget = sources->for_budget;
        (*program)->seconds = clock_seconds() - start;
        if ((*program)->module && !remember_paths(*program, sources)) {
            diag_out_of_memory(error);
        }
    }
    printer_write(sources->messages, &log.messages);
    text_free(&log.messages);
    if (!diag_ok(error)) {
        assigner_program_free(*program);
        *program = NULL;
    }
    return error->status;
}

assigner_status assigner_program_load(assigner_program **program, const char *path,
                                      assigner_error *error) {
    return assigner_program_compile(program, &(assigner_sources){.paths = &path, .path_count = 1},
                                    error);
}

void assigner_program_free(assigner_program *program) {
    if (program) {
        ir_free(program->module);
        text_free(&program->reads);
    }
    free(program);
}

const char *assigner_program_function(const assigner_program *program, size_t index) {
    const IrModule *module = program->module;
    for (uint32_t i = 0; i < module->function_count; i++) {
        const IrFunction *function = &module->functions[i];
        if (ir_is_users(function) && !index--) {
            return function->source_name;
        }
    }
    return NULL;
}

assigner_status assigner_write_ir(const assigner_sources *sources, const char *path,
                                  assigner_error *error) {
    SourceLog log = {0};
    *error = (assigner_error){0};
    bool done = check_sources(sources, error) && source_write_ir(path, sources, &log, error);
    printer_write(sources->messages, &log.messages);
    source_log_free(&log);
    return done ? ASSIGNER_OK : error->status;
}

assigner_status assigner_write_native(const assigner_sources *sources, const char *path,
                                      assigner_error *error) {
    SourceLog log = {0};
    *error = (assigner_error){0};
    bool done = check_sources(sources, error) &&
                source_write_native(path, sources, interface_write, &log, error);
    printer_write(sources->messages, &log.messages);
    source_log_free(&log);
    return done ? ASSIGNER_OK : error->status;
}
