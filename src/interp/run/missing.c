// The refusal of a function without a body. The run ends at the first, so the others are found in
// the code: all that the entry refers to, through functions and data, whether or not it would run.
#include <string.h>

#include "interp/run/intrinsic.h"

enum { LONGEST_LIST = 800, MOST_LINKS = 3 };

// The instruction by which the search first came to a function or a constant.
typedef struct {
    const IrFunction *function; // NULL for a root
    const IrInstruction *instruction;
    bool is_reached;
} Reference;

// Its nodes are the functions, and then the constants.
typedef struct {
    const IrModule *module;
    Reference *references;
    uint32_t *queue;
    size_t count;
} Search;

typedef VEC(const IrFunction *) FunctionList;

static void reach(Search *search, uint32_t node, Reference from) {
    if (!search->references[node].is_reached) {
        search->references[node] = (Reference){from.function, from.instruction, true};
        search->queue[search->count++] = node;
    }
}

static void reach_constant(Search *search, uint32_t constant, Reference from) {
    reach(search, search->module->function_count + constant, from);
}

static void reach_operands(Search *search, const IrInstruction *instruction, Reference from) {
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        if (instruction->operands[i].is_constant) {
            reach_constant(search, instruction->operands[i].index, from);
        }
    }
}

static void visit_constant(Search *search, const IrConstant *constant, Reference from) {
    if (constant->kind == IR_CONSTANT_FUNCTION) {
        reach(search, constant->index, from);
    } else if (constant->kind == IR_CONSTANT_EXPRESSION) {
        reach_operands(search, constant->expression, from);
    } else if (constant->kind == IR_CONSTANT_GLOBAL) {
        uint32_t initializer = search->module->globals[constant->index].initializer;
        if (initializer != IR_NONE) {
            reach_constant(search, initializer, from);
        }
    }
    for (uint64_t i = 0; constant->kind == IR_CONSTANT_AGGREGATE && i < constant->type->count;
         i++) {
        reach_constant(search, constant->elements[i], from);
    }
}

// No branch leads to a handler that nothing throws to, whose calls of the unwinder are still there.
static bool visit_function(Search *search, const IrFunction *function) {
    bool *is_seen = calloc((size_t)function->block_count + 1, sizeof *is_seen);
    VEC(uint32_t) blocks = {0};
    bool done = is_seen && (!function->block_count || VEC_PUSH(&blocks, 0));
    for (size_t next = 0; done && next < blocks.count; next++) {
        IrBlock block = function->blocks[blocks.items[next]];
        const IrInstruction *last = &function->instructions[block.first + block.count - 1];
        for (const IrInstruction *at = &function->instructions[block.first]; at <= last; at++) {
            reach_operands(search, at, (Reference){function, at, true});
        }
        for (uint32_t i = 0; done && i < last->block_count; i++) {
            done = is_seen[last->blocks[i]] || VEC_PUSH(&blocks, last->blocks[i]);
            is_seen[last->blocks[i]] = true;
        }
    }
    VEC_FREE(&blocks);
    free(is_seen);
    return done;
}

static bool search_from(Search *search, const IrFunction *entry) {
    const IrModule *module = search->module;
    reach(search, (uint32_t)(entry - module->functions), (Reference){0});
    for (uint32_t i = 0; i < module->constructor_count; i++) {
        reach(search, module->constructors[i], (Reference){0});
    }
    for (size_t next = 0; next < search->count; next++) {
        uint32_t node = search->queue[next];
        if (node >= module->function_count) {
            visit_constant(search, &module->constants[node - module->function_count],
                           search->references[node]);
            continue;
        }
        if (!visit_function(search, &module->functions[node])) {
            return false;
        }
    }
    return true;
}

static bool take_prefix(const char **text, const char *prefix) {
    bool is_there = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

// Clang turns calls of <math.h> into intrinsics: "sin.f80" was sinl.
static bool append_math_name(Text *text, const char *name) {
    static const char *const SUFFIXES[][2] = {{".f32", "f"}, {".f64", ""}, {".f80", "l"}};
    int length = (int)strcspn(name, ".");
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        const char *type = name + length;
        if (take_prefix(&type, SUFFIXES[i][0])) {
            text_printf(text, "'%.*s%s'", length, name, SUFFIXES[i][1]);
            return true;
        }
    }
    return false;
}

// The C library's headers give some functions other symbols.
static void append_written_name(Text *text, const IrFunction *function) {
    static const char LARGE_FILES[] = " fopen freopen tmpfile fseeko ftello fgetpos fsetpos open "
                                      "openat creat lseek pread pwrite stat fstat lstat mmap "
                                      "readdir truncate ftruncate fcntl mkstemp getrlimit ";
    const char *name = function->source_name;
    if (take_prefix(&name, "llvm.") && append_math_name(text, name)) {
        return;
    }
    name = function->source_name;
    if (!take_prefix(&name, "__isoc99_") && !take_prefix(&name, "__isoc23_")) {
        take_prefix(&name, "__xpg_");
    }
    size_t length = strlen(name);
    if (length > strlen("___chk") && strcmp(name + length - 4, "_chk") == 0 &&
        take_prefix(&name, "__")) {
        length -= strlen("___chk");
    }
    for (const char *at = LARGE_FILES + 1; *at; at += strcspn(at, " ") + 1) {
        size_t stem = strcspn(at, " ");
        length = strncmp(name, at, stem) == 0 && strcmp(name + stem, "64") == 0 ? stem : length;
    }
    text_printf(text, "'%.*s'", (int)length, name);
}

