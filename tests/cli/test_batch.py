"""--plan and --batch."""
import ctypes
import json
import os
import resource
import shutil
import stat
import subprocess

from command import INPUTS, PROGRAM, REPOSITORY, RESULTS, SHARE, CommandTest, Terminal
from test_generate import COUNT
from test_provers import RELAY

FILES = ("--batch", "inputs.jsonl", "--out-dir", "out")
BATCH = ("--plan", "share.plan", *FILES)


def line(pot, players):
    return json.dumps({"public": [{"int": pot}], "private": [{"int": players}]})


def names(*numbers, kinds=("tbl", "json")):
    return {f"line-{number}.{kind}" for number in numbers for kind in kinds}


class PlanTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.save_plan("share.ll")
        self.given = self.listing()

    def save_plan(self, program, *flags):
        self.assigner("-b", program, "--generate-type", "circuit", "--save-plan", "share.plan",
                      *flags)


class OneWitnessTest(PlanTest):
    def test_a_plan_writes_what_a_direct_run_does(self):
        self.assertEqual(self.assigner("--plan", "share.plan", *INPUTS, "-j2").stdout, RESULTS)
        self.assert_created("share.tbl")
        self.assigner(*SHARE, "-t", "direct")
        self.assertEqual(self.read("share.tbl"), self.read("direct"))
        self.refused("name its table with -t", "--plan", "share.plan", *INPUTS, "--wtns", "a")
        self.assigner(*SHARE, "--wtns", "direct", "--save-plan", "other.plan")
        with (self.folder / "other.plan").open("rb") as plan:
            self.assertEqual(self.assigner("--plan", "-", *INPUTS, "-fhex", stdin=plan).stdout,
                             "ab\nb0\n")
        self.assertEqual(self.read("stdin.wtns"), self.read("direct"))

    def test_a_plan_does_not_load_llvm(self):
        def libraries(*arguments):
            return self.assigner(*arguments, env={**os.environ, "LD_DEBUG": "files"}).stderr
        self.assertRegex(libraries(*SHARE), r"_llvm\.so")
        self.assertNotRegex(libraries("--plan", "share.plan", *INPUTS), r"libLLVM|_llvm\.so")

    def test_a_plan_keeps_its_provers(self):
        self.write("relay.ll", RELAY)
        self.write_inputs("private.json", 5, 6)
        self.save_plan("relay.ll", "--max-num-provers", "3", "--publish-shared")
        self.given = self.listing()
        self.assigner("--plan", "share.plan", *INPUTS, "--target-prover", "2")
        self.assert_created("share.tbl2")
        self.refused("no prover 3", "--plan", "share.plan", *INPUTS, "--target-prover", "3")
        self.assigner("--plan", "share.plan", *INPUTS)
        self.assigner("check", "--provers", "3", "relay.crct", "share.tbl")

    def test_mistakes(self):
        plan = ("--plan", "share.plan", *INPUTS)
        for fragment, *arguments in (
                ("-b does not go with --plan", *plan, "-b", "share.ll"),
                ("--check does not go with --plan", *plan, "--check"),
                ("--generate-type circuit does not", *plan, "--generate-type", "circuit"),
                ("replace", *plan, "-t", "share.plan"),
                ("share.ll: error: ", "--plan", "share.ll", *INPUTS),
                ("give --generate-type circuit", "-b", "share.ll", "--save-plan", "a"),
                ("need --batch", *plan, "--shard", "0/2"),
                ("needs --out-dir", *BATCH[:4]),
                ("-t does not go with --batch", *BATCH, "-t", "a"),
                ("the lines hold the inputs", *BATCH, *INPUTS),
                ("inputs.jsonl: error: cannot read", *BATCH),
                *(("--shard takes K/N", *BATCH, "--shard", shard)
                  for shard in ("2/2", "0/0", "1", "/2", "1/", "-1/2", "1/2/3", "0" * 30 + "/2"))):
            with self.subTest(arguments):
                self.refused(fragment, *arguments)
        self.assert_created()


