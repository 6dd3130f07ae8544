"""Runs assigner for one RUN directive, and holds it to every promise that a single run shows."""
import filecmp
import json
import os
import random
import re
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path

import audits
from cases import Mismatch
from fields import MODULI
from generators import generate, wires_of

# Only there to end a hang; far above what any case needs.
TIMEOUT_SECONDS = 300
# The status of an outside checker that does not know the field.
NO_VERDICT = 77

Checker = namedtuple("Checker", "command sees_tampering")


def execute(command, **options):
    try:
        return subprocess.run(command, capture_output=True, text=True, errors="replace",
                              timeout=TIMEOUT_SECONDS, **options)
    except subprocess.TimeoutExpired as error:
        raise Mismatch(f"{command[0]} did not finish") from error


def _require_verdict(checker, arguments, status, what):
    done = execute([*checker.command, *arguments])
    if done.returncode != NO_VERDICT:
        _require_status(done, status, what)


def _require_status(done, status, what):
    if done.returncode != status:
        raise Mismatch(f"{what}: exit status {done.returncode}, not {status}\n"
                       + (done.stderr or done.stdout).strip()[:2000])


def _judge_failure(run, done, folder, older_files):
    for fragment in run.fragments:
        if fragment not in done.stderr:
            raise Mismatch(f"the message lacks {fragment!r}\n{done.stderr.strip()}")
    left = sorted(set(os.listdir(folder)) - set(older_files))
    if done.stdout or left:
        raise Mismatch(f"a failed run printed {done.stdout!r} and left {left}")


def _judge_results(run, done):
    printed = done.stdout.splitlines()
    if len(printed) != len(run.results):
        raise Mismatch(f"{len(printed)} results, not {len(run.results)}: {' '.join(printed)}")
    for index, (got, wanted) in enumerate(zip(printed, run.results)):
        if got != str(wanted):
            raise Mismatch(f"result {index} is {got}, not {wanted}")


def _judge_files(run, folder, assigner, checkers, outputs_type, tampers):
    modulus = int(run.option("--modulus") or "0", 0) or MODULI[run.option("-e") or "pallas"]
    paths = [folder / name for name in outputs_type.FILES.values()]
    outputs = outputs_type(*paths, modulus)
    arguments = ["check", *paths, "--modulus", str(modulus)]
    _require_status(execute([assigner, *arguments]), 0, "assigner check")
    for checker in checkers:
        _require_verdict(checker, arguments, 0, "the outside checker")
    choice = random.Random(f"{run.path.name}:{run.line}")
    for what, change in outputs.public_changes(choice) if tampers else ():
        with change:
            _require_status(execute([assigner, *arguments]), 1,
                            f"assigner check with {what} changed")
            for checker in filter(lambda checker: checker.sees_tampering, checkers):
                _require_verdict(checker, arguments, 1, f"the outside checker with {what} changed")
    return outputs.fixed_digest()


def _judge_plan(direct, folder, run_plan, file):
    """A run from the saved plan prints and writes what the direct one did."""
    done = execute(run_plan, cwd=folder)
    _require_status(done, 0, "a run from the plan")
    if done.stdout != direct.stdout or not filecmp.cmp(folder / file, folder / "again", False):
        raise Mismatch("a run from the plan differs from the direct one")


def _judge_generator(run, folder, print_signals, direct, witness=None):
    """What --wasm wrote gives the plan's wires, or fails with the plan's message."""
    printed = execute([print_signals, "out.plan", json.dumps(run.public), json.dumps(run.private)],
                      cwd=folder)
    if run.status == printed.returncode == 2:
        return  # such JSON has no signals
    _require_status(printed, 0, "print_signals")
    outcome, = generate(folder / "out.wasm", json.loads(printed.stdout))
    said = f"{outcome.get('error')}: {outcome['message']}"
    file = witness and (folder / witness).read_bytes()
    if file and (outcome.get("wires"), outcome.get("file")) != (wires_of(file), file):
        raise Mismatch(f"the generator's witness differs from the plan's; {said}")
    lines = outcome["message"].splitlines()
    if not witness and not (lines and all(line in direct.stderr for line in lines)):
        raise Mismatch(f"the generator says\n{said}\nbut the direct run says\n{_error(direct)}")


