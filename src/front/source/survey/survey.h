// assigner-survey: what clang understands a file's declarations to say.
//
//     assigner-survey PREPROCESSED-FILE ENTRY-OR-EMPTY alone|linked CLANG-FLAG...
//
// Clang drops attributes that it does not know, so libclang parses a copy of the preprocessed text
// in which each mark is a numbered annotation. No code is made from that copy. A mark whose number
// turns up on no function and no parameter is an error. It prints one JSON object:
//
//     error             {file, line, message}, if there is one
//     kept              the symbols that clang must emit although nothing calls them
//     own_builtins      the functions that it defines, and that clang would take for the library's
//     asserting_depths  the depths of #include at which `assert` must outlast NDEBUG
//     before_cases      each name that a switch declares before its first case, with its line
//     functions         a record for each declaration that matters; src/front/llvm/facts.c reads
//     them
//
// This is a program of its own so that it runs under clang's limits. It frees little, and ends if
// memory does.
#ifndef ASSIGNER_FRONT_SOURCE_SURVEY_SURVEY_H
#define ASSIGNER_FRONT_SOURCE_SURVEY_SURVEY_H

#include <cJSON.h>
#include <clang-c/Index.h>

#include "front/mark_names.h"
#include "front/source/tokens.h"
#include "support/vec.h"

#define ANNOTATION_PREFIX "assigner.mark."

typedef struct {
    Mark mark;
    size_t offset; // in the text, as all offsets here are
    bool has_effect;
} FoundMark;

typedef struct {
    size_t offset;
    unsigned depth; // of #include, from here on
} Nesting;

typedef VEC(size_t) OffsetList;
typedef VEC(CXCursor) CursorList;

// What all the declarations of one function say together.
typedef struct {
    CXCursor canonical;
    bool is_circuit;
    Text privacy; // '1' or '0' for each parameter; empty if none is private
    Text refusal; // why it cannot be the entry
} Marked;

typedef struct {
    const char *entry;
    bool is_alone; // the program has no other file
    bool has_ms_extensions;
    Text text;
    VEC(FoundMark) marks; // by number
    VEC(Nesting) nestings;
    OffsetList dropped_assertions;
    Text enum_bases;
    CXTranslationUnit unit;
    CXFile file;
    CursorList functions; // every declaration of one
    VEC(Marked) marked;
    cJSON *answer;
} Survey;

// main.c

void survey_require(bool has_memory);

// Frees the string, and gives a copy that lasts.
char *survey_take(CXString string);

// Keeps the first error only.
void survey_fail(Survey *survey, size_t offset, const char *format, ...) PRINTF_LIKE(3, 4);

// The user's file and line. The caller frees the file.
char *survey_place(const Survey *survey, size_t offset, unsigned *line);

// respell.c

// Makes `text`, and notes the marks and whatever else shows without parsing.
void survey_respell(Survey *survey, const Text *preprocessed);

// cursors.c

CursorList cursor_functions(CXTranslationUnit unit);
CursorList cursor_children(CXCursor cursor, enum CXCursorKind kind);
CursorList cursor_parameters(CXCursor function);
size_t cursor_offset(CXCursor cursor);
bool cursor_is_templated(CXCursor function);

// How many parameters the machine has before the written ones: 1 for `this`.
unsigned cursor_hidden_parameters(CXCursor function);

// The offset of the parenthesis that closes the parameters, or 0 if there are none.
size_t cursor_parameters_end(const Survey *survey, CXCursor function);
bool cursor_is_definition(const Survey *survey, CXCursor function);

// marks.c

// Fills `marked`, and reports a mark that has no effect.
void survey_marks(Survey *survey);
const Marked *survey_find_marked(const Survey *survey, CXCursor function);

// types.c. These append the values of TAG_LENGTHS and TAG_ENUM_BASES; see
// src/front/llvm/passes.h.

void survey_lengths(Text *lengths, CXCursor function);
void survey_enum_bases(Text *bases, CXTranslationUnit unit);

// builtins.c

// Notes a function's definition in `questions`, which the second turns into "own_builtins".
void survey_ask_if_builtin(Text *questions, CXCursor definition, const char *symbol);
void survey_own_builtins(Survey *survey, const Text *questions);

// switches.c

void survey_switches(Survey *survey);

// records.c

void survey_records(Survey *survey);

#endif
