"""find_package(assigner), assigner_add_circuit, and the example that uses both."""
import shutil

from installed import SERVICE, WARNINGS, InstalledTest

PROJECT = """cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES %s)
find_package(assigner %s REQUIRED)
"""

SCALED = """#include <factor.h>
unsigned other(void) { return 0; }
unsigned scaled(unsigned rounds, [[private_input]] unsigned x) {
    for (unsigned i = 0; i < rounds; i++) x *= FACTOR;
    return x + OFFSET;
}
"""


class CMakeTest(InstalledTest):
    def configure(self, source, *options, status=0):
        return self.run_here("cmake", "-S", source, "-B", "build", "-G", "Ninja", *options,
                             f"-DCMAKE_PREFIX_PATH={self.prefix}", status=status)

    def build(self):
        return self.run_here("cmake", "--build", "build").stdout

    def test_the_service(self):
        source = shutil.copytree(SERVICE, self.folder / "service")
        self.configure(source, "-DCMAKE_C_FLAGS=" + " ".join(WARNINGS))
        self.build()
        requests = (source / "requests.txt").read_text() + "[1]\t[[2, 3\n\n"
        done = self.run_here("build/service", "build/auction.plan", ".", stdin=requests)
        self.assertRegex("\n".join(sorted(done.stdout.splitlines())),
                         r"^1 ok 205\n2 ok 300\n3 refused: .*circuit.cpp:\d+:\d+: error: .*\n"
                         r"4 refused: private inputs:.*\n5 refused: public inputs:.*$")
        self.assertEqual({path.name for path in self.folder.glob("*.wtns")}, {"1.wtns", "2.wtns"})
        for witness in "1.wtns", "2.wtns":
            self.run_here(self.command, "check", "build/auction.r1cs", witness)

    def test_a_circuit_follows_its_headers_and_inputs(self):
        (self.folder / "my headers").mkdir()
        self.write("my headers/factor.h", "#define FACTOR 3\n")
        self.write("my headers/offset.h", "#define OFFSET STEP\n")
        self.write("scaled.c", SCALED)
        self.write("public.json", "[2]")
        self.write("private.json", "[10]")
        self.write("main.c", "#include <assigner/assigner.h>\n#include <stdio.h>\n"
                   "int main(void) { puts(assigner_version()); }\n")
        self.write("CMakeLists.txt", PROJECT % ("C", "") + """
            assigner_add_circuit(scaled SOURCES scaled.c ENTRY scaled FIELD vesta
                                 PUBLIC_INPUTS public.json INCLUDE_DIRECTORIES "my headers"
                                 DEFINITIONS STEP=1 OPTIONS -O1 -std=gnu17 -include offset.h)
            add_executable(main main.c)
            target_link_libraries(main PRIVATE assigner::static)
            """)
        self.configure(".")
        for change, result in ((None, 91), (("my headers/factor.h", "#define FACTOR 5\n"), 251),
                               (("public.json", "[1]"), 51),
                               (("my headers/offset.h", "#define OFFSET 2\n"), 52)):
            if change:
                self.write(*change)
            self.build()
            done = self.run_here(self.command, "--plan", "build/scaled.plan", "-i", "public.json",
                                 "-p", "private.json", "-t", "scaled.tbl")
            self.assertEqual(done.stdout, f"{result}\n")
            self.run_here(self.command, "check", "-e", "vesta", "build/scaled.crct", "scaled.tbl")
        self.assertIn("no work to do", self.build())
        self.assertEqual("assigner " + self.run_here("build/main").stdout,
                         self.run_here(self.command, "--version").stdout)

    def test_mistakes_are_refused(self):
        for version, call, cause in (("1.0", "", "compatible with requested version"),
                                     ("", "assigner_add_circuit(a R1CS)", "no SOURCES"),
                                     ("", "assigner_add_circuit(a a.c)", "unexpected 'a.c'")):
            self.write("CMakeLists.txt", PROJECT % ("NONE", version) + call + "\n")
            self.assertIn(cause, " ".join(self.configure(".", status=1).stderr.split()))
