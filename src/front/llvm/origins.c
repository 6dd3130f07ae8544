#include "front/llvm/origins.h"

#include <limits.h>
#include <llvm-c/DebugInfo.h>
#include <unistd.h>

#include "front/dialect/statements.h"
#include "front/llvm/values.h"

// Marks a function without origins. Linking moves instructions but makes new functions, so what we
// know of a function must be an attribute.
#define TAG_UNPLACED "assigner-unplaced"

static size_t count_instructions(LLVMValueRef function) {
    size_t count = 0;
    EACH_INSTRUCTION(instruction, function) {
        count++;
    }
    return count;
}

static void attach(Loader *loader, LLVMValueRef function, const Statement *statements, Place header,
                   bool is_printed) {
    Place *place = SCRATCH(loader, Place, 1);
    *place = header;
    uint32_t count = 0;
    EACH_INSTRUCTION(instruction, function) {
        Statement statement = statements[count++];
        Origin *origin = SCRATCH(loader, Origin, 1);
        *origin = (Origin){statement.text, {header.file, count, 0}, place};
        if (!is_printed) {
            origin->place = (Place){header.file, statement.line, statement.column};
        }
        map_set(loader, &loader->origins, instruction, origin);
    }
    tag_remove(function, WHOLE_FUNCTION, TAG_UNPLACED);
}

// `path` is NULL if LLVM printed the text.
static void attach_all(Loader *loader, LLVMModuleRef module, const char *path, Lexer text) {
    Listing listing = {0};
    loader_require(loader, listing_scan(&listing, text));
    size_t next = 0;
    EACH_FUNCTION(function, module) {
        if (LLVMIsDeclaration(function) || next == listing.bodies.count) {
            continue;
        }
        Body body = listing.bodies.items[next++];
        const char *file = tag_get(function, WHOLE_FUNCTION, TAG_UNPLACED);
        // The counts differ where LLVM replaced an obsolete intrinsic by several instructions.
        if (!file || body.count != count_instructions(function)) {
            continue;
        }
        Place header = {path, body.line, body.column};
        if (!path) {
            header = (Place){keep_format(loader, "%s:@%s", file, value_name(function)), 0, 0};
        }
        attach(loader, function, listing.statements.items + body.first, header, !path);
    }
    listing_free(&listing);
}

void origins_from_text(Loader *loader, LLVMModuleRef module, const char *path, Lexer text) {
    attach_all(loader, module, keep_text(loader, path, strlen(path)), text);
}

void origins_from_printing(Loader *loader, LLVMModuleRef module) {
    EACH_FUNCTION(function, module) {
        if (tag_get(function, WHOLE_FUNCTION, TAG_UNPLACED)) {
            char *printed = LLVMPrintModuleToString(module);
            Text text = {0};
            stand_ins_respell(&loader->stand_ins, &text, (Lexer){printed, strchr(printed, '\0')});
            LLVMDisposeMessage(printed);
            loader_require(loader, !text.failed);
            attach_all(loader, module, NULL, (Lexer){text.items, text.items + text.count});
            return;
        }
    }
}

void origins_name_function(LLVMValueRef function, const char *path) {
    tag_set(function, WHOLE_FUNCTION, TAG_UNPLACED, path);
}

void origins_name_file(LLVMModuleRef module, const char *path) {
    EACH_FUNCTION(function, module) {
        if (!LLVMIsDeclaration(function)) {
            origins_name_function(function, path);
        }
    }
}

void origins_untag(LLVMModuleRef module) {
    EACH_FUNCTION(function, module) {
        tag_remove(function, WHOLE_FUNCTION, TAG_UNPLACED);
    }
}

// Cargo compiles each package in its own folder, so most files are "src/lib.rs" there.
static char *path_from_here(Loader *loader, LLVMMetadataRef described, char *file) {
    unsigned length = 0;
    const char *folder = LLVMDIFileGetDirectory(described, &length);
    char here[PATH_MAX];
    if (!ir_is_rust(file) || *file == '/' || !length || *folder != '/' ||
        !getcwd(here, sizeof here)) {
        return file;
    }
    file = keep_format(loader, "%.*s/%s", (int)length, folder, file);
    return has_prefix(file, here) && file[strlen(here)] == '/' ? file + strlen(here) + 1 : file;
}

// A line of 0 if there is no debug information.
static Place place_in(Loader *loader, LLVMMetadataRef scope, unsigned line, unsigned column) {
    LLVMMetadataRef described = scope ? LLVMDIScopeGetFile(scope) : NULL;
    unsigned length = 0;
    const char *name = described ? LLVMDIFileGetFilename(described, &length) : NULL;
    if (!length) {
        return NOWHERE;
    }
    char *file = map_get(&loader->file_names, described);
    if (!file) {
        file = path_from_here(loader, described, keep_text(loader, name, length));
        map_set(loader, &loader->file_names, described, file);
    }
    return (Place){file, line, column};
}

// Rust's library is inlined everywhere, and its lines would tell the user nothing. A call, which
// may fail or be refused, is traced out of C's and C++'s headers too.
static Place location_place(Loader *loader, LLVMValueRef instruction) {
    bool (*is_skipped)(const char *) =
        LLVMIsACallInst(instruction) || LLVMIsAInvokeInst(instruction) ? ir_is_library
                                                                       : ir_is_rust_library;
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    Place place = NOWHERE;
    for (; location && (!place.file || is_skipped(place.file));
         location = LLVMDILocationGetInlinedAt(location)) {
        place = place_in(loader, LLVMDILocationGetScope(location), LLVMDILocationGetLine(location),
                         LLVMDILocationGetColumn(location));
    }
    return place;
}

Place function_place(Loader *loader, LLVMValueRef function) {
    Place place = place_in(loader, LLVMGetSubprogram(function), LLVMGetDebugLocLine(function), 0);
    if (place.line) {
        return place;
    }
    LLVMValueRef last = LLVMIsDeclaration(function)
                            ? NULL
                            : LLVMGetLastInstruction(LLVMGetFirstBasicBlock(function));
    const Origin *origin = last ? origin_of(loader, last) : NULL;
    return origin ? *origin->function : NOWHERE;
}

Place instruction_place(Loader *loader, LLVMValueRef instruction, Place of_function) {
    Place place = location_place(loader, instruction);
    if (place.line) {
        return place;
    }
    const Origin *origin = origin_of(loader, instruction);
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
    bool is_in_source = LLVMGetSubprogram(function) && LLVMGetDebugLocLine(function);
    return origin && !is_in_source ? origin->place : of_function;
}
