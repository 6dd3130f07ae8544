"""Checks a case's expected results with lli, by adding a main function that calls the entry."""
import re
from dataclasses import dataclass

import native_source
from cases import Mismatch
from judge import execute

TOKEN = re.compile(r'[%@]?"[^"]*"|[%@]?[\w.$-]+|<\{|\}>|\S')
CLOSERS = {"{": "}", "<{": "}>", "[": "]", "<": ">", "(": ")"}
STARTS_TYPE = re.compile(r"i\d+|ptr|void|%.*|[{\[<]|<\{")
PRINTER = """
@native.digits = constant [8 x i8] c"%016llx\\00"
@native.newline = constant [2 x i8] c"\\0A\\00"
declare i32 @dprintf(i32, ptr, ...)
"""


@dataclass
class Type:
    text: str
    opener: str = ""
    members: tuple = ()

    def constant(self, leaves):
        if not self.opener:
            return f"{self.text} {next(leaves)}"
        members = ", ".join(member.constant(leaves) for member in self.members)
        return f"{self.text} {self.opener} {members} {CLOSERS[self.opener]}"


def _items(tokens):
    """Takes the comma-separated items up to the bracket that closes the current one."""
    items, depth = [[]], 0
    while (token := tokens.pop(0)) not in CLOSERS.values() or depth:
        depth += (token in CLOSERS) - (token in CLOSERS.values())
        if token == "," and not depth:
            items.append([])
        else:
            items[-1].append(token)
    return [item for item in items if item]


def _take_type(tokens, module):
    first = tokens.pop(0)
    if first.startswith("%"):
        body = re.search(rf"^{re.escape(first)} = type (.*)", module, re.M)[1]
        named = _take_type(TOKEN.findall(body), module)
        return Type(first, named.opener, named.members)
    if first not in CLOSERS:
        return Type(first)
    items = _items(tokens)
    text = f"{first} {', '.join(map(' '.join, items))} {CLOSERS[first]}"
    if first in ("[", "<"):
        return Type(text, first, (_take_type(items[0][2:], module),) * int(items[0][0]))
    return Type(text, first, tuple(_take_type(item, module) for item in items))


def _leaves(value):
    if isinstance(value, dict) and "string" in value:
        return [*value["string"].encode(), 0]
    if isinstance(value, (dict, list)):
        items = value.values() if isinstance(value, dict) else value
        return [leaf for item in items for leaf in _leaves(item)]
    return [int(str(value), 0)]


class Driver:
    def __init__(self, module):
        self.module, self.lines, self.widths = module, [], []

    def value(self, instruction):
        self.lines.append(f"%v{len(self.lines)} = {instruction}")
        return f"%v{len(self.lines) - 1}"

    def in_memory(self, type_, leaves):
        address = self.value(f"alloca {type_.text}, align 64")
        self.lines.append(f"store {type_.constant(iter(leaves))}, ptr {address}")
        return address

    def pointee(self, tokens, attribute):
        return _take_type(tokens[tokens.index(attribute) + 2:], self.module)

    def argument(self, tokens, entry):
        leaves = _leaves(entry)
        if "byval" in tokens:
            type_ = self.pointee(tokens, "byval")
            return f"ptr byval({type_.text}) {self.in_memory(type_, leaves)}"
        if tokens[0] != "ptr":
            return _take_type(list(tokens), self.module).constant(iter(leaves))
        used_as = re.search(rf"(i\d+), ptr {tokens[-1]}\b", self.module)
        element = Type("i8" if "string" in entry else used_as[1])
        array = Type(f"[{len(leaves)} x {element.text}]", "[", (element,) * len(leaves))
        return f"ptr {self.in_memory(array, leaves)}"

    def print(self, type_, value):
        for index, member in enumerate(type_.members):
            self.print(member, self.value(
                f"extractelement {type_.text} {value}, i32 {index}" if type_.opener == "<"
                else f"extractvalue {type_.text} {value}, {index}"))
        if type_.opener or type_.text == "void":
            return
        self.widths.append(int(type_.text[1:]))
        bits = (self.widths[-1] // 64 + 2) * 64
        wide = self.value(f"zext {type_.text} {value} to i{bits}")
        for shift in reversed(range(0, bits - 64, 64)):
            word = self.value(f"trunc i{bits} {self.value(f'lshr i{bits} {wide}, {shift}')} to i64")
            self.value(f"call i32 (i32, ptr, ...) @dprintf(i32 1, ptr @native.digits, i64 {word})")
        self.value("call i32 (i32, ptr, ...) @dprintf(i32 1, ptr @native.newline)")

    def call(self, definition, run):
        tokens = TOKEN.findall(definition)
        while not STARTS_TYPE.fullmatch(tokens[0]):
            tokens.pop(0)
        result = _take_type(tokens, self.module)
        public, private = iter(run.public), iter(run.private)
        arguments, output = [], None
        for parameter in _items(tokens[2:]):
            if "sret" in parameter:
                output = self.pointee(parameter, "sret")
                self.lines.append(f"%output = alloca {output.text}, align 64")
                arguments.append(f"ptr sret({output.text}) %output")
            else:
                entries = private if '"private_input"' in parameter else public
                arguments.append(self.argument(parameter, next(entries)))
        call = f"call {result.text} {tokens[0]}({', '.join(arguments)})"
        if result.text == "void":
            self.lines.append(call)
        else:
            self.print(result, self.value(call))
        if output:
            self.print(output, self.value(f"load {output.text}, ptr %output"))


def _find_entry(module, name):
    definitions = re.findall(r"^define .*", module, re.M)
    mark = f"@{name}(" if name else '"circuit"'
    found = [line for line in definitions if mark in line] or definitions
    if len(found) != 1:
        raise Mismatch("cannot tell which function to run natively")
    return found[0]


def applies_to(run):
    return run.is_native and not run.status and "-O2" not in run.flags


def judge_natively(run):
    if run.path.suffix != ".ll":
        return native_source.judge(run)
    module = re.sub(r"^target triple.*", "", run.path.read_text(), flags=re.M)
    driver = Driver(module)
    driver.call(_find_entry(module, run.option("--entry")), run)
    main = "\n".join(["define i32 @native.main() {", *driver.lines, "ret i32 0", "}"])
    done = execute(["lli-22", "-O0", "--entry-function=native.main"],
                   input=f"{module}{PRINTER}{main}\n")
    if done.returncode:
        raise Mismatch(f"lli: exit status {done.returncode}\n{done.stderr[:2000]}")
    results = [int(line, 16) for line in done.stdout.split()]
    wanted = [value + 2**bits * (value < 0) for value, bits in zip(run.results, driver.widths)]
    if results != wanted or len(results) != len(run.results):
        raise Mismatch(f"natively => {' '.join(map(str, results)) or 'nothing'}")
