"""--budget: fitting one, passing it on, and each command that takes it."""
import json
import re

from command import SHARE, CommandTest

PROGRAM = """\
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#define PRIVATE [[private_input]]
[[circuit]] unsigned steps(unsigned char base, PRIVATE unsigned short x) {
    unsigned count = base * 3u;
    for (unsigned n = x; n > 1; n = n % 2 ? n + 1 : n / 2) count++;
    assert(x != 60001); // unlucky
    return count;
}
unsigned find(PRIVATE const unsigned char *links) {
    unsigned count = 0;
    for (unsigned at = 0; links[at]; at = links[at]) count++;
    return count;
}
unsigned talk(PRIVATE unsigned x) {
    printf("before\\n");
    for (; x % 5; x = x * 3 + 1) printf("inside\\n");
    return x;
}
unsigned heavy(PRIVATE unsigned x) {
    while (x % 5) x = x * 3 + 1;
    for (unsigned i = 0; i < 100000; i++) x = x * x + (x >> 3); // in a segment
    return x;
}
unsigned counted(PRIVATE unsigned x) {
    for (unsigned i = 0; i < 1000 && x % 5; i++) x = x * x + (x >> 3);
    return x;
}
"""
STEPS = ("-b", "steps.c")
FIT = ("--budget", "fit")
CIRCUIT_ONLY = ("--generate-type", "circuit")
NO_FILES = ("--r1cs", "/dev/null", "--wtns", "/dev/null")
BASE, SHORT, LONG, UNLUCKY = 2, 6, 32769, 60001


def steps(x):
    count = 3 * BASE
    while x > 1:
        x, count = x + 1 if x % 2 else x // 2, count + 1
    return count


def printed_budget(done):
    return re.search(r"note: .* --budget (\S+)$", done.stderr, re.M)[1]


def line(x):
    return json.dumps({"base": BASE, "x": x})


class BudgetTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("steps.c", PROGRAM)

    def on(self, x):
        return self.input_flags([BASE], [x])

    def fit(self, x, *flags):
        done = self.assigner(*STEPS, *self.on(x), *FIT, *flags)
        self.assertEqual(done.stdout, f"{steps(x)}\n")
        return done


