"""The files under a run's names are always of one run, whatever happens as they are replaced."""
import fcntl
import itertools
import os
import shutil
import signal

from command import INPUTS, PROGRAM, SHARE, Terminal
from mishaps import EVERY, FAIL, MishapTest
from running import run_in
from test_provers import RELAY

NAMES = ("-c", "x.crct", "-t", "x.tbl")
OTHER = ("-b", "other.ll", *INPUTS)
BATCH = ("--batch", "inputs.jsonl", "--out-dir", "out", "-j2")
HALF = """\
#include <assert.h>
#include <assigner/hint.h>
static void halve(const unsigned *whole, unsigned *half) { *half = *whole / 2; }
[[circuit]] unsigned half(unsigned known, [[private_input]] unsigned whole) {
    unsigned half;
    ASSIGNER_HINT(halve, &whole, &half);
    assert(half <= whole + LEEWAY);
    return half;
}
"""


def relay(provers, *flags, private="two.json"):
    return ("-b", "relay.ll", "-i", "public.json", "-p", private, "--publish-shared",
            "--max-num-provers", str(provers), *flags)


def parts(count, kinds=("crct", "tbl")):
    return {f"x.{kind}{prover if count > 1 else ''}" for kind in kinds for prover in range(count)}


class ReplacingTest(MishapTest):
    def setUp(self):
        super().setUp()
        self.write("other.ll", PROGRAM.replace("udiv i64 %pot,", "urem i64 5000,"))
        self.write("relay.ll", RELAY)
        self.write_inputs("two.json", 5, 6)
        self.write_inputs("another.json", 700, 800)
        self.write("inputs.jsonl", '{"public": [1200], "private": [7]}\n')
        self.given = self.listing()


