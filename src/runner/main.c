// The main function of an executable from `assigner compile --native`.
#include <sys/resource.h>
#include <unistd.h>

#include "cli/messages.h"
#include "cli/options.h"
#include "native/interface.h"
#include "runner/program.h"
#include "support/file.h"

enum { PUBLIC, PRIVATE, SINGLE, FILE_COUNT };

typedef struct {
    const char *paths[FILE_COUNT];
    const char *format;
    bool prints_json;
    bool runs_hints_in_place;
} Request;

static FILE *results;

// Before the program's own constructors. As in a circuit, what it prints goes to standard error.
__attribute__((constructor(101))) static void start(void) {
    // A circuit's stack is as large as its heap. Linux leaves 128 MiB for this one to grow into.
    enum { STACK_SIZE = 120 << 20 };
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < STACK_SIZE) {
        stack.rlim_cur = stack.rlim_max < STACK_SIZE ? stack.rlim_max : STACK_SIZE;
        (void)setrlimit(RLIMIT_STACK, &stack);
    }
    results = stdout;
    stdout = stderr;
    failures_catch();
}

static bool read_inputs(NativeCall *call, const IrModule *module, const Request *request,
                        Diag *diag) {
    const char *const *paths = request->paths;
    Text contents[FILE_COUNT] = {0};
    InputFile files[FILE_COUNT] = {0};
    bool ok =
        !paths[SINGLE] || (!paths[PUBLIC] && !paths[PRIVATE]) || inputs_refuse_both_forms(diag);
    for (size_t i = 0; ok && i < FILE_COUNT; i++) {
        if (paths[i]) {
            ok = file_read(&contents[i], paths[i], INPUT_MAX_FILE_BYTES, diag);
            files[i] = (InputFile){paths[i], text_string(&contents[i]), contents[i].count};
        }
    }
    ok = ok && (paths[SINGLE] ? inputs_read_single(&call->inputs, module, call->entry,
                                                   files[SINGLE], NEEDS_ALL, diag)
                              : inputs_read(&call->inputs, module, call->entry, files[PUBLIC],
                                            files[PRIVATE], diag));
    for (size_t i = 0; i < FILE_COUNT; i++) {
        text_free(&contents[i]);
    }
    return ok;
}

static int run(const Request *request) {
    Diag error = {0};
    IrModule module = {0};
    NativeCall call = {0};
    bool ok = interface_read(&module, __assigner_native_interface, __assigner_native_interface_size,
                             &error);
    call.entry = module.functions;
    if (ok && read_inputs(&call, &module, request, &error) && native_call_prepare(&call, &error)) {
        services_start(&call, request->runs_hints_in_place);
        stdout = stderr;
        __assigner_native_call(call.slots.items);
        stdout = results;
        services_start(NULL, false);
        assigner_base base =
            choice_index("dec|hex", request->format) ? ASSIGNER_HEX : ASSIGNER_DECIMAL;
        ok = native_call_print(&call, request->prints_json, base, STANDARD_OUTPUT, &error);
    } else {
        ok = false;
    }
    native_call_free(&call);
    arena_free(&module.arena);
    if (!ok) {
        print_message(&error); // with no excerpt: the place may be in a file of inputs
        return (int)error.status;
    }
    return finish(&error);
}

int main(int argc, char **argv) {
    static const char introduction[] =
        "usage: PROGRAM [-i FILE] [-p FILE] [options]\n"
        "\n"
        "Runs a circuit's function natively, and prints its results. It makes no circuit.\n";
    Request request = {0};
    const Option options[] = {
        {'i', "public-input", "FILE", "the public inputs: a JSON array or object",
         .word = &request.paths[PUBLIC], .traits = OPTION_READS},
        {'p', "private-input", "FILE", "the private inputs", .word = &request.paths[PRIVATE],
         .traits = OPTION_READS},
        SINGLE_INPUT_OPTION(&request.paths[SINGLE]),
        {'f', "print-circuit-output-format", "dec|hex", "how results print (default: dec)",
         .word = &request.format},
        {0, "json", NULL, "print the result as JSON, with its members' names",
         .flag = &request.prints_json},
        {0, "hints-in-place", NULL,
         "call hints directly, where breakpoints reach\nthem; all that they write is then kept",
         .flag = &request.runs_hints_in_place},
        {0},
    };
    int status = ASSIGNER_OK;
    stdout = results;
    if (options_parse(&(Syntax){introduction, options, NULL, NULL}, argc, argv, &status)) {
        status = run(&request);
    }
    // A circuit runs no destructor or atexit function, and need not free anything.
    _exit(status);
}
