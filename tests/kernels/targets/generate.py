"""Runs `assigner kernels`, and names the moduli and targets that the tests share."""

import functools
import os
import re
import subprocess

MODULI = {
    "tiny": 47,
    "goldilocks": 2**64 - 2**32 + 1,
    "p192": 2**192 - 2**64 - 1,
    "bn254": 0x30644E72E131A029B85045B68181585D2833E84879B9709143E1F593F0000001,
    "pallas": 0x40000000000000000000000000000000224698FC094CF91B992D30ED00000001,
    "vesta": 0x40000000000000000000000000000000224698FC0994A8DD8C46EB2100000001,
    "bls12381-scalar": 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001,
    "ed25519": 2**255 - 19,
    "secp256k1": 2**256 - 2**32 - 977,
    "p256": 2**256 - 2**224 + 2**192 + 2**96 - 1,
    "brainpool256": 0xA9FB57DBA1EEA9BC3E660A909D838D726E3BF623D52620282013481D1F6E5377,
    "brainpool320": int("D35E472036BC4FB7E13C785ED201E065F98FCFA6F6F40DEF"
                        "4F92B9EC7893EC28FCD412B1F1B32E27", 16),
    "bls12381": int("1A0111EA397FE69A4B1BA7B6434BACD764774B84F38512BF"
                    "6730D2A0F6B0F6241EABFFFEB153FFFFB9FEFFFFFFFFAAAB", 16),
    "p384": 2**384 - 2**128 - 2**96 + 2**32 - 1,
    "brainpool384": int("8CB91E82A3386D280F5D6F7E50E641DF152F7109ED5456B4"
                        "12B1DA197FB71123ACD3A729901D1A71874700133107EC53", 16),
    "p521": 2**521 - 1,
    "p896": 2**896 - 213,  # the widest in 29-bit digits, whose columns come nearest to overflow
    "mersenne1279": 2**1279 - 1,
    "largest": 2**4096 - 2549,
}

# The triple and the processor.
TARGETS = {
    "x86-64": ("x86_64-linux-gnu", "x86-64"),
    "avx2": ("x86_64-linux-gnu", "x86-64-v3"),
    "adx": ("x86_64-linux-gnu", "broadwell"),
    "avx512": ("x86_64-linux-gnu", "x86-64-v4"),
    "ifma": ("x86_64-linux-gnu", "icelake-server"),
    "aarch64": ("aarch64-linux-gnu", "generic"),
    "neon": ("aarch64-linux-gnu", "neoverse-n1"),
    "riscv64": ("riscv64-linux-gnu", "generic"),
    "wasm32": ("wasm32-unknown-unknown", "generic"),
    "amdgpu": ("amdgcn-amd-amdhsa", "gfx90a"),
    "nvptx": ("nvptx64-nvidia-cuda", "sm_75"),
}

DATA = r"(r_squared|one|exponent)$|amdhsa\."  # AMDGPU labels these like functions


def run(*command, given=None):
    """The command's output. It must succeed, and say nothing on stderr."""
    words = [str(word) for word in command]
    done = subprocess.run(words, input=given, capture_output=True, timeout=300, check=False)
    if done.returncode or done.stderr:
        said = (done.stdout[-1000:] + done.stderr[-2000:]).decode(errors="replace")
        raise AssertionError(f"{' '.join(words)[:300]} ended with {done.returncode}:\n{said}")
    return done.stdout


@functools.cache
def generate(modulus, target, form):
    triple, cpu = TARGETS[target]
    return run(os.environ["ASSIGNER"], "kernels", "--modulus", MODULI[modulus], "--target", triple,
               "--cpu", cpu, "--emit", form, "-o", "-")


def functions(assembly):
    """Each function's labels and instructions, without directives and comments."""
    found, lines = {}, []
    for line in assembly.decode().splitlines():
        line = re.sub(r"(//|# |; ).*", "", line).rstrip()
        if start := re.match(r"(?:.*\.(?:func|entry) )?([a-z][\w.]*)[:(]$", line):
            lines = found[start[1]] = []
        elif re.match(r"\.Lfunc_end|\send_function|}", line):
            lines = []
        elif re.match(r"\s+[a-z@]|(\.L|\$L)\w+:", line):
            lines.append(" ".join(line.split()))
    return {name: lines for name, lines in found.items() if not re.match(DATA, name)}