class SetTest(ReplacingTest):
    def restore(self, old):
        for name in self.listing() - self.given:
            if (self.folder / name).is_file() and not name.endswith(".plan"):
                (self.folder / name).unlink()
        self.assigner(*old)

    def pairs(self):
        """Commands for old files and for new ones."""
        for name, program in ("old", "share.ll"), ("new", "other.ll"):
            self.assigner("-b", program, "--generate-type", "circuit", "-c", os.devnull,
                          "--save-plan", f"{name}.plan")
        self.assigner(*relay(2, "-c", os.devnull, "-t", os.devnull, "--save-plan", "two.plan"))
        rerun = ("--plan", "two.plan", "-i", "public.json", "-t", "x.tbl", "-p")
        return (((*SHARE, *NAMES), (*OTHER, *NAMES)),
                ((*SHARE, "--r1cs", "r", "--wtns", "w"), (*OTHER, "--r1cs", "r", "--wtns", "w")),
                (relay(2, *NAMES), relay(1, *NAMES)),
                ((*rerun, "two.json"), (*rerun, "another.json")),
                (("--plan", "old.plan", *BATCH), ("--plan", "new.plan", *BATCH)))

    def at_each_rename(self, what):
        """Yields the run, and the files from before, after an undisturbed run, and now."""
        for old, new in self.pairs():
            self.restore(old)
            self.assigner(*new)
            after = self.contents()
            for call in itertools.count(1):
                self.restore(old)
                before = self.contents()
                done = run_in(self.folder, *new, env=self.mishap(rename=(call, what)))
                if done.returncode == 0:
                    break
                yield done, before, after, self.contents()
            self.assertGreater(call, 2, new)

    def test_a_rename_that_fails_leaves_the_old_files(self):
        for done, before, _, now in self.at_each_rename(FAIL):
            self.assertEqual((done.returncode, done.stdout), (2, ""), done.args)
            self.assertEqual(now, before, done.args)

    def test_a_signal_waits_for_the_new_files(self):
        for done, _, after, now in self.at_each_rename(signal.SIGTERM):
            self.assertEqual(done.returncode, -signal.SIGTERM, done.args)
            self.assertEqual(now, after, done.args)

    def test_a_kill_leaves_no_old_file_beside_a_new_one(self):
        for done, before, after, now in self.at_each_rename(signal.SIGKILL):
            named = {(name, data) for name, data in now.items() if not name.endswith(".tmp")}
            self.assertTrue(named <= before.items() or named <= after.items(), done.args)
            if not named <= before.items():
                self.assertLessEqual(set(before.values()), set(now.values()))

    def test_a_forgery_is_replaced_as_a_set_too(self):
        self.write("half.c", HALF)
        audit = ("audit", "-b", "half.c", *INPUTS)
        self.assigner(*audit, "-DLEEWAY=1", status=1)
        before = self.contents()
        self.assigner(*audit, "-DLEEWAY=2", status=2, env=self.mishap(rename=(4, FAIL)))
        self.assertEqual(self.contents(), before)
        self.assigner(*audit, "-DLEEWAY=2", status=-signal.SIGTERM,
                      env=self.mishap(rename=(4, signal.SIGTERM)))
        self.assertEqual(self.contents().keys(), before.keys())
        self.assertEqual(len(self.contents().items() - before.items()), 2)

    def test_the_thread_that_paints_does_not_take_the_signal(self):
        for number in signal.SIGHUP, signal.SIGINT:
            self.assigner(*SHARE, *NAMES)
            terminal = Terminal(self, *OTHER, *NAMES, **self.mishap(rename=(4, number)))
            terminal.finish(status=-number)
            self.assert_created("x.crct", "x.tbl")
            self.assigner("check", "x.crct", "x.tbl")

    def test_an_ignored_signal_stays_ignored(self):
        for arguments in SHARE, (*SHARE[:2], *BATCH):
            self.assigner(*arguments, env=self.mishap(rename=(2, signal.SIGHUP)),
                          preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))

    def test_two_runs_take_turns(self):
        for first, second in self.pairs():
            self.restore(second)
            expected = self.contents()
            self.restore(("--version",))
            early = self.paused("rename", 2, *first)
            late = self.paused("nanosleep", 1, *second)
            self.assertTrue(early and late, second)
            self.resume(early)
            self.resume(late)
            self.assertEqual(self.contents(), expected)

    def test_batches_of_one_plan_take_turns_at_a_line(self):
        self.assigner(*SHARE, "--save-plan", "p")
        self.write("late.jsonl", '{"public": [1200], "private": [9]}\n')
        early = self.paused("rename", 2, "--plan", "p", *BATCH)
        late = self.paused("nanosleep", 1, "--plan", "p", "--batch", "late.jsonl", *BATCH[2:])
        self.assertEqual(self.resume(early) + self.resume(late), "")
        self.write_inputs("private.json", 9)
        self.assigner(*SHARE)
        self.assertEqual(self.read("out/line-1.tbl"), self.read("share.tbl"))
        self.assertIn(b"[9]", self.read("out/line-1.json"))

    def test_the_wait_for_a_stopped_run_ends(self):
        self.assigner(*SHARE, "--save-plan", "p")
        self.write("late.jsonl", '{"public": [1200], "private": [9]}\n')
        for early, late in (((*SHARE, *NAMES), (*OTHER, *NAMES)),
                            (("--plan", "p", *BATCH),
                             ("--plan", "p", "--batch", "late.jsonl", *BATCH[2:]))):
            stopped = self.paused("rename", 2, *early)
            before = self.listing()
            self.refused("may have been stopped", *late, env=self.mishap(nanosleep=(EVERY, FAIL)))
            for number in signal.SIGINT, signal.SIGTERM:
                self.assigner(*late, status=-number,
                              env=self.mishap(named=True, nanosleep=(1, number)))
            self.assertEqual(self.listing(), before)
            self.resume(stopped)

    def test_batches_of_two_programs_take_turns_at_the_folder(self):
        self.write("inputs.jsonl", self.read("inputs.jsonl").decode() * 3)
        early = self.paused("pwrite", 1, "-b", "share.ll", "-c", "c", *BATCH)
        late = self.paused("nanosleep", 1, "-b", "other.ll", "-c", "c", *BATCH)
        self.resume(early)
        self.assertIn("out: note: waiting for a batch of another plan", self.resume(late))
        for number in 1, 2, 3:
            self.assigner("check", "c", f"out/line-{number}.tbl")

    def test_a_callers_own_lock_on_the_folder_is_no_obstacle(self):
        folder = os.open(self.folder, os.O_RDONLY)
        self.addCleanup(os.close, folder)
        fcntl.flock(folder, fcntl.LOCK_EX)
        fcntl.lockf(folder, fcntl.LOCK_SH)
        self.assigner(*SHARE)

    def test_temporary_files_with_names_go_with_a_signal(self):
        for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
            self.assigner(*SHARE, status=-number, env=self.mishap(named=True, pwrite=(1, number)))
            self.assert_created()
        self.assigner(*SHARE, status=-signal.SIGKILL,
                      env=self.mishap(named=True, pwrite=(1, signal.SIGKILL)))
        self.assertEqual([name[-4:] for name in self.listing() - self.given], [".tmp"] * 2)

    def test_a_signal_leaves_whole_lines_of_a_batch(self):
        self.write("inputs.jsonl", self.read("inputs.jsonl").decode() * 2000)
        self.assigner(*SHARE[:2], *BATCH[:-1], "-c", os.devnull, "-j8", status=-signal.SIGTERM,
                      env=self.mishap(named=True, pwrite=(20, signal.SIGTERM)))
        names = set(os.listdir(self.folder / "out"))
        self.assertEqual(names, {f"{name.split('.')[0]}.{kind}" for name in names
                                 for kind in ("json", "tbl")})

    def test_a_batch_puts_no_circuit_beside_the_witnesses_of_another(self):
        def batch(program):
            return "-b", program, "-c", "out/c", *BATCH
        line = self.read("inputs.jsonl").decode()
        self.write("inputs.jsonl", line * 3)
        self.assigner(*batch("share.ll"))
        before = self.contents()
        self.refused("may not redo (3 lines)", *batch("other.ll")[:5], "-", *BATCH[2:], input="")
        self.write("short.jsonl", f"\n{line}")
        self.refused("does not redo (2 lines)", *batch("other.ll")[:5], "short.jsonl", *BATCH[2:])
        (self.folder / "short.jsonl").unlink()
        self.assertEqual(self.contents(), before)
        self.assigner(*batch("other.ll"), status=-signal.SIGKILL,
                      env=self.mishap(pwrite=(1, signal.SIGKILL)))
        self.assertEqual(os.listdir(self.folder / "out"), ["c"])


