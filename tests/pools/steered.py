"""Random C and C++ programs whose loops, recursion and heap the data steers.

They are free of undefined behaviour, and every loop ends within a few rounds. Each takes only a
few of the features, so that a failing one is short and its memory is laid out in one of many ways.
"""
import random
import re
from dataclasses import dataclass, field, replace

INPUT_BYTES = 12
FEATURES = ("arrays", "pointers", "blocks", "heap", "lists", "records", "calls", "numbers",
            "counters", "jumps", "varargs", "setjmp")
CXX_FEATURES = ("containers", "exceptions", "classes")

PRELUDE = """\
#include <assigner/modular.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef struct { u8 tag; u16 half; u32 word; u64 wide; u8 bytes[5]; } Record;
typedef struct { u32 left; u16 right; } Pair;
typedef struct __attribute__((packed)) { u8 tag; u32 word; u64 wide; } Packed;
typedef struct { u32 low : 3, middle : 11, high : 17; int sign : 5; } Bits;
typedef union { u64 wide; u32 words[2]; u16 halves[4]; u8 bytes[8]; } Overlay;
typedef struct Node { struct Node *next[2]; u32 key; } Node;
typedef struct { const u8 *start; u32 size; } Span;
static const u8 *data;
static u64 sum = 1;
static u32 total = 7;
static u8 bytes[11] = {1, 2, 3};
static u16 halves[5];
static const u32 table[6] = {3, 0x10001, 0, 77, 0xffffffff, 12};
static const char *const names[3] = {"", "abc", "a longer name"};
static Node *root;
static jmp_buf *handler;
static void note(u64 value) { sum = sum * 33 + value; }
static u32 add_all(int count, ...) {
    va_list rest;
    va_start(rest, count);
    u32 result = 0;
    while (count--) result = result * 3 + va_arg(rest, u32);
    va_end(rest);
    return result;
}
static void release(Node *node) {
    if (!node) return;
    release(node->next[0]);
    note(node->key);
    release(node->next[1]);
    free(node);
}
static Record make_record(u32 seed) {
    Record made = {(u8)seed, 2, seed, 4, {5}};
    for (seed &= 7; seed; seed >>= 1) made.bytes[seed % 5]++;
    return made;
}
static Pair use_record(Record given, u32 seed) {
    for (seed &= 7; seed; seed >>= 1) given.word += given.bytes[seed % 5]++;
    Pair result = {given.word + given.tag, (u16)(given.half + given.wide)};
    return result;
}
"""

CXX_PRELUDE = """\
struct Counted { u32 value; ~Counted() { note(value); } };
struct Shape { virtual u32 area(u32 x) { return x + 1; } virtual ~Shape() { note(1); } };
struct Square : Shape {
    u32 side = 3;
    u32 area(u32 x) override { for (x &= 7; x; x >>= 1) side += x; return side; }
    ~Square() { note(side); }
};
"""

