"""Flags for clang, older standards, and portable paths."""
import subprocess

from command import CommandTest
from running import LEVELS, printed_numbers

CONSTANT = "[[circuit]] int f(void) { return %s; }\n"

OLD_STYLE = """#include <assert.h>
static twice(x) { return 2 * x; }
[[circuit]] static long f(small, secret, values)
    short secret [[private_input]];
    char small;
    unsigned values[2];
{
    assert(secret != 13);
    return twice(small) + thrice(secret) + (long)values[1];
}
[[unheard_of]] int unrelated;
thrice(x) { return 3 * x; }
"""

HEADERS = ("assert.h", "assigner/bls12_381.h", "assigner/builtins.h", "assigner/curves.h",
           "assigner/fields.h", "assigner/hint.h", "assigner/keccak.h", "assigner/known.h",
           "assigner/layout.h", "assigner/modular.h", "assigner/points.h", "assigner/poseidon.h",
           "assigner/sha2.h", "assigner/signatures.h")

HASH = """#define XXH_INLINE_ALL
#include <xxhash.h>
[[circuit]] unsigned long f([[private_input]] unsigned char seed) {
    unsigned char bytes[256];
    for (int i = 0; i < 256; i++) bytes[i] = i < 255 ? i * 7 : seed;
    return XXH3_64bits(bytes, sizeof bytes);
}
"""

PICTURE = """#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#include <stb/stb_image.h>
// One grey block of 8 by 8, with two Huffman codes in each table.
static const unsigned char JPEG[] = {
    0xff, 0xd8, 0xff, 0xdb, 0, 67, 0, [7 ... 70] = 40,
    0xff, 0xc0, 0, 11, 8, 0, 8, 0, 8, 1, 1, 0x11, 0,
    0xff, 0xc4, 0, 21, 0x00, 1, 1, [105] = 2, 0,
    0xff, 0xc4, 0, 21, 0x10, 1, 1, [128] = 2, 0,
    0xff, 0xda, 0, 8, 1, 1, 0, 0, 63, 0, 0x6c, 0x55, 0xff, 0xd9};
[[circuit]] unsigned long f([[private_input]] unsigned char seed) {
    int width, height, channels;
    unsigned char *pixels = stbi_load_from_memory(JPEG, sizeof JPEG, &width, &height, &channels, 1);
    unsigned long sum = 0;
    for (int i = 0; i < 64; i++) sum = sum * 31 + pixels[i];
    return sum ^ seed;
}
"""

NATIVE_MAIN = '#include <stdio.h>\nint main(void) { printf("%lu\\n", f(9)); }\n'


