#include "cli/check_command.h"

#include <stdio.h>
#include <stdlib.h>

#include "assigner/assigner.h"
#include "cli/messages.h"
#include "cli/options.h"

static const char introduction[] =
    "usage: assigner check CIRCUIT TABLE [options]\n"
    "       assigner check -c CIRCUIT -t TABLE [options]\n"
    "\n"
    "Evaluates every constraint of a circuit on a table. Neither file names its field.\n"
    "\n"
    "Exit status: 0 satisfied; 1 violated; 2 bad usage or malformed files.\n";

typedef struct {
    const char *circuit;
    const char *table;
    const char *field;
    const char *modulus;
} Request;

static bool take_operands(Request *request, WordList operands) {
    if (operands.count == 2 && !request->circuit && !request->table) {
        request->circuit = operands.items[0];
        request->table = operands.items[1];
        return true;
    }
    return (!operands.count && request->circuit && request->table) ||
           usage_error("check takes a circuit and a table, as two arguments or by -c and -t");
}

static bool parse(Request *request, int argc, char **argv, int *status) {
    const Option options[] = {
        {'c', "circuit", "FILE", "the circuit to read", .word = &request->circuit},
        {'t', "assignment-table", "FILE", "the table to read", .word = &request->table},
        FIELD_OPTIONS(&request->field, &request->modulus),
        {0},
    };
    WordList operands = {0};
    bool ok = options_parse(&(Syntax){introduction, options, &operands}, argc, argv, status) &&
              take_operands(request, operands);
    free((void *)operands.items);
    return ok;
}

int check_command(int argc, char **argv) {
    Request request = {0};
    int status = ASSIGNER_OK;
    if (!parse(&request, argc, argv, &status)) {
        return status;
    }
    assigner_error error = {0};
    assigner_field *field = NULL;
    if (assigner_field_open(&field, request.field, request.modulus, &error) == ASSIGNER_OK &&
        assigner_check_files(field, request.circuit, request.table, &error) == ASSIGNER_OK) {
        puts("satisfied");
    }
    status = finish(&error);
    assigner_field_free(field);
    return status;
}
