"""The built-in fields' moduli, from their published definitions and not from assigner."""
_BN_SEED = 4965661367192848881
_BLS_SEED = -0xD201000000010000
_BLS_ORDER = _BLS_SEED**4 - _BLS_SEED**2 + 1

MODULI = {
    "pallas": 2**254 + 45560315531419706090280762371685220353,
    "vesta": 2**254 + 45560315531506369815346746415080538113,
    "ed25519": 2**255 - 19,
    "bls12381": (_BLS_SEED - 1)**2 * _BLS_ORDER // 3 + _BLS_SEED,
    "bn254": 36 * _BN_SEED**4 + 36 * _BN_SEED**3 + 18 * _BN_SEED**2 + 6 * _BN_SEED + 1,
    "bls12381-scalar": _BLS_ORDER,
}