class FitTest(BudgetTest):
    def test_the_printed_budget_gives_the_same_files_without_inputs(self):
        for circuit, others in (("--r1cs", ["--save-plan"]),
                                ("-c", ["--save-plan", "--fixed-table"])):
            def files(stem):
                return [word for flag in (circuit, *others) for word in (flag, stem + flag)]
            done = self.fit(LONG, "--check", *files("fitted"))
            self.assertIn("roughly how long the samples ran", done.stderr)
            again = self.assigner(*STEPS, *CIRCUIT_ONLY, "--budget", printed_budget(done),
                                  *files("given"))
            self.assertEqual(again.stderr, "")
            for flag in circuit, *others:
                self.assertEqual(self.read("fitted" + flag), self.read("given" + flag), flag)

    def test_the_budget_is_saved_and_a_plan_keeps_to_it(self):
        done = self.fit(SHORT, "--save-budget", "b", "--stats", "stats", "--save-plan", "plan")
        self.assertEqual(self.read("b").decode(), printed_budget(done) + "\n")
        self.assertEqual(json.loads(self.read("stats"))["budget"], printed_budget(done))
        self.assertEqual(self.assigner("--plan", "plan", *self.on(5)).stdout, f"{steps(5)}\n")
        self.refused("that the budget allows", "--plan", "plan", *self.on(LONG), status=1)
        self.refused("would replace an input", *STEPS, *CIRCUIT_ONLY, "--budget", "@b", "-c", "b")

    def test_a_file_as_an_editor_saves_it(self):
        budget = printed_budget(self.fit(SHORT, "-c", "fitted"))
        wrapped = budget.replace(",", ",\r\n  ")
        (self.folder / "b").write_bytes(f"\ufeff\r\n {wrapped} \r\n\r\n".encode())
        self.assigner(*STEPS, *CIRCUIT_ONLY, "--budget", "@b", "-c", "given")
        self.assertEqual(self.read("fitted"), self.read("given"))
        for contents in b"", b"fit\n", b"1 2\n", b"12\n34\n", b"12\0003", "12".encode("utf-16"):
            (self.folder / "b").write_bytes(contents)
            self.refused("b: error: this is no budget", *SHARE, "--budget", "@b")
        self.refused("absent: error: cannot", *SHARE, "--budget", "@absent")

    def test_a_circuit_alone_is_fitted_to_given_inputs_only(self):
        done = self.assigner(*STEPS, *self.on(LONG), *FIT, *CIRCUIT_ONLY)
        self.assertEqual(printed_budget(done), printed_budget(self.fit(LONG)))
        self.refused("--budget fit runs the program", *STEPS, "-i", "public.json", *FIT,
                     *CIRCUIT_ONLY)

    def test_a_failing_sample_fits_nothing(self):
        done = self.refused("steps.c:8", *STEPS, *self.on(UNLUCKY), *FIT, status=1)
        self.assertNotIn("--budget", done.stderr)

    def test_a_program_that_needs_no_budget(self):
        done = self.assigner(*SHARE, *FIT, "-c", "fitted")
        self.assertIn("nothing in this program draws on a budget", done.stderr)
        self.assertNotIn("samples", done.stderr)
        self.assigner(*SHARE, "--budget", printed_budget(done), "-c", "given")
        self.assertEqual(self.read("fitted"), self.read("given"))

    def test_a_budget_that_is_long_prints_whole(self):
        count = 90
        loops = "".join(f"while (x % {7 + 2 * k} == 0) x = x / 3 + 1;\n" for k in range(count))
        self.write("many.c", f"unsigned f([[private_input]] unsigned x) {{ {loops} return x; }}")
        done = self.assigner("-b", "many.c", *self.input_flags([], [1]), *FIT, "--stats", "stats",
                             "--generate-type", "size_estimation")
        self.assertEqual(printed_budget(done), json.loads(self.read("stats"))["budget"])
        self.assertGreater(printed_budget(done).count(","), count - 1)
        self.assertIn("--save-budget", done.stderr)

    def test_mistakes(self):
        for fragment, *flags in (("character 2", "--budget", "1x"),
                                 ("character 1", "--budget", "@"),
                                 ("--max-iterations", *FIT, "--max-iterations", "3"),
                                 ("needs --budget", "--save-budget", "b")):
            self.refused(fragment, *SHARE, *flags)
        self.refused("a verifier fits no budget", "verify", *SHARE, *FIT, "--save-key", "key")
        budget = printed_budget(self.fit(SHORT))
        self.refused("another program", *STEPS, *self.on(SHORT), "--budget", budget, "-O0")


class CommandsTest(BudgetTest):
    def test_compiled_ir_takes_the_same_budget(self):
        budget = printed_budget(self.fit(LONG, "-c", "source"))
        self.assigner("compile", *STEPS, "--budget", budget)
        self.assigner("-b", "steps.ll", *CIRCUIT_ONLY, "--budget", budget, "-c", "ir")
        self.assertEqual(self.read("source"), self.read("ir"))

    def test_trace_profile_and_report(self):
        done = self.fit(LONG, "--trace", "trace", "--profile", "profile", "--report", "report")
        trace = self.read("trace").decode().splitlines()
        self.assertTrue(any(entry.endswith(f"=> {3 * BASE}") for entry in trace), trace)
        self.assertRegex(trace[-1], r"^\(left out: ")
        self.assertIn("steps.c:7", done.stderr)
        self.assertIn(b"steps", self.read("profile"))
        self.assertIn(b"n + 1 : n / 2", self.read("report"))

    def test_printing_ends_with_a_warning(self):
        done = self.assigner(*STEPS, "--entry", "talk", *self.input_flags([], [1]), *FIT, *NO_FILES)
        self.assertEqual(done.stderr.count("before\n"), 1)
        self.assertRegex(done.stderr, r"steps.c:18:\d+: warning: this prints nothing")

    def test_an_audit_finds_no_forgery(self):
        for x, budget in (SHORT, "fit"), (UNLUCKY, "40"), (LONG, "2"):
            done = self.assigner("audit", *STEPS, *self.on(x), "--r1cs", "--budget", budget,
                                 "--max-steps", "200000", status=None)
            self.assertIn(done.stdout, ("proved\n", "undecided\n"), done.stderr)
        self.refused("fitted to others", "audit", *STEPS, *self.on(UNLUCKY), *FIT)

    def test_a_statement(self):
        self.write("values.json", json.dumps([str(steps(SHORT)), str(BASE)]))
        stated = self.assigner("statement", *STEPS, "--budget", "9", "values.json").stdout
        self.assertEqual(json.loads(stated)["result"], steps(SHORT))

    def test_a_run_that_grows_too_large_is_not_told_to_fit(self):
        for entry, budget, advice in (("heavy", "fit", "operations"),
                                      ("counted", "fit", "let only the data end the loop"),
                                      ("talk", "100000", "a smaller budget")):
            for flags in (), ("--profile", "profile", "--report", "report"):
                done = self.refused(advice, *STEPS, "--entry", entry, *self.input_flags([], [5]),
                                    "--budget", budget, "--max-operations", "3000", *NO_FILES,
                                    *flags, status=3)
                self.assertNotIn("--budget fit", done.stderr)


