"""How far loops and recursion unroll."""
import json

from running import FolderTest, printed_numbers

LENGTH = """\
long f([[private_input]] const char *text) {
    long length = 0;
    while (text[length]) length++;
    return length;
}
"""
BACKWARDS = """\
long f([[private_input]] const char *text) {
    const char *at = text + 999;
    while (*at != 7) at--;
    return at - text;
}
"""
IN_A_CIRCLE = """\
long f([[private_input]] const char *text) {
    long length = 0;
    while (text[length % 300]) length++;
    return length;
}
"""
TREE = """\
static long leaves(unsigned long n) { return n < 2 ? 1 : leaves(n / 2) + leaves(n / 3); }
[[circuit]] long f([[private_input]] unsigned long n) { return leaves(n); }
"""
BY_RANGE = """\
long f([[private_input]] unsigned char n) {
    long sum = 0;
    for (int i = 0; i < n; i++) sum += i;
    return sum;
}
"""


class Bounds(FolderTest):
    def run_on(self, program, value, *flags, status=0):
        self.write("f.c", program)
        return self.assigner("-b", "f.c", "--check", *self.input_flags(private=[value]), *flags,
                             status=status)

    def test_a_cursor_bounds_a_loop_at_any_length(self):
        for level in "-O0", "-O2":
            done = self.run_on(LENGTH, b"a" * 4990 + bytes(10), level)
            self.assertEqual(printed_numbers(done), [4990])
        self.assertEqual(printed_numbers(self.run_on(BACKWARDS, b"ab\7" + bytes(997))), [2])
        self.assertIn("out of bounds", self.run_on(LENGTH, b"a" * 300, status=1).stderr)

    def test_a_cursor_that_comes_round_again_does_not(self):
        self.assertIn("--budget fit", self.run_on(IN_A_CIRCLE, bytes(300), status=3).stderr)

    def test_the_flag_still_caps_a_long_cursor(self):
        done = self.run_on(LENGTH, b"a" * 9 + bytes(991), "--max-iterations", "8", status=1)
        self.assertIn("more than 8 rounds", done.stderr)

    def test_the_flag_leaves_a_loop_that_a_range_ends(self):
        done = self.run_on(BY_RANGE, 200, "--max-iterations", "4")
        self.assertEqual(printed_numbers(done), [199 * 200 // 2])

    def test_the_flag_caps_a_double_recursion_before_it_grows(self):
        done = self.run_on(TREE, 6, "--max-iterations", "4", "--stats", "stats.json")
        self.assertEqual(printed_numbers(done), [4])
        self.assertLess(json.loads(self.read("stats.json"))["peak_memory_bytes"], 1 << 30)
