"""Follows secrets through assembly, to find a branch or an address that depends on one.

The analysis tracks what is known to be public: at first the stack pointer and the arguments,
which are addresses and counts. Whatever is loaded is secret, except a public value that was
spilled to the frame and the single bytes of the inversion's exponent.
"""

import re
from dataclasses import dataclass, field


@dataclass
class Effect:
    """What one instruction does. Places are registers, "flags", and (base, offset) frame bytes."""

    writes: set = field(default_factory=set)
    reads: set = field(default_factory=set)
    exposes: set = field(default_factory=set)  # as an address or a condition
    target: str = ""
    continues: bool = True


SECRET = "secret"  # a place that is never public


def frame_bytes(base, offset, size):
    return {(base, at) for at in range(offset, offset + size)}


class X86:
    arguments = ["di", "si", "dx", "cx", "r8"]
    always_public = {"sp", "ip"}
    preserved = {"bx", "bp", "r12", "r13", "r14", "r15"}
    sizes = [("zmm", 64), ("ymm", 32), ("xmm", 16), (r"^(set|movzb|\w+b )", 1), (r"^\w+l ", 4),
             ("", 8)]

    @staticmethod
    def registers(text):
        names = re.findall(r"%(?:(r\d+)|[xyz](mm\d+)|(k\d)|[re]?([a-d])[xlh]|[re]?(\w\w))", text)
        return {wide or vector or mask or other or letter + "x"
                for wide, vector, mask, letter, other in names}

    @classmethod
    def places(cls, name, operand, line):
        if "(" not in operand or name.startswith("lea"):
            return cls.registers(operand)
        if slot := re.fullmatch(r"(-?\d*)\(%rsp\)", operand):
            size = next(size for kind, size in cls.sizes if re.search(kind, line))
            return frame_bytes("sp", int(slot[1] or 0), size)
        return set() if re.match("movzb|cmpb", name) else {SECRET}

    @classmethod
    def effect(cls, name, operands, line):
        if name.startswith("j"):
            is_conditional = name != "jmp"
            return Effect(exposes={"flags"} if is_conditional else set(), target=operands[0],
                          continues=is_conditional)
        places = [cls.places(name, operand, line) for operand in operands]
        effect = Effect(reads=set().union(*places), writes=set(places[-1]) if places else set())
        if not name.startswith("lea"):
            effect.exposes = cls.registers(" ".join(re.findall(r"\(.*?\)", line)))
        if re.match("mov|lea|vmov", name) or (name.startswith("imul") and len(places) == 3):
            effect.reads = set().union(*places[:-1])
        elif name.startswith("xor") and operands[0] == operands[1]:
            effect.reads = set()
        elif re.match("cmp|test|bt|push", name):
            effect.writes = set()
        elif re.match("pop|mulx|xchg", name):
            effect = Effect(effect.writes | set().union(*places[-2:]), {SECRET}, effect.exposes)
        elif re.match("i?(mul|div)|cqto", name) and len(places) == 1:
            effect = Effect({"ax", "dx"}, {SECRET}, effect.exposes)
        if re.match("adc|adox|sbb|cmov|set|rc", name):
            effect.reads.add("flags")
        if not re.match(r"mov|lea|cmov|set|mulx|push|pop|not|v(?!p?test)|k(?!or|test)", name):
            effect.writes.add("flags")
        return effect


