#include "front/source/flags.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "front/mark_names.h"
#include "front/source/flag_rules.h"

typedef struct {
    const char *flag;
    const char *name;
} ForcedHeader;

typedef struct {
    ClangFlags *flags;
    GivenFlags given;
    size_t next; // word
    Workspace *workspace;
    Diag *diag;
    VEC(ForcedHeader) headers; // they wait until all folders are known
} Sorter;

const char *path_from(Workspace *workspace, const char *folder, const char *path) {
    if (folder && *path != '/') {
        const char *slash = *folder && folder[strlen(folder) - 1] != '/' ? "/" : "";
        path = workspace_join(workspace, workspace_join(workspace, folder, slash), path);
    }
    // Clang would take these for an option, a file of options, or a path from the system's root.
    return path && *path && strchr("-@=", *path) ? workspace_join(workspace, "./", path) : path;
}

static bool refuse(const Sorter *sorter, const char *flag, const char *value, const char *reason) {
    GivenFlags given = sorter->given;
    return DIAG_FAIL(sorter->diag, ASSIGNER_BAD_INPUT, (Place){given.database, 0, 0},
                     "%s%s%s%s is refused: %s", flag, value, given.file ? " for " : "",
                     given.file ? given.file : "", reason);
}

// A native build drops assertions, which are a circuit's claim, and may hide the marks that its
// compiler lacks. A circuit has its own checks of bounds.
static bool is_for_native_build(const char *macro) {
    size_t length = strcspn(macro, "=(");
    return flag_is_among(macro, "NDEBUG NDEBUG=* _FORTIFY_SOURCE _FORTIFY_SOURCE=*") ||
           mark_named(macro, length) == MARK_PRIVATE;
}

static bool take_macro(Sorter *sorter, const char *flag, const char *macro) {
    if ((unsigned char)*macro < 0x80 && !isalpha(*macro) && !strchr("_$", *macro)) {
        return refuse(sorter, flag, macro, "that is no macro's name");
    }
    if (flag[1] == 'U' && flag_is_among(macro, "__ASSIGNER*")) {
        return refuse(sorter, flag, macro, "hints and assertions depend on that macro");
    }
    if (!sorter->given.database || !is_for_native_build(macro)) {
        command_add(&sorter->flags->preprocessor, workspace_join(sorter->workspace, flag, macro));
    }
    return true;
}

static bool take_folder(Sorter *sorter, const char *flag, const char *folder) {
    command_add(&sorter->flags->preprocessor, flag);
    command_add(&sorter->flags->preprocessor,
                path_from(sorter->workspace, sorter->given.folder, folder));
    return true;
}

static bool take_header(Sorter *sorter, const char *flag, const char *header) {
    return VEC_PUSH(&sorter->headers, ((ForcedHeader){flag, header})) ||
           diag_out_of_memory(sorter->diag);
}

// Clang would look in our working folder before the others, where a build looks in its own.
static const char *find_header(const Sorter *sorter, const char *name) {
    static const char *const ORDER[] = {"-iquote", "-I", "-isystem"};
    const Command *given = &sorter->flags->preprocessor;
    const char *path = path_from(sorter->workspace, sorter->given.folder, name);
    for (size_t i = 0; i < COUNT_OF(ORDER); i++) {
        for (size_t at = 1; path && access(path, F_OK) != 0 && at < given->words.count; at++) {
            if (strcmp(given->words.items[at - 1], ORDER[i]) == 0) {
                path = path_from(sorter->workspace, given->words.items[at], name);
            }
        }
    }
    return !path || access(path, F_OK) == 0 ? path : path_from(sorter->workspace, NULL, name);
}

// It goes around clang's driver, which would take a precompiled header that lies beside it.
static void add_header(const Sorter *sorter, ForcedHeader header) {
    const char *words[] = {"-Xclang", header.flag, "-Xclang",
                           sorter->given.folder ? find_header(sorter, header.name)
                                                : path_from(sorter->workspace, NULL, header.name)};
    command_add_all(&sorter->flags->preprocessor, words, COUNT_OF(words));
}

