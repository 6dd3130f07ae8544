"""Differential campaign: random programs that the data steers, natively and under a budget.

The budget is fitted to one input. The others must give the native result too, or exceed it.
"""
import argparse
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import steered

HEADERS = Path(__file__).resolve().parents[2] / "guest" / "include"
INPUTS = 4
PATIENCE = 300  # seconds; only there to end a hang
MOST_BYTES = 4 << 30
BACK_ENDS = (("--r1cs", "--wtns"), ("-c", "-t"))
# A source has one pipeline under a budget, so each level goes through `assigner compile`. The IR
# from clang itself has none of the marks that assigner adds.
FORMS = ("source", "-O0", "source", "-O2", "source", "-O1", "clang", "source", "-O3")
MAIN = """
#include <stdio.h>
int main(int, char **words) {
    u8 input[%d];
    for (size_t i = 0; i < sizeof input; i++) input[i] = atoi(words[i + 1]);
    printf("%%lu\\n", circuit(input));
}
""" % steered.INPUT_BYTES
CLANG = {".c": ("clang-22", "-std=gnu23"), ".cpp": ("clang++-22", "-std=gnu++20")}


class Disagreement(Exception):
    pass


def _run(command, folder):
    try:
        return subprocess.run(command, cwd=folder, text=True, capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired as error:
        raise Disagreement(f"{' '.join(command)}: no answer in time") from error


def _require(done, printed=None):
    if done.returncode or printed not in (None, done.stdout):
        raise Disagreement(f"{' '.join(done.args)}: status {done.returncode}, printed "
                           f"{done.stdout!r}, native {printed!r}\n{done.stderr[-1500:]}")
    return done


def compare(assigner, seed, folder):
    """Raises Disagreement, or returns how many inputs fitted the first one's budget."""
    suffix, text = steered.program(seed)
    name, form = f"case{suffix}", FORMS[seed % len(FORMS)]
    (folder / name).write_text(text)
    (folder / f"native{suffix}").write_text(text + MAIN)
    clang = [*CLANG[suffix], "-w", "-fwrapv", "-idirafter", str(HEADERS)]
    _require(_run([*clang, f"native{suffix}", "-o", "native"], folder))
    results = []
    for number, values in enumerate(steered.inputs(seed, INPUTS)):
        (folder / f"{number}.json").write_text(json.dumps([{"array<int>": values}]))
        results.append(_require(_run(["./native", *map(str, values)], folder)).stdout)
    if form == "clang":
        module = _require(_run([*clang, "-D__ASSIGNER__", "-S", "-emit-llvm", name, "-o-"], folder))
        (folder / "case.ll").write_text(re.sub(r"(define .*circuit\w*\(ptr) (.*\))",
                                               r'\1 "private_input" \2 "circuit"', module.stdout))
    elif form != "source":
        _require(_run([assigner, "compile", "-b", name, form, "-o", "case.ll"], folder))
    name = name if form == "source" else "case.ll"

    def assign(number, *flags, back_end):
        circuit, values = BACK_ENDS[(seed // 2 + back_end) % 2]
        if "--plan" not in flags:
            flags = ("-b", name, "-e", "bn254", "--check", circuit, "/dev/null", *flags)
        return _run([assigner, *flags, "-p", f"{number}.json", values, "/dev/null", "-j", "1"],
                    folder)

    done = _require(assign(0, "--budget", "fit", "--save-plan", "plan", back_end=0), results[0])
    budget = re.search(r"--budget (\S+)", done.stderr)[1]
    fitted = 1
    for number in range(1, INPUTS):
        done = (assign(number, "--budget", budget, back_end=1) if number == 1
                else assign(number, "--plan", "plan", back_end=0))
        if done.returncode != 1 or "budget allows" not in done.stderr:
            _require(done, results[number])
            fitted += 1
    return fitted


def _try_seed(assigner, seed, keep):
    with tempfile.TemporaryDirectory() as folder:
        try:
            return compare(assigner, seed, Path(folder))
        except Disagreement as disagreement:
            shutil.copytree(folder, keep / str(seed), dirs_exist_ok=True)
            print(f"seed {seed}: {disagreement}", flush=True)
            return 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assigner", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=500, help="how many seeds")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--keep", type=Path, default=Path("build/random-pools"),
                        help="where to leave the programs that disagree")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    with ThreadPoolExecutor(options.jobs) as pool:
        fitted = list(pool.map(
            lambda seed: _try_seed(str(options.assigner.resolve()), seed, options.keep),
            range(options.first, options.first + options.count)))
    failed = fitted.count(0)
    passed = len(fitted) - failed
    print(f"{passed} passed, {failed} failed; {sum(fitted) - passed} of "
          f"{passed * (INPUTS - 1)} further inputs kept within the budget")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
