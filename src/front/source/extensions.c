#include "front/source/extensions.h"

#include <string.h>

#include "front/source/edits.h"

#define PRAGMA_NAME "zk_multi_prover"
#define QUOTED_PRAGMA "\"" PRAGMA_NAME " "

static bool names_crypto3(SourceToken at) {
    return at.is_in_directive &&
           (source_starts_with(at, "\"nil/crypto3/") ||
            (source_take(&at, "nil") && source_take(&at, "/") && source_is(at, "crypto3")));
}

bool extensions_are_used(const Text *source) {
    for (SourceToken at = source_first(source); !source_is_over(at); at = source_next(at)) {
        if (source_starts_with(at, "__zkllvm_") || source_starts_with(at, "__builtin_assigner_") ||
            (at.is_in_directive && source_is(at, PRAGMA_NAME)) ||
            source_starts_with(at, QUOTED_PRAGMA) || names_crypto3(at)) {
            return true;
        }
    }
    return false;
}

// Before the body of an `if` or a loop, a statement of its own would take the body's place.
static const char *call_after(SourceToken previous) {
    bool is_in_block = source_is(previous, ";") || source_is(previous, "{") ||
                       source_is(previous, "}") || source_is(previous, ":");
    return is_in_block ? "__zkllvm_prover(" : "__zkllvm_prover_of(";
}

// These two give the last token that they have dealt with.

static SourceToken replace_directive(Edits *edits, SourceToken hash, const char *call) {
    SourceToken last = hash;
    if (!hash.starts_line || !source_take(&last, "#") || !source_take(&last, "pragma") ||
        !source_is(last, PRAGMA_NAME)) {
        return hash;
    }
    const char *number = last.end;
    for (SourceToken at = source_next(last); !source_is_over(at) && !at.starts_line;
         at = source_next(at)) {
        last = at;
    }
    edits_blank(hash, number);
    edits_insert(edits, hash.start, call);
    edits_insert(edits, last.end, ")");
    return last;
}

static SourceToken replace_operator(Edits *edits, SourceToken name, const char *call) {
    SourceToken quoted = name;
    if (!source_take(&quoted, "_Pragma") || !source_take(&quoted, "(") ||
        !source_starts_with(quoted, QUOTED_PRAGMA) || quoted.end[-1] != '"') {
        return name;
    }
    edits_blank(name, quoted.start + strlen(QUOTED_PRAGMA));
    quoted.end[-1] = ' ';
    edits_insert(edits, name.start, call);
    return source_next(quoted);
}

// A block's end needs nothing: in zkLLVM too, what follows stays with the same prover.
bool extensions_replace_pragmas(Text *source) {
    Edits edits = {.source = source};
    SourceToken previous = {0};
    for (SourceToken at = source_first(source); !source_is_over(at); at = source_next(at)) {
        // A _Pragma in a macro stays, since we cannot tell what comes before it.
        SourceToken last = at.is_in_directive ? replace_directive(&edits, at, call_after(previous))
                                              : replace_operator(&edits, at, call_after(previous));
        previous = last.start == at.start && !at.is_in_directive ? at : previous;
        at = last;
    }
    return edits_finish(&edits);
}
