"""Reports in a real browser, which starts once."""
import json

from browser import Browser
from command import INPUTS, SHARE
from reports import ReportTest, placed_program, quoted
from test_provers import RELAY

WIDE, NARROW = 1200, 320
HOSTILE = "</script><script>window.ran=1</script><img src=x onerror=ran=1><!--\"'&lt;\\"
ODD_BYTES, ODD_TEXT = b"\x1b\xff\xe2\x80\xae", "\\x1b\\xff\\u{202e}"


def number(text):
    return float(text.replace(",", ""))


class BrowserTest(ReportTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())
        cls.browser.emulate(WIDE, 900, "light")

    def show(self):
        self.browser.open(self.folder / "report.html")

    def tearDown(self):
        self.assertEqual(self.browser.problems, [])
        self.assertEqual(self.browser.requests, [(self.folder / "report.html").as_uri()])

    def frames(self):
        """The boxes of the program's own functions, by name and depth."""
        boxes = self.browser.each("#flame button",
                                  "[e.textContent, e.style.getPropertyValue('--depth'), "
                                  "e.getBoundingClientRect().toJSON()]")
        return {(name, int(depth)): box for name, depth, box in boxes if "assigner" not in name}

    def tenths(self):
        frames = self.frames()
        whole = frames["whole circuit", 0]["width"]
        return {key: round(10 * box["width"] / whole, 1)
                for key, box in frames.items() if key[1] > 1}

    def focused(self):
        return self.browser.evaluate("document.activeElement.textContent")

    def test_the_graph_zooms_by_mouse_and_by_keyboard(self):
        self.powers_report("--r1cs", "out.r1cs", "-e", "pallas")
        self.show()
        whole, zoomed = ({("twice", 2): 6, ("eighth", 3): 6, ("eighth", 2): 3},
                         {("twice", 2): 10, ("eighth", 3): 10})
        self.assertEqual(self.tenths(), whole)
        for _ in range(5):
            self.browser.press("Tab")
        self.assertEqual(self.focused(), "whole circuit")
        for key in ("ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
            self.browser.press(key)
        self.assertEqual(self.tenths(), {("eighth", 2): 10})
        self.assertIn("eighth: 3 constraints (30%)", self.browser.each("#detail")[0])
        self.browser.press("Escape")
        self.assertEqual(self.tenths(), whole)
        box = self.frames()["twice", 2]
        self.browser.click(box["x"] + 5, box["y"] + 5)
        self.assertEqual(self.tenths(), zoomed)
        self.browser.press("Tab")
        self.assertEqual(self.focused(), "product or selection: 10 (100%)")

    def test_lines_without_a_cost_unfold(self):
        self.write("long.c", "".join(f"line {i + 1}\n" for i in range(30)))
        self.placed_report([b"long.c"], line=20)
        self.show()
        quoted_lines = "[aria-label='long.c'] th + td"
        self.assertEqual(self.browser.each(quoted_lines), [f"line {i}" for i in range(18, 23)])
        self.browser.each("#source button", "e.click()")
        self.assertEqual(self.browser.each(quoted_lines), [f"line {i}" for i in range(1, 31)])

    def own_costs(self):
        return [number(text) for text in self.browser.each("#source td + .bar")]

    def legend_total(self):
        return sum(number(text.split()[-2]) for text in self.browser.each(".legend button"))

    def test_constraints_add_up(self):
        self.report(*SHARE, "--r1cs", "out.r1cs")
        self.show()
        self.assertEqual(sum(self.own_costs()), self.stats["constraints"])
        self.assertEqual(self.legend_total(), self.stats["constraints"])
        self.assertEqual(self.browser.each("#values .leaves"), ["1200", "", "171, 176"])

    def test_a_run_that_grew_too_large_has_operations_and_no_table(self):
        self.write("grow.c", "unsigned f(unsigned x, [[private_input]] unsigned y) {\n"
                             "    for (;;) x = x * x + y;\n}\n")
        self.assigner("-b", "grow.c", *INPUTS, "--max-operations", "300", "--report", "report.html",
                      status=3)
        self.show()
        self.assertEqual(self.browser.each("#sizes dt")[0], "operations so far")
        self.assertAlmostEqual(sum(self.own_costs()), 300, delta=20)
        self.assertEqual(self.browser.each("nav a"), ["Functions", "Source"])

    def test_rows_add_up_over_several_provers(self):
        self.write("relay.ll", RELAY)
        self.write_inputs("private.json", 5, 6)
        self.report("-b", "relay.ll", *INPUTS, "--max-num-provers", "3", "--publish-shared")
        self.show()
        costs = self.own_costs()
        self.assertAlmostEqual(sum(costs), self.stats["rows"], delta=len(costs) / 2)
        self.assertIn(f"whole circuit: {self.stats['rows']} rows", self.browser.each("#detail")[0])
        self.assertEqual(self.legend_total(), sum(part["rows"] * part["witness_columns"]
                                                  for part in self.stats["provers"]))
        self.assertEqual(self.browser.each("svg", "e.getBBox().width"),
                         [part["rows"] for part in self.stats["provers"]])
        self.browser.evaluate("document.querySelector('.legend button').click()")
        self.assertEqual(len(self.browser.each("svg:first-of-type path:not(.dim)")), 1)

    def test_a_circuit_without_constraints(self):
        self.write("none.ll", "define void @none() {\n  ret void\n}\n")
        self.report("-b", "none.ll", "--r1cs", "out.r1cs")
        self.show()
        self.assertIn("whole circuit: 0 constraints (0%)", self.browser.each("#detail")[0])

    def test_hostile_text_stays_text_in_both_themes_and_on_a_narrow_screen(self):
        hostile, shown = HOSTILE.encode() + ODD_BYTES, HOSTILE + ODD_TEXT
        source = self.folder / (hostile + b".c").decode(errors="surrogateescape")
        source.parent.mkdir(parents=True)
        source.write_bytes(hostile)
        program = placed_program([hostile + b".c"])
        program = program.replace("@f0", "@" + quoted(hostile)).replace('"f0"', quoted(hostile))
        self.write("hostile.ll", program.replace("@main(", f"@main(ptr %{quoted(hostile)}, "))
        self.write("public.json", json.dumps([{"string": HOSTILE + "\x1b\u202e"}, {"int": 9}]))
        self.report("-b", "hostile.ll", "--entry", "main", *INPUTS)
        self.show()
        self.assertIn(shown, self.browser.each("#flame button"))
        self.assertIn(shown + ".c", self.browser.each("summary .name"))
        self.assertIn(shown, self.browser.each("#source td"))
        self.assertIn(shown, self.browser.each("#values th"))
        self.assertEqual(self.browser.each(".string"), [f'"{HOSTILE}\\x1b\\u{{202e}}"'])
        self.assertEqual(self.browser.each("script, img", "e.tagName"), ["SCRIPT"] * 2)
        self.assertIsNone(self.browser.evaluate("window.ran"))

        self.addCleanup(self.browser.emulate, WIDE, 900, "light")
        for scheme, is_light in (("light", True), ("dark", False)):
            self.browser.emulate(NARROW, 600, scheme)
            self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"),
                                 NARROW)
            page, ink = (int(self.browser.evaluate(f"getComputedStyle(document.body).{name}")
                             [4:].split(",")[0]) for name in ("backgroundColor", "color"))
            self.assertGreater(page - ink if is_light else ink - page, 200)

    def test_the_policy_stops_markup_that_did_get_in(self):
        self.report(*SHARE)
        (self.folder / "report.html").write_bytes(
            self.page.replace(b"</main>", b"</main><script>window.ran=1</script>"))
        self.show()
        self.assertIsNone(self.browser.evaluate("window.ran"))
        self.assertEqual(self.browser.each("h1"), ["share"])
        self.assertIn("Content Security Policy", self.browser.problems.pop()["entry"]["text"])
