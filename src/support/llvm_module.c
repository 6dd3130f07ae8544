#include "support/llvm_module.h"

#include <dlfcn.h>

#include "support/home.h"

static const void *open_table(const char *path, const char *symbol, Diag *diag) {
    void *module = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    const void *table = module ? dlsym(module, symbol) : NULL;
    if (!table) {
        diag_report(diag, ASSIGNER_UNSUPPORTED, NOWHERE, "cannot load LLVM: %s", dlerror());
    }
    return table;
}

const void *llvm_module_find(LlvmTable wanted, Diag *diag) {
    Text path = {0};
    const void *table =
        home_find(&path, wanted.file, diag) ? open_table(path.items, wanted.symbol, diag) : NULL;
    text_free(&path);
    return table;
}
