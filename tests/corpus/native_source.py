"""Checks a C or C++ case's expected results by compiling it, with a main, for this machine."""
import re
import tempfile
from pathlib import Path

from cases import Mismatch
from judge import execute

HEADERS = Path(__file__).resolve().parents[2] / "guest" / "include"
COMPILERS = {".c": ["clang-22", "-std=gnu23"], ".cpp": ["clang++-22", "-std=gnu++20"]}
RESULT_MARK = "native result "
MAIN = """
#include <stdio.h>
#include <stdlib.h>
int main(void) {{
    {declarations}
    __auto_type result = {call};
    for (size_t at = 0; at < sizeof result; at += 8) {{
        long word = 0;
        __builtin_memcpy(&word, (char *)&result + at, sizeof result < 8 ? sizeof result : 8);
        printf("\\n{mark}%ld\\n", word);
    }}
    // Like a circuit, this ends without running destructors.
    fflush(stdout);
    _Exit(0);
}}
"""


def _initialiser(value, key=""):
    if isinstance(value, dict):
        [(key, content)] = value.items()
        return _initialiser(content, key)
    if key == "string":
        return '"' + "".join(f"\\{byte:03o}" for byte in value.encode()) + '"'
    if isinstance(value, list):
        return "{" + ", ".join(map(_initialiser, value)) + "}"
    # Only a bit-precise literal may be wider than 64 bits.
    is_wide = str(value).startswith("0x") and int(value, 16) >> 64
    return f"{value}uwb" if is_wide else str(value)


def _main(source, run):
    name = run.option("--entry")
    mark = rf"^\w[^(\n]*\b({name})" if name else r"\[\[circuit\]\][^(]*\b(\w+)"
    entry = re.search(mark + r"\(([^)]*)\)", source, re.M)
    if not entry:
        raise Mismatch("cannot tell which function to run natively")
    public, private = iter(run.public), iter(run.private)
    declarations, names = [], []
    for parameter in re.findall(r"(?:<[^>]*>|[^,])+", entry[2]):
        value = next(private if "private_input" in parameter else public)
        names.append(re.findall(r"\w+", parameter)[-1])
        declared = parameter.replace("*", "") + "[]" if "*" in parameter else parameter
        declarations.append(f"{declared} = {_initialiser(value)};")
    return MAIN.format(declarations="\n".join(declarations), mark=RESULT_MARK,
                       call=f"{entry[1]}({', '.join(names)})")


def results(run):
    """The entry must return one integer, or a struct or array of longs."""
    source = run.path.read_text()
    with tempfile.TemporaryDirectory(prefix="assigner-native-") as folder:
        copy, program = Path(folder) / run.path.name, Path(folder) / "program"
        copy.write_text(source + _main(source, run))
        for command in ([*COMPILERS[run.path.suffix], "-w", "-fwrapv", f"-I{HEADERS}",
                         *(flag for flag in run.flags if flag.startswith("-D")),
                         copy, "-o", program, "-lm"], [program]):
            done = execute(command)
            if done.returncode:
                raise Mismatch(f"{command[0]}: exit status {done.returncode}\n{done.stderr[:2000]}")
    return [int(word) for word in re.findall(rf"^{RESULT_MARK}(\S+)", done.stdout, re.M)]


def judge(run):
    found = results(run)
    if found != run.results:
        raise Mismatch(f"natively => {' '.join(map(str, found))}")
