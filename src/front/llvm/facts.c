// Applies what the survey read in the sources' declarations; src/front/source/survey/survey.h has
// the format. A declaration in one file speaks for the definition in another. Marks whose function
// is in no file ride along in metadata, so that printed IR still has them when it is linked.
#include <cJSON.h>

#include "front/llvm/debug_info.h"
#include "front/llvm/demangle.h"
#include "front/llvm/passes.h"
#include "front/llvm/private_slots.h"

#define WAITING_MARKS "assigner.marks"

static const char *text_of(const cJSON *record, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(record, key));
}

static bool is_set(const cJSON *record, const char *key) {
    return cJSON_IsTrue(cJSON_GetObjectItem(record, key));
}

static bool is_local(LLVMValueRef function) {
    return LLVMGetLinkage(function) == LLVMInternalLinkage ||
           LLVMGetLinkage(function) == LLVMPrivateLinkage;
}

static bool has_code(LLVMValueRef function) {
    return function && !LLVMIsDeclaration(function) &&
           LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage;
}

static void set_list(LLVMValueRef function, const cJSON *record, const char *key, const char *tag) {
    const char *list = text_of(record, key);
    if (list && (is_set(record, "is_definition") || !tag_get(function, WHOLE_FUNCTION, tag))) {
        tag_set(function, WHOLE_FUNCTION, tag, list);
    }
}