def _error(done):
    """With its excerpt and notes, but without what the compiler or the audit said before it."""
    found = re.search(r"^.*\berror: (?s:.*)", done.stderr, re.M)
    return found[0] if found else done.stderr


def _require_same_error(done, direct, what):
    _require_status(done, direct.returncode, what)
    if _error(done) != _error(direct):
        raise Mismatch(f"{what} says\n{_error(done)}but the direct run says\n{_error(direct)}")


def _judge_pinned(run, folder):
    pinned = json.loads((folder / "out.json").read_text())["pinned"]
    if sorted(pinned) != sorted(run.pinned.values()):
        raise Mismatch(f"the run pinned {pinned}, but the case says {list(run.pinned.values())}")


def _judge_failing_plan(run, direct, folder, make_plan, run_plan):
    """The failure comes again from a saved plan, or else while that plan is being made."""
    older_files = os.listdir(folder)
    done, what = execute(make_plan, cwd=folder), "making the circuit alone"
    if done.returncode == 0:
        _judge_pinned(run, folder)
        older_files = os.listdir(folder)
        done, what = execute(run_plan, cwd=folder), "a run from the plan"
    _require_same_error(done, direct, what)
    _judge_failure(run, done, folder, older_files)


def _execute_audited(run, command, folder, verdicts):
    """A forgery or an undecided audit ends the command, so such a run is made again."""
    if verdicts is not None and audits.applies_to(run):
        done = execute([*command, "--audit", str(audits.STEPS)], cwd=folder)
        verdicts[audits.run_name(run)] = audits.verdict(run, done)
        if not audits.is_forgeable(run) and not audits.gave_up(done):
            return done
    return execute(command, cwd=folder)


def _write_inputs(run, folder):
    """Returns the flags that name the files."""
    flags = []
    for flag, file, entries in (("-i", "public.json", run.public),
                                ("-p", "private.json", run.private)):
        if entries:
            (folder / file).write_text(json.dumps(entries))
            flags += [flag, file]
    return flags


def judge(run, builds, checkers, outputs_type, verdicts=None, tampers=True, print_signals=None):
    """Raises Mismatch, or returns a digest of the circuit if the run makes one.

    Given a dictionary of verdicts, it also audits the run, and adds to that. Given
    tests/wasm's `print_signals`, it also runs the witness generator.
    """
    with tempfile.TemporaryDirectory(prefix="assigner-corpus-") as name:
        folder = Path(name)
        assigner, inputs = builds.assigner, _write_inputs(run, folder)
        flags = [*inputs, "--stats", "out.json", "--save-plan", "out.plan"]
        if not run.option("-e") and not run.option("--modulus"):
            flags += outputs_type.PALLAS_FLAGS
        (circuit_flag, circuit), (values_flag, values) = outputs_type.FILES.items()
        flags += [circuit_flag, circuit, *(["--wasm", "out.wasm"] if print_signals else [])]
        formats = ["-f", run.option("-f")] if run.option("-f") else []
        run_plan = [assigner, "--plan", "out.plan", *inputs, *formats, values_flag, "again"]
        input_files = os.listdir(folder)
        command = [*builds.command(run), *flags, values_flag, values, "--check"]
        direct = _execute_audited(run, command, folder, verdicts)
        _require_status(direct, run.status, "assigner")
        if run.status:
            _judge_failure(run, direct, folder, input_files)
            command = [*builds.command(run, is_repeat=True), *flags, "--generate-type", "circuit"]
            _judge_failing_plan(run, direct, folder, command, run_plan)
            if (folder / "out.wasm").exists():
                _judge_generator(run, folder, print_signals, direct)
            return None
        _judge_results(run, direct)
        _judge_pinned(run, folder)
        _judge_plan(direct, folder, run_plan, values)
        if print_signals:
            _judge_generator(run, folder, print_signals, direct, values)
        return _judge_files(run, folder, assigner, checkers, outputs_type, tampers)


def _shape(value, key=None):
    if isinstance(value, dict):
        return [_shape(item, name) for name, item in value.items()]
    if isinstance(value, list):
        return [_shape(item) for item in value]
    return len(value.encode()) if key == "string" else None


def circuit_identity(run):
    """Runs with the same identity must give the same circuit."""
    return repr((run.path, run.flags, _shape(run.public), _shape(run.private),
                 [run.public[index] for index in run.pinned]))
