"""Random programs that throw, catch and jump. Each returns a digest of all that it did."""
import random

INPUT_BITS = 5
FUNCTIONS = 4
DEPTH = 2

COMMON = """\
static unsigned digest;
static void note(unsigned event) { digest = digest * 31 + event; }
"""
CLASSES = """\
struct Local { unsigned id; ~Local() { note(id); } };
struct Base { unsigned code = 1; };
struct Side { unsigned code = 2; };
struct Both : Side, virtual Base {};
struct Loud : Base {
    Loud() { code = 3; }
    Loud(const Loud &) { note(4); }
    ~Loud() { note(5); }
};
static Both both;
"""
QUIET_THROWS = ("7", "Base()", "Side()", "Both()", "&both")
# Each with what a handler may read of it.
HANDLERS = {"int": "e", "Base &": "e.code", "Side": "e.code", "const Both &": "e.Side::code",
            "Loud": "e.code", "Base *": "e->code"}


class Writer:
    """Functions call only later ones, and a loop has two rounds, so every run ends."""

    parameters = "unsigned x"
    arguments = ""
    start = ""

    def __init__(self, seed):
        self.choice = random.Random(seed)
        self.events = 10
        self.function = 0

    def event(self):
        self.events += 1
        return self.events

    def condition(self):
        bits = self.choice.sample(range(INPUT_BITS), 2)
        mask = sum(1 << bit for bit in bits)
        return f"(x & {mask}) == {self.choice.getrandbits(INPUT_BITS) & mask}"

    def call(self):
        later = range(self.function + 1, FUNCTIONS)
        if not later:
            return f"note({self.event()});"
        first, second = self.choice.choices(later, k=2)
        pointer = f"({self.condition()} ? f{first} : f{second})"
        callee = self.choice.choice((f"f{first}", f"f{first}", pointer))
        return f"note({callee}(x ^ {first}{self.arguments}));"

    def block(self, depth, context):
        count = self.choice.randint(1, 3)
        return "{\n" + "\n".join(self.statement(depth, context) for _ in range(count)) + "\n}"

    def statement(self, depth, context):
        kind = self.choice.choice(("note", "call", "call", "leave", "leave", "return", "loop",
                                   "guard", "guard", "guard")[:10 if depth else 6])
        if kind == "loop":
            return f"for (volatile int i = 0; i < 2; i = i + 1) {self.block(depth - 1, context)}"
        if kind == "guard":
            return self.guard(depth - 1, context)
        if kind == "leave":
            return f"if ({self.condition()}) {self.leave(context)}"
        if kind == "return":
            return f"if ({self.condition()}) return {self.event()};"
        return self.call() if kind == "call" else self.note()

    def note(self):
        return f"note({self.event()});"

    def guard(self, depth, context):
        raise NotImplementedError

    def leave(self, context):
        raise NotImplementedError

    def functions(self):
        text = ""
        for self.function in reversed(range(FUNCTIONS)):
            body = self.statement(DEPTH, None) + self.guard(DEPTH - 1, None) + self.call()
            text += (f"static unsigned f{self.function}({self.parameters}) {{\n"
                     f"{body}\nreturn x;\n}}\n")
        return text + ("[[circuit]] unsigned run([[private_input]] unsigned x) {\n"
                       f"{self.start}\nnote(f0(x{self.arguments}));\nreturn digest;\n}}\n")


class Exceptions(Writer):
    """The context is true inside a handler. With some seeds, no exception needs its object."""

    def __init__(self, seed):
        super().__init__(seed)
        self.keeps_objects = seed % 3 > 0
        self.reads_objects = seed % 3 > 1

    def note(self):
        return f"Local local{self.event()}{{{self.events}}};"

    def leave(self, context):
        if self.keeps_objects and context and self.choice.random() < 0.5:
            return "throw;"
        return f"throw {self.choice.choice(QUIET_THROWS + ('Loud()',) * self.keeps_objects)};"

    def guard(self, depth, context):
        if self.choice.random() < 0.05:
            return f"[x]() noexcept {{ {self.call()} }}();"
        text = f"try {{ {self.call()} {self.block(depth, context)} }}"
        types = [name for name in HANDLERS if name != "Loud" or self.reads_objects]
        for name in self.choice.sample(types, self.choice.randint(1, 3)):
            head = (f"({name} e) {{ note({HANDLERS[name]});" if self.reads_objects
                    else f"({name.replace('Side', 'Side &', 1)}) {{")
            text += f" catch {head} {self.block(depth, True)} }}"
        if self.choice.random() < 0.5:
            rethrows = self.keeps_objects and self.choice.random() < 0.5
            text += f" catch (...) {{ note({self.event()}); {'throw;' * rethrows} }}"
        return text

    def source(self):
        return COMMON + CLASSES + self.functions()


class Jumps(Writer):
    """`near` and `far` are the two innermost buffers. Each new pair hides the one before."""

    parameters = "unsigned x, jmp_buf near, jmp_buf far"
    arguments = ", near, far"
    start = "jmp_buf near, far; if (setjmp(near)) return ~digest; if (setjmp(far)) return -digest;"

    def leave(self, context):
        value = self.choice.choice(("0", "2", "3", "(int)x - 9"))
        return f"longjmp({self.choice.choice(('near', 'near', 'far'))}, {value});"

    def guard(self, depth, context):
        number = self.event()
        enter = (f"{{ Buffer far = outer{number}, near = buffer{number}; {self.call()} "
                 f"{self.block(depth, context)} }}")
        handle = self.block(depth, context)
        call = f"setjmp(buffer{number})"
        choice = self.choice.choice((
            f"if ({call}) {handle} else {enter}",
            f"int status = {call}; if (!status) {enter} else {{ note(status); {handle} }}",
            f"switch ({call}) {{ case 0: {enter} break; case 2: note(2); default: {handle} }}"))
        return f"{{ jmp_buf buffer{number}; Buffer outer{number} = near; {choice} }}"

    def source(self):
        return ("#include <setjmp.h>\ntypedef struct __jmp_buf_tag *Buffer;\n" + COMMON
                + self.functions())
