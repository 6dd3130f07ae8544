// Runs LLVM's verifier, and finds the place that its first complaint is about.
#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>

#include "front/dialect/statements.h"
#include "front/llvm/origins.h"
#include "front/llvm/passes.h"

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

// A complaint is a line, then the values at fault. Instructions are indented, and of several the
// last is the user of the others.
static const char *quoted_instruction(const char *complaints) {
    const char *last = NULL;
    for (const char *line = next_line(complaints); *line && (*line < 'A' || *line > 'Z');
         line = next_line(line)) {
        last = has_prefix(line, "  ") && line[2] != ' ' && line[2] != ']' ? line + 2 : last;
    }
    return last;
}

static bool is_quoted(Lexer statement, const char *quote) {
    size_t length = (size_t)(statement.end - statement.at);
    return strncmp(quote, statement.at, length) == 0 &&
           (quote[length] == '\n' || has_prefix(quote + length, ", !"));
}

static const Origin *find_quoted(Loader *loader, LLVMValueRef function, const char *quote) {
    char *printed = LLVMPrintValueToString(function);
    Listing listing = {0};
    loader_require(loader, listing_scan(&listing, (Lexer){printed, strchr(printed, '\0')}));
    const Origin *found = NULL;
    size_t next = 0;
    EACH_INSTRUCTION(instruction, function) {
        const Origin *origin = origin_of(loader, instruction);
        if (origin && !found && next < listing.statements.count &&
            is_quoted(listing.statements.items[next++].text, quote)) {
            found = origin;
        }
    }
    listing_free(&listing);
    LLVMDisposeMessage(printed);
    return found;
}

// Where the global that the complaint names first appears.
static Place find_global(const IrSource *source, const char *complaints) {
    const char *line = next_line(complaints);
    const char *name = memchr(line, '@', strcspn(line, "\n"));
    Lexer text = {source->bytes, source->bytes + source->size};
    if (name && !is_bitcode(source)) {
        Token wanted = lexer_peek((Lexer){name, next_line(name)});
        for (Token token = lexer_next(&text); token.kind != TOKEN_END; token = lexer_next(&text)) {
            if (token_length(token) == token_length(wanted) &&
                memcmp(token.start, wanted.start, token_length(token)) == 0) {
                return place_in_text(source->path, source->bytes, token.start);
            }
        }
    }
    return (Place){source->path, 0, 0};
}

static void report(Loader *loader, LLVMModuleRef module, const IrSource *source,
                   const char *complaints) {
    Place place = find_global(source, complaints);
    const Origin *origin = NULL;
    const char *name = NULL;
    EACH_FUNCTION(function, module) {
        if (!LLVMIsDeclaration(function) && LLVMVerifyFunction(function, LLVMReturnStatusAction)) {
            const char *quote = quoted_instruction(complaints);
            origin = quote ? find_quoted(loader, function, quote) : NULL;
            const Origin *first = origin_of(loader, first_instruction(function));
            place = first ? *first->function : place;
            name = value_name(function);
            break;
        }
    }
    Text message = {0};
    const char *end = complaints + strcspn(complaints, "\n");
    end -= end > complaints && end[-1] == '!';
    stand_ins_respell(&loader->stand_ins, &message, (Lexer){complaints, end});
    if (origin) {
        char *line = SCRATCH(loader, char, (size_t)(origin->text.end - origin->text.at) + 1);
        statement_write(line, origin->text);
        text_printf(&message, ", at '%s'", line);
        place = origin->place;
    } else if (name) {
        text_printf(&message, ", in @%s", name);
    }
    diag_report(loader->diag, ASSIGNER_BAD_INPUT, place, "invalid IR: %s", text_string(&message));
    text_free(&message);
}

static bool check_layout(Loader *loader, LLVMModuleRef module, const IrSource *source) {
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(module);
    if (LLVMByteOrder(layout) == LLVMLittleEndian &&
        LLVMPointerSize(layout) * 8 == IR_POINTER_BITS) {
        return true;
    }
    return DIAG_FAIL(loader->diag, ASSIGNER_UNSUPPORTED, (Place){source->path, 0, 0},
                     "the data layout must be little-endian with %d-bit pointers; compile for "
                     "x86-64",
                     IR_POINTER_BITS);
}

bool verify_module(Loader *loader, LLVMModuleRef module, const IrSource *source) {
    char *complaints = NULL;
    // Like LLVM's own tools, we drop debug information that is obsolete or invalid.
    if (LLVMGetModuleDebugMetadataVersion(module) != LLVMDebugMetadataVersion()) {
        LLVMStripModuleDebugInfo(module);
    }
    if (LLVMVerifyModule(module, LLVMReturnStatusAction, NULL)) {
        LLVMStripModuleDebugInfo(module);
        if (LLVMVerifyModule(module, LLVMReturnStatusAction, &complaints)) {
            report(loader, module, source, complaints);
            return false;
        }
    }
    return check_layout(loader, module, source);
}
