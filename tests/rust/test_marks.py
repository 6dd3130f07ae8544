"""#[circuit] and #[private_input] take effect or are errors, and so do the entry's types."""
import json
import re

from running import LEVELS, FolderTest

SEVERAL = """
#[circuit] pub fn total(a: u8, #[private_input] mut b: u8, (c, _): (u8, u8)) -> u8 {
    b += helper(a);
    b + c
}
#[circuit] #[unsafe(no_mangle)] pub extern "C" fn plain(#[private_input] a: u8) -> u8 { a }
#[unsafe(no_mangle)] pub extern "C" fn helper(a: u8) -> u8 { a }
pub mod left { #[circuit] fn same(#[private_input] a: u8) -> u8 { a } }
pub mod right {
    #[circuit] fn same(a: i8) -> i8 { a }
    #[circuit] fn total(#[private_input] r#type: u8) -> u8 { r#type }
    #[circuit] fn lone(#[private_input] x: u8) -> u8 { x }
}
"""

# A signature, and what its refusal says.
REFUSED = (
    ("(a: *const u8)", "parameter 'a' holds *const u8, whose target"),
    ("(a: fn())", "holds fn(), whose target"),
    ("(a: &dyn Send)", "holds &dyn core::marker::Send, whose target"),
    ("(a: &std::path::Path)", "holds &std::path::Path, whose target"),
    ("(a: Option<&str>)", "make it a parameter of its own"),
    ("(a: &[Vec<u8>])", "make it a parameter of its own"),
    ("(a: &[()])", "elements without data"),
    ("(a: List)", "contains itself"),
    ("(a: [Either; 2])", "the union Either"),
    ("(a: std::convert::Infallible)", "has no values"),
    ("(a: Option<std::time::Duration>)", "core::time::Duration, whose private fields"),
    ("(a: std::rc::Rc<u8>)", "alloc::rc::Rc, whose private fields"),
    ("() -> String", "its result holds a slice, str, Vec or String"),
    ("() -> Result<u8, &'static str>", "return an array and a count"),
    ("() -> std::mem::MaybeUninit<u8>", "its result holds the union MaybeUninit<u8>"),
    ("(#[private_input] a: u8) -> impl Fn() -> u8 { move || a } //", "a closure"),
)

MISTAKES = (
    ("#[circuit] fn a(#[private] x: u8) {}", "takes only #[private_input]"),
    ("#[circuit] fn b(#[cfg_attr(any(), private_input)] x: u8) {}", "no condition"),
    ("#[circuit] fn c(#[private_input(x)] x: u8) {}", "no arguments"),
    ("#[circuit(private)] fn d(x: u8) {}", "takes no arguments"),
    ("#[circuit] #[circuit] fn e(#[private_input] x: u8) {}", "already marked"),
    ("#[circuit] #[private_input] fn f(x: u8) {}", "private_input"),
    ("fn g(#[private_input] x: u8) {}", "private_input"),
    ("struct H { #[private_input] x: u8 }", "private_input"),
    ("#[circuit] fn i<T>(x: T) {}", "cannot be generic"),
    ("#[circuit] fn j(x: impl Copy) {}", "cannot be generic"),
    ("impl H { #[circuit] fn k(&self) {} }", "cannot be a method"),
    ("#[circuit] async fn l() {}", "cannot be async"),
    ("#[circuit] struct M;", "function"),
)


class Marks(FolderTest):
    def compile(self, source, *flags):
        self.write("shop.rs", source)
        self.assigner("compile", "shop.rs", *flags, "-o", "shop.ll")

    def private_names(self, entry):
        return list(json.loads(self.assigner("inputs", "-b", "shop.ll", "--entry", entry,
                                             "--private").stdout))

    def refusal(self, *flags, program="shop.ll"):
        return self.assigner("-b", program, *flags, status=2).stderr

    def test_each_entry_has_its_own_marks(self):
        self.compile(SEVERAL, "-O2")
        for entry, names in (("total", ["b"]), ("plain", ["a"]), ("left::same", ["a"]),
                             ("right::same", []), ("right::total", ["type"]), ("lone", ["x"])):
            self.assertEqual(self.private_names(entry), names, entry)
        inputs = self.input_flags({"a": 1, "2": [4, 8]}, {"b": 2})
        self.assertEqual(self.assigner("-b", "shop.ll", "--entry", "total", *inputs).stdout, "7\n")
        self.assertIn("6 functions are marked", self.refusal())
        self.assertIn("::left::same (left::same)", self.refusal("--entry", "same"))
        self.assertIn("needs #[circuit]", self.refusal("--entry", "helper"))

    def test_the_wrapper_is_in_no_message(self):
        self.write("shop.rs", "#[inline(never)] fn half(a: u8) -> u8 { 100 / a }\n"
                   "#[circuit] fn f(#[private_input] a: u8) -> u8 { half(a) + 1 }\n")
        for level in LEVELS:
            done = self.assigner("-b", "shop.rs", level, *self.input_flags([], [0]), status=1)
            self.assertEqual(re.findall(r":(\d+):\S* (error|note):", done.stderr),
                             [("1", "error"), ("2", "note")], done.stderr)

    def test_a_damaged_mark_is_refused(self):
        self.compile("#[circuit] fn f(#[private_input] a: u8) -> u8 { a }")
        program = self.read("shop.ll").decode()
        for old, new in (("circuit 1", "circuit 2"), ("private a", "privat  a"),
                         (r"private a\0A", "private a_"), ("private a", r"public \0Aa")):
            self.assertEqual(program.count(old), 1, old)
            self.write("damaged.ll", program.replace(old, new))
            self.assertIn("its mark cannot be read", self.refusal(program="damaged.ll"))

    def test_types_that_cannot_cross_the_edge(self):
        self.compile("pub struct List(Option<Box<List>>);\npub union Either { a: u8, b: u32 }\n"
                     + "".join(f"#[circuit] pub fn f{i}{signature} {{ loop {{}} }}\n"
                               for i, (signature, _) in enumerate(REFUSED)), "-O2")
        for i, (_, fragment) in enumerate(REFUSED):
            message = self.refusal("--entry", f"f{i}")
            self.assertIn(f"shop.rs:{i + 3}: error: ", message)
            self.assertIn(f"::f{i}' cannot be the circuit", message)
            self.assertIn(fragment, message)

    def test_a_mark_without_effect_is_an_error(self):
        self.write("shop.rs", "".join(line + "\n" for line, _ in MISTAKES))
        errors = ("\n" + self.refusal(program="shop.rs")).split("\nerror")
        for number, (line, fragment) in enumerate(MISTAKES, 1):
            self.assertTrue(any(f"shop.rs:{number}:" in error and fragment in error.split("\n")[0]
                                for error in errors), (line, errors))
