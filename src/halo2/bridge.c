#include "halo2/bridge.h"

#include <dlfcn.h>
#include <signal.h>

#include "support/home.h"

static const Bridge *open_module(const char *path, Diag *diag) {
    void *module = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    const Bridge *bridge = module ? dlsym(module, "ASSIGNER_HALO2_BRIDGE") : NULL;
    if (!bridge) {
        diag_report(diag, ASSIGNER_UNSUPPORTED, NOWHERE, "cannot load halo2: %s", dlerror());
    }
    return bridge;
}

const Bridge *bridge_open(Diag *diag) {
    if (!HAS_BRIDGE) {
        diag_report(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                    "this assigner was built without Rust, so it cannot prove or verify; install "
                    "Rust " RUST_VERSION " or later and build it again");
        return NULL;
    }
    Text path = {0};
    const Bridge *bridge =
        home_find(&path, "libassigner_halo2.so", diag) ? open_module(path.items, diag) : NULL;
    text_free(&path);
    return bridge;
}

// By the modulus, since a field may be opened without its name.
bool bridge_find_field(BridgeField *result, const Field *field, Diag *diag) {
    static const char *const MODULI[] = {
        [BRIDGE_PALLAS] = "40000000000000000000000000000000224698fc094cf91b992d30ed00000001",
        [BRIDGE_VESTA] = "40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001"};
    for (BridgeField candidate = BRIDGE_PALLAS; candidate <= BRIDGE_VESTA; candidate++) {
        mpz_t modulus;
        mpz_init_set_str(modulus, MODULI[candidate], 16);
        const bool matches = mpz_cmp(modulus, field->modulus) == 0;
        mpz_clear(modulus);
        if (matches) {
            *result = candidate;
            return true;
        }
    }
    return DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, NOWHERE,
                     "halo2 proves over pallas and vesta, not over %s; for another field, write an "
                     "R1CS with --r1cs and --wtns, and give it to a prover such as snarkjs",
                     field->name ? field->name : "this modulus");
}

// Signals are for the host's own threads, which may be holding them back.
static void block_signals(void) {
    sigset_t all;
    sigfillset(&all);
    (void)pthread_sigmask(SIG_BLOCK, &all, NULL);
}

BridgeCall bridge_call(unsigned threads, Text *output) {
    return (BridgeCall){threads, output, text_append, block_signals};
}

bool bridge_succeeded(BridgeStatus status, const BridgeCall *call, Diag *diag) {
    if (call->output->failed) {
        return diag_out_of_memory(diag);
    }
    return status == BRIDGE_DONE ||
           DIAG_FAIL(diag, status == BRIDGE_FALSE ? ASSIGNER_FAILED : ASSIGNER_UNSUPPORTED, NOWHERE,
                     "%s", text_string(call->output));
}