class ClangFlagTest(CommandTest):
    def results(self, name, text, *flags):
        self.write(name, text)
        return printed_numbers(self.assigner("-b", name, *flags))

    def test_macros_are_defined_and_undefined_in_order(self):
        text = "#ifndef X\n#define X 0\n#endif\n" + CONSTANT % "X"
        self.assertEqual(self.results("a.c", text, "-DX=5", "-U", "X"), [0])
        self.assertEqual(self.results("a.c", text, "-UX", "-D", "X=5"), [5])

    def test_each_language_takes_its_own_standard(self):
        self.write("b.cpp", 'extern "C" int version() { return __cplusplus / 100; }\n')
        text = "int version(void);\n" + CONSTANT % "__STDC_VERSION__ / 100 * 10000 + version()"
        self.assertEqual(self.results("a.c", text, "-bb.cpp", "-std=c11", "-std=c++14"), [20112014])
        self.assertEqual(self.results("a.c", text, "-bb.cpp", "-std=gnu17"), [20172020])

    def test_a_forced_header_counts_as_a_source(self):
        self.write("entry.h", "#include <assert.h>\n"
                   "[[circuit]] int f([[private_input]] int a) { assert(a); return a; }\n")
        self.write("entry.h.gch", "what another compiler left")
        self.write("a.c", "")
        flags = "-b", "a.c", "-include", "entry.h", "-DNDEBUG"
        self.assertEqual(self.assigner(*flags, *self.input_flags([], [4])).stdout, "4\n")
        self.refused("replace an input", *flags, *self.input_flags([], [4]), "-t", "entry.h")
        self.refused("assert", *flags, *self.input_flags([], [0]), status=1)

    def test_a_depfile_has_the_files_that_were_read(self):
        self.write("a $b#.h", "")
        self.write("a.c", "[[circuit]] int f(int a) { return a; }")
        self.assigner("-b", "a.c", "-include", "a $b#.h", *self.input_flags([1]), "--depfile", "d")
        target, *paths = self.read("d").decode().rstrip().split(" \\\n  ")
        self.assertEqual(target, "a.crct:")
        self.assertEqual({path.removeprefix("./") for path in paths if path[0] != "/"},
                         {"a.c", r"a\ $$b\#.h", "public.json", "private.json"})

    def test_dialects_reach_clang(self):
        self.assertEqual(self.results("a.c", CONSTANT % "(char)200"), [-56])
        self.assertEqual(self.assigner("-b", "a.c", "-funsigned-char", "-fPIC", "-fhex").stdout,
                         "c8\n")
        # The survey must parse this too, or it would miss the mark.
        text = "[[circuit]] int f([[private_input]] __int64 a) { return a + 1; }\n"
        self.assertEqual(self.results("a.c", text, "-fms-extensions", *self.input_flags([], [4])),
                         [5])

    def test_overflow_can_be_made_a_failure(self):
        self.write("a.c", "[[circuit]] int f([[private_input]] int a) { return a + 1; }\n")
        for level in LEVELS:
            flags = "-b", "a.c", level, "-ftrapv", "--check"
            self.assertEqual(self.assigner(*flags, *self.input_flags([], [4])).stdout, "5\n")
            self.assigner(*flags, *self.input_flags([], [2**31 - 1]), status=1)

    def test_microsofts_attributes_are_not_skipped_in_silence(self):
        for mark in "[private_input]", "__declspec(private_input)", "[in][out, privat_input]":
            self.write("a.c", f"[[circuit]] int f({mark} int a) {{ return a > 0; }}\n")
            self.refused("has no effect", "-b", "a.c", "-fms-extensions", *self.input_flags([1]))
        text = ("template <typename F> int call(F g) { return g(); }\n[[circuit]] int f() "
                "{ int secret = 3; return call([secret] { return secret; }); }\n")
        self.assertEqual(self.results("a.cpp", text, "-fms-extensions"), [3])

    def test_what_would_weaken_a_promise_is_refused(self):
        self.write("a.c", CONSTANT % "1")
        self.given = self.listing()
        for reason, flags in (
                ("IEEE 754", "-ffast-math -ffp-contract=fast -fno-signed-zeros -fno-honor-nans"),
                ("run-time library", "-fshort-enums -fpack-struct=2 -fshort-wchar"),
                ("undefined behaviour", "-fno-wrapv -fno-wrapv-pointer -fstrict-aliasing "
                 "-fstrict-overflow -ffinite-loops -fno-sanitize=all -fstrict-enums"),
                ("debug information", "-fno-standalone-debug -fdebug-prefix-map=/=/usr/include/"),
                ("needs a library", "-fsanitize=address -fprofile-arcs -fopenmp"),
                ("run or write", "-fplugin=a.so -fpass-plugin=a.so -ftime-trace -fmodules"),
                ("known to be safe", "-fblocks -funheard-of"),
                ("hints and assertions", "-U__ASSIGNER__"),
                ("no macro's name", "-D@a.c"),
                ("no standard", "-std=cl2.0 -std=cuda")):
            for flag in flags.split():
                with self.subTest(flag):
                    done = self.refused(f"{flag} is refused", "-b", "a.c", flag)
                    self.assertIn(reason, done.stderr)
        self.refused("-std= needs a value", "-b", "a.c", "-std=")
        self.refused("-include needs a value", "-b", "a.c", "-include")
        self.refused("-std= does not go with --plan", "--plan", "a.plan", "-std=c17")
        self.assert_created()

    def test_old_style_definitions_keep_their_marks_types_and_assertions(self):
        self.write("a.c", OLD_STYLE)
        for flags in ("-std=c89", "-O0"), ("-std=gnu17", "-O2"):
            flags = "-b", "a.c", "-DNDEBUG", "--check", *flags
            done = self.assigner(*flags, *self.input_flags([-5, [1, 1000]], [-7]))
            self.assertEqual(done.stdout, "969\n")
            self.refused("assert", *flags, *self.input_flags([0, [1, 2]], [13]), status=1)
            self.refused("secret", *flags, *self.input_flags([0, [1, 2]], [70000]))
            self.refused("values", *flags, *self.input_flags([0, [1]], [1]))

    def test_an_undeclared_function_may_give_what_its_caller_ignores(self):
        self.write("b.c", "void set(p, v) int *p; { *p = v; }\n"
                   "char *next(p) int *p; { ++*p; return 0; }\n")
        text = "[[circuit]] f(k) { int r; set(&r, k); next(&r); srand(1); return %s; }\n"
        flags = "-bb.c", "-std=gnu89", *self.input_flags([4])
        for level in LEVELS:
            self.assertEqual(self.results("a.c", text % "r", level, *flags), [5])
        self.write("a.c", text % "set(&r, k)")
        self.refused("another type", "-b", "a.c", *flags, status=1)

    def test_the_processor_has_no_features(self):
        text = CONSTANT % ('__builtin_cpu_init(), 7 + __builtin_cpu_supports("avx2") + '
                           '__builtin_cpu_supports("x86-64-v3") + __builtin_cpu_is("intel")')
        for level in LEVELS:
            self.assertEqual(self.results("a.c", text, level), [7])

    def test_an_older_standard_is_suggested_where_it_helps(self):
        self.write("a.c", "typedef int bool;\n" + CONSTANT % "1")
        self.refused("compiles with -std=gnu17", "-b", "a.c")
        self.write("a.c", CONSTANT % "undeclared()")
        self.assertNotIn("gnu17", self.refused("does not compile", "-b", "a.c").stderr)

    def test_our_headers_suit_older_standards(self):
        text = "".join(f"#include <{name}>\n" for name in HEADERS) + CONSTANT % "1"
        for name, standard in ("a.c", "gnu89"), ("a.c", "c99"), ("a.cpp", "c++11"):
            self.write(name, text)
            done = self.assigner("-b", name, f"-std={standard}")
            self.assertEqual((done.stdout, done.stderr), ("1\n", ""))

    def test_libraries_take_their_portable_paths_and_agree_with_their_native_ones(self):
        for text in HASH, PICTURE:
            self.write("native.c", text + NATIVE_MAIN)
            subprocess.run(["clang-22", "-w", "native.c", "-lm"], cwd=self.folder, check=True)
            native = int(subprocess.check_output([self.folder / "a.out"]))
            self.assertEqual(self.results("a.c", text, "--check", *self.input_flags([], [9])),
                             [native])
        self.refused("choose the library's portable code", "-b", "a.c", "-USTBI_NO_SIMD",
                     *self.input_flags([], [9]), status=3)

    def test_a_library_switch_can_be_given_or_taken_back(self):
        text = "#ifdef STBI_NO_SIMD\n" + CONSTANT % "1" + "#else\n" + CONSTANT % "0" + "#endif\n"
        self.assertEqual(self.results("a.c", text), [1])
        self.assertEqual(self.results("a.c", text, "-USTBI_NO_SIMD"), [0])
        self.assertEqual(self.assigner("-b", "a.c", "-DSTBI_NO_SIMD").stderr, "")

    def test_strings_work_before_cpp20(self):
        text = "#include <string>\n" + CONSTANT % '(std::string(20, 65) + "bc").find("Ab")'
        for standard in "c++11", "gnu++17":
            self.assertEqual(self.results("a.cpp", text, f"-std={standard}"), [19])
