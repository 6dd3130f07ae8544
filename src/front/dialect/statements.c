#include "front/dialect/statements.h"

typedef struct {
    Listing *listing;
    Lexer lexer;
    const char *counted; // lines are counted up to here
    const char *line_start;
    uint32_t line;
} Scanner;

static const char *const CALL_PREFIXES[] = {"tail", "musttail", "notail", NULL};

static const char *const OPCODES[] = {"store",         "br",
                                      "call",          "ret",
                                      "switch",        "unreachable",
                                      "invoke",        "resume",
                                      "fence",         "load",
                                      "indirectbr",    "callbr",
                                      "cleanupret",    "catchret",
                                      "catchswitch",   "catchpad",
                                      "cleanuppad",    "landingpad",
                                      "add",           "sub",
                                      "mul",           "udiv",
                                      "sdiv",          "urem",
                                      "srem",          "shl",
                                      "lshr",          "ashr",
                                      "and",           "or",
                                      "xor",           "fneg",
                                      "fadd",          "fsub",
                                      "fmul",          "fdiv",
                                      "frem",          "icmp",
                                      "fcmp",          "phi",
                                      "select",        "freeze",
                                      "alloca",        "getelementptr",
                                      "cmpxchg",       "atomicrmw",
                                      "va_arg",        "trunc",
                                      "zext",          "sext",
                                      "fptrunc",       "fpext",
                                      "fptoui",        "fptosi",
                                      "uitofp",        "sitofp",
                                      "ptrtoint",      "ptrtoaddr",
                                      "inttoptr",      "bitcast",
                                      "addrspacecast", "extractelement",
                                      "insertelement", "shufflevector",
                                      "extractvalue",  "insertvalue",
                                      "itogf",         "cmul",
                                      "cdiv",          NULL};

static Statement locate(Scanner *scanner, Token token) {
    for (; scanner->counted < token.start; scanner->counted++) {
        if (*scanner->counted == '\n') {
            scanner->line++;
            scanner->line_start = scanner->counted + 1;
        }
    }
    uint32_t column = (uint32_t)(token.start - scanner->line_start) + 1;
    return (Statement){{token.start, token.end}, scanner->line, column};
}

// `rest` follows the token.
static bool starts_statement(Token previous, Token token, Lexer rest) {
    static const char *const before_operation[] = {"atomicrmw", "volatile", NULL};
    if (token.kind == TOKEN_NAME) {
        return *token.start == '%' && token_is(lexer_peek(rest), "=");
    }
    if (token.kind != TOKEN_WORD || token_is(previous, "=") || token_integer_bits(token) ||
        token_is_one_of(previous, CALL_PREFIXES) || token_is_one_of(previous, before_operation)) {
        return false;
    }
    return token_is_one_of(token, CALL_PREFIXES) ||
           (token_is_one_of(token, OPCODES) && !lexer_skip_to_operands(&rest));
}

static bool is_attachment(Token token) {
    return token.kind == TOKEN_NAME && *token.start == '!';
}

static bool ends_statement(Token token, Lexer rest) {
    return token.kind == TOKEN_LABEL || token_starts_with(token, "#dbg_") ||
           token_is(token, "uselistorder") ||
           (token_is(token, ",") && is_attachment(lexer_peek(rest)));
}

static bool scan_body(Scanner *scanner) {
    Listing *listing = scanner->listing;
    Token previous = {TOKEN_END, NULL, NULL};
    bool is_open = false;
    for (;;) {
        Token token = lexer_next_group(&scanner->lexer);
        if (token.kind == TOKEN_END || token.kind == TOKEN_CLOSE) {
            return true;
        }
        if (starts_statement(previous, token, scanner->lexer)) {
            is_open = true;
            if (!VEC_PUSH(&listing->statements, locate(scanner, token))) {
                return false;
            }
        } else if (is_open && token_starts_with(token, "@llvm.dbg.")) {
            listing->statements.count--;
            is_open = false;
        } else if (ends_statement(token, scanner->lexer)) {
            is_open = false;
        } else if (is_open) {
            VEC_LAST(&listing->statements).text.end = token.end;
        }
        previous = token;
    }
}

// A result type may have braces too, but it comes before the name.
static void skip_header(Lexer *lexer) {
    Token token = lexer_next_group(lexer);
    while (token.kind != TOKEN_END && *token.start != '@') {
        token = lexer_next_group(lexer);
    }
    while (token.kind != TOKEN_END &&
           (token_is(token, "!") || !token_is(lexer_peek(*lexer), "{"))) {
        token = lexer_next_group(lexer);
    }
    lexer_next(lexer);
}

bool listing_scan(Listing *listing, Lexer text) {
    Scanner scanner = {listing, text, text.at, text.at, 1};
    while (scanner.lexer.at < text.end) {
        Token token = lexer_next(&scanner.lexer);
        if (!token_is(token, "define")) {
            continue;
        }
        Statement header = locate(&scanner, token);
        size_t first = listing->statements.count;
        skip_header(&scanner.lexer);
        if (!scan_body(&scanner)) {
            return false;
        }
        Body body = {header.line, header.column, first, listing->statements.count - first};
        if (!VEC_PUSH(&listing->bodies, body)) {
            return false;
        }
    }
    return true;
}

void listing_free(Listing *listing) {
    VEC_FREE(&listing->bodies);
    VEC_FREE(&listing->statements);
}

void statement_write(char *line, Lexer text) {
    const char *previous_end = text.at;
    for (Token token = lexer_next(&text); token.kind != TOKEN_END; token = lexer_next(&text)) {
        if (token.start != previous_end) {
            *line++ = ' ';
        }
        for (const char *at = token.start; at < token.end; at++) {
            *line++ = (char)((unsigned char)*at < ' ' ? ' ' : *at);
        }
        previous_end = token.end;
    }
    *line = '\0';
}
