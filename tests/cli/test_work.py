"""What counts towards the limits. Work is counted, so a small limit shows how it grows."""
import json
import random

from command import CommandTest

TOO_LARGE = 3
WORD = 2**32
# Counts as 65,536 instructions, and takes no time.
BURN = "extractvalue [65536 x i8] zeroinitializer, 0"


def counted_loop(name, before, rounds, body, ends="false"):
    """Blocks that follow `before` and end in an open one, `NAME_done`."""
    return f"""\
  br label %{name}
{name}:
  %{name}_i = phi i64 [ 0, %{before} ], [ %{name}_next, %{name}_test ]
  {body}
  br i1 {ends}, label %{name}_done, label %{name}_test
{name}_test:
  %{name}_next = add i64 %{name}_i, 1
  %{name}_ends = icmp eq i64 %{name}_next, {rounds}
  br i1 %{name}_ends, label %{name}_done, label %{name}
{name}_done:
"""


class Switch:
    """Cases that multiply one variable and add to it; some only if a bit is set, some fall on."""

    def __init__(self, count, seed, falls=0.0):
        chooser = random.Random(seed)
        self.labels = chooser.sample(range(4 * count), count)
        self.cases = [(chooser.randrange(WORD), chooser.random() < 0.3,
                       index + 1 < count and chooser.random() < falls) for index in range(count)]

    def result(self, label, total):
        if label not in self.labels:
            return total ^ 5
        is_odd = total % 2
        for addend, needs_bit, falls in self.cases[self.labels.index(label):]:
            total = total if needs_bit and not is_odd else (3 * total + addend) % WORD
            if not falls:
                break
        return total

    def text(self):
        table = " ".join(f"i32 {label}, label %case{k}" for k, label in enumerate(self.labels))
        blocks = "".join(f"""\
case{k}:
  br i1 {"%is_odd" if needs_bit else "true"}, label %body{k}, label %after{k}
body{k}:
  %old{k} = load i32, ptr %total
  %triple{k} = mul i32 %old{k}, 3
  %new{k} = add i32 %triple{k}, {addend}
  store i32 %new{k}, ptr %total
  br label %after{k}
after{k}:
  br label %{f"case{k + 1}" if falls else "done"}
""" for k, (addend, needs_bit, falls) in enumerate(self.cases))
        return f"""\
define i32 @f(i32 "private_input" %label, i32 "private_input" %start) {{
  %total = alloca i32
  store i32 %start, ptr %total
  %is_odd = trunc i32 %start to i1
  switch i32 %label, label %default [ {table} ]
default:
  %flipped = xor i32 %start, 5
  store i32 %flipped, ptr %total
  br label %done
{blocks}done:
  %result = load i32, ptr %total
  ret i32 %result
}}
"""


