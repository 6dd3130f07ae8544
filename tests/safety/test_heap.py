"""Lists and containers of a private shape, and constants beside what is private.

Every result is compared with a native build.
"""
import json
import random
import subprocess

from running import LEVELS, printed_numbers
from safety import SafetyTest

PROGRAM = """\
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
%s
enum { N = %d };
[[circuit]] unsigned f([[private_input]] const unsigned char *a) {
    unsigned sum = 0;
    %s
    return sum;
}
#ifndef __ASSIGNER__
#include <stdio.h>
int main(int, char **words) {
    unsigned char a[N];
    for (int i = 0; i < N; i++) a[i] = atoi(words[1 + i]);
    printf("%%u", f(a));
}
#endif
"""

# Odd inputs make nodes.
NODE = "typedef struct Node { unsigned value; struct Node *next; } Node;"
LIST = """
    Node *head = NULL;
    for (int i = 0; i < N; i++) {
        if (a[i] & 1) {
            Node *node = malloc(sizeof *node);
            *node = (Node){a[i], head};
            head = node;
        }
    }
"""
WALK = "for (Node *p = head; p; p = p->next) sum = sum * 3 + p->value;"
# From this many allocations on, a pointer indexes them and does not choose among them.
LONG = 64

# Only a call that folds away does without a definition.
UNDEFINED = """
#ifdef __ASSIGNER__
void undefined(void);
#else
#define undefined() abort()
#endif
#define CONSTANT(test) if (!(test)) undefined()
"""