class BatchTest(BudgetTest):
    def batch(self, lines, *flags, folder="out", **options):
        self.write("lines", "".join(text + "\n" for text in lines))
        return self.assigner(*STEPS, *FIT, "--batch", "lines", "--out-dir", folder, "-l", "debug",
                             *flags, **options)

    def result(self, number):
        return int(json.loads(self.read(f"out/line-{number}.json"))["results"][0])

    def test_samples_that_differ_get_less_headroom_and_copies_do_not(self):
        def instances(folder, *samples):
            budget = printed_budget(self.batch(map(line, samples), folder=folder))
            return sum(map(int, re.findall(r"\d+", budget.split(":")[-1])))
        alone = instances("alone", LONG)
        self.assertEqual(instances("copies", *[LONG] * 4), alone)
        self.assertLess(instances("varied", LONG, 2, 4, 8), alone)

    def test_the_longest_line_decides_for_every_shard(self):
        lines = [line(SHORT), line(LONG), "", line(3)]
        budget = printed_budget(self.fit(LONG))
        self.assertEqual(printed_budget(self.batch(lines, "--shard", "0/2")), budget)
        self.assertIn("2 lines assigned, 1 done before", self.batch(lines).stderr)
        self.assertEqual([self.result(n) for n in (1, 2, 4)], [steps(x) for x in (SHORT, LONG, 3)])

    def test_a_longer_line_redoes_the_others(self):
        self.batch([line(SHORT)])
        self.assertIn("2 lines assigned, 0 done", self.batch([line(SHORT), line(LONG)]).stderr)
        self.assigner("check", "out/steps.crct", "out/line-1.tbl")

    def test_bad_lines_do_not_count(self):
        done = self.batch(["{", line(UNLUCKY), line(SHORT), '{"x": 1}'], status=2)
        self.assertEqual(printed_budget(done), printed_budget(self.fit(SHORT)))
        self.assertIn("lines:2: note: the budget is not fitted to this line: assert", done.stderr)
        self.assertIn("3 of 4 lines failed", done.stderr)
        self.assertEqual(self.result(3), steps(SHORT))

    def test_lengths_come_from_the_first_line(self):
        chain = [*range(1, 40), 0]
        lines = [json.dumps({"links": links}) for links in ([0] * 40, [0], chain)]
        done = self.batch(lines, "--entry", "find", status=2)
        self.assertIn("1 of 3 lines failed", done.stderr)
        self.assertEqual([self.result(1), self.result(3)], [0, 39])

    def test_nothing_to_fit_to(self):
        for lines, status, cause in (([], 2, ""), ([line(UNLUCKY)], 1, "steps.c:8"),
                                     (["", "{"], 2, "lines:2")):
            done = self.batch(lines, status=status)
            self.assertIn("has no sample", done.stderr)
            self.assertIn(cause, done.stderr)
        self.refused("regular file", *STEPS, *FIT, "--batch", "-", "--out-dir", "out",
                     input=line(SHORT))
