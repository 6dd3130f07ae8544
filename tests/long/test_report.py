"""A report stays small for a tall table, a deep stack, a wide tree of calls and much source."""
import importlib
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).resolve().parents[1] / name)
                for name in ("report", "cli", "corpus")]
reports = importlib.import_module("reports")
ReportTest, recursion = reports.ReportTest, reports.recursion

CIRCUIT_ONLY = ("--entry", "main", "--generate-type", "circuit", "-c", "/dev/null")


class LargeReportTest(ReportTest):
    def large_report(self, program, most_bytes, *flags):
        self.write("large.ll", program)
        data = self.report("-b", "large.ll", *CIRCUIT_ONLY, *flags)
        print(f"{self.stats['rows']} rows: {len(self.page)} bytes, "
              f"{self.stats['seconds']['write']} s for all files")
        self.assertEqual(data["frames"][0][2], sum(data["tables"][0]["cells"][1:]))
        self.assertLess(len(self.page), most_bytes)
        return data

    def test_millions_of_rows(self):
        data = self.large_report(recursion(["f"], 18, 2), 40_000,
                                 "--column-sizes", "2", "2", "99", "99", "99", "99")
        self.assertGreater(data["size"], 10**6)

    def test_a_hundred_thousand_nested_calls(self):
        self.large_report(recursion(["f", "g"], 100_000, 1), 40_000, "--max-call-depth", "200000")

    def test_a_tree_of_calls_keeps_its_costliest_frames(self):
        program = "define i8 @main(i8 %x) {\n  %r = call i8 @a0(i8 %x)\n  ret i8 %r\n}\n"
        for depth in range(14):
            body = (f"%u = call i8 @a{depth + 1}(i8 %x)\n  %r = call i8 @b{depth + 1}(i8 %u)"
                    if depth < 13 else "%r = udiv i8 200, %x")
            for name in "ab":
                program += f"define i8 @{name}{depth}(i8 %x) {{\n  {body}\n  ret i8 %r\n}}\n"
        frames = self.large_report(program, 100_000)["frames"]
        self.assertEqual(len(frames), 2000)
        self.assertTrue(all(frame[0] < index for index, frame in enumerate(frames) if index))

    def test_much_source(self):
        body = "".join(f"  %v{i + 1} = udiv i8 200, %v{i} ; {'<' * 300}\n" for i in range(6000))
        data = self.large_report(f"define i8 @main(i8 %v0) {{\n{body}  ret i8 %v6000\n}}\n",
                                 1_200_000)
        self.assertIn("no room", data["files"][0]["absence"])
        self.assertEqual(sum(line[2] > 0 for line in data["files"][0]["lines"]), 4000)
