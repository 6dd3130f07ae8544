#include "cli/check_command.h"

#include <stdio.h>
#include <stdlib.h>

#include "assigner/r1cs.h"
#include "cli/messages.h"
#include "cli/options.h"

static const char introduction[] =
    "usage: assigner check CIRCUIT TABLE [options]\n"
    "       assigner check -c CIRCUIT -t TABLE [options]\n"
    "       assigner check R1CS WITNESS\n"
    "       assigner check --r1cs R1CS --wtns WITNESS\n"
    "\n"
    "Evaluates every constraint of a circuit on a table, or of an R1CS on a witness. Only the\n"
    "second pair of files names its field.\n"
    "\n"
    "Exit status: 0 satisfied; 1 violated; 2 bad usage or malformed files.\n";

typedef struct {
    const char *circuit;
    const char *table;
    const char *r1cs;
    const char *wtns;
    const char *field;
    const char *modulus;
} Request;

static bool take_operands(Request *request, WordList operands) {
    bool names_plonk = request->circuit || request->table;
    bool names_r1cs = request->r1cs || request->wtns;
    if (operands.count == 2 && !names_plonk && !names_r1cs) {
        const char **paths = operands.items;
        bool is_r1cs = assigner_is_r1cs_file(paths[0]) || assigner_is_r1cs_file(paths[1]);
        *(is_r1cs ? &request->r1cs : &request->circuit) = paths[0];
        *(is_r1cs ? &request->wtns : &request->table) = paths[1];
        return true;
    }
    bool has_pair = (request->circuit && request->table) || (request->r1cs && request->wtns);
    return (!operands.count && has_pair && names_plonk != names_r1cs) ||
           usage_error("check takes a circuit and a table, as two arguments or by -c and -t, or "
                       "else an R1CS and a witness, as two arguments or by --r1cs and --wtns");
}

static bool parse(Request *request, int argc, char **argv, int *status) {
    const Option options[] = {
        {'c', "circuit", "FILE", "the circuit to read", .word = &request->circuit},
        {'t', "assignment-table", "FILE", "the table to read", .word = &request->table},
        {0, "r1cs", "FILE", "the R1CS to read", .word = &request->r1cs},
        {0, "wtns", "FILE", "the witness to read", .word = &request->wtns},
        FIELD_OPTIONS(&request->field, &request->modulus),
        {0},
    };
    WordList operands = {0};
    bool ok = options_parse(&(Syntax){introduction, options, &operands}, argc, argv, status) &&
              take_operands(request, operands);
    free((void *)operands.items);
    return ok;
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
                      : assigner_check_files(field, request->circuit, request->table, error);
    assigner_field_free(field);
    return status;
}

int check_command(int argc, char **argv) {
    Request request = {0};
    int status = ASSIGNER_OK;
    if (!parse(&request, argc, argv, &status)) {
        return status;
    }
    assigner_error error = {0};
    if (check(&request, &error) == ASSIGNER_OK) {
        puts("satisfied");
    }
    return finish(&error);
}
