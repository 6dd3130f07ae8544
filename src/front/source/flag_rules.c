#include "front/source/flag_rules.h"

#include <string.h>

#include "support/vec.h"

// The first row that fits decides.
static const struct {
    FlagRule rule;
    const char *flags;
    const char *switches; // what follows either -f or -fno-
} ROWS[] = {
    {{FLAG_REFUSED, "results would differ from IEEE 754's, by the optimiser's choice"},
     "-Ofast -ffast-math -funsafe-math-optimizations -fassociative-math -freciprocal-math "
     "-ffinite-math-only -fapprox-func -fno-signed-zeros -fno-honor-* -ffp-contract=fast* "
     "-ffp-model=fast -ffp-model=aggressive -ffp-eval-method=double "
     "-ffp-eval-method=extended -fcx-limited-range -fcx-fortran-rules -fdenormal-fp-math=p* "
     "-flimited-precision* -fsingle-precision-constant -mfpmath=387* -mdaz-ftz -mrecip*",
     ""},
    {{FLAG_REFUSED, "it changes types or calls, which must agree with the run-time library's for "
                    "x86-64 Linux"},
     "-fshort-enums -fshort-wchar -fpack-struct* -fpcc-struct-return -freg-struct-return "
     "-fclang-abi-compat* -fc++-abi* -fexperimental-relative-c++-abi-vtables -fsjlj-exceptions "
     "-fseh-exceptions -fwasm-exceptions -fignore-exceptions -fmax-type-align* -fnew-alignment* "
     "-frandomize-layout* -fsso-struct* -funsigned-bitfields -fms-compatibility* -m16 -m32 -mx32 "
     "-mabi* -malign-double -mbig-endian -mlong-double-64 -mlong-double-128 -mms-bitfields "
     "-mregparm* -mrtd",
     ""},
    {{FLAG_NATIVE, "the optimiser could then drop a check for undefined behaviour"},
     "-fno-wrapv* -fstrict-aliasing -fstrict-overflow -fstrict-enums -fstrict-vtable-pointers "
     "-fstrict-return -fdelete-null-pointer-checks -ffinite-loops -fassume-* -fnew-infallible "
     "-fno-sanitize* -fwhole-program* -fvirtual-function-elimination",
     ""},
    {{FLAG_NATIVE, "types, marks and places are read from full debug information"},
     "-g0 -g1 -gline-* -fno-standalone-debug -flimit-debug-info -fdiscard-value-names "
     "-fdebug-prefix-map* -ffile-prefix-map* -fdebug-compilation-dir* -ffile-compilation-dir*",
     ""},
    {{FLAG_NATIVE, "it adds code that needs a library which circuits lack"},
     "-fsanitize* -fprofile* -fcs-profile* -fcoverage* -ftest-coverage --coverage -p -pg -fxray* "
     "-finstrument-function* -fmemory-profile* -fopenmp* -fopenacc* -fsplit-stack",
     ""},
    {{FLAG_NATIVE, "clang would run or write something else"},
     "-fplugin* -fpass-plugin* -fmodule* -fimplicit-module* -fprebuilt-* -fdeps-* -fpch-* "
     "-fsyntax-only -ftime-* -fproc-stat-report* -fsave-optimization-record* -foptimization-* "
     "-fopt-info* -fdump-* -fstack-usage -fcallgraph-info* -fcrash-diagnostics* -fembed-* "
     "-frewrite-* -fdirectives-only -fuse-* -save-temps* -specs=* --specs=* -B* -M* -c -S "
     "-emit-llvm",
     ""},
    {{FLAG_NATIVE, "a circuit has the system's headers, and its own library"},
     "-nostd* -nodefaultlibs -nostartfiles -stdlib=* --gcc-* -Wl,* -Wa,* "
     "-shared* -static* -rdynamic -pie -no-pie -s",
     ""},
    {{FLAG_NATIVE, "unset variables are zero"}, "-ftrivial-auto-var-init=pattern", ""},

    {{FLAG_PASSED, NULL},
     "-fno-builtin-* -fconstexpr-depth=* -fconstexpr-steps=* -fconstexpr-backtrace-limit=* "
     "-ftemplate-depth* -ftemplate-backtrace-limit=* -fbracket-depth=* -foperator-arrow-depth=* "
     "-ferror-limit=* -fmacro-backtrace-limit=* -fmacro-prefix-map=* -finput-charset=* "
     "-fexec-charset=* -fgnuc-version=* -fstrict-flex-arrays=* -flax-vector-conversions* "
     "-ffreestanding -fhosted -ftrapv -fwritable-strings -fno-inline -fno-inline-functions "
     "-fno-operator-names -fno-knr-functions -fno-jump-tables -fheinous-gnu-extensions "
     "-fexperimental-new-constant-interpreter -trigraphs -Wno-*",
     "access-control aligned-allocation aligned-new asm builtin char8_t check-new common "
     "coroutines cxx-exceptions declspec defer-ts digraphs dollars-in-identifiers "
     "elide-constructors exceptions gnu-keywords gnu89-inline lax-vector-conversions "
     "ms-extensions named-loops raw-string-literals rtti signed-char sized-deallocation trigraphs "
     "unsigned-char"},

    // What a circuit has anyway, and how GCC and clang make or report on machine code. With no -m
    // flag a library takes its portable path.
    {{FLAG_IDLE, NULL},
     "-O* -W* -w -g* -m* -pedantic* -pipe -pthread -Qunused-arguments "
     "-no-canonical-prefixes -fwrapv* -fno-strict-* -fno-delete-null-pointer-checks "
     "-fno-finite-* -fno-assume-* -fno-fast-math -fno-unsafe-math-optimizations "
     "-fno-associative-math -fno-reciprocal-math -fno-approx-func -fno-cx-* -fsigned-zeros "
     "-fhonor-* -ffp-contract=off -ffp-contract=on -ffp-model=* -ffp-eval-method=source "
     "-ffp-exception-behavior=* -fexcess-precision=* -fdenormal-fp-math=ieee -fno-short-* "
     "-fno-pack-struct -fno-trapv -fsigned-bitfields -fno-writable-strings "
     "-ftrivial-auto-var-init=* -fstandalone-debug -fno-limit-debug-info -fno-discard-value-names "
     "-fno-openmp* -fno-module* -fno-profile* -fno-use-* -fno-crash-diagnostics "
     "-fno-canonical-system-headers -fmax-errors=* -fmessage-length=* -frandom-seed=* "
     "-ftls-model=* -fconstexpr-* -fdebug-default-version=* -ffixed-r* -v",
     "PIC PIE pic pie plt lto* fat-lto-objects semantic-interposition visibility* addrsig ident "
     "direct-access-external-data function-sections data-sections merge-* zero-* "
     "omit-frame-pointer unwind-tables asynchronous-unwind-tables dwarf2-cfi-asm stack-* "
     "cf-protection* hardened patchable-function-entry* threadsafe-statics math-errno "
     "rounding-math trapping-math signaling-nans float-store jump-tables inline* keep-* "
     "unroll-* peel-loops vectorize slp-vectorize vect-* tree-* ipa-* gcse* align-* "
     "optimize-* reorder-* schedule-* devirtualize* tracer web rename-registers crossjumping "
     "expensive-optimizations strength-reduce aggressive-loop-optimizations lifetime-dse* "
     "allow-store-data-races conserve-stack var-tracking* eliminate-unused-* record-* "
     "debug-types-section verbose-asm integrated-as analyzer permissive concepts* for-scope "
     "double-square-bracket-attributes diagnostics-* color-diagnostics ansi-escape-codes "
     "caret-diagnostics show-* spell-checking elide-type track-macro-expansion* "
     "parse-all-comments working-directory gnu-unique pch-timestamp split-dwarf-inlining "
     "debug-info-for-profiling strict-volatile-bitfields"},
};

bool flag_is_among(const char *flag, const char *patterns) {
    for (const char *at = patterns; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " *");
        if (strncmp(flag, at, length) == 0 && (at[length] == '*' || !flag[length])) {
            return true;
        }
        at += strcspn(at, " ");
    }
    return false;
}

FlagRule flag_rule(const char *flag) {
    const char *name = flag_is_among(flag, "-f*") ? flag + strlen("-f") : NULL;
    if (name && flag_is_among(name, "no-*")) {
        name += strlen("no-");
    }
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        if (flag_is_among(flag, ROWS[i].flags) || (name && flag_is_among(name, ROWS[i].switches))) {
            return ROWS[i].rule;
        }
    }
    return (FlagRule){FLAG_REFUSED, "it is not among the flags that are known to be safe"};
}