// A library's template arguments would fill the message.
static void append_brief_name(Text *text, const IrFunction *function) {
    if (!strchr(function->source_name, '<') || *function->source_name == '<') {
        append_written_name(text, function);
        return;
    }
    const char *at = function->source_name;
    text_append(text, "'", 1);
    for (int depth = 0; *at && (depth || strncmp(at, "operator", strlen("operator")) != 0); at++) {
        depth += *at == '<';
        text_append(text, at, !depth);
        depth -= *at == '>' && depth;
    }
    const char *arguments = *at ? at + strlen("operator") : at;
    arguments += strncmp(arguments, "<<", 2) == 0 ? 2 : *arguments != '\0';
    text_printf(text, "%.*s'", (int)(arguments + strcspn(arguments, "<") - at), at);
}

// Notes where the user's code leads to the function. `through` has the library's functions on the
// way, the innermost first.
static void note_path(Diag *diag, Place place, const IrFunction *function,
                      const FunctionList *through) {
    Text text = {0};
    append_brief_name(&text, function);
    text_printf(&text, " is needed here");
    for (size_t i = 0; i < through->count; i++) {
        if (i + 1 < MOST_LINKS || i + 1 == through->count) {
            text_printf(&text, "%s%s", i ? " > " : ", through ", i < MOST_LINKS ? "" : "... > ");
            append_brief_name(&text, through->items[through->count - 1 - i]);
        }
    }
    diag_note(diag, place, "%s", text_string(&text));
    text_free(&text);
}

static void note_running_path(Machine *machine, const IrFunction *function) {
    FunctionList through = {0};
    for (size_t i = machine->stack.frames.count; i > 1; i--) {
        const IrFunction *caller = machine->stack.frames.items[i - 1].flow->function;
        if (!function_is_library(caller) || !VEC_PUSH(&through, caller)) {
            break;
        }
    }
    if (through.count) {
        note_path(machine->diag, execution_place(machine->execution, machine_site(machine)),
                  function, &through);
    }
    VEC_FREE(&through);
}

static void note_found_path(const Search *search, const IrFunction *function, Diag *diag) {
    const IrFunction *functions = search->module->functions;
    FunctionList through = {0};
    Reference from = search->references[function - functions];
    while (from.function && function_is_library(from.function) &&
           search->references[from.function - functions].function &&
           VEC_PUSH(&through, from.function)) {
        from = search->references[from.function - functions];
    }
    note_path(diag, from.function ? from.instruction->place : NOWHERE, function, &through);
    VEC_FREE(&through);
}

// Overloads are one name. Gives whether the function's is new.
static bool list_name(Text *names, const IrFunction *function) {
    Text name = {0};
    append_brief_name(&name, function);
    bool is_new = !strstr(text_string(names), text_string(&name));
    if (is_new) {
        text_printf(names, "%s%s", names->count ? ", " : "", text_string(&name));
    }
    text_free(&name);
    return is_new;
}

static void refuse_all(Machine *machine, const IrFunction *first, const Search *search) {
    FunctionList others = {0};
    Text names = {0};
    list_name(&names, first);
    size_t first_length = names.count;
    size_t shown = names.count;
    size_t unshown = 0;
    for (size_t i = 0; i < search->count; i++) {
        uint32_t node = search->queue[i];
        const IrFunction *function =
            node < search->module->function_count ? &search->module->functions[node] : NULL;
        if (function && !function->block_count && !intrinsic_for(machine, function) &&
            list_name(&names, function) && VEC_PUSH(&others, function)) {
            shown = names.count < LONGEST_LIST ? names.count : shown;
            unshown += names.count >= LONGEST_LIST;
        }
    }
    Text cause = {0};
    text_printf(&cause, "the function %.*s is neither defined nor built in", (int)first_length,
                text_string(&names));
    if (others.count) {
        text_printf(&cause, "; the code refers to %zu more such%s%.*s%s", others.count,
                    shown > first_length ? ":" : "",
                    (int)(shown - first_length - (shown > first_length)),
                    text_string(&names) + first_length + 1, unshown ? ", ..." : "");
    }
    machine_refuse(machine, "%s", text_string(&cause));
    note_running_path(machine, first);
    if (strncmp(first->name, "llvm.x86.", strlen("llvm.x86.")) == 0) {
        diag_note(machine->diag, NOWHERE,
                  "that is an instruction of the processor; choose the library's portable code");
    }
    for (size_t i = 0; i < others.count; i++) {
        note_found_path(search, others.items[i], machine->diag);
    }
    VEC_FREE(&others);
    text_free(&names);
    text_free(&cause);
}

void missing_refuse(Machine *machine, const IrFunction *function) {
    const IrModule *module = machine->module;
    size_t nodes = (size_t)module->function_count + module->constant_count;
    Search search = {module, calloc(nodes, sizeof(Reference)), calloc(nodes, sizeof(uint32_t)), 0};
    // A plan keeps the entry's signature, but not in the module that it replays.
    const IrFunction *root = machine_is_replay(machine) ? function : machine->execution->job.entry;
    if (!search.references || !search.queue || !search_from(&search, root)) {
        diag_out_of_memory(machine->diag);
    } else if (diag_ok(machine->diag)) {
        refuse_all(machine, function, &search);
    }
    free(search.references);
    free(search.queue);
}
