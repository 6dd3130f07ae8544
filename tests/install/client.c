// Does through the library what the command does, with median.cpp in the current folder.
#include <assigner/plan.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The library has functions of these names too. It must neither clash with ours nor call them.
void arena_free(void);
void text_append(void);

void arena_free(void) {
    abort();
}

void text_append(void) {
    abort();
}

static void require(assigner_status status, const assigner_error *error) {
    if (status != ASSIGNER_OK) {
        (void)fprintf(stderr, "%s\n", error->message);
        exit((int)status);
    }
}

static void show_progress(void *context, const char *activity) {
    (void)fprintf(context, "%s\n", activity);
}

static void save_plan(void) {
    assigner_error error = {0};
    assigner_field *field = NULL;
    assigner_program *program = NULL;
    assigner_run *run = NULL;
    assigner_plan *plan = NULL;
    assigner_options options = {.private_text = "[[9, 2, 7]]", .progress = {show_progress, stderr}};
    assigner_outputs outputs = {.circuit = "client.crct", .table = "direct.tbl"};
    require(assigner_field_open(&field, NULL, NULL, &error), &error);
    require(assigner_program_load(&program, "median.cpp", &error), &error);
    require(assigner_run_program(&run, program, field, &options, &error), &error);
    require(assigner_run_check(run, &error), &error);
    require(assigner_run_write(run, &outputs, &error), &error);
    require(assigner_plan_make(&plan, run, &error), &error);
    require(assigner_plan_save(plan, "client.plan", &error), &error);
    printf("%s\n", assigner_run_result(run, 0, ASSIGNER_DECIMAL));
    assigner_plan_free(plan);
    assigner_run_free(run);
    assigner_program_free(program);
    assigner_field_free(field);
}

static void assign(const assigner_plan *plan, const char *inputs) {
    assigner_error error = {0};
    assigner_assignment *assignment = NULL;
    assigner_assignment_options options = {.private_inputs = {NULL, inputs, strlen(inputs)}};
    if (assigner_plan_assign(&assignment, plan, &options, &error) != ASSIGNER_OK) {
        printf("status %d: %s\n", (int)error.status, error.message);
        return;
    }
    require(assigner_assignment_write(assignment, (const char *[]){"plan.tbl"}, &error), &error);
    printf("%s\n", assigner_assignment_result(assignment, 0, ASSIGNER_DECIMAL));
    assigner_assignment_free(assignment);
}

int main(void) {
    save_plan();
    assigner_error error = {0};
    assigner_plan *plan = NULL;
    require(assigner_plan_load(&plan, "client.plan", &error), &error);
    assign(plan, "[[40, 60, 50]]");
    assign(plan, "[[3, 4, 5]]");
    assigner_plan_free(plan);
    return 0;
}