# In a template, $e is an expression and $c a condition; $n counts from 0 to 3, and $k is a small
# constant. $v is a variable to write, $x and $y are new names, and $B is a block. $R is an array of
# $S bytes to write, and $Q one of $T bytes to read. After `=>` come the variables that the block
# may write, and its arrays as NAME:SIZE.
LOOPS = (
    "for (u32 $x = $e & 7; $x; $x >>= 1) $L",
    "for (u32 $x = 0, $y = $n; $x < $y; $x++) $L",
    "for (u32 $x = 0; $x < 2; $x++) $L",
    "{ u32 $x = $e & 3; do $L while ($x >>= 1); }",
    "for (u32 $x = $e % 5; $x-- > 1 && $c;) $L",
    "for (const u8 *$x = data + 9; $x < data + 12 && *$x++ & 1;) $L",
)
TEMPLATES = {
    "plain": (
        "$v = $e;", "$v += $e;", "$v ^= $e;", "note($e);", "if ($c) $B", "if ($c) $B else $B",
        "{ u32 $x = $e; $B note($x); } => $x",
        "{ u8 $x = $e; u64 $y = $e; $B note($x + $y); } => $x $y",
    ),
    "arrays": (
        "$R[$e % $S] = $e;", "$R[$S - 1] += $e;", "halves[$e % 5] -= $e;",
        "{ u8 $x[9] = {$k, 2}; $B note($x[$e % 9]); } => $x:9",
        "{ u32 $x[3] = {$e, 0, $k}; $B note($x[$e % 3]); } => $x[1] $x[total%3]",
        "{ u64 $x[2][2] = {{$e}}; $B note($x[$e & 1][1]); } => $x[0][1] ((u8*)$x):32",
        "for (const char *$x = names[$e % 3]; *$x && *$x != 'l'; $x++) note(*$x);",
    ),
    "pointers": (
        "{ u32 $y = $e, *$x = $c ? &total : &$y; $B note($y + *$x); } => (*$x) $y",
        "{ u32 *$x = $c ? &total : 0; $B if ($x) *$x += $e; }",
        "for (u8 *$x = $R + $S; $x != $R && $x > $R + $S - 4 && $x[-1] & 1;) *--$x += $e;",
        "for (const u8 *$x = $Q + $e % $T % 4; $x >= $Q; $x--) note(*$x);",
        "{ const u8 *$x = $Q + $T; $B note($x[-1 - (int)($e % $T)]); note($x - $Q); }",
        "{ u8 *$x = $c ? $R : bytes; $B note(*$x); note($x == bytes); } => $x:1",
        "{ Span $x[2] = {{$Q, $T}, {data, 12}}; $B Span $y = $x[$e & 1]; "
        "note($y.start[$e % $y.size]); }",
        "{ u32 $y = $e; uintptr_t $x = (uintptr_t)&$y | 1; $B note(*(u32 *)($x - 1)); } => $y",
        "{ u32 $x = $e; u32 *$y = &$x, **$x_ = &$y; $B if ($c) *$x_ = &total; note(*$y); } "
        "=> (**$x_)",
    ),
    "blocks": (
        "{ u32 $x = $e % $S; memset($R + $x, $e, $e % ($S - $x + 1)); }",
        "{ u32 $x = $e % $S, $y = $e % $S; "
        "memmove($R + $x, $R + $y, $e % ($S - ($x > $y ? $x : $y) + 1)); }",
        "memmove($R, $Q, $S < $T ? $S : $T);",
        "{ u32 $x = 0; if ($T >= 4) memcpy(&$x, $Q + $e % ($T - 3), 4); note($x); }",
        "{ u64 $x = $e * 0x100000001; if ($S >= 8) memcpy($R + $e % ($S - 7), &$x, 8); }",
        "{ u8 $x[19] = {0}; memcpy($x + $n, data, $e % 13); $B note($x[$e % 19]); } => $x:19",
        "note(memcmp($Q, data, $e % $T % 5) > 0);", "note(strlen(names[$e % 3]));",
        "note(memchr($Q, $e & 3, $T < 5 ? $T : 5) != 0);",
    ),
    "heap": (
        "{ u32 $y = 1 + $e % 20; u8 *$x = (u8 *)calloc($y, 1); $B note($x[$e % $y]); free($x); } "
        "=> $x:$y",
        "{ u8 *$x = (u8 *)malloc(13); memset($x, $e, 13); $B note($x[$e % 13]); free($x); } "
        "=> $x:13",
        "{ u32 *$x = $c ? (u32 *)calloc(2, 4) : 0; $B if ($x) note($x[1] += $e); free($x); }",
        "{ u8 *$x = (u8 *)calloc(5000, 1); $x[$e % 5000] = $e; $B note($x[$e % 5000]); free($x); }",
        "{ u16 *$x = 0; u32 $y = 0; for (u32 $x_ = $e & 7; $x_; $x_ >>= 1) "
        "{ $x = (u16 *)realloc($x, ++$y * 2); $x[$y - 1] = $e; } $B "
        "while ($y) note($x[--$y]); free($x); }",
        "{ u8 *$x = (u8 *)calloc(9, 1); $x[1] = $e; $B $x = (u8 *)realloc($x, 2 + $e % 20); "
        "note($x[1]); free($x); } => $x:9",
    ),
    "lists": (
        "{ Node *$x = (Node *)calloc(1, sizeof *$x); $x->key = $e; $x->next[0] = root; "
        "root = $x; }",
        "{ u32 $y = $e; Node **$x = &root; while (*$x) $x = &(*$x)->next[$y > (*$x)->key]; "
        "*$x = (Node *)calloc(1, sizeof **$x); (*$x)->key = $y; }",
        "if (root) { Node *$x = root; root = $x->next[0]; release($x->next[1]); free($x); }",
        "for (Node *$x = root; $x; $x = $x->next[$x->key & 1]) $x->key += $e;",
        "{ Node $x = {{0, 0}, $e}, $y = {{&$x, root}, $e}; $B $y.next[1] = 0; "
        "for (Node *$x_ = &$y; $x_; $x_ = $x_->next[$x_->key & 1]) note($x_->key); } => $y.key",
    ),
    "records": (
        "{ Record $x = make_record($e); $B Pair $y = use_record($x, $e); "
        "note($y.left + $y.right + $x.word); } => $x.word $x.half $x.wide $x.bytes:5",
        "{ Record $x[2] = {{1}, {2, 3}}; $B $x[$e & 1] = $x[$e & 1]; note($x[0].word + $x[1].tag); "
        "} => $x[1].word $x[total&1].tag",
        "{ Packed $x = {1, $e, 3}; $B note($x.word + $x.wide + $x.tag); } => $x.word $x.wide",
        "{ Packed $x[2] = {{1}, {2}}; $B note($x[$e & 1].wide + $x[1].word); } "
        "=> $x[total&1].word $x[total&1].wide",
        "{ Bits $x = {1, 2, 3, -4}; $B note($x.low + $x.middle + $x.high + $x.sign); } "
        "=> $x.low $x.middle $x.high $x.sign",
        "{ Overlay $x = {$e}; $B note($x.wide); } => $x.words[1] $x.halves[total&3] $x.bytes:8",
    ),
    "numbers": (
        "{ float $x = $e & 255; $B $x = $x * 1.5f + $k; note((u32)$x); }",
        "{ double $x = $k; for (u32 $y = $e & 3; $y; $y >>= 1) $x += 0.25 * $y; note($x * 8); }",
        "{ unsigned __int128 $x = $e; for (u32 $y = $e & 7; $y; $y >>= 1) "
        "$x = $x * 0xfedcba987654321 + $y; $B note($x >> 64 ^ $x); } => $x",
        "{ unsigned _BitInt(300) $x = $e; for (u32 $y = $e & 7; $y; $y >>= 1) "
        "$x = ($x << 97) - $y; $B note($x >> 236); }",
        "{ assigner_uint256 $x = $e; for (u32 $y = $e & 7; $y; $y >>= 1) $x = assigner_mod_sub("
        "(assigner_uint256)$y, assigner_mod_mul($x, $x, $M), $M); $B note($x >> 100); }",
        "{ int64_t $x = (int)$e; $B note($x / ($k + 1) + $x % 5 + ($x >> 3)); }",
        "$v = $e / ($e | 1);", "{ u32 $x = $n; if ($x) $v = $e % $x; }",
    ),
    "counters": (
        "$v++;", "$v--;", "$v += 31;", "$v -= $n;", "$v = $k;", "$v = -$k;", "$v += $v;",
        "{ int $x = -$k; $B note($x); note($x < 0); } => $x",
        "{ int64_t $x = 0; u32 $y = 65535; $B note($x >> 1); note($y); } => $x $y",
        "{ int $x = 0; for (u32 $y = $e & 63; $y; $y >>= 1) $x += $y & 1 ? 31 : -30; $B "
        "note($x / 2); } => $x",
        "{ u64 $x = 0; for (u32 $y = $e & 63; $y; $y >>= 1) $x -= $y & 1; $B note($x); } => $x",
        "{ u32 $x[2] = {0}; for (u32 $y = $e & 63; $y; $y >>= 1) $x[$y & 1] += 17; $B "
        "note($x[0] - $x[1]); } => $x[0] $x[total&1]",
    ),
    "jumps": (
        "switch ($e % 5) { case 0: $B case 1: $B break; case 3: break; default: $B }",
        "{ if ($c) goto $x; $B $x:; }",
        "{ u32 $y = $e & 3; $x: $B if ($y >>= 1) goto $x; }",
        "{ for (u32 $y = $e & 7; $y; $y >>= 1) for (u32 $x_ = $y; $x_; $x_ >>= 1) "
        "{ if ($c) goto $x; $v += $e; } $B $x:; }",
    ),
    "varargs": ("note(add_all($n, $e, $e, $e));", "note(add_all(2, $e, $e));"),
    "setjmp": (),
    "calls": (),
    "containers": (
        "{ std::vector<u32> $x; for (u32 $y = $e & 7; $y; $y >>= 1) $x.push_back($e); $B "
        "for (u32 $y : $x) note($y); }",
        "{ std::vector<u8> $x(1 + $e % 9); $B $x.insert($x.begin(), $e); note($x.back()); } "
        "=> $x.data():$x.size()",
        "{ std::string $x = names[$e % 3]; for (u32 $y = $e & 3; $y; $y >>= 1) $x += \"more\"; $B "
        "note($x.size() + $x[$x.size() / 2]); }",
        "{ std::map<u8, u32> $x; for (u32 $y = $e & 7; $y; $y >>= 1) $x[$e & 3] += $e; "
        "for (auto &$y : $x) note($y.first + $y.second); }",
        "{ std::list<u16> $x; for (u32 $y = $e & 7; $y; $y >>= 1) $x.push_front($e); $B "
        "$x.reverse(); for (u32 $y : $x) note($y); }",
    ),
    "exceptions": ("try $Y catch (u32 $x) { note($x); $B }", "{ Counted $x{$e}; $B } => $x.value"),
    "classes": (
        "{ Shape *$x = $c ? new Shape : new Square; $B note($x->area($e)); delete $x; }",
        "{ Counted $x{$e}; $B } => $x.value",
        "{ Counted *$x = new Counted[1 + $n](); $B delete[] $x; } => $x->value",
        "{ u32 $y = $e; auto $x = [&](u32 n) { for (n &= 7; n; n >>= 1) $y += n; }; $x($e); $B "
        "note($y); } => $y",
    ),
}
EXPRESSIONS = ("($e + $e)", "($e - $e)", "($e * $k)", "($e ^ $e)", "($e >> $k)", "($c ? $e : $e)",
               "(u32)(int8_t)$e")
