"""Makes nests of loops that share a cursor. Each ends on every text, and stays within it."""
import random

ALPHABET = "ab01 ,"
TESTS = ("{} == 'a'", "{} == ' '", "{} >= 'a'", "({0} >= '0' && {0} <= '9')",
         "({0} == ',' || {0} == 'b')", "({0} && {0} != ',')", "is_odd({})")
# The type of the state, how it starts, the byte at a distance, and a step.
CURSORS = (("const char *at;", "text", "S at[{}]", "S at++"),
           ("int at; const char *text;", "0, text", "S text[S at + {}]", "S at++"),
           ("size_t at; const char *text;", "0, text", "peek(s, {})", "step(s)"))
PRELUDE = """\
#include <assert.h>
#include <stddef.h>
#include <stdint.h>
typedef struct {{ {members} uint32_t x, y; uint8_t seen[4]; }} State;
static uint32_t total;
static int is_odd(char c) {{ if (c & 1) return 1; return 0; }}
"""
ACCESSORS = """\
static char peek(const State *s, int ahead) { return s->text[s->at + ahead]; }
static void step(State *s) { s->at++; }
"""


class Maker:
    def __init__(self, seed):
        self.choose = random.Random(seed)
        self.members, self.start, self.byte, self.step = self.choose.choice(CURSORS)
        self.functions = []

    def test(self):
        """It is false at the text's end."""
        here = self.choose.choice(TESTS).format(self.byte.format(0))
        also = self.choose.choice(["", "", "", " && S x % 3", " && local < 5",
                                   f" && {self.byte.format(1)} != 'a'"])
        return here + also

    def effect(self):
        byte = self.byte.format(0)
        return self.choose.choice([
            f"S x = S x * 3 + {byte};", "S y++;", "if (S x > S y) S y = S x;", "local++;",
            "local = 0;", "total += local + 1;", "S x ^= local;", "S seen[local % 4]++;",
            f"for (int k = 0; k < 3 && {byte} >> k != 12; k++) total += k;",
            "assert(S y != 11);", f"{{ uint8_t pair[2] = {{{byte}}}; S y += pair[local & 1]; }}"])

    def statement(self, depth, is_in_loop):
        kind = self.choose.choice(["effect", "effect", "step", "leave"]
                                  + ["loop", "loop", "branch", "call"] * (depth > 0))
        if kind == "step":
            return f"if ({self.test()}) {self.step};"
        if kind == "leave":
            ways = ["return local + 7;"] + ["break;", "continue;"] * is_in_loop
            return f"if ({self.test()} && S y % 4 == 1) {self.choose.choice(ways)}"
        if kind == "loop":
            return f"while ({self.test()}) {{ {self.step}; {self.block(depth - 1, True)} }}"
        if kind == "branch":
            return (f"if ({self.test()}) {{ {self.block(depth - 1, is_in_loop)} }} "
                    f"else {{ {self.block(depth - 1, is_in_loop)} }}")
        if kind == "call":
            body = self.block(depth - 1, False) + self.scan()
            name = f"part{len(self.functions)}"
            self.functions.append(f"static uint32_t {name}(State *s) {{\n"
                                  f"uint32_t local = 0;\n{body}\nreturn local;\n}}\n")
            return f"local += {name}(s);"
        return self.effect()

    def scan(self):
        return f"while ({self.test()}) {{ {self.effect()} {self.step}; }}"

    def block(self, depth, is_in_loop):
        return "\n".join(self.statement(depth, is_in_loop)
                         for _ in range(self.choose.randint(1, 2)))

    def program(self):
        byte = self.byte.format(0)
        before = self.scan() if self.choose.random() < 0.3 else ""
        nest = (f"{before}\nwhile ({byte}) {{\n{self.scan()}\nif ({byte}) {self.step};\n"
                f"{self.block(2, True)}\n}}")
        text = (PRELUDE.format(members=self.members) + ACCESSORS * ("peek" in self.byte)
                + "".join(self.functions)
                + f"static uint32_t nest(State *s) {{\nuint32_t local = 0;\n{nest}\n"
                + "return local;\n}\nuint64_t scan([[private_input]] const char *text) {\n"
                + f"State state = {{{self.start}}}, *s = &state;\nuint32_t result = nest(s);\n"
                + f"return result + 3 * S x + 5 * S y + 7 * total + 11 * S seen[1] + {byte};\n}}\n")
        return text.replace("S ", "s->")


def random_scanner(seed):
    """Its entry is `scan`."""
    return Maker(seed).program()
