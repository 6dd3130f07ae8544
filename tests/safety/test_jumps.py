"""A variable whose declaration a jump passes is zero on entering its block, and lives to its end.

The oracle is native code in which the declaration has moved before the jump, and has `= 0`.
"""
import re
import subprocess

from running import LEVELS, printed_numbers
from safety import SafetyTest

SECRET = 987654321
# $ is the declaration, and @ the oracle's. USE reads the variable and then sets it.
CASES = """
ROUNDS { @ switch (i) { $ case 0: USE break; default: USE } }
ROUNDS { @ switch (i) { case 9: break; $ default: USE } }
ROUNDS { @ switch (i) { case 9: seen++; $ default: USE } }
ROUNDS { @ switch (i) { $ case 0: case 1: default: ROUNDS { USE } } }
ROUNDS { @ switch (i) { $ default: ROUNDS switch (i) { case 0: USE default: USE } } }
ROUNDS { @ switch (i) { $ default: while (++n % 3) switch (n) { case 1: USE default: USE } } }
switch (x) { default: ROUNDS { @ switch (i) { $ case 0: USE default: USE } } }
switch (x) { default: while (++n < 4) { @ switch (n) { $ case 1: USE default: USE } } }
switch (x) { long v[2]; default: while (++n < 4) { @ switch (n) { $ case 1: USE default: USE } } }
switch (x) { case 1: seen++; } while (++n < 4) { @ switch (n) { $ default: USE } }
ROUNDS { if (i == 7) goto out; @ switch (i) { $ default: USE } } out:;
ROUNDS { @ if (i) goto in; $ in: USE }
ROUNDS { @ goto in; $ in: USE }
ROUNDS { @ goto in; $ for (;;) { in: USE if (++n % 2 == 0) break; } }
@ goto in; $ for (; n < 3; n++) { in: USE }
@ goto in; $ in: ROUNDS switch (i) { default: USE }
ROUNDS { @ if (i) goto in; { $ in: USE } }
ROUNDS { @ if (i) goto in; int kept = 1; seen += kept; { $ in: USE } }
do { @ if (n) goto in; $ in: USE if (++n == 3) break; } while (1);
while (1) { @ if (n) goto in; $ in: USE if (++n < 3) continue; break; }
for (;;) { @ if (n) goto in; $ in: USE if (++n == 3) break; }
ROUNDS { @ again: twice: if (n % 2) goto in; $ in: USE if (++n % 2) goto again; }
ROUNDS { @ GO_IN_OR_OUT; { $ in: USE } out:; }
""".strip().splitlines()
PRELUDE = """
#define ROUNDS for (int i = 0; i < 3; i++)
#define USE seen = seen * 3 + v[1]; v[1] = x + seen % 5;
#ifdef __OPTIMIZE__ // which makes branches of it; otherwise it is refused
#define GO_IN_OR_OUT goto *(i ? &&in : &&out)
#else
#define GO_IN_OR_OUT if (i) goto in; else goto out
#endif
"""
# Nothing here is unset. Clang places a block's cleanups outside it, so these seem to re-enter it.
ALIVE = """
ROUNDS { PASSED again: if (n > 2) return v; GUARD goto again; }
ROUNDS { PASSED again: if (n > 2) return v; GUARD if (n < 9) goto again; }
{ first:; long v = x; again: if (n > 2) return v; GUARD goto again; }
return ({ long v = x; if (v < 0) goto out; v++; out: v; });
return ({ GUARD long v = x; if (v < 0) goto out; v++; out: v; });
{ GUARD if (x < 0) goto out; x++; out: return x; }
goto in; for (long v = 0; n < 3; v++) { x += v; in: if (!n++) v = 5; } return x;
""".strip().splitlines()
ALIVE_PRELUDE = """
#define PASSED if (i) goto in; long v; in: v = x;
#define GUARD [[gnu::cleanup(count)]] int *guard = &n;
static void count(int **guard) { ++**guard; }
"""


def program(declaration, early):
    """Clang inlines even at -O0. Then fewer of the declarations in dead code show."""
    inlined = [case for case in CASES
               if re.search(r"^@|^(?!do).*(if \(\w\) goto in|\+\+); \$|{ \$ case .: USE", case)]
    cases = [("", case) for case in CASES + ALIVE]
    cases += [("[[gnu::always_inline]]", case) for case in inlined + ALIVE]
    text, calls = PRELUDE + ALIVE_PRELUDE, ""
    for k, (attribute, case) in enumerate(cases):
        body = case.replace("$", declaration).replace("@", early).replace("{ ", "{\n")
        text += (f"{attribute} static long f{k}(long x) {{ long seen = 0; int n = 0;\n{body}\n"
                 "return seen; }\n")
        calls += f"ROUNDS all.at[{k}] += f{k}(x);\n"
    return (f"{text}struct All {{ long at[{len(cases)}]; }};\n"
            f"[[circuit]] struct All f([[private_input]] long x) {{ struct All all = {{}};\n"
            f"{calls}return all; }}\n")


class Jumps(SafetyTest):
    def test_a_variable_that_is_passed_over(self):
        self.write("oracle.c", program("", "long v[2] = {};") + f"""
            int printf(const char *, ...);
            int main() {{
                struct All all = f({SECRET});
                for (int i = 0; i < sizeof all / 8; i++) printf("%ld\\n", all.at[i]);
            }}""")
        subprocess.run(["clang-22", "-std=gnu23", "-w", "oracle.c"], cwd=self.folder, check=True)
        expected = list(map(int, subprocess.check_output("./a.out", cwd=self.folder).split()))
        self.write("a.c", program("long v[2];", ""))
        inputs = self.input_flags(private=[SECRET])
        for level in LEVELS:
            with self.subTest(level):
                done = self.assigner("-b", "a.c", level, *inputs)
                self.assertEqual(list(enumerate(printed_numbers(done))), list(enumerate(expected)))

    def test_a_goto_that_ends_other_lifetimes_clears_nothing(self):
        """In C no variable after a label has a lifetime."""
        for ending in ("long t = ++n; goto again;", "long t = ++n; if (t < 9) goto again;",
                       "try { Guard g{n}; throw 1; } catch (int) { Guard g{n}; goto again; }"):
            self.write("a.cpp", f"""struct Guard {{ int &n; ~Guard() {{ n++; }} }};
                [[circuit]] long f([[private_input]] long x) {{
                    for (int n = 0;;) {{
                        if (n) goto in;
                        long v;
                        in: v = x;
                        again: if (n > 2) return v;
                        {ending}
                    }}
                }}""")
            for level in LEVELS:
                done = self.assigner("-b", "a.cpp", level, *self.input_flags(private=[SECRET]))
                self.assertEqual(printed_numbers(done), [SECRET], (ending, level))
