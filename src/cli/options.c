#include "cli/options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assigner/assigner.h"
#include "cli/messages.h"
#include "cli/spelling.h"

// An option as the user wrote it.
typedef struct {
    const char *spelling;
    int length;
    const char *value; // NULL until one is found
} Mention;

static Mention split(const char *word) {
    if (word[1] != '-') {
        return (Mention){word, 2, word[2] ? word + 2 : NULL};
    }
    size_t length = strcspn(word, "=");
    return (Mention){word, (int)length, word[length] ? word + length + 1 : NULL};
}

static bool is_named(const Option *option, Mention mention) {
    if (mention.spelling[1] != '-') {
        return option->letter == mention.spelling[1] && !(option->flag && mention.value);
    }
    size_t length = (size_t)mention.length - 2;
    return option->name && strlen(option->name) == length &&
           strncmp(option->name, mention.spelling + 2, length) == 0;
}

static bool is_abbreviated(const Option *option, Mention mention) {
    return (option->traits & OPTION_ZKLLVM) && mention.spelling[1] == '-' && mention.length > 2 &&
           strncmp(option->name, mention.spelling + 2, (size_t)mention.length - 2) == 0;
}

// Reports a usage error if there is not exactly one.
static const Option *find(const Option *const tables[2], Mention mention) {
    const Option *abbreviated[2] = {0};
    Suggestion suggestion = {.word = mention.spelling + 1 + (mention.spelling[1] == '-')};
    suggestion.length = strcspn(suggestion.word, "=");
    for (size_t i = 0; i < 2; i++) {
        for (const Option *option = tables[i]; option->help; option++) {
            if (is_named(option, mention)) {
                return option;
            }
            if (is_abbreviated(option, mention)) {
                abbreviated[abbreviated[0] != NULL] = option;
            }
            if (option->name) {
                suggestion_consider(&suggestion, option->name);
            }
        }
    }
    if (abbreviated[1]) {
        usage_error("%.*s could be --%s or --%s", mention.length, mention.spelling,
                    abbreviated[0]->name, abbreviated[1]->name);
        return NULL;
    }
    if (!abbreviated[0] && suggestion.best) {
        usage_error("unknown option '%s' (did you mean --%s?)", mention.spelling, suggestion.best);
    } else if (!abbreviated[0]) {
        usage_error("unknown option '%s'", mention.spelling);
    }
    return abbreviated[0];
}

static bool append(WordList *list, const char *word) {
    const char **items =
        (const char **)realloc((void *)list->items, (list->count + 1) * sizeof word);
    if (!items) {
        return usage_error("out of memory");
    }
    items[list->count++] = word;
    list->items = items;
    return true;
}

static bool is_admitted(const char *choices, const char *word) {
    if (!strchr(choices, '|')) {
        return true;
    }
    while (*choices) {
        size_t length = strcspn(choices, "|");
        if (strlen(word) == length && strncmp(choices, word, length) == 0) {
            return true;
        }
        choices += length + (choices[length] == '|');
    }
    return false;
}

bool parse_whole_number(const char *word, uint64_t most, uint64_t *number) {
    errno = 0;
    *number = strtoull(word, NULL, 10);
    return !errno && *word && !word[strspn(word, "0123456789")] && *number <= most;
}

static bool store_number(const Option *option, Mention mention) {
    uint64_t most = option->most ? option->most : UINT64_MAX;
    uint64_t *number = option->number ? option->number : &option->count->value;
    if (!parse_whole_number(mention.value, most, number) || (option->number && !*number)) {
        return usage_error("%.*s takes a whole number from %d to %" PRIu64 ", not '%s'",
                           mention.length, mention.spelling, option->number != NULL, most,
                           mention.value);
    }
    if (option->count) {
        option->count->is_given = true;
    }
    return true;
}

static bool starts_with(const char *word, const char *start) {
    return strncmp(word, start, strlen(start)) == 0;
}

static bool is_given(const Option *option) {
    if (option->list && option->clang_spelling) {
        bool is_listed = false;
        for (size_t i = 0; i < option->list->count; i++) {
            is_listed = is_listed || starts_with(option->list->items[i], option->clang_spelling);
        }
        return is_listed;
    }
    return (option->flag && *option->flag) || (option->word && *option->word) ||
           (option->number && *option->number) || (option->count && option->count->is_given) ||
           (option->list && option->list->count);
}

const Option *options_given(const Option *options, unsigned trait) {
    for (; options->help; options++) {
        if ((options->traits & trait) && is_given(options)) {
            return options;
        }
    }
    return NULL;
}

bool options_refuse(const Option *options, unsigned trait, const char *other, const char *why) {
    const Option *option = options_given(options, trait);
    if (option && option->clang_spelling) {
        return usage_error("%s does not go with %s: %s", option->clang_spelling, other, why);
    }
    if (option && option->letter) {
        return usage_error("-%c does not go with %s: %s", option->letter, other, why);
    }
    return !option || usage_error("--%s does not go with %s: %s", option->name, other, why);
}

