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
FAILING_RUN = '; RUN: public [7] private [0] => exit 1 "zero"\n'
LOOP = """
define i32 @power(i32 %base, i32 %count) {
start:
  br label %loop
loop:
  %i = phi i32 [1, %start], [%next, %loop]
  %x = phi i32 [1, %start], [%product, %loop]
  %product = mul i32 %x, %base
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %count
  br i1 %more, label %loop, label %end
end:
  ret i32 %product
}
"""


class RunnerTest(unittest.TestCase):
    assigner = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def expect(self, directives, status, fragment, *arguments, program=PROGRAM, name="case.ll"):
        case = self.folder / name
        case.write_text(directives + program)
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

    def test_a_plan_that_fails_otherwise_fails(self):
        self.expect(FAILING_RUN, 0, "1 passed")
        for script, fragment in (
                ("exit 0", "from the plan: exit status 0, not 1"),
                ('real "$@"; exit 2', "from the plan: exit status 2, not 1"),
                ('real "$@" 2>&1 | sed s/case/other/ >&2; exit 1', "but the direct run says"),
                ('touch again; real "$@"', "left ['again']")):
            wrapper = self.wrapped_assigner(f'if [ "$1" = --plan ]; then {script}; '
                                            'else real "$@"; fi')
            self.expect(FAILING_RUN, 1, fragment, wrapper)

    def test_a_plan_that_is_refused_for_another_reason_fails(self):
        wrapper = self.wrapped_assigner(
            'case "$*" in *generate-type*) echo "error: zero" >&2; exit 1;; esac; real "$@"')
        self.expect(FAILING_RUN, 1, "making the circuit alone says", wrapper)

    def test_wrong_pinning_fails(self):
        self.expect("; PINNED: 0=a\n" + GOOD_RUN, 1, "pinned [], but the case says ['a']")
        self.expect("; PINNED: 0=a\n" + FAILING_RUN, 1, "pinned [], but the case says ['a']")
        self.expect("; PINNED: 0\n" + GOOD_RUN, 1, "expected PLACE=NAME")
        run = "\n; RUN: public [2, 3] => 8"
        self.expect("; PINNED: 1=count" + run, 0, "1 passed", program=LOOP)
        self.expect("; PINNED: 0=base" + run, 1, "pinned ['count'], but", program=LOOP)

    def test_later_runs_of_a_source_take_its_compiled_ir(self):
        wrapper = self.wrapped_assigner('[ "$1" = compile ] && set -- "$@" -Dtwo=3; real "$@"')
        source = "#ifndef two\n#define two 2\n#endif\n"
        self.expect("// RUN: public [1] => 2\n// RUN: public [5] => 10\n", 1, "2 passed, 2 failed",
                    wrapper, program=source + "[[circuit]] int f(int x) { return two * x; }",
                    name="case.c")

    def test_more_flags_reach_assigner(self):
        self.expect(GOOD_RUN, 1, "--no-such", self.assigner, "--flags=-j 1 --no-such")

    def test_mistyped_directives_fail(self):
        self.expect(GOOD_RUN + "; RUNS: => 1", 1, "unknown directive")
        self.expect("", 1, "no RUN directive")

    def test_the_outside_checker_is_heard(self):
        self.expect(GOOD_RUN, 1, "the outside checker", self.assigner, "--checker", "false")
        self.expect(GOOD_RUN, 1, "the outside checker with", self.assigner, "--checker", "true")
        self.expect(GOOD_RUN, 0, "1 passed", self.assigner, "--checker", "sh -c 'exit 77'")

    def test_a_reader_is_heard_on_honest_files(self):
        self.expect(GOOD_RUN, 1, "the outside checker", self.assigner, "--reader", "false")
        self.expect(GOOD_RUN, 0, "1 passed", self.assigner, "--reader", "true")
        self.expect(GOOD_RUN, 1, "the outside checker with", self.assigner, "--reader", "true",
                    "--checker", "true")

    def test_either_of_both_back_ends_may_fail(self):
        self.expect(GOOD_RUN, 0, "== r1cs\n1 passed", self.assigner, "--both")
        for suffix in "crct", "r1cs":
            wrapper = self.wrapped_assigner(f'case "$*" in *.{suffix}*) exit 9;; esac; real "$@"')
            self.expect(GOOD_RUN, 1, "exit status 9", wrapper, "--both")

    def test_a_sample_takes_some_flags_with_all_their_runs(self):
        runs = "".join(f"; FLAGS: -j {count}\n{2 * GOOD_RUN}" for count in range(1, 7))
        self.expect(runs, 0, "4 passed", self.assigner, "--sample", "3")
        self.expect(GOOD_RUN, 1, "0 passed", self.assigner, "--sample", "1000000")

    def test_a_checker_that_accepts_anything_fails(self):
        wrapper = self.wrapped_assigner('[ "$1" = check ] || real "$@"')
        self.expect(GOOD_RUN, 1, "changed: exit status 0, not 1", wrapper)
        self.expect(GOOD_RUN, 1, "wire 1 changed: exit status 0, not 1", wrapper, "--r1cs")

    def test_each_circuit_once_keeps_each_status(self):
        runs = 2 * GOOD_RUN + FAILING_RUN
        self.expect(runs, 0, "2 passed, 0 failed", self.assigner, "--each-circuit-once")

    def test_the_audit_is_heard(self):
        self.expect(GOOD_RUN, 0, "audit: 1 proved, 0 undecided", self.assigner, "--audit")
        alarmed = self.wrapped_assigner('echo "error: forged: so" >&2; exit 1')
        self.expect(GOOD_RUN, 1, "the audit found a forgery", alarmed, "--audit")

    def test_undecided_runs_are_known_by_name(self):
        listed = self.folder / "undecided.txt"
        listed.write_text("elsewhere/case.ll 123456\n")
        audit = "--audit", "--undecided", listed
        mute = self.wrapped_assigner('real "$@" 2>/dev/null')
        other_run = "; RUN: public [9] private [2] => 4\n"
        self.expect(GOOD_RUN, 1, "undecided, and not listed", mute, *audit)
        self.expect(GOOD_RUN, 0, "1 undecided", mute, *audit, "--update")
        self.assertIn("elsewhere/case.ll 123456\n", listed.read_text())
        self.expect("; on another line\n" + GOOD_RUN, 0, "1 undecided", mute, *audit)
        self.expect(other_run, 1, "undecided, and not listed", mute, *audit)
        self.expect(other_run, 1, "no such run", self.assigner, *audit)
        self.expect(GOOD_RUN, 1, "listed as undecided, but proved", self.assigner, *audit)
        self.expect(GOOD_RUN, 0, "1 proved", self.assigner, *audit, "--update")
        self.assertNotIn(self.folder.name, listed.read_text())
        listed.write_text(f"{self.folder.name}/removed.ll 123456\n")
        self.expect(GOOD_RUN, 1, "no such run", self.assigner, *audit, self.folder)

    def test_auditing_once_leaves_the_list_alone_on_later_runs(self):
        listed = self.folder / "undecided.txt"
        listed.write_text("")
        mute = self.wrapped_assigner('real "$@" 2>/dev/null')
        runs = GOOD_RUN + "; RUN: public [9] private [2] => 4\n"
        once = "--audit-once", "--undecided", listed
        self.expect(runs, 1, "undecided, and not listed", mute, *once)
        self.expect(runs, 0, "2 undecided", mute, "--audit", "--undecided", listed, "--update")
        self.expect(runs, 0, "1 undecided, of 1", mute, *once)
        self.expect(runs, 0, "1 proved", self.assigner, *once, "--update")
        self.expect(runs, 1, "case.ll:2: FAILED: listed as undecided, but proved", self.assigner,
                    "--audit", "--undecided", listed)
        self.expect(GOOD_RUN, 1, "no such run", self.assigner, *once)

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
