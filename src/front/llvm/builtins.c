#include "front/llvm/builtins.h"

#include <stdio.h>

#include "front/dialect/rewrite.h"
#include "front/llvm/values.h"

#define INTRINSIC_PREFIX "llvm.assigner."

// A signature has a letter for the result, then for each operand. A number makes it a vector.
//   v void   p pointer   n integer of up to 64 bits   b flag, an integer that is zero or not
//   P, B     the base fields of Pallas and BLS12-381
//   G        a point of BLS12-381
//   E, L     a point and a scalar of Ed25519
//   C, F, S  a point of any one curve, and that curve's base and scalar fields
typedef struct {
    const char *name;
    const char *signature;
    const char *function; // with C in the signature, what follows "__assigner_CURVE_"
    bool takes_record;
} Entry;

static const Entry INTRINSICS[] = {
    {"curve.init", "C FF", "init", false},
    {"poseidon", "3P 3P", "__assigner_poseidon", false},
    {"sha2.256", "2P 2P 2P", "assigner_sha256_blocks", false},
    {"sha2.256", "2B 2B 2B", "__assigner_sha256_bls12381", false},
    {"sha2.512", "L EE 4P", "assigner_sha512_ed25519", false},
    {"bit.decomposition", "v pnnb", "assigner_bit_decomposition", false},
    {"bit.decomposition", "v pnPb", "assigner_bit_decomposition_pallas", false},
    {"bit.decomposition", "v pnBb", "assigner_bit_decomposition_bls12381", false},
    {"bit.composition", "P pnb", "assigner_bit_composition", false},
    {"optimal.ate.pairing", "12B G 4B", "__assigner_bls12381_pair", false},
    {"gt.multiplication", "12B 12B 12B", "assigner_bls12381_gt_multiply", false},
    {"hash.to.curve", "G B", "assigner_bls12381_map_to_g1", false},
    {"is.in.g1.check", "b G", "__assigner_bls12381_in_g1", false},
    {"is.in.g2.check", "b 4B", "assigner_bls12381_in_g2", false},
    {"fri.lin.inter", "P PPPP", "assigner_fri_lin_inter", false},
    {"fri.array.swap", "v pnpb", "assigner_fri_array_swap", false},
    {"fri.cosets", "v pnPP", "assigner_fri_cosets", false},
    {"gate.arg.verifier", "P ppn pn P", "assigner_gate_arg_verifier", false},
    {"permutation.arg.verifier", "3P pppn PPPPP 2P", "assigner_permutation_arg_verifier", false},
    {"lookup.arg.verifier", "4P pnpnpnpn pnpnpnpnpnpnpnpnpn PPPP 2P 2P 2P",
     "assigner_lookup_arg_verifier", true},
};

typedef struct {
    const Loader *loader;
    const char *signature;
    const DialectType *curve; // what C stands for
} Matcher;

static const DialectType *meaning(const Matcher *matcher, char letter) {
    switch (letter) {
    case 'P':
        return dialect_type_find("__zkllvm_field_pallas_base");
    case 'B':
        return dialect_type_find("__zkllvm_field_bls12381_base");
    case 'G':
        return dialect_type_find("__zkllvm_curve_bls12381");
    case 'E':
        return dialect_type_find("__zkllvm_curve_curve25519");
    case 'L':
        return dialect_type_find("__zkllvm_field_curve25519_scalar");
    case 'F':
        return matcher->curve ? matcher->curve->base_field : NULL;
    case 'S':
        return matcher->curve ? matcher->curve->scalar_field : NULL;
    default:
        return matcher->curve;
    }
}

static bool is_letter(Matcher *matcher, char letter, LLVMTypeRef type) {
    const DialectType *dialect = dialect_type_of(matcher->loader, type);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (letter == 'v' || letter == 'p') {
        return kind == (letter == 'v' ? LLVMVoidTypeKind : LLVMPointerTypeKind);
    }
    if (letter == 'n' || letter == 'b') {
        return kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) <= 64;
    }
    if (letter == 'C' && !matcher->curve && dialect && dialect->curve) {
        matcher->curve = dialect;
    }
    return letter && dialect && dialect == meaning(matcher, letter);
}

