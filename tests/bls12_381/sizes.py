"""Prints each function's size: python3 sizes.py ASSIGNER [FIELD [FUNCTION...]]

Operands and results are field elements of zkLLVM's dialect, which need no range checks in their
own field. So the figures are those of the functions alone.
"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from oracle import BASIC_DOMAIN, G1, G2, VECTORS

R1CS, PLONK = ("--r1cs", "circuit", "--wtns", "witness"), ("-c", "circuit", "-t", "table")
FIELD = "__zkllvm_field_bls12381_base"
GT = VECTORS["blst_pairings"][0]["value"]
MESSAGE = bytes(32)
CONSTANT_G2 = "ptr @assigner_bls12381_g2_generator"
TEXTS = (MESSAGE, f"i64 {len(MESSAGE)}", "ptr @domain", f"i64 {len(BASIC_DOMAIN)}")

# The lanes of the result, or 0 for a verdict, and the arguments: lanes, bytes or constants.
CALLS = {
    "contains": (0, G1),
    "add": (2, G1, G1),
    "multiply": (2, G1, bytes(32)),
    "in_g1": (0, G1),
    "g2_add": (4, G2, G2),
    "g2_multiply": (4, G2, bytes(32)),
    "in_g2": (0, G2),
    "gt_multiply": (12, GT, GT),
    "pair": (12, G1, G2),
    "pair with a constant q": (12, G1, CONSTANT_G2),
    "pair_product of two": (12, G1 + G1, G2 + G2, "i64 2"),
    "pair_unreduced": (12, G1, G2),
    "final_exponentiation": (12, GT),
    "map_to_g1": (2, (5,)),
    "verify_hashed": (0, G1, G2, G1),
    "hash_to_g1 of 32 bytes": (2, *TEXTS),
    "verify of 32 bytes": (0, G1, G2, *TEXTS),
}


def program(name, lanes, arguments):
    parameters, passed = [], ["ptr %result"] * bool(lanes)
    for i, argument in enumerate(arguments):
        if not isinstance(argument, str):
            element = FIELD if isinstance(argument, tuple) else "i8"
            parameters.append(f"ptr byval([{len(argument)} x {element}]) private_input %a{i}")
        passed.append(argument if isinstance(argument, str) else f"ptr %a{i}")
    if lanes:
        parameters.insert(0, f"ptr sret([{lanes} x {FIELD}]) %result")
    returned = "void" if lanes else "i1"
    callee = f"{returned} @assigner_bls12381_{name.split()[0]}"
    return f"""
        @domain = constant [{len(BASIC_DOMAIN)} x i8] c"{BASIC_DOMAIN.decode()}"
        @assigner_bls12381_g2_generator = external constant [192 x i8]
        declare {callee}({", ".join(argument.split()[0] for argument in passed)})
        define {returned} @entry({", ".join(parameters)}) circuit {{
          {"" if lanes else "%verdict ="} call {callee}({", ".join(passed)})
          ret {"void" if lanes else "i1 %verdict"}
        }}"""


def measure(assigner, name, field, back_end):
    lanes, *arguments = CALLS[name]
    inputs = [list(argument) for argument in arguments if not isinstance(argument, str)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "program.ll").write_text(program(name, lanes, arguments))
        Path(folder, "private.json").write_text(json.dumps(inputs))
        subprocess.run([Path(assigner).resolve(), "-b", "program.ll", "-p", "private.json", "-e",
                        field, "--check", "--stats", "stats.json", *back_end],
                       cwd=folder, check=True, stdout=subprocess.DEVNULL)
        return json.loads(Path(folder, "stats.json").read_text())


def main(assigner, field="bls12381", *names):
    print("| Function | R1CS constraints | Padded rows | Columns |\n| --- | --: | --: | --: |")
    for name in names or CALLS:
        r1cs, plonk = (measure(assigner, name, field, back_end) for back_end in (R1CS, PLONK))
        columns = sum(count for key, count in plonk.items() if key.endswith("_columns"))
        function, *rest = name.split()
        print(f"| {' '.join([f'`{function}`', *rest])} | {r1cs['constraints']:,} "
              f"| {plonk['padded_rows']:,} | {columns} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
