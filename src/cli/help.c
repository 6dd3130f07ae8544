// Prints --help from the table of options.
#include <stdio.h>
#include <string.h>

#include "cli/options.h"

enum { HELP_COLUMN = 34 };

static int print_short_form(const Option *option) {
    if (option->clang_spelling) {
        return printf("  %s", option->clang_spelling);
    }
    return option->letter ? printf("  -%c%s", option->letter, option->name ? ", " : "")
                          : printf("      ");
}

static void print_option(const Option *option) {
    int width = print_short_form(option);
    width += option->name ? printf("--%s", option->name) : 0;
    width += option->value ? printf("%s%s", option_is_joined(option) ? "" : " ", option->value) : 0;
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
        if (options->heading) {
            printf("\n%s:\n", options->heading);
        }
        print_option(options);
    }
}

void help_print(const Syntax *syntax, const Option *common) {
    printf("%s\noptions:\n", syntax->introduction);
    print_options(common);
    print_options(syntax->options);
    if (syntax->examples) {
        printf("\nexamples:\n%s", syntax->examples);
    }
}
