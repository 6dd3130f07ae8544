"""Each mark takes effect or is an error, wherever it is written."""
import subprocess

from safety import SafetyTest

BODY = "{ return 10 * a + b; }\n"
SILENCE = '#pragma GCC diagnostic ignored "-Wattributes"\n'


class MarkTest(SafetyTest):
    def assert_second_is_private(self, source, *flags, name="program.c"):
        """Running takes 1 as public and 2 as private, and no other division of them."""
        self.assert_gives([12], source, [1], [2], *flags, name=name)
        self.assigner("-b", name, *self.input_flags([1, 2]), *flags, status=2)

    def assert_refused_at(self, line, fragment, source, name="program.c"):
        self.write(name, source)
        said = self.assigner("-b", name, *self.input_flags([1, 2]), status=2).stderr
        self.assertIn(f"{name}:{line}:", said)
        self.assertIn(fragment, said)

    def test_every_spelling_takes_effect(self):
        for name in "program.c", "program.cpp":
            for circuit, private in (
                    ("[[circuit]]", "[[private]] int b"),
                    ("[ [ maybe_unused, __circuit__ ] ]", "int b [[private_input]]"),
                    ("__attribute__((noinline, circuit))", "int b __attribute__((private_input))"),
                    ('[[clang::annotate("circuit")]]',
                     '__attribute__((annotate("private_input"))) int b')):
                with self.subTest(name=name, private=private):
                    self.assert_second_is_private(
                        f"int other(void) {{ return 0; }}\n"
                        f"{circuit} int f(int a, {private}) {BODY}",
                        name=name)

    def test_macros_make_marks_whatever_the_warnings(self):
        self.assert_second_is_private(
            f"{SILENCE}#define MARK(a, b) [[a##b]]\n"
            f"MARK(cir, cuit) int f(int a, MARK(private_, input) int b) {BODY}")

    def test_any_declaration_marks_a_parameter(self):
        self.write("api.h", "#pragma GCC system_header\nint f(int, [[private_input]] int);\n")
        self.assert_second_is_private(f'#include "api.h"\nint f(int a, int b) {BODY}')
        self.assert_second_is_private(f'int f(int a, int b) {BODY}#include "api.h"\n')

    def test_a_declaration_marks_the_definition_in_another_file(self):
        declaring = ("[[circuit]] int f(int, [[private_input]] int);\n"
                     "int other(void) { return 0; }\n")
        self.write("defining.c", f"int f(int a, int b) {BODY}")
        self.assert_second_is_private(declaring, "-b", "defining.c")
        # Also when each is compiled on its own.
        for stem in "program", "defining":
            self.assigner("compile", "-b", f"{stem}.c", "-o", f"{stem}.ll")
        self.assert_second_is_private(self.read("program.ll").decode(), "-b", "defining.ll",
                                      name="program.ll")
        self.assertIn("has no code", self.assigner("-b", "program.ll", status=2).stderr)
        self.write("bare.ll", "define i32 @f(i32 %a, i32 %b) {\n  ret i32 %a\n}\n")
        self.assert_ends(2, "does not show which", declaring, [1], [2], "-b", "bare.ll")

    def test_functions_that_nothing_calls_are_kept(self):
        signature = f"int f(int a, [[private_input]] int b) {BODY}"
        for source in (f"[[circuit]] static {signature}",
                       f"namespace {{ [[circuit]] inline {signature} }}",
                       f"struct S {{ [[circuit]] static {signature} }};",
                       f'extern "C" {{ [[circuit]] static {signature} }}'):
            with self.subTest(source):
                self.assert_second_is_private(source, name="program.cpp")
        self.assert_second_is_private(f"static {signature}", "--entry", "f")

    def test_instances_of_templates_have_their_marks(self):
        for source in (
                f"template <class T> [[circuit]] T f(T a, [[private_input]] T b) {BODY}"
                "template int f(int, int);\n",
                "template <class T> [[circuit]] T f(T, [[private_input]] T);\n"
                f"template <class T> T f(T a, T b) {BODY}int g() {{ return f(1, 2); }}\n",
                "template <class T> [[circuit]] T f(T, [[private_input]] T);\n"
                f"template <> int f(int a, int b) {BODY}",
                "template <class T, /* a comment\n of two lines */ int = 1>\\\n"
                f"T f(T a, [[private_input]] T b) {BODY}template int f(int, int);\n",
                "template <class T> struct S {\n"
                f"  [[circuit]] static T f(T a, [[private_input]] T b) {BODY}}};\n"
                "template struct S<int>;\n"):
            with self.subTest(source):
                self.assert_second_is_private(source, name="program.cpp")
        self.assert_gives([15], "template <class... T> [[circuit]]\n"
                          "int f(int a, [[private_input]] T... b) { return 10 * a + (b + ...); }\n"
                          "template int f(int, int, int);\n", [1], [2, 3], name="program.cpp")

    def test_nothing_runs_in_place_of_a_marked_function_without_code(self):
        other = "int other(int a) { return a; }\n"
        for name, marked in (("program.cpp",
                              "template <class T> [[circuit]] T f(T a) { return a; }"),
                             ("program.c", "[[circuit]] int f(int a);"),
                             ("program.c", "[[circuit]] inline int f(int a) { return a; }")):
            with self.subTest(marked):
                self.assert_ends(2, "'f' is marked as the circuit", other + marked, [1], name=name)

    def test_a_definition_that_strays_from_its_marked_declaration_is_refused(self):
        declaration = "int f(int, [[private_input]] int);\n"
        for definition in (f"[[circuit]] int f(int a, unsigned b) {BODY}",
                           f"namespace other {{ int f(int a, int b) {BODY} }}"):
            self.assert_refused_at(2, "declaration at program.cpp:1", declaration + definition,
                                   "program.cpp")

    def test_an_alias_may_be_the_circuit(self):
        self.assert_second_is_private(
            f"int g(int a, int b) {BODY}"
            '[[circuit, gnu::alias("g")]] int f(int, [[private_input]] int);\n')

    def test_a_mark_without_effect_is_an_error(self):
        entry = f"[[circuit]] int f(int a, int b) {BODY}"
        for name, misplaced in (
                ("program.c", "struct S { [[private_input]] int member; };"),
                ("program.c", "typedef int secret_t [[private_input]];"),
                ("program.c", "[[private_input]] int global;"),
                ("program.c", "[[private_input]] int g(void);"),
                ("program.c", "int g([[circuit]] int a);"),
                ("program.c", "int g(int (*callback)([[private_input]] int));"),
                ("program.c", "int (*g(int a))([[private_input]] int);"),
                ("program.c", "int g(int *[[private_input]] a);"),
                ("program.c", "int g(int a) { [[private_input]] int b = a; return b; }"),
                ("program.c", "[[circuit]] int f(int a, int b);"),
                ("program.cpp", "struct [[private_input]] S { int member; };"),
                ("program.cpp", "using Secret [[private]] = int;"),
                ("program.cpp", "auto lambda = []([[private_input]] int a) { return a; };"),
                ("program.cpp", "struct S { S([[private_input]] int a); };")):
            with self.subTest(misplaced):
                plain = f"int f(int a, int b) {BODY}" if "int f(" in misplaced else entry
                self.assert_refused_at(3, "has no effect here", f"{SILENCE}{plain}{misplaced}\n",
                                       name)

    def test_a_misspelt_mark_is_an_error(self):
        for mark in ("[[private_inputs]]", "[[Private]]", "[[pirvate_input]]",
                     "[[zk::private_input]]",
                     "[[private_input()]]", "<:<:private_input:>:>", "__attribute__((privat))",
                     '[[clang::annotate("private-input")]]'):
            with self.subTest(mark):
                self.assert_refused_at(2, "is not a mark",
                                       f"{SILENCE}[[circuit]] int f(int a, {mark} int b) {BODY}")
        self.assert_refused_at(1, "'cirquit' is not a mark",
                               f"[[cirquit]] int f(int a, int b) {BODY}")

    def test_an_unknown_attribute_is_refused_on_the_entrys_parameters_only(self):
        for parameter in "[[witness]] int b", "int b [[witness]]":
            self.assert_refused_at(2, "unknown attribute 'witness'",
                                   f"{SILENCE}[[circuit]] int f(int a, {parameter}) {BODY}")
        self.assert_gives([12], f"int g([[vendor::hot]] int a, int b) {BODY}"
                          "[[circuit, vendor::hot]] int f(int a, int b) { return g(a, b); }\n",
                          [1, 2])

    def test_a_mark_on_a_function_that_the_circuit_calls_is_an_error(self):
        self.assert_refused_at(2, "it calls 'g'",
                               f"static int g(int a, [[private_input]] int b) {BODY}"
                               "[[circuit]] int f(int a, int b) { return g(a, b); }\n")

    def test_a_helper_may_repeat_the_circuits_mark_but_not_add_one(self):
        source = (f"static int g(int a, [[private_input]] int b) {BODY}"
                  "[[circuit]] int f(int a, [[private_input]] int b) { return g(%s); }\n")
        self.assert_second_is_private(source % "a, b")
        self.assert_ends(2, "it calls 'g'", source % "b, a", [1], [2])

    def test_asking_clang_about_a_mark_is_an_error(self):
        self.assert_refused_at(1, "__ASSIGNER__",
                               "#if __has_c_attribute(private_input)\n"
                               "#define SECRET [[private_input]]\n"
                               f"#else\n#define SECRET\n#endif\nint f(int a, SECRET int b) {BODY}")
        self.assert_refused_at(2, "__ASSIGNER__",
                               "#define HAS(x) __has_c_attribute(x)\n#if HAS(private)\n#endif\n")

    def test_text_that_only_looks_like_a_mark_stays_as_it_is(self):
        data = "[[private_input]] __zkllvm_field\n#pragma zk_multi_prover 1\n"
        self.write("data.txt", data)
        self.assert_gives(
            [sum(data.encode()) + len("[[circuit]]") + 1],
            'static const char data[] = {\n#embed "data.txt"\n};\n'
            "[[circuit]] int f(void) { // [[private_input]]\n"
            '  int private = sizeof "[[circuit]]", circuit = 0;\n'
            "  for (; circuit < sizeof data; circuit++) private += data[circuit];\n"
            "  return private;\n}\n")

    def test_marks_survive_where_the_signature_has_no_source_types(self):
        self.assert_second_is_private(f"int f(int a, [[private_input]] int b, ...) {BODY}")


