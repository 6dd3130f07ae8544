"""A program's own definition wins, even of a name that clang or LLVM would compile by itself."""
import math

from running import LEVELS, FolderTest, printed_numbers

HEADERS = "".join(f"#include <{name}.h>\n" for name in "ctype math stdlib string strings".split())
# Each is defined to give its own number.
CASES = [("double exp(double)", "exp(x)"), ("float sinf(float)", "sinf(1)"),
         ("double pow(double, double)", "pow(x, 2)"), ("double cbrt(double)", "cbrt(8)"),
         ("double fabs(double)", "fabs(x + 0.)"), ("double sqrt(double)", "sqrt(4.)"),
         ("float floorf(float)", "floorf(x)"), ("double fmod(double, double)", "fmod(5., 2.)"),
         ("double frexp(double, int *)", "frexp(1., &x)"), ("int abs(int)", "abs(x)"),
         ("size_t strlen(const char *)", 'strlen("a")'), ("int atoi(const char *)", 'atoi("1")'),
         ("int strcmp(const char *, const char *)", 'strcmp("a", "a")'), ("int ffs(int)", "ffs(x)"),
         ("int isdigit(int)", "isdigit(x)"), ("int toascii(int)", "toascii(x)"),
         ("void *memcpy(void *, const void *, size_t)", "(long)memcpy(&x, &y, sizeof x)")]
DEFINITIONS = "".join(f"{head} {{ return {'(void *)' * head.startswith('void')}{100 + i}; }}\n"
                      for i, (head, _) in enumerate(CASES))
CIRCUIT = f"""\
typedef struct {{ int values[{len(CASES)}]; }} Results;
[[circuit]] Results f([[private_input]] int x) {{
    int y = 0;
    Results results = {{{{{", ".join(f"(int){use}" for _, use in CASES)}}}}};
    return results;
}}
"""


class OwnDefinitionsTest(FolderTest):
    def assert_all_win(self, levels, *files):
        for level in levels:
            done = self.assigner(*(word for file in files for word in ("-b", file)), level,
                                 *self.input_flags(private=[3]), "--r1cs", "/dev/null",
                                 "--wtns", "/dev/null")
            self.assertEqual(dict(zip(CASES, printed_numbers(done))),
                             {case: 100 + i for i, case in enumerate(CASES)}, level)

    def test_in_the_same_file(self):
        self.write("all.c", HEADERS + DEFINITIONS + CIRCUIT)
        self.assert_all_win(LEVELS, "all.c")

    def test_in_a_later_file_of_another_language(self):
        self.write("circuit.cpp", HEADERS + CIRCUIT)
        self.write("library.c", HEADERS + DEFINITIONS)
        self.assert_all_win(LEVELS[-1:], "circuit.cpp", "library.c")

    def test_another_files_static_name_is_not_the_librarys(self):
        self.write("other.c", "static int sin = 1;\n"
                   "static void log(const char *text) { sin += *text; }\n"
                   "static double exp(double x) { return x; }\n"
                   'int other(void) { log("a"); return exp(2) + sin; }\n')
        self.write("circuit.c", HEADERS + "int other(void);\n[[circuit]] int f(int x) {\n"
                   "return other() + exp(x) + 100 * log(x) + 1000 * sin(x); }\n")
        expected = int(100 + math.exp(3) + 100 * math.log(3) + 1000 * math.sin(3))
        for level in LEVELS:
            done = self.assigner("-b", "circuit.c", "-b", "other.c", level, *self.input_flags([3]))
            self.assertEqual(printed_numbers(done), [expected], level)