MODULI = ("ASSIGNER_BN254_SCALAR", "ASSIGNER_PALLAS_BASE")


@dataclass(frozen=True)
class Scope:
    depth: int
    variables: tuple = ("total",)
    arrays: tuple = ()  # of bytes, each with its size
    exits: tuple = ()  # statements that leave it
    calls: tuple = ()


@dataclass
class Writer:
    choice: random.Random
    features: list
    names: int = 0
    templates: list = field(default_factory=list)

    def fresh(self):
        self.names += 1
        return f"v{self.names}"

    def expression(self, scope, depth):
        if depth and self.choice.random() < 0.4:
            return self.fill(self.choice.choice(EXPRESSIONS), scope, depth - 1)
        leaves = [f"(u32)data[{self.choice.randrange(INPUT_BYTES)}]"] * 2
        leaves += [f"(u32){self.choice.choice(scope.variables)}"] * 3 + ["$ku"]
        if depth and scope.arrays:
            leaves += ["(u32)$Q[$e % $T]", "table[$e % 6]", "(u32)halves[$e % 5]"]
        return self.fill(self.choice.choice(leaves), scope, 0)

    def fill(self, template, scope, depth=2):
        choice = self.choice
        written = choice.choice(scope.arrays or [("bytes", "11")])
        read = choice.choice([*scope.arrays, ("data", str(INPUT_BYTES))])
        fixed = dict(x=self.fresh(), y=self.fresh(), R=written[0], S=f"(u32){written[1]}",
                     Q=read[0], T=f"(u32){read[1]}", M=choice.choice(MODULI))
        template = re.sub(r"\$([xyRSQTM])", lambda found: fixed[found[1]], template)
        template, _, given = template.partition(" => ")
        inner = replace(
            scope, depth=scope.depth - 1,
            variables=scope.variables + 2 * tuple(w for w in given.split() if ":" not in w),
            arrays=scope.arrays + 2 * tuple(w.split(":") for w in given.split() if ":" in w))
        parts = dict(
            e=lambda: self.expression(scope, depth), k=lambda: str(choice.randrange(1, 8)),
            n=lambda: f"({self.expression(scope, depth)} & 3)",
            c=lambda: self.fill(choice.choice(("($e & 1)", "($e < $e)", "($e % 3 != 1)")), scope,
                                min(depth, 1) if depth == 2 else 0),
            v=lambda: choice.choice(scope.variables), B=lambda: self.block(inner),
            L=lambda: self.block(replace(inner, exits=(*scope.exits, "break;", "continue;"))),
            Y=lambda: self.block(replace(inner, exits=(*scope.exits, *["throw $e;"] * 3))))
        return re.sub(r"\$(\w)", lambda found: parts[found[1]](), template)

    def statement(self, scope):
        exits = [f"if ($c) {leave}" for leave in scope.exits]
        kinds = [TEMPLATES["plain"], LOOPS, exits, scope.calls, *[self.templates] * 3]
        kinds = [[text for text in kind if scope.depth > 0 or not re.search(r"\$[BLY]", text)]
                 for kind in kinds]
        return self.fill(self.choice.choice(self.choice.choice(list(filter(None, kinds)))), scope)

    def block(self, scope):
        lines = [self.statement(scope) for _ in range(self.choice.randint(1, 2))]
        return "\n".join(["{", *lines, "}"])

    def functions(self, scope):
        """Two that call each other while `fuel` lasts, and the statements that call them."""
        calls = ("note(first(FUEL, $e, &total));", "note((($c) ? first : second)(FUEL, $e, OUT));",
                 "{ u32 $x = $e; note(second(FUEL, $e, &$x)); note($x); }",
                 "note(callees[$e & 1](FUEL, $e, OUT));")
        calls = self.choice.sample(calls, 2)
        head = "static u32 {}(u32 fuel, u32 given, u32 *out)"
        leave = ["if (handler) longjmp(*handler, 1 + $n);"] * ("setjmp" in self.features)
        leave += ["if (catches) throw $e;"] * ("exceptions" in self.features)
        inner = replace(scope, depth=1, variables=("total", "given", "(*out)"),
                        exits=("return $e;", *leave), calls=tuple(
                            "if (fuel) " + call.replace("FUEL", "fuel >> 1").replace("OUT", "out")
                            for call in calls))
        lines = [head.format("first") + ";", head.format("second") + ";", "static bool catches;",
                 "static u32 (*const callees[2])(u32, u32, u32 *) = {first, second};"]
        for name in "first", "second":
            lines += [head.format(name) + " {", self.statement(inner),
                      self.fill(self.choice.choice(inner.calls), inner), self.statement(inner),
                      self.fill("return $e;", inner), "}"]
        calls = [call.replace("FUEL", "$n").replace("OUT", "&total") for call in calls]
        if "setjmp" in self.features:
            lines += ["static void attempt(void) {", "jmp_buf place;", "handler = &place;",
                      "switch (setjmp(place)) {", "case 0:", self.fill(calls[0], scope), "break;",
                      "case 2: note(2);", "default: note(9);", "}", "handler = 0;", "}"]
            calls[0] = "attempt();"
        if "exceptions" in self.features:
            calls[0] = f"{{ catches = true; try {{ {calls[0]} }} catch (u32 $y) {{ note($y); }} " \
                       "catches = false; }"
        return lines, tuple(calls)