class AnnotatedIrTest(SafetyTest):
    SOURCE = ('#define SECRET __attribute__((annotate("private_input")))\n'
              "struct Pair { long low, high; };\n"
              '__attribute__((annotate("circuit")))\n'
              "long f(struct Pair open, SECRET struct Pair hidden) "
              "{ return open.low * hidden.high; }\n")

    def compile(self, source, *flags):
        self.write("stock.c", source)
        subprocess.run(["clang-22", "-S", "-emit-llvm", "stock.c", *flags], cwd=self.folder,
                       check=True)

    def test_ir_that_does_not_say_is_refused_with_the_flag_to_use(self):
        for flags in (["--target=aarch64-linux-gnu", "-O2"],
                      ["--target=x86_64-linux-gnu", "-O2", "-fno-discard-value-names"]):
            with self.subTest(flags):
                self.compile(self.SOURCE, *flags)
                self.assertIn("-O0", self.assigner("inputs", "-b", "stock.ll", status=2).stderr)

    def test_debug_information_says(self):
        for target in "aarch64", "x86_64":
            self.compile(self.SOURCE, f"--target={target}-linux-gnu", "-O2", "-g")
            done = self.assigner("-b", "stock.ll", *self.input_flags([[3, 0]], [[0, 5]]))
            self.assertEqual(done.stdout, "15\n")

    def test_unoptimised_ir_of_any_target_says(self):
        for target, public, private in (("aarch64", [[3, 0]], [[0, 5]]),
                                        ("x86_64", [3, 0], [0, 5])):
            self.compile(self.SOURCE, f"--target={target}-linux-gnu", "-O0")
            done = self.assigner("-b", "stock.ll", *self.input_flags(public, private))
            self.assertEqual(done.stdout, "15\n")

    def test_the_mark_of_an_inlined_function_is_not_the_callers(self):
        self.compile("__attribute__((always_inline)) static inline\n"
                     'int g(__attribute__((annotate("private_input"))) int a) { return a; }\n'
                     "int f(int open) { return g(open); }\n", "-O0")
        self.assigner("-b", "stock.ll", *self.input_flags([], [1]), status=2)

    def test_an_annotation_without_effect_is_an_error(self):
        for source in ('struct S { int a __attribute__((annotate("private_input"))); };\n'
                       "int f(struct S s) { return s.a; }\n",
                       '__attribute__((annotate("private_input"))) int f(int a) { return a; }\n',
                       'int f(__attribute__((annotate("private_imput"))) int a) { return a; }\n'):
            self.compile(source, "-O0")
            said = self.assigner("-b", "stock.ll", *self.input_flags([1]), status=2).stderr
            self.assertRegex(said, "stock.ll: error: .* has no effect.*\nstock.c:1: note")