class AArch64:
    arguments = ["x0", "x1", "x2", "x3", "x4"]
    always_public = {"sp"}
    preserved = {f"x{number}" for number in range(19, 30)}

    @staticmethod
    def registers(text):
        names = re.findall(r"\b(?:[xw](\d+)|[vqdshb](\d+)|(sp))\b", text)
        return {f"x{general}" if general else stack or f"v{vector}"
                for general, vector, stack in names}

    @classmethod
    def access(cls, name, line):
        """A load or store. A pair becomes one effect for each register."""
        data, address = line.split(" ", 1)[1].split(", [")
        slot = re.fullmatch(r"sp(?:, #(-?\d+))?\]", address)
        effects = []
        for index, register in enumerate(re.findall(r"\b[xwvqdshb](?:\d+|zr)", data)):
            size = {"x": 8, "d": 8, "w": 4, "s": 4}.get(register[0], 16)
            memory = set() if name == "ldrb" else {SECRET}
            if slot:
                memory = frame_bytes("sp", int(slot[1] or 0) + index * size, size)
            ends = (cls.registers(register), memory)
            writes, reads = ends if name.startswith("ld") else ends[::-1]
            effects.append(Effect(writes, reads, set() if index else cls.registers(address)))
        return effects

    @classmethod
    def effect(cls, name, operands, line):
        if re.fullmatch(r"b|b\.\w+|[ct]bn?z", name):
            condition = {"flags"} if "." in name else cls.registers(" ".join(operands[:-1]))
            return Effect(exposes=condition, target=operands[-1], continues=name != "b")
        if re.match("ld|st", name):
            return cls.access(name, line)
        compares = name in {"cmp", "cmn", "tst", "ccmp", "ccmn"}
        updates = name in {"movk", "bfi", "bfxil"} or operands[0].startswith("v")
        effect = Effect(set() if compares else cls.registers(operands[0]),
                        cls.registers(" ".join(operands[0 if compares or updates else 1:])))
        if re.match("adc|sbc|ngc|cs|cin|cneg|ccm", name):
            effect.reads.add("flags")
        if compares or name in {"adds", "subs", "adcs", "sbcs", "ands", "bics", "negs", "ngcs"}:
            effect.writes.add("flags")
        return effect


class RiscV:
    arguments = ["a0", "a1", "a2", "a3", "a4"]
    always_public = {"sp"}
    preserved = {f"s{number}" for number in range(12)}

    @staticmethod
    def registers(text):
        return set(re.findall(r"\b(?:[ast]\d+|sp|ra)\b", text))

    @classmethod
    def effect(cls, name, operands, _line):
        if name == "j" or re.fullmatch("b(eq|ne|lt|le|gt|ge)[uz]?", name):
            return Effect(exposes=cls.registers(" ".join(operands[:-1])), target=operands[-1],
                          continues=name != "j")
        first, rest = cls.registers(operands[0]), cls.registers(" ".join(operands[1:]))
        if not re.fullmatch("[ls][bhwd]u?", name):
            return Effect(first, rest)
        memory = set() if name == "lbu" else {SECRET}
        if slot := re.fullmatch(r"(-?\d+)\(sp\)", operands[1]):
            memory = frame_bytes("sp", int(slot[1]), 8)
        return Effect(first, memory, rest) if name[0] == "l" else Effect(memory, first, rest)


def step(machine, line, public, argument_count):
    """Updates `public`. Returns the instruction's last effect, and whether it exposes a secret."""
    name, _, rest = line.partition(" ")
    if re.fullmatch("callq?|bl", name):
        leaks = not set(machine.arguments[:argument_count(rest)]) <= public
        public -= {place for place in public if isinstance(place, str)} - machine.preserved
        public |= machine.always_public
        return Effect(), leaks
    if line.endswith(":") or name.startswith("ret"):
        return Effect(continues=line.endswith(":")), False
    effects = machine.effect(name, re.split(r", (?![^(\[{]*[)\]}])", rest), line)
    leaks = False
    for effect in effects if isinstance(effects, list) else [effects]:
        leaks |= not effect.exposes <= public
        if effect.reads <= public:
            public |= effect.writes - {SECRET}
        else:
            public -= effect.writes
    return effect, leaks


def find_leaks(machine, lines, argument_count):
    """The instructions that branch on a secret or use one in an address."""
    labels = {line[:-1]: at for at, line in enumerate(lines) if line.endswith(":")}
    public_at = {0: set(machine.arguments) | machine.always_public}
    pending, leaks = [0], set()

    def arrive(at, public):
        merged = public & public_at.get(at, public)
        if merged != public_at.get(at):
            public_at[at] = merged
            pending.append(at)

    while pending:
        start = pending.pop()
        public = set(public_at[start])
        for at in range(start, len(lines)):
            if at > start and lines[at].endswith(":"):
                arrive(at, public)
                break
            effect, leaked = step(machine, lines[at], public, argument_count)
            if leaked:
                leaks.add(lines[at])
            if effect.target:
                arrive(labels[effect.target], public)
            if not effect.continues:
                break
    return sorted(leaks)