static bool take_standard(Sorter *sorter, const char *flag, const char *name) {
    if (!flag_is_among(name,
                       "c++* gnu++* c1* c2* c8* c9* gnu1* gnu2* gnu8* gnu9* iso9899:* rust20*")) {
        return refuse(sorter, flag, name, "that is no standard of C, C++ or Rust");
    }
    Language language = strstr(name, "++") ? LANGUAGE_CPP : LANGUAGE_C;
    if (sorter->flags->language == (*name == 'r' ? LANGUAGE_RUST : language)) {
        sorter->flags->standard = workspace_join(sorter->workspace, "-std=", name);
        return sorter->flags->standard || diag_out_of_memory(sorter->diag);
    }
    return true;
}

static bool take_target(Sorter *sorter, const char *flag, const char *target) {
    (void)flag;
    return (flag_is_among(target, "x86_64*") && strstr(target, "linux") &&
            !strstr(target, "x32")) ||
           refuse(sorter, "--target=", target, "programs are compiled for x86-64 Linux");
}

// A build's outputs and tools; src/front/source/database.c has read its -x.
static bool skip_value(Sorter *sorter, const char *flag, const char *value) {
    (void)value;
    return sorter->given.database || refuse(sorter, flag, "", "it is for a native build");
}

static const struct {
    const char *flag;
    bool (*take)(Sorter *sorter, const char *flag, const char *value);
} WITH_VALUES[] = {
    {"-D", take_macro},           {"-U", take_macro},        {"-I", take_folder},
    {"-isystem", take_folder},    {"-iquote", take_folder},  {"-idirafter", take_folder},
    {"-include-pch", skip_value}, {"-include", take_header}, {"-imacros", take_header},
    {"-std=", take_standard},     {"--std=", take_standard}, {"--target=", take_target},
    {"-target", take_target},     {"-x", skip_value},        {"-o", skip_value},
    {"-MF", skip_value},          {"-MT", skip_value},       {"-MQ", skip_value},
    {"-MJ", skip_value},          {"-isysroot", skip_value}, {"--sysroot", skip_value},
    {"--param", skip_value},      {"-mllvm", skip_value},    {"-Xlinker", skip_value},
    {"-Xassembler", skip_value},  {"-L", skip_value},        {"-l", skip_value},
};

static bool take_flag(Sorter *sorter, const char *flag) {
    for (size_t i = 0; i < COUNT_OF(WITH_VALUES); i++) {
        const char *name = WITH_VALUES[i].flag;
        if (strncmp(flag, name, strlen(name)) != 0) {
            continue;
        }
        const char *value = flag + strlen(name);
        if (!*value && value[-1] != '=' && sorter->next < sorter->given.count) {
            value = sorter->given.words[sorter->next++];
        }
        return *value ? WITH_VALUES[i].take(sorter, name, value)
                      : refuse(sorter, name, "", "it needs a value");
    }
    if (strcmp(flag, "-ansi") == 0) {
        return take_standard(sorter, flag, "c89") && take_standard(sorter, flag, "c++98");
    }
    FlagRule rule = flag_rule(flag);
    if (rule.fate == FLAG_PASSED) {
        command_add(&sorter->flags->dialect, flag);
    }
    return rule.fate > (sorter->given.database ? FLAG_REFUSED : FLAG_NATIVE) ||
           refuse(sorter, flag, "", rule.reason);
}

bool flags_add(ClangFlags *flags, GivenFlags given, Workspace *workspace, Diag *diag) {
    Sorter sorter = {flags, given, .workspace = workspace, .diag = diag};
    bool ok = true;
    while (ok && sorter.next < given.count) {
        const char *word = given.words[sorter.next++];
        // The rest of a command is its files, and what runs the compiler.
        ok = (given.database && (*word != '-' || strcmp(word, "--") == 0)) ||
             take_flag(&sorter, word);
    }
    for (size_t i = 0; ok && i < sorter.headers.count; i++) {
        add_header(&sorter, sorter.headers.items[i]);
    }
    VEC_FREE(&sorter.headers);
    return ok &&
           ((!flags->dialect.failed && !flags->preprocessor.failed) || diag_out_of_memory(diag));
}

void flags_free(ClangFlags *flags) {
    VEC_FREE(&flags->dialect.words);
    VEC_FREE(&flags->preprocessor.words);
}
