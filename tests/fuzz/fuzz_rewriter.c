// All that reads textual IR before or beside LLVM: the rewriter, and the listing of statements.
#include "front/dialect/rewrite.h"
#include "front/dialect/statements.h"
#include "fuzz.h"

static void check_places(const Rewritten *rewritten, Lexer text) {
    enum { SAMPLES = 16 };
    for (size_t i = 0; i <= SAMPLES; i++) {
        const char *source = rewritten_source(rewritten, rewritten->text.count * i / SAMPLES);
        REQUIRE(source >= text.at && source <= text.end);
    }
}

static void rewrite(Lexer text) {
    StandIns stand_ins = {0};
    Rewritten rewritten = {0};
    Text respelled = {0};
    Diag diag = {0};
    stand_ins_avoid(&stand_ins, text);
    if (stand_ins_choose(&stand_ins) &&
        rewrite_dialect(&rewritten, "f.ll", text, &stand_ins, &diag)) {
        check_places(&rewritten, text);
        const char *output = text_string(&rewritten.text);
        stand_ins_respell(&stand_ins, &respelled, (Lexer){output, output + rewritten.text.count});
    } else {
        REQUIRE(diag_ok(&diag) || strncmp(diag.message, "f.ll:", strlen("f.ll:")) == 0);
    }
    text_free(&respelled);
    rewritten_free(&rewritten);
}

static void list(Lexer text) {
    Listing listing = {0};
    REQUIRE(listing_scan(&listing, text));
    for (size_t i = 0; i < listing.statements.count; i++) {
        Lexer statement = listing.statements.items[i].text;
        REQUIRE(text.at <= statement.at && statement.at < statement.end &&
                statement.end <= text.end);
        char *line = malloc((size_t)(statement.end - statement.at) + 1);
        REQUIRE(line);
        statement_write(line, statement);
        REQUIRE(!strchr(line, '\n'));
        free(line);
    }
    listing_free(&listing);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Lexer text = {(const char *)data, (const char *)data + size};
    rewrite(text);
    list(text);
    return 0;
}
