"""The numbers in a report, and its limits."""
from collections import Counter

from command import INPUTS, SHARE
from fields import MODULI
from outputs import WITNESS
from reports import POWERS, ReportTest, recursion
from test_provers import RELAY

EMPTY, LINEAR, PRODUCT, SPLIT, ZERO_TEST, TRUTH, SUPPLIED, RANGE, AND, TABLE = range(10)
R1CS = ("--r1cs", "out.r1cs")
ANY_VALUES = ("--generate-type", "circuit")


def stacks(data):
    """Total cost by path of functions."""
    paths = [()]
    for parent, _, _, name in data["frames"][1:]:
        paths.append((*paths[parent], name))
    return {path: frame[2] for path, frame in zip(paths, data["frames"])}


def own_costs(data):
    return sum(line[1] for file in data["files"] for line in file["lines"])


class CostsTest(ReportTest):
    def test_functions_and_lines_cost_their_products(self):
        data = self.powers_report(*R1CS, "-e", "pallas")
        self.assertEqual(data["size"], 10)
        costs = stacks(data)
        self.assertEqual([costs[("powers", *path)] for path in
                          [(), ("eighth",), ("twice",), ("twice", "eighth")]], [10, 3, 6, 6])
        lines = next(file for file in data["files"] if file["path"] == "powers.c")["lines"]
        self.assertEqual([line[3] for line in lines], POWERS.splitlines())
        self.assertEqual({line[0]: line[2] for line in lines if line[2]},
                         {5: 9, 10: 6, 14: 3, 15: 6, 16: 1})
        self.assertEqual(data["tables"][0]["cells"][PRODUCT], 10)
        self.assertEqual(data["results"]["leaves"], [str(pow(3 + 2, 2**10, MODULI["pallas"]))])

    def test_costs_agree_with_the_profile_and_the_table(self):
        data = self.report(*SHARE, *R1CS, "--profile", "profile.txt")
        profile = Counter()
        for line in self.read("profile.txt").decode().splitlines():
            place, cost = line.rsplit(":", 1)[1].split(") ")
            profile[int(place)] += int(cost)
        self.assertEqual({line[0]: line[1] for line in data["files"][0]["lines"] if line[1]},
                         profile)
        self.assertEqual(own_costs(data), self.stats["constraints"])
        self.assertGreater(data["tables"][0]["cells"][RANGE], 4 * 60)

        data = self.report(*SHARE)
        table, outputs = data["tables"][0], self.outputs()
        self.assertEqual((table["rows"], table["columns"]),
                         (outputs.rows, outputs.columns[WITNESS]))
        self.assertEqual(sum(table["cells"][1:]), own_costs(data))
        self.assertEqual(len(table["bands"]), outputs.rows)
        blank = [outputs.cell(WITNESS, column, row) for row, band in enumerate(table["bands"])
                 for column, gadget in enumerate(band) if int(gadget) == EMPTY]
        self.assertEqual(blank, [0] * table["cells"][EMPTY])

    def test_each_operation_shows_as_its_gadget(self):
        operations = {"and i32 %a, %b": AND, "icmp eq i32 %a, %b": ZERO_TEST,
                      "mul nuw i64 %wide, %wide": PRODUCT, "lshr i32 %a, 7": SPLIT}
        for operation, gadget in operations.items():
            result = "i1" if "icmp" in operation else "i64" if "i64" in operation else "i32"
            self.write("one.ll", f"define {result} @one(i32 %a, i32 %b) {{\n"
                       f"  %wide = zext i32 %a to i64\n  %r = {operation}\n  ret {result} %r\n}}\n")
            cells = self.report("-b", "one.ll", *ANY_VALUES)["tables"][0]["cells"]
            self.assertEqual([other for other in operations.values() if cells[other]], [gadget])
            self.assertEqual(cells[LINEAR], 0)

    def test_an_r1cs_checks_bits_and_combines_three_at_a_time(self):
        self.write("xor.ll", "define i8 @f(i8 %a, i8 %b, i8 %c) {\n  %r = xor i8 %a, %b\n"
                             "  %s = xor i8 %r, %c\n  ret i8 %s\n}\n")
        cells = self.report("-b", "xor.ll", *ANY_VALUES, *R1CS)["tables"][0]["cells"]
        # The result is substituted for one function's wire, which then looks like any product.
        self.assertEqual((cells[RANGE], cells[TRUTH], cells[PRODUCT]), (24, 7, 1))

    def test_each_prover_has_a_table(self):
        self.write("relay.ll", RELAY)
        self.write_inputs("private.json", 5, 6)
        data = self.report("-b", "relay.ll", *INPUTS, "--max-num-provers", "3", "--publish-shared")
        self.assertEqual([(table["rows"], table["columns"]) for table in data["tables"]],
                         [(part["rows"], part["witness_columns"])
                          for part in self.stats["provers"]])
        self.assertEqual(sum(sum(table["cells"][1:]) for table in data["tables"]), own_costs(data))

    def test_a_report_changes_no_other_output(self):
        plain = self.assigner(*SHARE)
        files = self.read("share.crct"), self.read("share.tbl")
        reported = self.assigner(*SHARE, "--report", "report.html")
        self.assertEqual((reported.stdout, reported.stderr), (plain.stdout, plain.stderr))
        self.assertEqual((self.read("share.crct"), self.read("share.tbl")), files)

    def test_a_failed_run_leaves_no_report_and_none_replaces_an_input(self):
        self.refused("would replace an input", *SHARE, "--report", "public.json")
        self.write_inputs("private.json", 0)
        self.refused("zero", *SHARE, "--report", "report.html", status=1)
        self.assert_created()

    def recursive_report(self, *shape):
        self.write("deep.ll", recursion(*shape))
        data = self.report("-b", "deep.ll", "--entry", "main", *ANY_VALUES, *R1CS)
        self.assertEqual(data["frames"][0][2], self.stats["constraints"])
        self.assertLess(len(self.page), 60_000)
        for line in data["files"][0]["lines"]:
            self.assertLessEqual(line[2], self.stats["constraints"])
        return stacks(data)

    def test_recursion_is_one_frame_and_counts_once(self):
        self.assertEqual(list(self.recursive_report(["f"], 6, 2)), [(), ("main",), ("main", "f")])

    def test_deep_stacks_are_cut(self):
        self.assertEqual(max(map(len, self.recursive_report(["f", "g"], 600, 1))), 48)

    def test_a_long_file_is_quoted_around_its_costs(self):
        self.write("long.c", "".join(f"line {i + 1}\r\n" for i in range(5000)))
        files = {file["path"]: file for file in self.placed_report([b"long.c"], line=700)["files"]}
        self.assertEqual([line[3] for line in files["long.c"]["lines"]],
                         [f"line {number}" for number in range(698, 703)])

    def test_many_files_are_cut(self):
        data = self.placed_report([b"%d.c" % i for i in range(120)], *ANY_VALUES)
        self.assertEqual(len(data["files"]), 100)
