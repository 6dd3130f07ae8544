"""IR from an older clang means what it meant, and IR from a newer one is named as such."""
import itertools
import subprocess
import unittest

from edge import EdgeTest

FORMS = ("-S", "stock.ll"), ("-c", "stock.bc")


class Marks(EdgeTest):
    # The helper is inlined, and the ABI passes each parameter in another way.
    SOURCE = """
        struct Pair { int low, high; };
        struct Row { long cells[3]; };
        static inline int scale(PRIVATE int by, PRIVATE Pair pair) { return by * pair.high; }
        CIRCUIT long f(int open, PRIVATE int by, PRIVATE Pair pair, long last, PRIVATE Row row,
                       PRIVATE bool adds, PRIVATE const char *text) {
            return scale(open, pair) + by * row.cells[open] + (adds ? last : 0) + *text;
        }"""

    def compiled(self, clang, form, name, *flags):
        self.write("a.cpp", self.marked(self.SOURCE, '__attribute__((annotate("{}")))'))
        subprocess.run([clang, "--target=x86_64-linux-gnu", "-emit-llvm", form, *flags, "a.cpp",
                        "-o", name], cwd=self.folder, check=True)
        return "-b", name

    def test_debug_information_says_which_parameters_are_private(self):
        private = [10, [3, 4], [5, 6, 7], True, [9, 0]]
        builds = [("clang-14", *form, level) for form, level in
                  itertools.product(FORMS, ("-O0", "-O2"))]
        for build in *builds, ("clang-22", *FORMS[0], "-O2"), ("clang-22", *FORMS[0], "-Og"):
            with self.subTest(build):
                way = self.compiled(*build, "-g")
                self.assertEqual(self.results(way, [2, 1000], private), [1087])
                self.refusal(way, [2, 10, 1000], private[1:])

    def test_without_it_optimised_code_is_refused(self):
        self.assertIn("cannot tell which parameter",
                      self.refusal(self.compiled("clang-14", *FORMS[0], "-O2"), [2]))


class Lifetimes(EdgeTest):
    def test_a_variable_is_gone_after_its_block(self):
        self.write("a.c", """__attribute__((noinline)) int get(const int *p) { return *p; }
            int f(int late) { int *p, x; { int y = 7; x = get(p = &y); } return late ? get(p) : x; }
            """)
        subprocess.run(["clang-14", "--target=x86_64-linux-gnu", "-emit-llvm", "-S", "-O2",
                        "-Xclang", "-disable-llvm-passes", "a.c"], cwd=self.folder, check=True)
        way = "-b", "a.ll", "--entry=f"
        self.assertEqual(self.results(way, [0]), [7])
        self.assigner(*way, *self.input_flags([1]), status=1)


class Layouts(EdgeTest):
    """Each body reaches a wide integer's neighbours in another way. The oracle is clang 14."""
    BODIES = ("struct S s = {1, 2, 3}; s.wide = x; s.last = 5; return sum((long *)&s);",
              "static struct S s = {1, 2, 3}; return sum((long *)&s) + x;",
              "long w[4] = {1, 2, 0, x}; return ((struct S *)w)->last;",
              "static long w[4] = {1, 2, 0, 3}; return ((struct S *)w)->last;")

    def test_wide_integers_stay_where_an_older_clang_put_them(self):
        self.write("main.c", 'int printf(const char *, ...); long f(long);\n'
                             'int main() { printf("%ld", f(7)); }')
        for body, (form, name) in [*zip(self.BODIES, itertools.repeat(FORMS[1])),
                                   (self.BODIES[0], FORMS[0])]:
            self.write("a.c", "struct S { long first; _BitInt(128) wide; long last; };\n"
                              "long sum(long *w) { return w[0] + 10 * w[1] + 100 * w[3]; }\n"
                              f"long f(long x) {{ {body} }}")
            for flags in ["a.c", "main.c"], ["-emit-llvm", form, "a.c", "-o", name]:
                subprocess.run(["clang-14", *flags], cwd=self.folder, check=True)
            native = int(subprocess.check_output("./a.out", cwd=self.folder))
            self.assertEqual(self.results(("-b", name, "--entry=f"), [7]), [native], body)


class Idioms(EdgeTest):
    def test_a_loop_that_becomes_wcslen(self):
        way = self.clang("#include <stddef.h>\n"
                         "long f(const wchar_t *s) { long n = 0; while (s[n]) n++; return n; }",
                         "a.c", "-O2", "-g")
        self.assertIn(b"@wcslen", self.read("stock.ll"))
        self.assertEqual(self.results(way, [[256, 65536, 0, 1]]), [2])


def identified(producer):
    """The start of bitcode, as LLVM writes a producer's name that needs no abbreviation."""
    fields = [(1, 2), (13, 8), (5, 22), (64, 32),  # the block's header
              (2, 5), (3, 5), (1, 1), (1, 8), (3 << 1, 4), (4 << 1, 4),  # an abbreviation
              (3, 5), (1, 6), (len(producer), 6)]
    for byte in producer:
        fields += [(byte % 32 + 32, 6), (byte // 32, 6)]
    bits = 0
    for value, width in reversed(fields):
        bits = bits << width | value
    return b"BC\xc0\xde" + bits.to_bytes(300, "little")


class Newer(EdgeTest):
    def said(self, name, contents):
        (self.folder / name).write_bytes(contents)
        return self.refusal(("-b", name))

    def test_text(self):
        text = b'declare void @f(ptr unheard_of)\n!llvm.ident = !{!0}\n!0 = !{!"%s"}\n'
        self.assertRegex(self.said("a.ll", text % b"Debian clang version 23.1.0"),
                         "a.ll:1:21: error: .*\n(.*\n)*.*from LLVM 23, .* reads LLVM 22")
        self.assertIn("rustc 1.120", self.said("a.ll", text % b"rustc version 1.120.0 (abc)"))
        for known in b"clang version 22.1.8", b"rustc version 1.95.0", b"clang version ":
            self.assertNotIn("this IR is from", self.said("a.ll", text % known))

    def test_bitcode(self):
        self.assertIn("from LLVM 24", self.said("a.bc", identified(b"LLVM24.1.0-rust-1.99.0")))
        self.assertNotIn("this IR is from", self.said("a.bc", identified(b"LLVM22.1.0-rust")))
        ours = subprocess.run(["llvm-as-22"], input=b"", stdout=subprocess.PIPE, check=True).stdout
        self.assertNotIn("this IR is from", self.said("a.bc", ours[:64]))
        # The version's first digit follows 96 bits of header, 38 of the record's, and "LLVM".
        later = int.from_bytes(ours[:64], "little") + (1 << 96 + 38 + 4 * 6)
        self.assertIn("from LLVM 32", self.said("a.bc", later.to_bytes(64, "little")))


if __name__ == "__main__":
    unittest.main()
