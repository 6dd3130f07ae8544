// Clang compiles a call of fabs or strlen by its name alone, even if the program defines it. Only
// the preprocessor tells which names those are, so it is asked, in a text of its own.
#include <stdlib.h>
#include <string.h>

#include "front/source/survey/survey.h"

void survey_ask_if_builtin(Text *questions, CXCursor definition, const char *symbol) {
    bool is_lower_case = !symbol[strspn(symbol, "abcdefghijklmnopqrstuvwxyz0123456789_")];
    if (*symbol && is_lower_case && clang_getCursorLinkage(definition) == CXLinkage_External) {
        text_printf(questions, "#if __has_builtin(%s)\nint $%s;\n#endif\n", symbol, symbol);
    }
}

void survey_own_builtins(Survey *survey, const Text *questions) {
    static const char *const flags[] = {"--target=x86_64-pc-linux-gnu",
                                        "-xc",
                                        "-std=gnu23",
                                        "-undef",
                                        "-nostdinc",
                                        "-ferror-limit=0"};
    cJSON *names = cJSON_AddArrayToObject(survey->answer, "own_builtins");
    survey_require(!questions->failed);
    if (!questions->count) {
        return;
    }
    struct CXUnsavedFile text = {"questions", questions->items, questions->count};
    CXTranslationUnit unit = clang_parseTranslationUnit(clang_createIndex(0, 0), text.Filename,
                                                        flags, (int)COUNT_OF(flags), &text, 1, 0);
    survey_require(unit != NULL);
    CursorList answers = cursor_children(clang_getTranslationUnitCursor(unit), CXCursor_VarDecl);
    for (size_t i = 0; i < answers.count; i++) {
        char *name = survey_take(clang_getCursorSpelling(answers.items[i]));
        cJSON_AddItemToArray(names, cJSON_CreateString(name + 1));
        free(name);
    }
    VEC_FREE(&answers);
}
