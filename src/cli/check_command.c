#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assigner/r1cs.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/options.h"

static const char introduction[] =
    "usage: assigner check CIRCUIT TABLE [options]\n"
    "       assigner check -c CIRCUIT -t TABLE [options]\n"
    "       assigner check CIRCUIT0 TABLE0 CIRCUIT1 TABLE1... [options]\n"
    "       assigner check --provers N CIRCUIT TABLE [options]\n"
    "       assigner check R1CS WITNESS\n"
    "       assigner check --r1cs R1CS --wtns WITNESS\n"
    "\n"
    "Evaluates every constraint of a circuit on a table, or of an R1CS on a witness. Only the\n"
    "latter name their field. Several provers' pairs must also agree in their public columns.\n"
    "\n"
    "Exit status: 0 satisfied; 1 violated; 2 bad usage or malformed files.\n";

typedef struct {
    const char *circuit;
    const char *table;
    const char *r1cs;
    const char *wtns;
    const char *field;
    const char *modulus;
    uint64_t provers;
    WordList operands;
} Request;

static bool take_operands(Request *request) {
    WordList operands = request->operands;
    bool names_plonk = request->circuit || request->table;
    bool names_r1cs = request->r1cs || request->wtns;
    if (operands.count == 2 && !names_plonk && !names_r1cs) {
        const char **paths = operands.items;
        bool is_r1cs = assigner_is_r1cs_file(paths[0]) || assigner_is_r1cs_file(paths[1]);
        *(is_r1cs ? &request->r1cs : &request->circuit) = paths[0];
        *(is_r1cs ? &request->wtns : &request->table) = paths[1];
        return true;
    }
    if (operands.count > 2 && operands.count % 2 == 0 && !names_plonk && !names_r1cs &&
        !request->provers) {
        return true;
    }
    bool has_pair = (request->circuit && request->table) || (request->r1cs && request->wtns);
    return (!operands.count && has_pair && names_plonk != names_r1cs) ||
           usage_error("check takes a circuit and a table, as two arguments or by -c and -t, or "
                       "else an R1CS and a witness, as two arguments or by --r1cs and --wtns");
}

static bool parse(Request *request, int argc, char **argv, int *status) {
    const Option options[] = {
        {'c', "circuit", "FILE", "the circuit to read", .word = &request->circuit,
         .traits = OPTION_READS},
        {'t', "assignment-table", "FILE", "the table to read", .word = &request->table,
         .traits = OPTION_READS},
        {0, "r1cs", "FILE", "the R1CS to read", .word = &request->r1cs, .traits = OPTION_READS},
        {0, "wtns", "FILE", "the witness to read", .word = &request->wtns, .traits = OPTION_READS},
        {0, "provers", "N", "read N pairs, whose names end in 0 to N - 1",
         .number = &request->provers, .most = 1 << 16},
        FIELD_OPTIONS(&request->field, &request->modulus),
        {0},
    };
    return options_parse(&(Syntax){introduction, options, &request->operands, NULL}, argc, argv,
                         status) &&
           take_operands(request) &&
           (!(request->r1cs && request->provers) || usage_error("an R1CS has one prover"));
}

// The circuits' paths, then the tables'.
static char *part_path(const Request *request, size_t index, size_t count) {
    bool is_table = index >= count;
    if (!request->circuit) {
        return strdup(request->operands.items[index % count * 2 + is_table]);
    }
    return assigner_prover_path(is_table ? request->table : request->circuit, index % count, count);
}

static assigner_status check_parts(const Request *request, const assigner_field *field,
                                   assigner_error *error) {
    size_t count = request->provers ? request->provers : 1;
    count = request->circuit ? count : request->operands.count / 2;
    char **paths = (char **)calloc(2 * count, sizeof *paths);
    bool has_paths = paths != NULL;
    for (size_t i = 0; has_paths && i < 2 * count; i++) {
        has_paths = (paths[i] = part_path(request, i, count)) != NULL;
    }
    if (has_paths || out_of_memory(error)) {
        const char *const *circuits = (const char *const *)paths;
        assigner_check_parts(field, circuits, circuits + count, count, error);
    }
    for (size_t i = 0; paths && i < 2 * count; i++) {
        free(paths[i]);
    }
    free((void *)paths);
    return error->status;
}

static assigner_status check(const Request *request, assigner_error *error) {
    assigner_field *field = NULL;
    bool needs_field = !request->r1cs || request->field || request->modulus;
    if (needs_field &&
        assigner_field_open(&field, request->field, request->modulus, error) != ASSIGNER_OK) {
        return error->status;
    }
    assigner_status status =
        request->r1cs ? assigner_check_r1cs_files(field, request->r1cs, request->wtns, error)
                      : check_parts(request, field, error);
    assigner_field_free(field);
    return status;
}

int check_command(int argc, char **argv) {
    Request request = {0};
    int status = ASSIGNER_OK;
    if (parse(&request, argc, argv, &status)) {
        assigner_error error = {0};
        if (check(&request, &error) == ASSIGNER_OK) {
            puts("satisfied");
        }
        status = finish(&error);
    }
    free((void *)request.operands.items);
    return status;
}
