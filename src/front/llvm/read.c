// Parses the sources, and words LLVM's complaints in the user's terms.
#include <llvm-c/BitReader.h>
#include <llvm-c/IRReader.h>
#include <llvm/Config/llvm-config.h>

#include "front/dialect/rewrite.h"
#include "front/llvm/demangle.h"
#include "front/llvm/origins.h"
#include "front/llvm/passes.h"

_Static_assert(READER_LLVM_VERSION == LLVM_VERSION_MAJOR, "messages name this version");

static Lexer text_of(const IrSource *source) {
    size_t byte_order_mark = text_mark_size(source->bytes, source->size);
    return (Lexer){source->bytes + byte_order_mark, source->bytes + source->size};
}

static LLVMModuleRef parse_bitcode(Loader *loader, const IrSource *source) {
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(source->bytes, source->size, source->path, false);
    LLVMModuleRef module = NULL;
    if (LLVMParseBitcodeInContext2(loader->context, buffer, &module)) {
        diag_report(loader->diag, ASSIGNER_BAD_INPUT, (Place){source->path, 0, 0},
                    "the bitcode is damaged, or not from stock LLVM %d or earlier: %s",
                    READER_LLVM_VERSION, text_string(&loader->llvm_error));
        return NULL;
    }
    return module;
}

static size_t offset_of(const Text *text, size_t line, size_t column) {
    size_t offset = 0;
    for (; line > 1 && offset < text->count; offset++) {
        line -= text->items[offset] == '\n';
    }
    return offset + (column ? column - 1 : 0);
}

static void report_parse_error(Loader *loader, const IrSource *source, const Rewritten *rewritten,
                               const char *message) {
    char *rest = NULL;
    size_t line = strtoul(message + strcspn(message, "0123456789"), &rest, 10);
    size_t column = *rest == ':' ? strtoul(rest + 1, &rest, 10) : 0;
    const char *cause = strstr(message, "error: ");
    cause = cause ? cause + strlen("error: ") : message;
    Text respelled = {0};
    stand_ins_respell(&loader->stand_ins, &respelled, (Lexer){cause, cause + strcspn(cause, "\n")});

    Lexer text = text_of(source);
    const char *at = rewritten_source(rewritten, offset_of(&rewritten->text, line, column));
    Lexer after = {at, text.end};
    lexer_next(&after);
    bool may_be_cut = lexer_peek(after).kind == TOKEN_END ||
                      has_prefix(cause, "use of undefined metadata") ||
                      has_prefix(cause, "use of undefined value '@");
    diag_report(loader->diag, ASSIGNER_BAD_INPUT, place_in_text(source->path, text.at, at), "%s%s",
                text_string(&respelled), may_be_cut ? "; is the file cut off?" : "");
    text_free(&respelled);
}

static LLVMModuleRef parse_text(Loader *loader, const IrSource *source) {
    Rewritten rewritten = {0};
    LLVMModuleRef module = NULL;
    char *message = NULL;
    if (rewrite_dialect(&rewritten, source->path, text_of(source), &loader->stand_ins,
                        loader->diag)) {
        LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(
            text_string(&rewritten.text), rewritten.text.count, "ir", true);
        if (LLVMParseIRInContext(loader->context, buffer, &module, &message)) {
            report_parse_error(loader, source, &rewritten, message);
        }
    }
    rewritten_free(&rewritten);
    return module;
}

static bool choose_stand_ins(Loader *loader, LLVMModuleRef *modules) {
    const IrJob *job = loader->job;
    for (size_t i = 0; i < job->source_count; i++) {
        if (!modules[i]) {
            stand_ins_avoid(&loader->stand_ins, text_of(&job->sources[i]));
        }
    }
    for (size_t i = 0; loader->stand_ins.are_needed && i < job->source_count; i++) {
        if (modules[i]) {
            char *printed = LLVMPrintModuleToString(modules[i]);
            stand_ins_avoid(&loader->stand_ins, (Lexer){printed, strchr(printed, '\0')});
            LLVMDisposeMessage(printed);
        }
    }
    return stand_ins_choose(&loader->stand_ins) ||
           DIAG_FAIL(loader->diag, ASSIGNER_UNSUPPORTED, (Place){job->sources[0].path, 0, 0},
                     "the program uses thousands of integer widths beside its fields");
}

static bool read_source(Loader *loader, LLVMModuleRef *module, const IrSource *source) {
    *module = is_bitcode(source) ? parse_bitcode(loader, source) : parse_text(loader, source);
    if (*module && !is_bitcode(source)) {
        origins_name_file(*module, source->path);
        origins_from_text(loader, *module, source->path, text_of(source));
    }
    if (!*module || !verify_module(loader, *module, source)) {
        note_newer_producer(loader->diag, source);
        return false;
    }
    if (is_bitcode(source)) {
        restore_old_layout(loader, *module, source);
        origins_name_file(*module, source->path);
    }
    demangle_rehearse(loader, *module);
    return true;
}

static bool read_all(Loader *loader, LLVMModuleRef *modules, bool of_bitcode) {
    const IrJob *job = loader->job;
    for (size_t i = 0; i < job->source_count; i++) {
        if (is_bitcode(&job->sources[i]) == of_bitcode) {
            job->blame(i);
            if (!read_source(loader, &modules[i], &job->sources[i])) {
                return false;
            }
        }
    }
    return true;
}

// Bitcode comes first, because text can be parsed only once all integer widths are known.
bool read_sources(Loader *loader, LLVMModuleRef *modules) {
    return read_all(loader, modules, true) && choose_stand_ins(loader, modules) &&
           read_all(loader, modules, false);
}
