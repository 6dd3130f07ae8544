"""The runner must notice each kind of wrong behaviour, or the corpus proves nothing."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

RUNNER = Path(__file__).with_name("run.py")
PROGRAM = """
define i8 @quotient(i8 %a, i8 "private_input" %b) {
  %q = udiv i8 %a, %b
  ret i8 %q
}
"""
GOOD_RUN = "; RUN: public [7] private [2] => 3\n"


class RunnerTest(unittest.TestCase):
    assigner = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def expect(self, directives, status, fragment, *arguments):
        case = self.folder / "case.ll"
        case.write_text(directives + PROGRAM)
        done = subprocess.run([sys.executable, "-B", RUNNER, *(arguments or [self.assigner]), case],
                              capture_output=True, text=True)
        self.assertIn(fragment, done.stdout + done.stderr)
        self.assertEqual(done.returncode, status)

    def wrapped_assigner(self, script):
        wrapper = self.folder / "wrapper"
        wrapper.write_text(f'#!/bin/sh\nreal() {{ "{self.assigner}" "$@"; }}\n{script}\n')
        wrapper.chmod(0o700)
        return wrapper

    def test_a_correct_case_passes(self):
        self.expect(GOOD_RUN, 0, "1 passed, 0 failed")
        self.expect(GOOD_RUN, 0, "1 passed, 0 failed", "--native")
        self.expect(GOOD_RUN, 0, "1 passed, 0 failed", self.assigner, "--r1cs")

    def test_wrong_results_fail(self):
        self.expect("; RUN: public [7] private [2] => 4", 1, "result 0 is 3, not 4")
        self.expect("; RUN: public [7] private [2] => 3 3", 1, "1 results, not 2")
        self.expect("; RUN: public [7] private [2] => 4", 1, "natively => 3", "--native")

    def test_wrong_failures_fail(self):
        self.expect('; RUN: public [7] private [2] => exit 1 "zero"', 1, "exit status 0, not 1")
        self.expect('; RUN: public [7] private [0] => exit 1 "other"', 1, "lacks 'other'")
        self.expect('; RUN: public [7] private [0] => exit 1 at "ret"', 1, "lacks 'case.ll:4:'")

    def test_wrong_pinning_fails(self):
        self.expect("; PINNED: 0\n" + GOOD_RUN, 1, "but the case says [0]")

    def test_mistyped_directives_fail(self):
        self.expect(GOOD_RUN + "; RUNS: => 1", 1, "unknown directive")
        self.expect("", 1, "no RUN directive")

    def test_the_outside_checker_is_heard(self):
        self.expect(GOOD_RUN, 1, "the outside checker", self.assigner, "--checker", "false")
        self.expect(GOOD_RUN, 1, "the outside checker with", self.assigner, "--checker", "true")
        self.expect(GOOD_RUN, 0, "1 passed", self.assigner, "--checker", "sh -c 'exit 77'")

    def test_a_checker_that_accepts_anything_fails(self):
        wrapper = self.wrapped_assigner('[ "$1" = check ] || real "$@"')
        self.expect(GOOD_RUN, 1, "changed: exit status 0, not 1", wrapper)
        self.expect(GOOD_RUN, 1, "wire 1 changed: exit status 0, not 1", wrapper, "--r1cs")

    def test_each_circuit_once_keeps_each_status(self):
        runs = 2 * GOOD_RUN + '; RUN: public [7] private [0] => exit 1 "zero"'
        self.expect(runs, 0, "2 passed, 0 failed", self.assigner, "--each-circuit-once")

    def test_the_audit_is_heard(self):
        self.expect(GOOD_RUN, 0, "audit: 1 proved, 0 undecided", self.assigner, "--audit", "0")
        mute = self.wrapped_assigner('real "$@" 2>/dev/null')
        self.expect(GOOD_RUN, 1, "more than 0 are undecided", mute, "--audit", "0")
        alarmed = self.wrapped_assigner('echo "error: forged: so" >&2; exit 1')
        self.expect(GOOD_RUN, 1, "the audit found a forgery", alarmed, "--audit", "1")

    def test_a_circuit_that_depends_on_inputs_fails(self):
        wrapper = self.wrapped_assigner(
            'if [ "$1" = -b ] && grep -qs 9 public.json; then '
            'real "$@" --private-output; else real "$@"; fi')
        runs = GOOD_RUN + "; RUN: public [9] private [2] => 4"
        self.expect(runs, 1, "circuit differs", wrapper)
        self.expect(runs, 1, "circuit differs", wrapper, "--r1cs")


if __name__ == "__main__":
    RunnerTest.assigner = Path(sys.argv.pop(1)).resolve()
    unittest.main()