class HeapTest(SafetyTest):
    def build(self, body, count, before, name, level):
        """Saves a plan, and returns the number of its constraints."""
        self.write(name, PROGRAM % (before, count, body))
        self.assigner("-b", name, level, *self.input_flags(private=[[0] * count]), "--r1cs",
                      "out.r1cs", "--save-plan", "out.plan", "--stats", "stats.json", "--check")
        return json.loads(self.read("stats.json"))["constraints"]

    def assign(self, values, status=0):
        self.write("input.json", json.dumps([values]))
        return self.assigner("--plan", "out.plan", "-p", "input.json", "--wtns", "out.wtns",
                             status=status)

    def compare(self, body, count, before=NODE, name="program.c", levels=LEVELS):
        generator = random.Random(count)
        inputs = [[generator.randrange(256) | odd for _ in range(count)] for odd in (0, 0, 1)]
        self.write(name, PROGRAM % (before, count, body))
        compiler = ("clang-22", "-std=gnu23") if name.endswith(".c") else ("clang++-22",
                                                                           "-std=gnu++20")
        subprocess.run([*compiler, "-w", name, "-o", "native"], cwd=self.folder, check=True)
        expected = [int(subprocess.check_output(["./native", *map(str, values)], cwd=self.folder))
                    for values in inputs]
        for level in levels:
            size = self.build(body, count, before, name, level)
            for values, result in zip(inputs, expected):
                self.assertEqual(printed_numbers(self.assign(values)), [result], (level, values))
            self.assigner("check", "out.r1cs", "out.wtns")
        return size

    def container(self, headers, body, count):
        before = "".join(f"#include <{header}>\n" for header in headers.split())
        return self.compare(body, count, before, "program.cpp")

    def test_a_list_costs_in_proportion_to_its_length(self):
        short, long = (self.compare(LIST + WALK, count, levels=["-O0"]) for count in (120, 240))
        self.assertLess(long, 2.3 * short)

    def test_a_walk_too_long_to_unroll_names_the_budget(self):
        self.write("program.c", PROGRAM % (NODE, 300, LIST + WALK))
        done = self.assigner("-b", "program.c", *self.input_flags(private=[[1] * 300]), status=3)
        self.assertIn("--budget fit", done.stderr)

    def test_a_list_is_changed_reversed_and_freed(self):
        body = LIST + """
            for (Node *p = head; p; p = p->next) if (p->value & 2) p->value += sum++;
            if (head) head->value ^= 5;
            Node *reversed = NULL;
            for (int i = 0; i < N && head; i++) {
                Node *next = head->next;
                head->next = reversed;
                reversed = head;
                head = next;
            }
            for (int i = 0; i < N && reversed; i++) {
                Node *next = reversed->next;
                sum = sum * 3 + reversed->value;
                free(reversed);
                reversed = next;
            }"""
        self.compare(body, 8)
        self.compare(body, LONG, levels=["-O0"])

    def test_a_link_may_lead_to_the_stack_or_into_a_node(self):
        self.compare("""
            typedef struct { long before; Node link; } Owner;
            Node last = {7, NULL}, *head = &last;
            for (int i = 0; i < N; i++) {
                if (a[i] & 1) {
                    Owner *owner = malloc(sizeof *owner);
                    *owner = (Owner){i, {a[i], head}};
                    head = &owner->link;
                }
            }
            for (Node *p = head; p; p = p->next) p->value += sum++;
            for (Node *p = head; p != &last; p = p->next) sum = sum * 3 + ((long *)p)[-1];
            """ + WALK, LONG, levels=["-O0"])

    def test_each_misuse_of_a_node_fails(self):
        # The first input picks a node, and the second what is done to it.
        body = LIST + """
            Node *picked = NULL, *p = head;
            for (int i = 0; i < N && p; i++, p = p->next) if (i == a[0] / 2) picked = p;
            int misuse = a[1] / 2;
            if (misuse == 1 || misuse == 2) free(picked);
            if (misuse == 2) free(picked);
            if (misuse == 3) free(&picked->next);
            if (misuse == 4) sum += picked[1].value;
            if (misuse == 5) picked->next = (Node *)((char *)picked + (1L << 32));
            if (misuse == 6) picked->next = picked + 1;
            if (misuse == 7) picked->value = picked->next->next->value;
            p = head;
            for (int i = 0; i < N && p; i++, p = p->next) sum += p->value;"""
        causes = {1: "use after free", 2: "double free", 3: "no allocation returned",
                  4: "out of bounds", 5: "out of bounds", 6: "out of bounds"}
        for count in 8, LONG:
            self.build(body, count, NODE, "program.c", "-O0")
            for place in 0, count - 2:
                rest = [9] * (count - 2)
                self.assign([2 * place + 1, 1, *rest])
                for misuse, cause in causes.items():
                    done = self.assign([2 * place + 1, 2 * misuse + 1, *rest], status=1)
                    self.assertIn(cause, done.stderr, (count, place, misuse))
            self.assertIn("null", self.assign([2 * count - 3, 15, *rest], status=1).stderr)

    def test_the_audit_forges_no_node(self):
        for count in 8, LONG:
            self.write("program.c", PROGRAM % (NODE, count, LIST + WALK))
            inputs = self.input_flags(private=[list(range(count))])
            self.assigner("-b", "program.c", *inputs, "--r1cs", "out.r1cs", "--audit", "2000000")

    def test_vectors_grow_in_branches(self):
        self.container("queue vector", """
            struct Pair { int first; long second; };
            std::vector<Pair> pairs;
            std::priority_queue<unsigned> queue;
            for (int i = 0; i < N; i++) {
                if (a[i] & 1) pairs.push_back({a[i], i});
                if (a[i] & 2) queue.push(a[i]);
            }
            for (size_t i = 0; i < pairs.size(); i++) sum = sum * 3 + pairs[i].first;
            for (Pair pair : pairs) sum = sum * 3 + pair.second;
            for (; !queue.empty(); queue.pop()) sum = sum * 3 + queue.top();""", 9)

    def test_strings_are_joined(self):
        self.container("string", """
            std::string all(reinterpret_cast<const char *>(a), N);
            std::string text = "<" + all.substr(a[0] % N, a[1] % 32) + ">";
            for (int i = 0; i < 3; i++) text += a[i] & 1 ? "odd" : "an even one";
            if (a[3] & 1) text.push_back('!');
            for (char c : text) sum = sum * 3 + c;""", 20)

    def test_a_map_is_walked_and_destroyed_in_order(self):
        self.container("map", """
            static unsigned order;
            struct Noted { unsigned value; ~Noted() { order = order * 5 + value; } };
            {
                std::map<int, Noted> map;
                for (int i = 0; i < N; i++) map[a[i] % 16].value += i + 1;
                for (auto &[key, noted] : map) sum = sum * 3 + key + noted.value;
            }
            sum ^= order;""", 8)

    def test_destroying_a_set_does_not_double_with_each_key(self):
        body = "std::set<int> set(a, a + N); sum = set.size();"
        short, long = (self.compare(body, count, "#include <set>", "program.cpp", ["-O0"])
                       for count in (8, 16))
        self.assertLess(long, 8 * short)

    def test_constants_stay_beside_buffers(self):
        self.compare("""
            struct { char one[20], mark; long size; char two[100]; long end; } c =
                {.mark = 3, .size = 16, .end = 5};
            struct { int count, kind; } rows[12] = {[4].kind = 9};
            char *one = c.one, *two = c.two;
            if (a[0] < 20) c.one[a[0]] = a[1];
            if (a[1] < 20) one[a[1]] = a[2];
            two[a[2] < 99 ? a[2] : 99] = a[3];
            if (a[3] + 8 <= 100) memcpy(two + a[3], a, 8);
            size_t length = a[4] % 128;
            if (length <= 20) memset(one, a[5], length);
            rows[a[5] % 12].count = a[6];
            CONSTANT(c.mark == 3 && c.size == 16 && c.end == 5 && rows[4].kind == 9);
            for (int i = 0; i < 100; i++) sum = sum * 3 + c.one[i % 20] + c.two[i];
            for (int i = 0; i < 12; i++) sum = sum * 3 + rows[i].count;""", 8, UNDEFINED)

    def test_constants_stay_after_paths_have_merged(self):
        before = UNDEFINED + """
            static int advance(const char **at, int byte) {
                if (byte == 1) return -1;
                if (byte < 9) return -2;
                ++*at;
                return 0;
            }
            static const char *skip(const char **at, int byte) { return byte ? ++*at : NULL; }"""
        self.compare("""
            const char *text = "abcdefghijklmnopqrstuvwxyz", *p = text, *q = text;
            for (int i = 0; i < N; i++, sum++) {
                bool goes_on = a[i] > 1 && *q++ != a[i] && a[i] > 2 && *p++ != a[i];
                if (!goes_on) break;
                int stops = a[i] == 3 || *p++ == a[i];
                if (stops || advance(&p, a[i]) < 0 || !skip(&p, a[i])) break;
                CONSTANT(*p == text[4 * i + 4] && *q == text[i + 1]);
            }""", 6, before)
