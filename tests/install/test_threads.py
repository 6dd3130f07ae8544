"""One plan on several threads, under ThreadSanitizer."""
import itertools
import json
import os
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from installed import BUILD, HERE, REPOSITORY, InstalledTest

PLANS = REPOSITORY / "tests/plan/version1"
SANITIZE = "-fsanitize=thread"


def compile_words():
    """By stage and object: the commands, without their output. A stage's parts may share names."""
    words = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        command = shlex.split(entry["command"])
        output = Path(command[command.index("-o") + 1])
        if stage := re.search(r"CMakeFiles/(\w+)\.dir/", str(output)):
            words.setdefault((stage[1], output.name), []).append(
                (*command[:command.index("-o")], entry["file"]))
    return words


class ThreadsTest(InstalledTest):
    def link(self, *objects):
        archives = sorted(BUILD.glob("src/**/lib*.a"))
        return self.run_here("cc", SANITIZE, "-o", "threads", "threads.o", *objects, "-Wl,-t,-t",
                             "-Wl,--start-group", *archives, "-Wl,--end-group", "-lgmp", "-lcjson",
                             "-lm", "-pthread").stdout

    def linked_members(self, *objects):
        return re.findall(r"^\(.*/lib(\w+)\.a\)(\S+\.c\.o)$", self.link(*objects), re.M)

    def build(self):
        """Compiles again, with the sanitizer, just the files that the linker takes for a prover."""
        self.run_here("cc", SANITIZE, "-g", f"-I{REPOSITORY}/include", "-c", HERE / "threads.c")
        words = compile_words()

        def instrument(member):
            names = ["-".join((str(number), *member)) for number in range(len(words[member]))]
            for name, command in zip(names, words[member]):
                self.run_here(*command, SANITIZE, "-O0", "-g1", "-w", "-c", "-o", name)
            return names

        objects = []
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            # Without optimisation a file may call more of the others.
            while members := self.linked_members(*objects):
                objects += itertools.chain(*pool.map(instrument, set(members)))
        self.assertIn("0-api-plan_assign.c.o", objects)

    def test_threads_share_a_plan(self):
        self.build()
        results = ["failed" if root in (0, 13) else str(root) for root in range(16)]
        for plan in "table.plan", "witness.plan":
            done = self.run_here("./threads", PLANS / plan)
            self.assertEqual((done.stdout.split(), done.stderr), (results, ""))
        done = self.run_here("./threads", PLANS / "witness.plan", "race", status=66,
                             TSAN_OPTIONS="halt_on_error=1")
        self.assertRegex(done.stderr, r"(?s)data race.*/src/api/")
