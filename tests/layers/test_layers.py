""".ci/layers.py passes a small tree that keeps the rules, and fails each breach of one."""
import contextlib
import io
import runpy
import tempfile
import unittest
from pathlib import Path

MAIN = runpy.run_path(str(Path(__file__).resolve().parents[2] / ".ci" / "layers.py"))["main"]
TREE = {
    "include/assigner/a.h": "",
    "src/support/CMakeLists.txt": "assigner_stage(support Threads::Threads)",
    "src/support/a.h": "#include <stdio.h>",
    "src/ir/CMakeLists.txt": "assigner_stage(ir support)",
    "src/ir/a.h": '#include "support/a.h"',
    "src/front/CMakeLists.txt": "assigner_stage(front\n  ir PARTS dialect api)",
    "src/front/a.h": '#include "support/a.h"',
    "src/front/dialect/a.h": '#include "front/a.h"',
    "src/front/llvm/a.h": '#include <llvm-c/Core.h>\n#include "front/dialect/a.h"',
    "src/front/source/CMakeLists.txt": "assigner_stage(source front)",
    "src/front/source/a.h": '#include "front/a.h"',
    "src/api/CMakeLists.txt": "assigner_stage(api ${stages})",
    "src/api/a.h": '#include "front/source/a.h"',
    "src/cli/a.h": '#include "assigner/a.h"',
}
BREACHES = (
    ("src/ir/b.c", '#include "front/a.h"', "src/ir/b.c:1: error: ir may not use front"),
    ("src/ir/b.c", "  # include <front/a.h>", "ir may not use front"),
    ("src/ir/b.c", '#include "ir/../front/a.h"', "by its path"),
    ("src/ir/b.c", '#include "a.h"', "by its path"),
    ("src/front/b.c", '#include "api/a.h"', "front may not use api"),
    ("src/front/b.c", '#include "front/source/a.h"', "front may not use front/source"),
    ("src/cli/b.c", '#include "support/a.h"', "cli may not use support"),
    ("src/front/b.c", "#include <llvm-c/Core.h>", "front may not use llvm's"),
    ("src/api/b.c", '#include "front/llvm/a.h"', "api may not use llvm's"),
    ("src/front/llvm/b.c", "#include <clang-c/Index.h>", "may not use clang's"),
    ("src/front/b.c", '#include "front/dialect/a.h"', "front includes front/dialect, which leads"),
    ("src/support/CMakeLists.txt", "assigner_stage(support front)", "ir uses itself"),
    ("src/stray/b.c", "", "in no stage"),
)


def check(files):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        with contextlib.redirect_stdout(io.StringIO()) as output:
            return MAIN(Path(folder)), output.getvalue()


class LayersTest(unittest.TestCase):
    def test_a_tree_in_order_passes(self):
        self.assertEqual(check(TREE), (0, ""))

    def test_each_breach_fails(self):
        for name, text, message in BREACHES:
            with self.subTest(text):
                status, output = check({**TREE, name: text})
                self.assertEqual(status, 1)
                self.assertIn(message, output)

    def test_a_circle_of_three_parts_fails(self):
        status, output = check({**TREE, "src/front/third/a.h": '#include "front/dialect/a.h"',
                                "src/front/b.c": '#include "front/third/a.h"'})
        self.assertEqual((status, output.count("leads back")), (1, 3))
