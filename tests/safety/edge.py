"""Takes one program to the assigner by each road: as a source, and as IR from either compiler."""
import shutil
import subprocess
from pathlib import Path

from running import LEVELS, printed_numbers, run_in
from safety import SafetyTest

HEADERS = Path(__file__).resolve().parents[2] / "guest" / "include"
CLANG = shutil.which("clang-22")


class EdgeTest(SafetyTest):
    """A `way` is the flags that name a program. Sources spell the marks CIRCUIT and PRIVATE."""

    @staticmethod
    def marked(source, spelling="[[{}]]"):
        return (source.replace("CIRCUIT", spelling.format("circuit"))
                .replace("PRIVATE", spelling.format("private_input")))

    def clang(self, source, name, *flags):
        self.write("stock-" + name, self.marked(source, '__attribute__((annotate("{}")))'))
        standard = "-std=gnu++20" if name.endswith(".cpp") else "-std=gnu23"
        subprocess.run([CLANG, standard, "--target=x86_64-linux-gnu", "-w", "-S", "-emit-llvm",
                        "-isystem", HEADERS, *flags, "stock-" + name, "-o", "stock.ll"],
                       cwd=self.folder, check=True)
        return "-b", "stock.ll"

    def source_ways(self, source, name):
        self.write(name, self.marked(source))
        for level in LEVELS:
            yield "-b", name, level
        if "-O2" in LEVELS:
            self.assigner("compile", name, "-O2", "-o", "compiled.ll")
            yield "-b", "compiled.ll"

    def ways(self, source, name, standard=None):
        yield from self.source_ways(source, name)
        flags = [f"-std={standard}"] if standard else []
        for level in LEVELS:
            yield self.clang(source, name, level, "-g", "-fstandalone-debug", *flags)

    def results(self, way, public=(), private=()):
        return printed_numbers(self.assigner(*way, *self.input_flags(public, private), "--check"))

    def refusal(self, way, public=(), private=()):
        done = run_in(self.folder, *way, *self.input_flags(public, private))
        self.assertIn(done.returncode, (2, 3), (way, done.stdout, done.stderr))
        self.assertFalse(done.stdout)
        return done.stderr
