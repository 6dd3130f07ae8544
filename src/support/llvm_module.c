#include "support/llvm_module.h"

#include <dlfcn.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "support/text.h"

// A module beside the executable wins, so that a build folder can be moved.
static void locate_module(Text *path) {
    char executable[PATH_MAX] = {0};
    const char *slash = NULL;
    if (readlink("/proc/self/exe", executable, sizeof executable - 1) > 0) {
        slash = strrchr(executable, '/');
    }
    if (slash) {
        text_printf(path, "%.*s/%s", (int)(slash - executable), executable, LLVM_MODULE_NAME);
    }
    if (access(text_string(path), R_OK) != 0) {
        path->count = 0;
        text_printf(path, "%s/%s", LLVM_MODULE_FOLDER, LLVM_MODULE_NAME);
    }
}

const void *llvm_module_find(const char *symbol, Diag *diag) {
    Text path = {0};
    locate_module(&path);
    void *module = dlopen(text_string(&path), RTLD_LAZY | RTLD_LOCAL);
    text_free(&path);
    const void *table = module ? dlsym(module, symbol) : NULL;
    if (!table) {
        diag_report(diag, ASSIGNER_UNSUPPORTED, NOWHERE, "cannot load LLVM: %s", dlerror());
    }
    return table;
}