def program(seed):
    """The file's suffix, and its text. The entry is `circuit`."""
    choice = random.Random(seed)
    is_cxx = seed % 4 == 3
    features = choice.sample([name for name in FEATURES if not is_cxx or name != "setjmp"],
                             choice.randint(1, 3))
    features += [choice.choice(CXX_FEATURES)] * is_cxx
    writer = Writer(choice, features)
    writer.templates = [text for name in features for text in TEMPLATES[name]]
    has_arrays = {"arrays", "pointers", "blocks", "heap"} & set(features)
    scope = Scope(2, arrays=(("bytes", "11"),) if has_arrays else ())
    lines = [f"// Seed {seed}: {', '.join(features)}."]
    if "containers" in features:
        lines += [f"#include <{name}>" for name in ("list", "map", "string", "vector")]
    lines += [PRELUDE, CXX_PRELUDE * is_cxx]
    if {"calls", "setjmp", "exceptions"} & set(features):
        functions, calls = writer.functions(scope)
        lines, scope = lines + functions, replace(scope, calls=calls)
    scope = replace(scope, variables=("total", "a", "b"), exits=("return sum + $e;",))
    body = [writer.statement(scope), writer.fill(LOOPS[0], scope), writer.statement(scope),
            *(writer.fill(call, scope) for call in scope.calls[:1])]
    choice.shuffle(body)
    lines += ["[[circuit]] u64 circuit([[private_input]] const u8 *input) {", "data = input;",
              "u32 a = input[0], b = 5;", *body, "release(root);" * ("lists" in features),
              "for (int i = 0; i < 11; i++) note(bytes[i] + halves[i % 5]);" * bool(has_arrays),
              "return sum + total + a + b;", "}", ""]
    return ".cpp" if is_cxx else ".c", "\n".join(lines)


def inputs(seed, count):
    choice = random.Random(f"inputs {seed}")
    return [list(choice.randbytes(INPUT_BYTES)) for _ in range(count)]
