"""Programs for the tests of reports, and a reader of the data in a page."""
import json
import re

from command import INPUTS, CommandTest

# In an R1CS each square is one constraint: the last three lines have 3, 6 and 1 of them.
POWERS = """\
#include <assigner/fields.h>
typedef assigner_field_pallas_base Element;

static Element eighth(Element a) {
    for (int i = 0; i < 3; i++) a = assigner_field_mul(a, a);
    return a;
}

static Element twice(Element a) {
    return eighth(eighth(a));
}

[[circuit]] Element powers(Element a, [[private_input]] Element x) {
    a = eighth(assigner_field_add(a, x));
    a = twice(a);
    return assigner_field_mul(a, a);
}
"""


def quoted(text):
    """Bytes as a string of LLVM IR."""
    return '"' + "".join(f"\\{byte:02X}" for byte in text) + '"'


def placed_program(paths, line=1):
    """For each path, a function whose debug information says that it lies there."""
    text = ['!llvm.dbg.cu = !{!0}\n!llvm.module.flags = !{!2}',
            '!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)',
            '!1 = !DIFile(filename: "unit.c", directory: ".")',
            '!2 = !{i32 2, !"Debug Info Version", i32 3}\n!3 = !DISubroutineType(types: !{})']
    calls = ""
    for i, path in enumerate(paths):
        file, scope, place = (f"!{10 + 3 * i + k}" for k in range(3))
        text += [f'{file} = !DIFile(filename: {quoted(path)}, directory: ".")',
                 f'{scope} = distinct !DISubprogram(name: "f{i}", file: {file}, line: {line}, '
                 'type: !3, spFlags: DISPFlagDefinition, unit: !0)',
                 f"{place} = !DILocation(line: {line}, scope: {scope})",
                 f"define i64 @f{i}(i64 %a, i64 %b) !dbg {scope} {{\n"
                 f"  %r = udiv i64 %a, %b, !dbg {place}\n  ret i64 %r, !dbg {place}\n}}"]
        calls += f"  %v{i + 1} = call i64 @f{i}(i64 %v{i}, i64 %b)\n"
    text.append(f'define i64 @main(i64 %v0, i64 "private_input" %b) {{\n{calls}'
                f"  ret i64 %v{len(paths)}\n}}\n")
    return "\n".join(text)


def recursion(names, depth, calls):
    """The functions call each other in a ring, `calls` times each, and then divide."""
    text = ""
    for name, following in zip(names, names[1:] + names[:1]):
        body = "".join(f"  %v{i + 1} = call i8 @{following}(i8 %v{i}, i32 %less)\n"
                       for i in range(calls))
        text += (f"define i8 @{name}(i8 %v0, i32 %n) {{\n  %less = sub i32 %n, 1\n"
                 "  %ends = icmp eq i32 %n, 0\n  br i1 %ends, label %end, label %more\n"
                 f"more:\n{body}  %r = udiv i8 200, %v{calls}\n  ret i8 %r\n"
                 "end:\n  ret i8 %v0\n}\n")
    return text + (f"define i8 @main(i8 %x) {{\n  %r = call i8 @{names[0]}(i8 %x, i32 {depth})\n"
                   "  ret i8 %r\n}\n")


def page_data(page):
    return json.loads(re.search(rb'type="application/json">(.*?)</script>', page, re.S)[1].decode())


class ReportTest(CommandTest):
    def report(self, *arguments, **options):
        self.assigner(*arguments, "--report", "report.html", "--stats", "stats.json", **options)
        self.page = self.read("report.html")
        self.stats = json.loads(self.read("stats.json"))
        return page_data(self.page)

    def placed_report(self, paths, *arguments, line=1):
        self.write("placed.ll", placed_program(paths, line))
        return self.report("-b", "placed.ll", "--entry", "main", *(arguments or INPUTS))

    def powers_report(self, *arguments):
        self.write("powers.c", POWERS)
        self.write("public.json", '[{"field": 3}]')
        self.write("private.json", '[{"field": 2}]')
        return self.report("-b", "powers.c", *INPUTS, *arguments)