static bool store(const Option *option, Mention mention) {
    if (option->flag) {
        *option->flag = true;
        return !mention.value ||
               usage_error("%.*s takes no value", mention.length, mention.spelling);
    }
    if (!mention.value || !*mention.value) {
        return usage_error("%.*s needs a value (%s)", mention.length, mention.spelling,
                           option->value);
    }
    if (!is_admitted(option->value, mention.value)) {
        return usage_error("%.*s takes %s, not '%s'", mention.length, mention.spelling,
                           option->value, mention.value);
    }
    if (option->list && option->clang_spelling && !option_is_joined(option)) {
        return append(option->list, option->clang_spelling) && append(option->list, mention.value);
    }
    if (option->list) {
        return append(option->list, option->clang_spelling ? mention.spelling : mention.value);
    }
    if (is_given(option)) {
        return usage_error("%.*s is given twice", mention.length, mention.spelling);
    }
    if (!option->word) {
        return store_number(option, mention);
    }
    *option->word = mention.value;
    return true;
}

// `last` is the option before the word, or NULL.
static bool parse_operand(const Syntax *syntax, const Option *last, const char *word) {
    WordList *list = last && (last->traits & OPTION_SEVERAL) ? last->list : syntax->operands;
    return list ? append(list, word) : usage_error("unexpected argument '%s'", word);
}

bool option_is_joined(const Option *option) {
    const char *spelling = option->clang_spelling;
    return spelling && (strcmp(spelling, "-f") == 0 || strchr(spelling, '='));
}

// Clang's longer flags start with letters of ours. So -include is not -i nclude, but -fhex is -f
// hex.
static const Option *find_for_clang(const Option *options, Mention *mention) {
    const char *word = mention->spelling;
    const Option *found = NULL;
    for (; mention->value && options->help; options++) {
        const char *spelling = options->letter ? NULL : options->clang_spelling;
        if (options->letter == word[1] && options->value && strchr(options->value, '|') &&
            is_admitted(options->value, mention->value)) {
            return NULL;
        }
        if (spelling && (option_is_joined(options) ? starts_with(word, spelling)
                                                   : strcmp(word, spelling) == 0)) {
            found = options;
        }
    }
    if (found) {
        mention->length = (int)strlen(found->clang_spelling);
        mention->value = option_is_joined(found) ? word + mention->length : NULL;
    }
    return found;
}

static bool parse_words(const Syntax *syntax, const Option *common, int argc, char **argv) {
    const Option *const tables[] = {syntax->options, common};
    const Option *option = NULL;
    bool only_operands = false;
    bool ok = true;
    for (int i = 1; ok && i < argc; i++) {
        const char *word = argv[i];
        if (only_operands || word[0] != '-' || !word[1]) {
            ok = parse_operand(syntax, option, word);
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else {
            Mention mention = split(word);
            option = find_for_clang(syntax->options, &mention);
            option = option ? option : find(tables, mention);
            if (option && !option->flag && !mention.value && i + 1 < argc) {
                mention.value = argv[++i];
            }
            ok = option && store(option, mention);
        }
    }
    return ok;
}

// Returns how many of the paths were "-".
static size_t redirect(const char **paths, size_t count) {
    size_t readers = 0;
    for (size_t i = 0; i < count; i++) {
        if (paths[i] && strcmp(paths[i], "-") == 0) {
            paths[i] = "/dev/stdin";
            readers++;
        }
    }
    return readers;
}

static bool take_standard_input(const Syntax *syntax) {
    const WordList *operands = syntax->operands;
    size_t readers = operands ? redirect(operands->items, operands->count) : 0;
    for (const Option *option = syntax->options; option->help; option++) {
        if (option->traits & OPTION_READS) {
            readers += option->list ? redirect(option->list->items, option->list->count)
                                    : redirect(option->word, 1);
        }
    }
    return readers < 2 || usage_error("only one file can come from standard input");
}

bool options_parse(const Syntax *syntax, int argc, char **argv, int *status) {
    bool wants_help = false;
    bool wants_version = false;
    const Option common[] = {
        {'h', "help", NULL, "show this text", .flag = &wants_help, .traits = OPTION_ZKLLVM},
        {'v', "version", NULL, "show the version", .flag = &wants_version, .traits = OPTION_ZKLLVM},
        {0},
    };
    *status = ASSIGNER_BAD_INPUT;
    if (!parse_words(syntax, common, argc, argv) || !take_standard_input(syntax)) {
        return false;
    }
    if (wants_help) {
        help_print(syntax, common);
    } else if (wants_version) {
        printf("assigner %s\n", assigner_version());
    } else {
        return true;
    }
    *status = finish(&(assigner_error){0});
    return false;
}

unsigned choice_index(const char *choices, const char *word) {
    unsigned index = 0;
    for (; word; index++) {
        size_t length = strcspn(choices, "|");
        if (strlen(word) == length && strncmp(choices, word, length) == 0) {
            break;
        }
        choices += length + 1;
    }
    return index;
}