class BatchTest(PlanTest):
    def write_lines(self, *lines):
        self.write("inputs.jsonl", "".join(f"{text}\n" for text in lines))

    def write_good_lines(self, count):
        self.write_lines(*(line(1000 + number, number) for number in range(1, count + 1)))

    def written(self):
        return set(os.listdir(self.folder / "out"))

    def results(self, number):
        return [int(value) for value in json.loads(self.read(f"out/line-{number}.json"))["results"]]

    def counts(self, *arguments, **options):
        """Lines assigned, and lines kept."""
        summary = self.assigner(*arguments, "-l", "debug", **options).stderr
        words = next(text for text in summary.splitlines() if "lines assigned" in text).split()
        return int(words[1]), int(words[4])

    def test_each_line_gets_the_witness_of_a_direct_run(self):
        self.write_good_lines(40)
        done = self.assigner(*BATCH, "-j4", umask=0o022)
        self.assertEqual((done.stdout, done.stderr), ("", ""))
        self.assertEqual(self.written(), names(*range(1, 41)))
        for number in range(1, 41):
            pot = 1000 + number
            self.assertEqual(self.results(number), [pot // number, pot % 256])
        self.assertEqual({stat.S_IMODE(path.stat().st_mode)
                          for path in (self.folder / "out").iterdir()}, {0o600})
        self.write_inputs("public.json", 1007)
        self.assigner(*SHARE)
        self.assertEqual(self.read("out/line-7.tbl"), self.read("share.tbl"))

    def test_a_bad_line_is_named_and_spoils_no_other(self):
        secret = 31415926
        bad = {2: (line(1, 0), ": error: this line has no witness\nshare.ll:2:3: error: division"),
               3: (f'{{"public": [1], "private": ["{secret}x"]}}', ":29: error: parameter"),
               4: (f'{{"private": [{secret}', ":1: error: this object does not end"),
               5: (f'{{"public": [1], "{secret}": []}}', ":17: error: expected the key"),
               6: (line(1, secret) + "x", ":57: error: there is more text"),
               7: ('{"public": [1], "public": [1]}', ":17: error: expected the key"),
               8: ("[1]", ":1: error: too few private inputs"),
               9: ('{"public": [1], "private": [1]}\0', ":32: error: expected the end"),
               10: (str(secret), ":1: error: expected {")}
        self.write("inputs.jsonl", "\n".join(
            ["\ufeff" + line(9, 3) + "\r", *(text for text, _ in bad.values()), " ",
             '{ "private" : [2] , "public" : [18446744073709551615] }']))
        done = self.refused("inputs.jsonl: error: 9 of 11 lines failed", *BATCH)
        for number, (_, message) in bad.items():
            self.assertIn(f"inputs.jsonl:{number}{message}", done.stderr)
        self.assertNotIn(str(secret), done.stderr)
        self.assertEqual(self.written(), names(1, 12))
        self.assertEqual((self.results(1), self.results(12)), ([3, 9], [2**63 - 1, 255]))
        self.write_lines(line(1, 0))
        self.refused("1 of 1 lines failed", *BATCH, status=1)

    def test_a_rerun_after_a_kill_does_only_what_is_missing(self):
        self.write_good_lines(5)
        terminal = Terminal(self, "--plan", "share.plan", "--batch", "-", "--out-dir", "out")
        terminal.process.stdin.write(line(1001, 1) + "\n")
        terminal.process.stdin.flush()
        terminal.wait_for("1 lines")
        terminal.process.kill()
        terminal.process.wait()
        self.write("out/line-2.tbl.123-0.tmp", "half")
        self.assertEqual(self.counts(*BATCH), (4, 1))
        self.assertEqual(self.written(), names(1, 2, 3, 4, 5))
        self.assertEqual(self.counts(*BATCH), (0, 5))

    def test_damaged_files_are_made_again(self):
        self.write_good_lines(6)
        self.assigner(*BATCH)
        tables = [self.read(f"out/line-{number}.tbl") for number in range(1, 7)]
        out = self.folder / "out"
        (out / "line-1.tbl").unlink()
        (out / "line-2.json").unlink()
        (out / "line-3.json").write_bytes(self.read("out/line-3.json")[:-4])
        (out / "line-4.tbl").write_bytes(tables[3][:-1])
        (out / "line-5.tbl").write_bytes(tables[0])
        self.assertEqual(self.counts(*BATCH), (5, 1))
        self.assertEqual([self.read(f"out/line-{number}.tbl") for number in range(1, 7)], tables)

    def test_nothing_is_kept_from_other_inputs_or_another_plan(self):
        self.write_good_lines(6)
        self.assigner(*BATCH)
        foreign = {"line-1.proof", "line-01.tbl", "line-9.json.bak", "notes"}
        for name in foreign:
            self.write(f"out/{name}", "")
        self.write_lines(line(1001, 1), line(500, 2), line(1003, 0), "", line(1005, 5))
        self.assertEqual(self.counts(*BATCH, status=1), (1, 2))
        self.assertEqual(self.written(), names(1, 2, 4, 5, 6) | foreign)
        self.assertEqual(self.results(2), [250, 244])
        self.write("other.ll", PROGRAM.replace("udiv", "urem"))
        self.save_plan("other.ll")
        self.assertEqual(self.counts(*BATCH, status=1), (3, 0))
        self.assertEqual(self.results(2), [0, 244])
        self.save_plan("share.ll", "--r1cs", "share.r1cs")
        self.assigner(*BATCH, status=1)
        self.assertEqual(self.written(),
                         names(1, 2, 5, kinds=("wtns", "json")) | names(4, 6) | foreign)
        self.assigner("check", "share.r1cs", "out/line-5.wtns")

    def files(self):
        return {name: self.read(f"out/{name}") for name in self.written()}

    def overwrite(self, name, offset, data):
        """As a power cut does: the size and the time stay."""
        path = self.folder / "out" / name
        status = path.stat()
        with path.open("r+b") as file:
            file.seek(offset % status.st_size)
            file.write(data)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))

    def test_a_rerun_mends_what_a_power_cut_zeroed(self):
        self.write_good_lines(7)
        self.assigner(*BATCH)
        before = self.files()
        self.overwrite("line-1.tbl", 0, bytes(len(before["line-1.tbl"])))
        self.overwrite("line-2.tbl", 56, bytes(512))
        self.overwrite("line-3.json", 0, bytes(len(before["line-3.json"])))
        self.overwrite("line-4.json", -9, bytes(3))
        self.overwrite("line-5.json", 60, bytes(8))
        for kind in "json", "tbl":
            self.write(f"out/line-6.{kind}", "")
        os.utime(self.folder / "out/line-7.tbl", (1, 1))
        self.assertEqual(self.counts(*BATCH), (6, 1))
        self.assertEqual(self.files(), before)

    def test_a_receipt_holds_the_checksum_that_libxxhash_gives(self):
        xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
        xxh3.restype, xxh3.argtypes = ctypes.c_uint64, (ctypes.c_char_p, ctypes.c_size_t)
        self.write_good_lines(1)
        self.save_plan("share.ll")
        self.assigner(*BATCH)
        table = self.read("out/line-1.tbl")
        self.assertEqual(json.loads(self.read("out/line-1.json"))["xxh3"],
                         [f"{xxh3(table, len(table)):016x}"])

    def test_a_shorter_batch_removes_nothing_and_says_what_remains(self):
        self.write_good_lines(6)
        self.assigner(*BATCH)
        for name in "line-900.json", "line-901.tbl", "line-2.wtns", "line-2.tbl1", "line-1.tbl.tmp":
            self.write(f"out/{name}", '{"plan": "mine"}')
        before = self.files()
        for text, shard, remaining in (("", "0/1", "6 of them, from line-1.json"),
                                       ("\n", "0/1", "6 of them, from line-1.json"),
                                       (line(1001, 1), "0/1", "5 of them, from line-2.json"),
                                       (line(1001, 1), "0/2", "2 of them, from line-3.json")):
            done = self.assigner(*BATCH[:3], "-", *FILES[2:], "--shard", shard, input=text)
            self.assertRegex(done.stderr, f"^out: warning: .*{remaining}")
            self.assertEqual(self.files(), before)
        self.assertEqual(self.assigner(*BATCH).stderr, "")

    def test_a_users_file_under_a_lines_name_is_left_alone(self):
        self.write_lines(*[line(9, 2)] * 4, line(9, 0), line(9, 2))
        (self.folder / "out").mkdir()
        for name in "line-1.json", "line-2.tbl", "line-5.json", "line-5.tbl":
            self.write(f"out/{name}", '{"plan": "mine"}')
        (self.folder / "out/line-3.tbl").symlink_to("../public.json")
        (self.folder / "out/line-4.json").symlink_to(os.devnull)
        before = self.files()
        done = self.refused("5 of 6 lines failed", *BATCH)
        for name in "line-1.json", "line-2.tbl", "line-3.tbl", "line-4.json":
            self.assertIn(f"out/{name}: error: no batch is known to have written", done.stderr)
        self.assertEqual(self.written(), before.keys() | names(6))
        self.assertLessEqual(before.items(), self.files().items())

    def test_receipts_of_release_0_1(self):
        def restore():
            shutil.rmtree(self.folder / "out", ignore_errors=True)
            shutil.copytree(REPOSITORY / "tests/cli/batch_0.1", self.folder, dirs_exist_ok=True)
            for number in 1, 2, 3:
                written, = json.loads(self.read(f"out/line-{number}.json"))["written"]
                os.utime(self.folder / f"out/line-{number}.wtns",
                         ns=(int(written.replace(".", "")),) * 2)
        restore()
        witness = self.read("out/line-2.wtns")
        status = (self.folder / "out/line-1.wtns").stat()
        self.overwrite("line-2.wtns", 76, bytes(64))
        self.assertEqual(self.counts("--plan", "product.plan", *FILES), (1, 2))
        self.assertEqual(self.read("out/line-2.wtns"), witness)
        self.assertEqual((self.folder / "out/line-1.wtns").stat().st_ino, status.st_ino)
        self.assertEqual([self.results(number) for number in (1, 2, 3)], [[60], [1800 % 256], [12]])
        self.assertEqual(self.counts("--plan", "product.plan", *FILES), (0, 3))
        restore()
        self.write_good_lines(2)
        self.assertIn("1 of them, from line-3.json", self.assigner(*BATCH).stderr)
        self.assertEqual(self.written(), names(1, 2) | names(3, kinds=("wtns", "json")))

    def copy_batch_of_release_0_1(self):
        """As `cp -r` does, which gives the files new times."""
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        shutil.copytree(REPOSITORY / "tests/cli/batch_0.1", self.folder, dirs_exist_ok=True,
                        copy_function=shutil.copy)

    def test_a_copied_folder_of_release_0_1_takes_another_plan(self):
        self.write("sum.c", "[[circuit]] int sum(int a, [[private_input]] int b) { return a + b; }")
        build = ("-b", "sum.c", "--r1cs", "sum.r1cs", "--save-plan", "sum.plan")
        for way in build, ("--plan", "sum.plan"):
            self.copy_batch_of_release_0_1()
            self.assertEqual(self.counts(*way, *FILES), (3, 0))
            for number in 1, 2, 3:
                self.assigner("check", "sum.r1cs", f"out/line-{number}.wtns")
        self.copy_batch_of_release_0_1()
        self.assigner(*BATCH)
        self.assertEqual(self.written(), names(1, 2, 3))

    def test_a_new_circuit_is_refused_before_any_file_goes(self):
        self.write_good_lines(3)
        self.write("other.ll", PROGRAM.replace("udiv", "urem"))
        self.assigner("-b", "share.ll", "-c", "out/c", *FILES)
        self.assigner("--plan", "share.plan", *INPUTS, "-t", "out/line-3.tbl")
        before = self.files()
        self.refused("line-3.tbl: error: no batch", "-b", "other.ll", "-c", "out/c", *FILES)
        self.assertEqual(self.files(), before)

    def test_a_witness_without_a_receipt_stays_unless_nothing_is_lost(self):
        self.write_lines(line(9, 2), line(1200, 7), line(9, 2))
        out = self.folder / "out"
        out.mkdir()
        for number in 1, 2:
            self.assigner("--plan", "share.plan", *INPUTS, "-t", f"out/line-{number}.tbl")
        own = self.read("out/line-1.tbl")
        (out / "line-3.tbl").write_bytes(bytes(len(own)))
        done = self.refused("1 of 3 lines failed", *BATCH)
        self.assertIn("line-1.tbl: error: no batch", done.stderr)
        self.assertEqual(self.read("out/line-1.tbl"), own)
        self.assertEqual(self.written(), names(2, 3) | {"line-1.tbl"})

    def test_shards_share_a_folder(self):
        self.write_good_lines(8)
        self.assigner(*BATCH, "--shard", "1/3")
        self.assertEqual(self.written(), names(2, 5, 8))
        self.assertEqual(self.counts(*BATCH, "--shard", "2/3"), (2, 0))
        self.assertEqual(self.counts(*BATCH, "--shard", "8/9"), (0, 0))
        self.assertEqual(self.counts(*BATCH), (3, 5))

    def test_the_slurm_script_takes_its_shard(self):
        self.write_good_lines(5)
        task = {"SLURM_ARRAY_TASK_ID": "1", "SLURM_ARRAY_TASK_COUNT": "2",
                "SLURM_CPUS_PER_TASK": "1"}
        subprocess.run([REPOSITORY / "examples/slurm/assign.sbatch", "share.plan", "inputs.jsonl",
                        "out"], cwd=self.folder, env={**os.environ, **task}, check=True)
        self.assertEqual(self.written(), names(2, 4))

    def test_a_program_takes_its_lengths_from_the_first_readable_line(self):
        self.write("count.ll", COUNT)
        self.write_lines("{", *(json.dumps({"public": [rounds], "private": [text]})
                                for rounds, text in ((2, "]"), (2, '"'), (3, "a"), (2, "ab"))))
        done = self.refused("3 of 5 lines failed", "-b", "count.ll", *FILES)
        self.assertIn("inputs.jsonl:2: note: ", done.stderr)
        self.assertEqual(self.written(), names(2, 3) | {"count.crct"})
        self.assertEqual(self.results(2) + self.results(3), [ord("]")**2, ord('"')**2])
        self.assigner("check", "out/count.crct", "out/line-3.tbl")
        self.write_inputs("public.json", 2)
        self.write("private.json", '["z"]')
        self.assertEqual(self.counts("-b", "count.ll", *INPUTS, *FILES, status=2), (0, 2))
        self.refused("length of 'text'", "-b", "count.ll", "--batch", "-", *FILES[2:], input="[]")

    def test_several_provers(self):
        self.write("relay.ll", RELAY)
        self.write_lines('{"public": [1], "private": [2, 3]}')
        for count in (3, 2):
            self.assigner("-b", "relay.ll", *FILES, "-c", "all", "--max-num-provers", str(count),
                          "--publish-shared")
            self.assertEqual(self.written(),
                             names(1, kinds=("json", *(f"tbl{k}" for k in range(count)))))
            self.assigner("check", "--provers", str(count), "all", "out/line-1.tbl")

    def test_trouble_with_files_stops_the_batch(self):
        self.write_good_lines(20)
        self.refused("cannot make the folder", *BATCH[:-1], "share.ll")
        done = self.refused("cannot write", *BATCH, preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (100, 100)))
        self.assertEqual((done.stderr.count("\n"), self.written()), (1, set()))
        self.refused("replace an input", "-b", "share.ll", *FILES, "-c", "inputs.jsonl")
        self.write("out/line-1.json", line(1, 1))
        self.refused("replace this input", *BATCH[:3], "out/line-1.json", *FILES[2:])

    def test_a_terminal_gets_a_bar(self):
        self.write_good_lines(4)
        terminal = Terminal(self, *BATCH, "-j1")
        terminal.finish()
        self.assertRegex(terminal.screen, r"assigning \[#+ +\] 25%.*\rassigner: 4 lines assigned")