static void apply(Loader *loader, LLVMValueRef function, const cJSON *record,
                  const IrSource *source) {
    const char *privacy = text_of(record, "privacy");
    if (is_set(record, "is_circuit")) {
        tag_set(function, WHOLE_FUNCTION, TAG_CIRCUIT, "");
    }
    if (privacy && !mark_private_parameters(loader, function, privacy,
                                            is_set(record, "ends_in_pack"), source)) {
        tag_set(function, WHOLE_FUNCTION, TAG_ENTRY_REFUSAL,
                "a declaration makes a parameter private, and the IR that defines the function "
                "does not show which; compile that with -O0 -g, or pass its source");
    }
    if (text_of(record, "refusal")) {
        tag_set(function, WHOLE_FUNCTION, TAG_ENTRY_REFUSAL, text_of(record, "refusal"));
    }
    set_list(function, record, "lengths", TAG_LENGTHS);
    set_list(function, record, "enum_bases", TAG_ENUM_BASES);
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// By the source's name, without its scope or a template's arguments.
static bool is_named(Loader *loader, LLVMValueRef function, const char *wanted) {
    enum { SUBPROGRAM_NAME = 2 };
    Node node = node_operand(loader, subprogram_of(loader, function), SUBPROGRAM_NAME);
    unsigned length = 0;
    const char *name = node ? LLVMGetMDString(node, &length) : NULL;
    name = name ? keep_text(loader, name, length) : demangle(loader, value_name(function));
    for (const char *at = name; *wanted && (at = strstr(at, wanted)); at++) {
        char after = at[strlen(wanted)];
        if ((at == name || (!node && strchr(": ", at[-1]))) && (!after || after == '<')) {
            return true;
        }
    }
    return false;
}

// Debug information gives an instance its template's place.
static bool is_instance(Loader *loader, LLVMValueRef function, const cJSON *record) {
    LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
    double line = subprogram ? LLVMDISubprogramGetLine(subprogram) : -1.0;
    if (!(line >= cJSON_GetNumberValue(cJSON_GetObjectItem(record, "line")) &&
          line <= cJSON_GetNumberValue(cJSON_GetObjectItem(record, "last_line")))) {
        return false;
    }
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(function, &length);
    return strcmp(last_part(keep_text(loader, file, length)), last_part(text_of(record, "file"))) ==
               0 &&
           is_named(loader, function, text_of(record, "name"));
}

static LLVMValueRef function_of(LLVMModuleRef module, const char *symbol) {
    LLVMValueRef alias = LLVMGetNamedGlobalAlias(module, symbol, strlen(symbol));
    return alias ? LLVMIsAFunction(LLVMAliasGetAliasee(alias))
                 : LLVMGetNamedFunction(module, symbol);
}

static bool apply_to_instances(Loader *loader, LLVMModuleRef module, const cJSON *record,
                               const IrSource *source) {
    bool is_found = false;
    EACH_FUNCTION(function, module) {
        if (!has_code(function) || !is_instance(loader, function, record)) {
            continue;
        }
        apply(loader, function, record, source);
        is_found = true;
        // Or the optimiser would drop it once it has inlined its calls.
        if (is_set(record, "is_circuit")) {
            LLVMSetLinkage(function, LLVMWeakODRLinkage);
        }
    }
    return is_found;
}

// Whether any file defines the function.
static bool apply_record(Loader *loader, LLVMModuleRef *modules, size_t home, const cJSON *record) {
    const char *symbol = text_of(record, "symbol");
    bool is_found = false;
    for (size_t i = 0; i < loader->job->source_count; i++) {
        if (i != home && is_set(record, "is_local")) {
            continue;
        }
        LLVMValueRef function = symbol ? function_of(modules[i], symbol) : NULL;
        if (!symbol) {
            is_found |= apply_to_instances(loader, modules[i], record, &loader->job->sources[i]);
        } else if (has_code(function) && (i == home || !is_local(function))) {
            apply(loader, function, record, &loader->job->sources[i]);
            is_found = true;
        }
    }
    return is_found;
}

static void keep_waiting(Loader *loader, LLVMModuleRef module, const cJSON *record) {
    char *printed = cJSON_PrintUnformatted(record);
    loader_require(loader, printed != NULL);
    LLVMMetadataRef text = LLVMMDStringInContext2(loader->context, printed, strlen(printed));
    LLVMMetadataRef node = LLVMMDNodeInContext2(loader->context, &text, 1);
    LLVMAddNamedMetadataOperand(module, WAITING_MARKS, LLVMMetadataAsValue(loader->context, node));
    cJSON_free(printed);
}

// IR may hold anything under that name, so what is not a record is left out.
static cJSON *waiting_records(Loader *loader, LLVMModuleRef module) {
    unsigned count = LLVMGetNamedMetadataNumOperands(module, WAITING_MARKS);
    Node *nodes = SCRATCH(loader, Node, count);
    cJSON *records = cJSON_CreateArray();
    loader_require(loader, records != NULL);
    LLVMGetNamedMetadataOperands(module, WAITING_MARKS, nodes);
    for (unsigned i = 0; i < count; i++) {
        Node string = node_operand(loader, nodes[i], 0);
        unsigned length = 0;
        const char *text = string ? LLVMGetMDString(string, &length) : NULL;
        cJSON *record = text ? cJSON_ParseWithLength(text, length) : NULL;
        if (text_of(record, "name") && text_of(record, "file")) {
            cJSON_AddItemToArray(records, record);
        }
    }
    return records;
}

void apply_facts(Loader *loader, LLVMModuleRef *modules) {
    for (size_t i = 0; i < loader->job->source_count; i++) {
        const char *facts = loader->job->sources[i].facts;
        cJSON *survey = facts ? cJSON_Parse(facts) : NULL;
        map_set(loader, &loader->surveys, &loader->job->sources[i], survey);
        const cJSON *records =
            facts ? cJSON_GetObjectItem(survey, "functions") : waiting_records(loader, modules[i]);
        const cJSON *record = NULL;
        loader_require(loader, records != NULL);
        cJSON_ArrayForEach(record, records) {
            if (!apply_record(loader, modules, i, record) && facts &&
                (is_set(record, "is_circuit") || text_of(record, "privacy") ||
                 text_of(record, "refusal"))) {
                keep_waiting(loader, modules[i], record);
            }
        }
    }
}

// Its definition may have strayed from it, by a type or a namespace. A template's other
// declarations find no instance of their own, and have done their work if the namesake is marked.
static void refuse_namesakes(Loader *loader, const cJSON *record) {
    const char *symbol = text_of(record, "symbol");
    if (symbol && has_code(function_of(loader->module, symbol))) {
        return;
    }
    EACH_FUNCTION(function, loader->module) {
        if (has_code(function) && (symbol || !has_private_parameter(function)) &&
            is_named(loader, function, text_of(record, "name"))) {
            tag_set(function, WHOLE_FUNCTION, TAG_ENTRY_REFUSAL,
                    keep_format(loader,
                                "the declaration at %s:%.0f has its name and a private parameter, "
                                "but no code; make the two agree, or mark the definition alone",
                                text_of(record, "file"),
                                cJSON_GetNumberValue(cJSON_GetObjectItem(record, "line"))));
        }
    }
}

void settle_waiting_marks(Loader *loader) {
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(loader->context), NULL, 0, false);
    const cJSON *records = waiting_records(loader, loader->module);
    const cJSON *record = NULL;
    cJSON_ArrayForEach(record, records) {
        const char *symbol =
            text_of(record, "symbol") ? text_of(record, "symbol") : text_of(record, "name");
        LLVMValueRef function = LLVMGetNamedFunction(loader->module, symbol);
        if (text_of(record, "privacy")) {
            refuse_namesakes(loader, record);
        }
        if (is_set(record, "is_circuit")) {
            tag_set(function && LLVMIsDeclaration(function)
                        ? function
                        : LLVMAddFunction(loader->module, symbol, type),
                    WHOLE_FUNCTION, TAG_CIRCUIT, "");
        }
    }
}
