// Rewrites `typedef ATTRIBUTE T name;` and `using name = T ATTRIBUTE;`, wherever the attribute
// stands in them, so that T becomes __zkllvm_vector<(COUNT), T>. Other forms are left to clang.
#include "front/source/edits.h"
#include "front/source/extensions.h"

typedef struct {
    SourceToken attribute; // its first token
    const char *attribute_end;
    SourceToken count; // the parenthesis that opens it
    const char *count_end;
    const char *type_start;
    const char *type_end;
} Declaration;

// In a macro a declaration ends with the line, and elsewhere it cannot hold a directive.
static bool is_cut_off(SourceToken at, SourceToken first) {
    return source_is_over(at) || (at.starts_line && (at.is_in_directive || first.is_in_directive));
}

// From an opening parenthesis to the one that closes it, or to where the declaration is cut off.
static SourceToken find_closing(SourceToken open) {
    SourceToken at = source_next(open);
    for (size_t depth = 0; !is_cut_off(at, open) && (depth || !source_is(at, ")"));
         at = source_next(at)) {
        depth += source_is(at, "(");
        depth -= source_is(at, ")");
    }
    return at;
}

static bool take_attribute(Declaration *declaration, SourceToken *token) {
    SourceToken at = *token;
    if (!source_take(&at, "__attribute__") || !source_take(&at, "(") || !source_take(&at, "(") ||
        !(source_take(&at, "ext_vector_type") || source_take(&at, "__ext_vector_type__")) ||
        !source_is(at, "(")) {
        return false;
    }
    SourceToken closing = find_closing(at);
    SourceToken last = source_next(source_next(closing));
    if (!source_is(closing, ")") || !source_is(source_next(closing), ")") ||
        !source_is(last, ")")) {
        return false;
    }
    declaration->attribute = *token;
    declaration->attribute_end = last.end;
    declaration->count = at;
    declaration->count_end = closing.end;
    *token = source_next(last);
    return true;
}

// Reads a type of names and template arguments, and for a typedef the name after it.
static bool read_type(Declaration *declaration, SourceToken before, bool is_typedef) {
    SourceToken last = before;
    SourceToken before_last = before;
    SourceToken at = source_next(before);
    size_t angles = 0;
    while (!is_cut_off(at, before) && !source_is(at, ";")) {
        if (!angles && take_attribute(declaration, &at)) {
            continue;
        }
        if (source_is(at, "(") && (angles || source_is(last, "decltype"))) {
            at = find_closing(at);
        } else if (source_is(at, "<") || (angles && source_is(at, ">"))) {
            angles = source_is(at, "<") ? angles + 1 : angles - 1;
        } else if (!angles && !source_is_word(at) && !source_is(at, ":")) {
            return false;
        }
        before_last = last;
        last = at;
        at = source_next(at);
    }
    declaration->type_start = before.end;
    declaration->type_end = is_typedef ? before_last.end : last.end;
    return !angles && declaration->type_end != before.end &&
           (before.is_in_directive || source_is(at, ";"));
}

static bool read_declaration(Declaration *declaration, SourceToken at) {
    SourceToken first = at;
    if (take_attribute(declaration, &at) && is_cut_off(at, first)) {
        return false;
    }
    if (source_is(at, "typedef")) {
        return read_type(declaration, at, true);
    }
    if (!source_take(&at, "using")) {
        return false;
    }
    at = source_next(at);
    (void)take_attribute(declaration, &at);
    return source_is(at, "=") && read_type(declaration, at, false);
}

static void rewrite(Edits *edits, const Declaration *declaration) {
    Text opening = {0};
    text_printf(&opening, " __zkllvm_vector<");
    const char *previous = declaration->count.start;
    for (SourceToken at = declaration->count; at.start < declaration->count_end;
         at = source_next(at)) {
        text_append(&opening, " ", at.start != previous);
        text_append(&opening, at.start, (size_t)(at.end - at.start));
        previous = at.end;
    }
    text_printf(&opening, ",");
    edits->output.failed |= opening.failed;
    edits_blank(declaration->attribute, declaration->attribute_end);
    edits_insert(edits, declaration->type_start, text_string(&opening));
    edits_insert(edits, declaration->type_end, ">");
    text_free(&opening);
}

bool extensions_replace_vectors(Text *source) {
    Edits edits = {.source = source};
    for (SourceToken at = source_first(source); !source_is_over(at); at = source_next(at)) {
        Declaration declaration = {0};
        bool is_new = at.start >= source->items + edits.copied;
        if (is_new && read_declaration(&declaration, at) && declaration.attribute_end) {
            rewrite(&edits, &declaration);
        }
    }
    return edits_finish(&edits);
}
