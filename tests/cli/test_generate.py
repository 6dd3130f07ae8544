"""--generate-type, and zkLLVM's other flags."""
import json

from command import INPUTS, RESULTS, SHARE, CommandTest
from outputs import CONSTANT, PUBLIC, WITNESS

COUNT = """\
define i32 @count(i32 %rounds, ptr "private_input" %text) {
entry:
  %first = load i8, ptr %text
  %wide = zext i8 %first to i32
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi i32 [1, %entry], [%more, %loop]
  %more = mul i32 %sum, %wide
  %next = add i32 %i, 1
  %again = icmp ne i32 %next, %rounds
  br i1 %again, label %loop, label %end
end:
  ret i32 %more
}
"""


def generate(kind, program="share.ll"):
    return "-b", program, "--generate-type", kind


class GenerateTest(CommandTest):
    def test_a_verifier_gets_the_provers_fixed_columns_without_inputs(self):
        for flags in ((), ("--max-lookup-rows", "4")):
            done = self.assigner(*generate("circuit"), "-c", "own.crct", "--fixed-table", "own.tbl",
                                 "--check", *flags)
            self.assertEqual((done.stdout, done.stderr), ("", ""))
            self.assigner(*SHARE, *flags)
            own = self.outputs("own")
            self.assertEqual(own.fixed_digest(), self.outputs().fixed_digest())
            for kind in (WITNESS, PUBLIC):
                cells = self.read("own.tbl")[own.offset(kind, 0, 0):own.offset(kind + 1, 0, 0) - 8]
                self.assertEqual(set(cells), {0})
            self.assertTrue(any(self.read("own.tbl")[own.offset(CONSTANT, 0, 0):]))

    def test_each_type_writes_its_own_files_and_leaves_the_others(self):
        self.write_inputs("failing.json", 0)
        self.given = self.listing()
        done = self.assigner(*generate("circuit"), "-p", "failing.json", "-t", "a")
        self.assertIn("a: note: ", done.stderr)
        self.assert_created("share.crct")
        self.assertEqual(self.assigner(*generate("assignment"), *INPUTS, "-c", "a").stdout, RESULTS)
        self.assigner(*generate("circuit"), "--r1cs", "share.r1cs")
        self.assigner(*generate("assignment"), *INPUTS, "--wtns", "b")
        self.assert_created("share.crct", "share.tbl", "share.r1cs", "b")
        self.assigner("check", "share.crct", "share.tbl")
        self.assigner("check", "share.r1cs", "b")

    def test_lengths_and_pinned_inputs_are_asked_for(self):
        self.write("count.ll", COUNT)
        self.write_inputs("public.json", 3)
        self.write("sample.json", json.dumps([{"string": "x"}]))
        self.write("private.json", json.dumps([{"string": "\x05"}]))
        circuit = (*generate("circuit", "count.ll"), "-c", "own")
        self.refused("length of 'text'; give -p", *circuit)
        self.refused("public input 'rounds'; give its value with -i", *circuit, "-p", "sample.json")
        self.assigner(*circuit, "-p", "sample.json", "--max-iterations", "4")
        self.assigner(*circuit, "-p", "sample.json", "-i", "public.json")
        self.assertEqual(self.assigner("-b", "count.ll", *INPUTS).stdout, "125\n")
        self.assertEqual(self.read("own"), self.read("count.crct"))

    def test_sizes_are_those_of_a_run(self):
        lines = self.assigner(*generate("size_estimation")).stdout.splitlines()
        self.assert_created()
        sizes = {name: int(value) for name, value in (line.split(": ") for line in lines)}
        self.assigner(*SHARE)
        table = self.outputs()
        self.assertEqual([sizes[f"{kind}_columns"]
                          for kind in ("witness", "public", "constant", "selector")], table.columns)
        self.assertEqual((sizes["allocated_rows"], sizes["total rows amount estimation"],
                          sizes["padded_rows"]), (table.rows, table.rows, table.padded_rows))

    def test_the_input_column_is_the_tables(self):
        self.write("mixed.ll", "define i8 @f(i300 %a, ptr private_input %p, ptr %text, i8 %b,\n"
                               "  __zkllvm_field_curve25519_base %c) {\n  ret i8 %b\n}\n")
        self.write("public.json", json.dumps(
            [{"int": 1 + (2 << 128)}, {"string": "hi"}, {"int": -1}, {"field": 5 + (6 << 66)}]))
        self.write("private.json", '[{"string": "secret"}]')
        self.given = self.listing()
        column = generate("public-input-column", "mixed.ll")
        self.refused("needs --input-column", *column, "-i", "public.json")
        self.refused("give a file with -i", *column, "--input-column", "column")
        self.refused("replace an input", *column, "-i", "public.json", "--input-column", "mixed.ll")
        self.assigner(*column, "-i", "public.json", "--input-column", "column")
        self.assert_created("column")
        rows = [1, 2, 0, 104, 105, 0, 255, 5, 6, 0, 0]
        self.assertEqual(self.read("column").decode(), "".join(f"{row} \n" for row in rows))
        self.assigner("-b", "mixed.ll", *INPUTS)
        self.assertEqual(self.public_values("mixed")[0], rows)

    def test_a_zkllvm_command_line(self):
        done = self.assigner(
            "--byte", "share.ll", "--pub=public.json", "--priv", "private.json", "-e", "pallas",
            "--column-sizes=9", "1", "5", "30", "50", "6", "-s", "4000000", "--policy=default",
            "-l", "fatal", "--max-lookup-rows", "500000", "--print_circuit_output", "--max-num=2",
            "--che", "--generate-type=circuit-assignment")
        self.assertEqual((done.stdout, done.stderr), (RESULTS, ""))
        self.assertLessEqual(self.outputs().columns[WITNESS], 9)

    def test_limits_reach_the_layout(self):
        self.refused("--column-sizes", *SHARE, "--column-sizes", *"15 1 5 30 0 6".split(), status=3)
        self.assigner(*SHARE)
        free = self.outputs().columns[CONSTANT]
        self.assigner(*SHARE, "--max-lookup-rows", "4", "--check")
        self.assertGreater(self.outputs().columns[CONSTANT], free)

    def test_mistakes(self):
        for fragment, *flags in (("takes 6 numbers, not 2", "--column-sizes", "15", "1"),
                                 ("not 'x'", "--column-sizes", *"1 2 3 4 5 x".split()),
                                 ("not 'table'", "--generate-type", "table"),
                                 ("only default", "--policy", "wide"),
                                 ("not 'loud'", "-l", "loud"),
                                 ("from 1 to", "--max-num-provers", "0"),
                                 ("from 0 to", "--target-prover", "-1"),
                                 ("could be --", "--max", "2")):
            with self.subTest(flags):
                self.refused(fragment, *SHARE, *flags)
        self.assert_created()
