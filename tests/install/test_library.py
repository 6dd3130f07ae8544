"""The installed headers and libraries, through pkg-config."""
import re
import shutil

from installed import (BUILD, HERE, SERVICE, WARNINGS, InstalledTest, home, library_folder,
                       pkg_config)
from interface import interface


def static_flags():
    return [flag.replace("-lassigner", "-l:libassigner.a")
            for flag in pkg_config("--static", "--cflags", "--libs")]


class LibraryTest(InstalledTest):
    def setUp(self):
        super().setUp()
        self.libraries = library_folder(self.prefix)
        self.headers = sorted((self.prefix / "include/assigner").glob("*.h"))

    def functions(self):
        lines = interface(self.prefix / "include")
        return {match[1] for line in lines if (match := re.match(r"function (\w+)", line))}

    def test_exactly_the_declared_functions_are_exported(self):
        declared = self.functions()
        self.assertIn("assigner_plan_assign", declared)
        for library, kind in ("libassigner.so", "--dynamic"), ("libassigner.a", "--extern-only"):
            listing = self.run_here("nm", kind, "--defined-only", self.libraries / library).stdout
            self.assertEqual(set(re.findall(r"^\w+ \w (.+)", listing, re.M)), declared, library)

    def test_what_the_soname_promised_is_unchanged(self):
        dynamic = self.run_here("objdump", "-p", self.libraries / "libassigner.so").stdout
        soname = re.search(r"SONAME +(\S+)", dynamic)[1]
        self.assertTrue((self.libraries / soname).exists())
        promised = set((HERE / f"{soname}.txt").read_text().splitlines())
        present = interface(self.prefix / "include")
        self.assertFalse(promised - present, "once released, these change only with the soname: "
                         "raise the minor version, and see tests/install/interface.py")

    def test_each_header_stands_alone_in_c_and_cxx(self):
        for compiler in ("cc", "-xc", "-std=c99"), ("c++", "-xc++", "-std=c++11"):
            self.run_here(*compiler, *WARNINGS, *pkg_config("--cflags"), "-fsyntax-only",
                          *self.headers)

    def test_cxx_links_with_every_function(self):
        self.write("all.cpp", "".join(f"#include <assigner/{path.name}>\n" for path in self.headers)
                   + "".join(f"auto use_{name} = {name};\n" for name in self.functions())
                   + "int main() {}\n")
        self.run_here("c++", "all.cpp", *pkg_config("--cflags", "--libs"))

    def test_the_command_needs_nothing_but_the_public_functions(self):
        self.run_here("cc", *BUILD.glob("src/cli/CMakeFiles/*.dir/*.o"),
                      *pkg_config("--libs"), "-pthread", "-lm")

    def check_client(self, client, **variables):
        self.write_program()
        done = self.run_here(client, **variables)
        self.assertRegex(done.stdout, r"^7\n50\nstatus 1: median.cpp:\d+:\d+: error: ")
        self.assertRegex(done.stderr, r"(?s)interpreting\n.*checking\n.*writing\n")
        for table in "direct.tbl", "plan.tbl":
            self.run_here(self.command, "check", "client.crct", table)

    def test_a_client_of_the_shared_library(self):
        self.run_here("cc", *WARNINGS, HERE / "client.c", "-rdynamic", "-o", "client",
                      *pkg_config("--cflags", "--libs"))
        self.check_client("./client", LD_LIBRARY_PATH=self.libraries)

    def test_a_client_of_the_static_library(self):
        self.run_here("cc", *WARNINGS, HERE / "client.c", "-o", "client", *static_flags())
        folder = " ".join(pkg_config("--variable=home"))
        self.check_client("./client", ASSIGNER_HOME=folder)

    def test_a_prover_runs_plans_with_the_home_deleted(self):
        self.run_here(self.command, "-b", SERVICE / "circuit.cpp", "--generate-type", "circuit",
                      "--save-plan", "auction.plan", "-c", "auction.crct")
        copy = self.copy_of_prefix()
        shutil.rmtree(home(copy))
        for flags in pkg_config("--cflags", "--libs"), static_flags():
            self.run_here("cc", *WARNINGS, SERVICE / "service.c", "-pthread", *flags)
            done = self.run_here("./a.out", "auction.plan", ".", stdin="[1]\t[[5, 8, 2, 6]]\n",
                                 LD_LIBRARY_PATH=library_folder(copy), LD_DEBUG="files")
            self.assertEqual(done.stdout, "1 ok 6\n")
            self.assertIn("libgmp", done.stderr)
            self.assertNotRegex(done.stderr, "(?i)llvm")
            self.run_here(self.command, "check", "auction.crct", "1.tbl")

    def test_threads_load_programs_at_once(self):
        # What the worker sends back must be more than a pipe holds.
        sums = "".join(f"  %v{i + 1} = add i32 %v{i}, {i}\n" for i in range(5000))
        self.write("long.ll", f"define i32 @f(i32 %v0) {{\n{sums}  ret i32 %v5000\n}}\n")
        self.run_here("cc", HERE / "loaders.c", "-D_GNU_SOURCE", "-pthread",
                      *pkg_config("--cflags", "--libs"))
        self.run_here("./a.out", "long.ll", LD_LIBRARY_PATH=self.libraries)