class AssertionTest(SafetyTest):
    ENTRY = "#include <assert.h>\n{} void f(int age) {{ assert(age >= 18); }}\n"

    def assert_claim_holds(self, source, *flags, name="program.c"):
        self.assert_gives([], source, [18], [], *flags, name=name)
        self.assert_ends(1, "assertion failed: age >= 18", source, [17], [], *flags, name=name)

    def test_the_entrys_assertions_outlast_ndebug(self):
        marked, plain = self.ENTRY.format("[[circuit]]"), self.ENTRY.format("")
        self.write("entry.h", marked)
        self.write("other.c", "int other(void) { return 0; }\n")
        self.assert_claim_holds(marked, "-DNDEBUG")
        self.assert_claim_holds("#define NDEBUG\n" + marked.replace("assert.h", "cassert"),
                                name="program.cpp")
        self.assert_claim_holds('#include "entry.h"\n', "-DNDEBUG")
        self.assert_claim_holds(plain, "-DNDEBUG")
        self.assert_claim_holds(plain, "-DNDEBUG", "-b", "other.c", "--entry", "f")

    def test_a_librarys_assertions_are_dropped(self):
        library = "#include <assert.h>\nint {}(int a) {{ assert(undeclared); return a; }}\n"
        self.write("header.h", library.format("g"))
        self.write("library.c", library.format("h"))
        self.assert_gives([6], '#include "header.h"\nint h(int);\n'
                          "[[circuit]] int f(int a) { return g(a) + h(a); }\n",
                          [3], [], "-DNDEBUG", "-b", "library.c")

    def test_an_entry_whose_assertions_are_gone_is_refused(self):
        self.write("entry.c", self.ENTRY.format(""))
        self.write("other.c", "void g(void) {}\n")
        self.assigner("compile", "-b", "entry.c", "-b", "other.c", "-DNDEBUG", "-o", "both.ll")
        done = self.assigner("-b", "both.ll", "--entry", "f", *self.input_flags([3]), status=2)
        self.assertIn("NDEBUG has dropped", done.stderr)
