"""What a compiled program relies on in the headers: a line per function, struct and constant.

    python3 tests/install/interface.py > tests/install/libassigner.so.X.Y.txt
"""
import json
import subprocess
from pathlib import Path


def members(node, kind):
    return [inner for inner in node.get("inner", []) if inner["kind"] == kind]


def describe(node):
    name = node.get("name", "")
    if node["kind"] == "EnumDecl":
        value = -1
        for constant in members(node, "EnumConstantDecl"):
            given = members(constant, "ConstantExpr")
            value = int(given[0]["value"]) if given else value + 1
            if constant["name"].startswith("ASSIGNER_"):
                yield f"constant {constant['name']} = {value}"
    elif node["kind"] == "FunctionDecl" and name.startswith("assigner_"):
        yield f"function {name}: {node['type']['qualType']}"
    elif name.startswith("assigner_") and (fields := members(node, "FieldDecl")):
        listed = "; ".join(f"{field['name']}: {field['type']['qualType']}" for field in fields)
        yield f"struct {name} {{{listed}}}"


def interface(include):
    source = "".join(f"#include <assigner/{path.name}>\n" for path in include.glob("assigner/*.h"))
    tree = subprocess.check_output(["clang-22", "-xc", "-std=c23", f"-I{include}", "-fsyntax-only",
                                    "-Xclang", "-ast-dump=json", "-"], input=source.encode())
    return {line for node in json.loads(tree)["inner"] for line in describe(node)}


if __name__ == "__main__":
    print(*sorted(interface(Path(__file__).resolve().parents[2] / "include")), sep="\n")
