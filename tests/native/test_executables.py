"""`assigner compile --native`, against the circuits of the same programs."""
import hashlib
import json
import shutil
import subprocess
from pathlib import Path

from running import LEVELS, FolderTest

PROGRAMS = Path(__file__).resolve().with_name("programs")
C = PROGRAMS / "entries.c"
ITEMS = [{"low": 1, "is_set": False, "wide": 0}, {"low": -9, "is_set": True, "wide": str(-2**69)}]
X = 25.453125  # here the exp and lgamma of glibc 2.36 both differ from ours


class NativeTest(FolderTest):
    def build(self, *flags, plan_inputs=None):
        """The executable, and with inputs of the right lengths, a plan to compare it with."""
        self.assigner("compile", "--native", *flags, "-o", "program")
        if plan_inputs:
            self.assigner(*flags, *self.input_flags(*plan_inputs), "--generate-type", "circuit",
                          "--save-plan", "circuit.plan", "--r1cs", "circuit.r1cs")

    def native(self, *flags, status=0):
        done = subprocess.run(["./program", *flags], cwd=self.folder, text=True,
                              capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def agree(self, *flags, status=0):
        """The circuit's message goes on with notes."""
        circuit = self.assigner("--plan", "circuit.plan", *flags, status=status)
        done = self.native(*flags, status=status)
        self.assertEqual(done.stdout, circuit.stdout)
        self.assertEqual(done.stderr, circuit.stderr[:len(done.stderr)])
        self.assertEqual(bool(done.stderr), bool(circuit.stderr))
        return done

    def both_fail(self, cause, *flags):
        """Where the two blame different lines, or use different words."""
        self.assigner("--plan", "circuit.plan", *flags, status=1)
        self.assertRegex(self.native(*flags, status=1).stderr,
                         rf"entries\.\w+:\d+:\d+: error: .*{cause}")

    def tour_flags(self, text="abc", element=5, square=49):
        return self.input_flags([ITEMS, X], [text, element, square])

    def test_a_tour_of_the_library(self):
        self.build("-b", C, plan_inputs=([ITEMS, X], ["abc", 5, 49]))
        done = self.agree(*self.tour_flags(), "--json")
        tour = json.loads(done.stdout)
        self.assertEqual(bytes(tour["digest"]), hashlib.sha256(b"abc").digest())
        self.assertEqual((tour["item"], tour["untouched"]), (ITEMS[1], 0))
        self.assertEqual(done.stderr, "root 7\n")
        in_place = self.native(*self.tour_flags(), "--json", "--hints-in-place")
        self.assertEqual(json.loads(in_place.stdout), tour | {"untouched": 7})
        self.agree(*self.tour_flags())
        self.agree(*self.tour_flags(), "-f", "hex")
        self.write("all.json", json.dumps(dict(items=ITEMS, x=X, text="abc", element=5, square=49)))
        self.assertEqual(self.native("--inputs", "all.json", "--json").stdout, done.stdout)
        self.native("--inputs", "all.json", "-i", "public.json", status=2)
        failed = self.agree(*self.tour_flags(square=48), status=1)
        self.assertIn("tour.root == square", failed.stderr)
        self.both_fail("square != 50", *self.tour_flags(square=50))
        self.both_fail("division by zero", *self.tour_flags(element=0))
        for mistake in {"text": "too long"}, {"square": -31337}, {"element": str(2**255)}:
            self.assertNotIn("31337", self.agree(*self.tour_flags(**mistake), status=2).stderr)
        self.agree(status=2)

        self.build("-b", C, "-O2", "-fsanitize=address,undefined")
        self.assertEqual(self.native(*self.tour_flags(), "--json").stdout, done.stdout)

    def test_undefined_behaviour_fails_alike(self):
        for level in LEVELS:
            self.build("-b", C, "--entry", "failing", level, plan_inputs=([], [0, 0, 0]))
            for inputs in [0, 3, 0], [1, -7, 2], [2, 1, 31], [3, -128, 0], [8, 1, 0]:
                self.agree(*self.input_flags([], inputs))
            for index in 4, -1:
                self.both_fail("out of bounds", *self.input_flags([], [0, index, 0]))
            for inputs in ([1, 1, 0], [1, -2**31, -1], [2, 1, 32],
                           [3, 128, 0], *([way, 0, 0] for way in range(4, 9))):
                with self.subTest(level=level, inputs=inputs):
                    self.agree(*self.input_flags([], inputs), status=1)

    def test_sanitizers_and_debuggers_see_the_source(self):
        self.build("-b", C, "--entry", "careless", "-fsanitize=address,undefined")
        done = self.native(*self.input_flags([[4, 5]], [0]))
        self.assertEqual((done.stdout, done.stderr), ("4\n", ""))
        self.assertRegex(self.native(*self.input_flags([[4, 5]], [1])).stderr,
                         r"entries.c:\d+:\d+: runtime error: load of misaligned")
        self.assertIn("heap-buffer-overflow",
                      self.native(*self.input_flags([[4, 5]], [2]), status=1).stderr)
        described = subprocess.check_output(
            ["llvm-dwarfdump-22", "--name=careless", "-c", "program"], cwd=self.folder, text=True)
        self.assertRegex(described, r'(?s)DW_AT_low_pc.*DW_AT_location[^"]*"index"')

    def test_the_host_does_not_show(self):
        self.build("-b", C, "--entry", "surroundings")
        self.assertEqual(self.native().stdout, "0\n")

    def test_variables_start_as_zeros_and_end_with_their_block(self):
        for level in LEVELS:
            self.build("-b", C, "--entry", "scoped", level, "-fsanitize=address")
            self.assertEqual(self.native(*self.input_flags([], [0])).stdout, "0\n")
            self.assertIn("stack-use-after-scope",
                          self.native(*self.input_flags([], [1]), status=1).stderr)

    def test_the_heap_starts_as_zeros(self):
        for flags in ["-O0"], ["-O2", "-fsanitize=address"]:
            self.build("-b", C, "--entry", "recycled", *flags)
            self.assertEqual(self.native().stdout, "0\n")
        self.assertEqual(self.assigner("-b", C, "--entry", "recycled").stdout, "0\n")

    def test_a_pointer_to_void_takes_bytes_or_what_it_is_used_as(self):
        self.build("-b", C, "--entry", "first_word")
        for block in [258], {"hex": "02010000"}:
            self.assertEqual(self.native(*self.input_flags([block])).stdout, "258\n")

    def test_cpp(self):
        self.build("-b", PROGRAMS / "entries.cpp", plan_inputs=([3], [0]))
        for number in 10, 11:
            self.agree(*self.input_flags([3], [number]), "--json")
        self.both_fail("throws an exception", *self.input_flags([3], [-1]))

    def test_cpp_strings_under_a_sanitizer(self):
        self.build("-b", PROGRAMS.parents[1] / "ir/source/cxx/vocabulary.cpp", "-fsanitize=address")
        done = self.native(*self.input_flags([], [{"string": "zero-knowledge"}, 4]))
        self.assertEqual(done.stdout.split(), "21 101 5 0 4 4008 180 5 2 4".split())

    def test_rust(self):
        if not shutil.which("rustc"):
            self.skipTest("needs rustc")
        self.build("-b", PROGRAMS / "entries.rs", plan_inputs=([3], ["abc", [0, 0]]))
        done = self.agree(*self.input_flags([3], ["abc", [4, 6]]), "--json")
        self.assertEqual(json.loads(done.stdout), [hashlib.sha256(b"abc").digest()[0], 5, "9"])
        for addends, cause in ([3, 4], "unlucky"), ([200, 100], "attempt to add with overflow"):
            failed = self.agree(*self.input_flags([3], ["abc", addends]), status=1)
            self.assertIn(cause, failed.stderr)

    def test_refusals_leave_no_file(self):
        field = "__zkllvm_field_pallas_base"
        self.write("field.ll", f"define {field} @f({field} %a) {{\n  ret {field} %a\n}}\n")
        for flags, status, cause in (((C, "--entry", "unlinked"), 2, "nowhere"),
                                     ((C, "--entry", "pointing"), 3, "holds a pointer"),
                                     ((C, "--entry", "absent"), 2, "no function named"),
                                     ((C, "-fsanitize=undefined,memory"), 2, "every library"),
                                     (("field.ll",), 3, "dialect")):
            done = self.assigner("compile", "--native", "-b", *flags, status=status)
            self.assertIn(cause, done.stderr)
        self.assertIn("also an input", self.assigner("compile", "--native", "-b", "field.ll", "-o",
                                                     "field.ll", status=2).stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["field.ll"])