class PartsTest(ReplacingTest):
    def setUp(self):
        super().setUp()
        try:
            os.setxattr(self.folder / "relay.ll", "user.probe", b"")
        except OSError:
            self.skipTest("this file system has no extended attributes")

    def test_only_the_latest_parts_remain(self):
        for flags in (), ("--private-output",):
            for count in 3, 1, 3, 2, 1:
                self.assigner(*relay(count, *NAMES, "--fixed-table", "x.fixed", *flags))
                self.assert_created(*parts(count, ("crct", "tbl", "fixed")))

    def test_so_it_is_with_plans(self):
        for count in 3, 2, 1, 2:
            self.assigner(*relay(count, "-c", os.devnull, "-t", os.devnull, "--save-plan", "p"))
            self.assigner("--plan", "p", "-i", "public.json", "-p", "two.json", "-t", "x.tbl")
            self.assert_created("p", *parts(count, ("tbl",)))

    def test_a_target_leaves_the_other_provers_their_files(self):
        for target in "2", "0":
            self.assigner(*relay(3, *NAMES, "--target-prover", target))
        self.assert_created("x.crct0", "x.tbl0", "x.crct2", "x.tbl2")
        self.assigner(*relay(1, *NAMES))
        self.assert_created(*parts(1))

    def test_files_that_are_only_named_like_parts_stay(self):
        self.assigner(*relay(3, *NAMES))
        shutil.copy2(self.folder / "x.tbl1", self.folder / "x.tbl3")
        self.write("x.crct2", "notes")
        for name in "x.tbl4", "x.tbl5":
            self.assigner(*relay(1, "-c", os.devnull, "-t", name))
        (self.folder / "x.tbl6").mkdir()
        self.write("x.tbl", "more notes")
        kept = {"x.tbl3", "x.tbl4", "x.tbl5", "x.tbl6", "x.crct2"}
        self.assigner(*relay(2, *NAMES))
        self.assert_created(*parts(2), *kept, "x.tbl")
        self.assigner(*relay(1, *NAMES))
        self.assert_created(*parts(1), *kept)

    def test_a_batch_knows_its_own_witness_without_the_receipt(self):
        self.assigner(*SHARE[:2], *BATCH)
        (self.folder / "out/line-1.json").unlink()
        self.assigner(*OTHER[:2], *BATCH)
        self.assigner("check", "out/other.crct", "out/line-1.tbl")

    def test_single_provers_files_with_numbers_are_no_parts(self):
        for name in "x.tbl0", "x.tbl1", "x.tbl":
            self.assigner(*relay(1, "-c", os.devnull, "-t", name))
        self.assert_created("x.tbl0", "x.tbl1", "x.tbl")

    def test_parts_without_marks_are_neither_removed_nor_left_unnoticed(self):
        unmarked = self.mishap(fsetxattr=(EVERY, FAIL))
        for old, new, *flags in (3, 1), (3, 2), (1, 3), (2, 1, "--private-output"), \
                (3, 2, "--private-output"):
            for kind, names in ("crct", ("-c", "x.crct", "-t", os.devnull)), \
                               ("tbl", ("-c", os.devnull, "-t", "x.tbl")):
                for _ in range(2):
                    self.assigner(*relay(old, *names, *flags), env=unmarked)
                before = self.contents()
                self.refused("another number of provers", *relay(new, *names, *flags), env=unmarked)
                self.assertEqual(self.contents(), before)
                for name in parts(old, (kind,)):
                    (self.folder / name).unlink()