// Returns the signature's next letter if the value has that type, otherwise 0.
static char take_type(Matcher *matcher, LLVMValueRef value) {
    char *letter = NULL;
    LLVMTypeRef type = LLVMTypeOf(value);
    unsigned long lanes = strtoul(matcher->signature, &letter, 10);
    letter += *letter == ' ';
    matcher->signature = letter + (*letter != '\0');
    if (lanes &&
        (LLVMGetTypeKind(type) != LLVMVectorTypeKind || LLVMGetVectorSize(type) != lanes)) {
        return 0;
    }
    return (char)(is_letter(matcher, *letter, lanes ? LLVMGetElementType(type) : type) ? *letter
                                                                                       : 0);
}

static bool match(const Loader *loader, Entry entry, LLVMValueRef instruction, Builtin *builtin) {
    static const char *const CURVES[] = {[IR_CURVE_PALLAS] = "pallas",
                                         [IR_CURVE_VESTA] = "vesta",
                                         [IR_CURVE_ED25519] = "ed25519",
                                         [IR_CURVE_BLS12381] = "bls12381"};
    Matcher matcher = {loader, entry.signature, NULL};
    builtin->takes_record = entry.takes_record;
    builtin->count = LLVMIsACallInst(instruction) ? LLVMGetNumArgOperands(instruction) : 2;
    bool matches = builtin->count <= BUILTIN_MOST_OPERANDS && take_type(&matcher, instruction);
    for (unsigned i = 0; matches && i < builtin->count; i++) {
        builtin->operands[i] = LLVMGetOperand(instruction, i);
        char letter = take_type(&matcher, builtin->operands[i]);
        builtin->is_flag[i] = letter == 'b';
        matches = letter != '\0';
    }
    if (!matches || *matcher.signature) {
        return false;
    }
    if (matcher.curve) {
        (void)snprintf(builtin->function, sizeof builtin->function, "__assigner_%s_%s",
                       CURVES[matcher.curve->curve], entry.function);
    } else {
        (void)snprintf(builtin->function, sizeof builtin->function, "%s", entry.function);
    }
    return true;
}

// An overloaded name ends in its types, which the signature gives more exactly.
static bool is_named(const char *callee, const char *name) {
    if (!has_prefix(callee, INTRINSIC_PREFIX)) {
        return false;
    }
    callee += strlen(INTRINSIC_PREFIX);
    return has_prefix(callee, name) && (!callee[strlen(name)] || callee[strlen(name)] == '.');
}

static bool find_called(const Loader *loader, LLVMValueRef call, Builtin *builtin) {
    const char *callee = callee_name(call);
    if (strcmp(callee, CURVE_MULTIPLY) == 0 || strcmp(callee, CURVE_DIVIDE) == 0) {
        const char *function = strcmp(callee, CURVE_MULTIPLY) == 0 ? "cmul" : "cdiv";
        return match(loader, (Entry){.signature = "C CS", .function = function}, call, builtin);
    }
    for (size_t i = 0; i < COUNT_OF(INTRINSICS); i++) {
        if (is_named(callee, INTRINSICS[i].name) && match(loader, INTRINSICS[i], call, builtin)) {
            return true;
        }
    }
    return false;
}

bool builtin_find(const Loader *loader, LLVMValueRef instruction, Builtin *builtin) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode == LLVMAdd || opcode == LLVMSub) {
        Entry entry = {.signature = "C CC", .function = opcode == LLVMAdd ? "add" : "sub"};
        return match(loader, entry, instruction, builtin);
    }
    if (opcode == LLVMICmp) {
        LLVMIntPredicate predicate = LLVMGetICmpPredicate(instruction);
        Entry entry = {.signature = "b CC", .function = predicate == LLVMIntEQ ? "eq" : "ne"};
        return predicate <= LLVMIntNE && match(loader, entry, instruction, builtin);
    }
    return opcode == LLVMCall && find_called(loader, instruction, builtin);
}

const char *builtin_refusal(Loader *loader, LLVMValueRef call) {
    const char *callee = callee_name(call);
    if (strcmp(callee, CURVE_MULTIPLY) == 0 || strcmp(callee, CURVE_DIVIDE) == 0) {
        return "cmul or cdiv of anything but a point and its curve's scalar";
    }
    if (is_named(callee, "zkml")) {
        return keep_format(loader, "'%s', which zkLLVM declares but never gave a meaning,", callee);
    }
    for (size_t i = 0; i < COUNT_OF(INTRINSICS); i++) {
        if (is_named(callee, INTRINSICS[i].name)) {
            return keep_format(loader, "'%s' with other types than zkLLVM gives it", callee);
        }
    }
    return NULL;
}
