#include "front/llvm/rlib.h"

#include <ar.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Object.h>

#include "front/llvm/passes.h"

typedef struct {
    const char *bytes; // NULL after the last
    size_t size;
} Member;

static bool refuse(Loader *loader, const char *path, const char *cause) {
    return DIAG_FAIL(loader->diag, ASSIGNER_BAD_INPUT, (Place){path, 0, 0},
                     "cannot read this Rust library: %s", cause);
}

bool rlib_open(Loader *loader, Rlib *library, const char *path) {
    LLVMMemoryBufferRef buffer = NULL;
    char *message = NULL;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &message)) {
        return refuse(loader, path, message);
    }
    *library = (Rlib){path, LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
    return (library->size >= SARMAG && memcmp(library->bytes, ARMAG, SARMAG) == 0) ||
           refuse(loader, path, "it is no archive");
}

static Member member_at(const Rlib *library, size_t offset) {
    struct ar_hdr header;
    if (offset + sizeof header > library->size) {
        return (Member){0};
    }
    memcpy(&header, library->bytes + offset, sizeof header);
    char digits[sizeof header.ar_size + 1] = {0};
    memcpy(digits, header.ar_size, sizeof header.ar_size);
    size_t size = strtoull(digits, NULL, 10);
    offset += sizeof header;
    return size <= library->size - offset ? (Member){library->bytes + offset, size} : (Member){0};
}

static Member next_member(const Rlib *library, Member member) {
    return member_at(library,
                     (size_t)(member.bytes - library->bytes) + member.size + member.size % 2);
}

bool rlib_may_define(const Rlib *library, const char *symbol) {
    Member index = member_at(library, SARMAG);
    return index.bytes && memmem(index.bytes, index.size, symbol, strlen(symbol) + 1);
}

static LLVMMemoryBufferRef buffer_of(Member member, const char *path) {
    return LLVMCreateMemoryBufferWithMemoryRange(member.bytes, member.size, path, false);
}

static Member bitcode_in(const Loader *loader, Member member) {
    if (is_bitcode(&(IrSource){.bytes = member.bytes, .size = member.size})) {
        return member;
    }
    char *message = NULL;
    LLVMBinaryRef object = LLVMCreateBinary(buffer_of(member, ""), loader->context, &message);
    LLVMSectionIteratorRef section = object && LLVMBinaryGetType(object) == LLVMBinaryTypeELF64L
                                         ? LLVMObjectFileCopySectionIterator(object)
                                         : NULL;
    for (; section && !LLVMObjectFileIsSectionIteratorAtEnd(object, section);
         LLVMMoveToNextSection(section)) {
        const char *name = LLVMGetSectionName(section);
        if (name && strcmp(name, ".llvmbc") == 0) {
            return (Member){LLVMGetSectionContents(section), LLVMGetSectionSize(section)};
        }
    }
    return (Member){0};
}

bool rlib_read(Loader *loader, const Rlib *library, bool is_lazy, LLVMModuleRef *module) {
    VEC(Member) units = {0};
    for (Member at = member_at(library, SARMAG); at.bytes; at = next_member(library, at)) {
        Member bitcode = bitcode_in(loader, at);
        loader_require(loader, !bitcode.size || VEC_PUSH(&units, bitcode));
    }
    bool has_failed = false;
    *module = NULL;
    for (size_t i = 0; !has_failed && i < units.count; i++) {
        LLVMMemoryBufferRef buffer = buffer_of(units.items[i], library->path);
        LLVMModuleRef unit = NULL;
        has_failed = is_lazy && units.count == 1
                         ? LLVMGetBitcodeModuleInContext2(loader->context, buffer, &unit)
                         : LLVMParseBitcodeInContext2(loader->context, buffer, &unit);
        has_failed = has_failed || (*module && LLVMLinkModules2(*module, unit));
        *module = *module ? *module : unit;
    }
    VEC_FREE(&units);
    return !has_failed || refuse(loader, library->path, text_string(&loader->llvm_error));
}