class WorkTest(CommandTest):
    def command(self, text, *numbers, inputs="-p"):
        self.write("work.ll", text)
        self.write_inputs("inputs.json", *numbers)
        return ("-b", "work.ll", "--entry", "f", inputs, "inputs.json", "--check")

    def assert_result(self, expected, *arguments):
        self.assertEqual(int(self.assigner(*arguments).stdout) % WORD, expected)

    def assert_hidden_work_counts(self, text):
        """The limit is well above the instructions that run."""
        command = self.command(text, 7)
        self.assigner(*command, "--stats", "stats.json")
        run = json.loads((self.folder / "stats.json").read_text())["instructions"]
        self.refused("--max-instructions", *command, "--max-instructions", str(4 * run),
                     status=TOO_LARGE)

    def test_each_case_sees_its_own_stores(self):
        switch = Switch(60, seed=1, falls=0.3)
        chooser = random.Random(2)
        for label in (*chooser.sample(switch.labels, 8), switch.labels[-1], WORD - 1):
            start = chooser.randrange(WORD)
            self.assert_result(switch.result(label, start),
                               *self.command(switch.text(), label, start))

    def test_the_work_of_a_switch_follows_its_cases(self):
        for count in 200, 2000:
            switch = Switch(count, seed=count)
            label = switch.labels[-2]
            self.assert_result(switch.result(label, 77), *self.command(switch.text(), label, 77),
                               "--max-instructions", str(60 * count))

    def test_the_cases_of_a_constant_switch_count(self):
        table = " ".join(f"i64 {1000 + k}, label %other" for k in range(2000))
        body = f"switch i64 %loop_i, label %other [ {table} ]\nother:"
        self.assert_hidden_work_counts(
            'define void @f(i32 "private_input" %x) {\nentry:\n'
            + counted_loop("loop", "entry", 100, body) + "  ret void\n}\n")

    def test_the_targets_of_a_pointer_count(self):
        fill = """%cell = alloca i32
  %slot = getelementptr ptr, ptr %table, i64 %fill_i
  store ptr %cell, ptr %slot"""
        self.assert_hidden_work_counts(
            'define void @f(i32 "private_input" %x) {\nentry:\n  %table = alloca [100 x ptr]\n'
            + counted_loop("fill", "entry", 100, fill)
            + "  %chosen = getelementptr ptr, ptr %table, i32 %x\n"
            + "  %pointer = load ptr, ptr %chosen\n"
            + counted_loop("read", "fill_done", 100, "%value = load i32, ptr %pointer")
            + "  ret void\n}\n")

    def test_what_is_kept_for_printing_counts_as_memory(self):
        text = ('declare i32 @putchar(i32)\ndefine void @f(i32 "private_input" %x) {\nentry:\n'
                + counted_loop("loop", "entry", 2**40, "%put = call i32 @putchar(i32 %x)")
                + "  ret void\n}\n")
        self.refused("--max-memory", *self.command(text, 65), "--max-memory", "100000",
                     "--max-instructions", "1000000", status=TOO_LARGE)

    def test_memory_and_operations_cannot_both_come_near_their_limits(self):
        """About 80,000 bytes, and 800 sums."""
        sums = "".join(f"  %sum{k + 1} = add i128 %sum{k}, %sum0\n" for k in range(800))
        command = self.command(f"""\
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define void @f(i32 "private_input" %x) {{
  %block = alloca [80000 x i8]
  call void @llvm.memset.p0.i64(ptr %block, i8 1, i64 80000, i1 false)
  %sum0 = zext i32 %x to i128
{sums}  ret void
}}
""", 7)
        self.assigner(*command, "--max-memory", "90000")
        self.assigner(*command, "--max-operations", "900")
        self.refused("together", *command, "--max-memory", "90000", "--max-operations", "900",
                     status=TOO_LARGE)

    def pinning(self, count):
        """Each attempt takes 39 million instructions, and all but the last end in a pin."""
        parameters = ", ".join(f"i64 %size{k}" for k in range(count))
        text = (f"define i32 @f({parameters}) {{\nentry:\n"
                + counted_loop("loop", "entry", 600, f"%byte = {BURN}")
                + "".join(f"  %block{k} = alloca i8, i64 %size{k}\n" for k in range(count))
                + "  ret i32 9\n}\n")
        return self.command(text, *range(1, count + 1), inputs="-i")

    def test_attempts_share_their_limit(self):
        self.assert_result(9, *self.pinning(2))
        self.refused("that counts 4 attempts", *self.pinning(3), status=TOO_LARGE)
        self.assert_result(9, *self.pinning(3), "--max-instructions", "120000000")

    def test_a_small_limit_is_for_each_attempt(self):
        self.assert_result(9, *self.pinning(2), "--max-instructions", "40000000")

    def test_only_one_loop_has_to_meet_the_limit_before_all_are_capped(self):
        names = ["entry", *(f"loop{k}" for k in range(6))]
        loops = "".join(
            counted_loop(name, before if before == "entry" else f"{before}_done", 2**40,
                         f"%{name}_byte = {BURN}\n  %{name}_hit = icmp eq i64 %{name}_i, %x",
                         ends=f"%{name}_hit")
            for before, name in zip(names, names[1:]))
        text = f'define i64 @f(i64 "private_input" %x) {{\nentry:\n{loops}  ret i64 %loop5_i\n}}\n'
        self.assert_result(2, *self.command(text, 2), "--max-iterations", "4")

    def test_a_cap_that_would_end_nothing_is_not_tried(self):
        inner = counted_loop("inner", "outer", 2**40, f"%byte = {BURN}")
        body = f"""%hit = icmp eq i64 %outer_i, %x
  %is_late = icmp eq i64 %outer_i, 3
  br i1 %is_late, label %late, label %early
late:
{inner.replace("%outer ]", "%late ]")}  br label %early
early:"""
        text = ('define void @f(i64 "private_input" %x) {\nentry:\n'
                + counted_loop("outer", "entry", 100, body, ends="%hit") + "  ret void\n}\n")
        done = self.refused("--max-instructions", *self.command(text, 1), "--max-iterations", "10",
                            status=TOO_LARGE)
        self.assertNotIn("attempts", done.stderr)
