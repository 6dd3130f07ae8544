#include "cli/options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assigner/assigner.h"
#include "cli/messages.h"

enum { HELP_COLUMN = 34 };

// An option as the user wrote it.
typedef struct {
    const char *spelling;
    int length;
    const char *value; // NULL until one is found
} Mention;

static void print_option(const Option *option) {
    int width = option->letter ? printf("  -%c%s", option->letter, option->name ? ", " : "")
                               : printf("      ");
    width += option->name ? printf("--%s", option->name) : 0;
    width += option->value ? printf(" %s", option->value) : 0;
    if (width >= HELP_COLUMN - 1) {
        (void)putchar('\n');
        width = 0;
    }
    for (const char *line = option->help; *line; width = 0) {
        int length = (int)strcspn(line, "\n");
        printf("%*s%.*s\n", HELP_COLUMN - width, "", length, line);
        line += length + (line[length] == '\n');
    }
}

static void print_options(const Option *options) {
    for (; options->help; options++) {
        print_option(options);
    }
}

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

static const Option *find(const Option *options, Mention mention) {
    for (; options->help; options++) {
        if (is_named(options, mention)) {
            return options;
        }
    }
    return NULL;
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

static bool store_number(uint64_t *number, Mention mention) {
    errno = 0;
    *number = strtoull(mention.value, NULL, 10);
    if (errno || !*number || mention.value[strspn(mention.value, "0123456789")]) {
        return usage_error("%.*s takes a whole number from 1 to %" PRIu64 ", not '%s'",
                           mention.length, mention.spelling, UINT64_MAX, mention.value);
    }
    return true;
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
    if (option->list) {
        return append(option->list, mention.value);
    }
    if (option->number ? *option->number != 0 : *option->word != NULL) {
        return usage_error("%.*s is given twice", mention.length, mention.spelling);
    }
    if (option->number) {
        return store_number(option->number, mention);
    }
    *option->word = mention.value;
    return true;
}

static bool parse_operand(const Syntax *syntax, const char *word) {
    return syntax->operands ? append(syntax->operands, word)
                            : usage_error("unexpected argument '%s'", word);
}

static bool parse_words(const Syntax *syntax, const Option *common, int argc, char **argv) {
    bool only_operands = false;
    bool ok = true;
    for (int i = 1; ok && i < argc; i++) {
        const char *word = argv[i];
        if (only_operands || word[0] != '-' || !word[1]) {
            ok = parse_operand(syntax, word);
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else {
            Mention mention = split(word);
            const Option *option = find(syntax->options, mention);
            option = option ? option : find(common, mention);
            if (option && !option->flag && !mention.value && i + 1 < argc) {
                mention.value = argv[++i];
            }
            ok = option ? store(option, mention) : usage_error("unknown option '%s'", word);
        }
    }
    return ok;
}

bool options_parse(const Syntax *syntax, int argc, char **argv, int *status) {
    bool wants_help = false;
    bool wants_version = false;
    const Option common[] = {
        {'h', "help", NULL, "show this text", .flag = &wants_help},
        {'v', "version", NULL, "show the version", .flag = &wants_version},
        {0},
    };
    *status = ASSIGNER_BAD_INPUT;
    if (!parse_words(syntax, common, argc, argv)) {
        return false;
    }
    if (wants_help) {
        printf("%s\noptions:\n", syntax->introduction);
        print_options(syntax->options);
        print_options(common);
    } else if (wants_version) {
        printf("assigner %s\n", assigner_version());
    } else {
        return true;
    }
    *status = finish(&(assigner_error){0});
    return false;
}
