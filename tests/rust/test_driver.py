"""Rust files and Cargo packages as users have them."""
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

from running import PATIENCE, FolderTest, executable, printed_numbers

GUEST = Path(__file__).resolve().parents[2] / "guest" / "rust"
DOUBLE = "#[circuit]\nfn double(#[private_input] x: u8) -> u8 {\n    x * 2\n}\n"


def manifest(name, *lines):
    return "\n".join([f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2021"', *lines])


class DriverTest(FolderTest):
    def write_all(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            self.write(name, text)

    def run_on(self, x, *flags, **options):
        self.write("x.json", f"[{x}]")
        return self.assigner(*flags, "-p", "x.json", **options)

    def assert_gives(self, result, *flags, **options):
        done = self.run_on(21, *flags, **options)
        self.assertEqual((printed_numbers(done), done.stderr), ([result], ""))


class Files(DriverTest):
    def test_as_people_save_them(self):
        name = "-my circuit, v2.rs"
        (self.folder / name).write_bytes(
            ("\ufeff" + DOUBLE + "fn main() { double(1); }").replace("\n", "\r\n").encode())
        (self.folder / "scratch").mkdir()
        environment = {**os.environ, "TMPDIR": str(self.folder / "scratch")}
        self.assert_gives(42, "--bytecode=" + name, "-c", "a", "-t", "b", env=environment)
        self.assertIn(f"{name}:3:5: error: the program panics: attempt to multiply with overflow",
                      self.run_on(128, "--bytecode=" + name, status=1, env=environment).stderr)
        self.assertEqual(list((self.folder / "scratch").iterdir()), [])

    def test_a_signal_leaves_no_folder(self):
        """The rustc that compiles says when it has started, and then waits."""
        self.write_all({"a.rs": DOUBLE, "bin/rustc": f"""#!/bin/sh
            case $* in *--out-dir*) echo > started; exec sleep {PATIENCE};; esac
            exec '{shutil.which("rustc")}' "$@"
            """})
        (self.folder / "bin/rustc").chmod(0o700)
        os.mkfifo(self.folder / "started")
        scratch = self.folder / "it's $here"
        scratch.mkdir()
        environment = {**os.environ, "TMPDIR": str(scratch), "XDG_CACHE_HOME": str(scratch),
                       "PATH": f"{self.folder}/bin:{os.environ['PATH']}"}
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL:
            job = subprocess.Popen(["env", "--default-signal", executable(), "compile", "a.rs"],
                                   cwd=self.folder, env=environment, start_new_session=True)
            self.read("started")
            self.assertEqual(len(list(scratch.rglob("*.??????"))), 2)  # one is for the cache
            os.killpg(job.pid, number)
            self.assertEqual(job.wait(), -number)
            for _ in range(3000):
                if not any(name[-7:-6] == "." for _, names, _ in os.walk(scratch)
                           for name in names):
                    break
                time.sleep(0.01)
            self.assertEqual(list(scratch.rglob("*.??????")), [], number)

    def test_modules_flags_and_no_std(self):
        self.write_all({
            "a.rs": """#![no_std]
                extern crate alloc;
                mod parts;
                #[no_mangle] pub extern "C" fn older_edition() {}
                #[cfg(all(assigner, plain, not(gone), mode = "a \\"b\\"", feature = "more"))]
                #[circuit] fn f(#[private_input] x: u8) -> u8 { parts::last(x) }""",
            "parts.rs": "pub fn last(x: u8) -> u8 { alloc::vec![1, x].pop().unwrap() }"})
        flags = ("-b", "a.rs", "-std=rust2021", "-Uplain", "-Dplain", '-Dmode=a "b"',
                 "-Dfeature=more", "-Dgone", "-Ugone", "-Upla")
        self.assert_gives(21, *flags)
        self.assertIn("would replace an input",
                      self.run_on(1, *flags, "-c", "parts.rs", status=2).stderr)

    def test_a_folders_name_makes_no_library_of_it(self):
        self.write_all({
            "a.rs": """#[path = "guest/rust/library/core/src/part.rs"] mod part;
                #[circuit] fn f(#[private_input] x: u8) -> u8 {
                    part::checked(assigner::hint(|| x), x)
                }""",
            "guest/rust/library/core/src/part.rs":
                "pub fn checked(a: u8, b: u8) -> u8 { assert!(a == b && a > 0); a }"})
        self.assertRegex(self.run_on(0, "-b", "a.rs", status=1).stderr, "^guest/.*/part.rs:1:")

    def test_it_links_with_c(self):
        self.write_all({
            "a.rs": """unsafe extern "C" { safe fn from_c(x: u8) -> u8; }
                #[unsafe(no_mangle)] extern "C" fn from_rust(x: u8) -> u8 { x + 1 }
                #[circuit] fn f(#[private_input] x: u8) -> u8 { from_c(x) }""",
            "b.c": """unsigned char from_rust(unsigned char);
                unsigned char from_c(unsigned char x) { return from_rust(x) * 2; }"""})
        self.assert_gives(44, "-b", "a.rs", "-b", "b.c")

    def test_an_allocator_of_its_own_wins(self):
        self.write("a.rs", """use std::alloc::{GlobalAlloc, Layout, System};
            use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
            static BYTES: AtomicUsize = AtomicUsize::new(0);
            #[global_allocator] static COUNTER: Counter = Counter;
            struct Counter;
            unsafe impl GlobalAlloc for Counter {
                unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
                    BYTES.fetch_add(layout.size(), Relaxed);
                    unsafe { System.alloc(layout) }
                }
                unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
                    unsafe { System.dealloc(block, layout) }
                }
            }
            #[circuit] fn f(#[private_input] x: usize) -> usize {
                let boxed = std::hint::black_box(Box::new([x; 3]));
                boxed[1] + BYTES.load(Relaxed) + usize::from(is_x86_feature_detected!("avx2"))
            }""")
        self.assert_gives(45, "-b", "a.rs")

    def test_errors_name_their_cause(self):
        for source, status, fragments in (
                ("fn f() -> u8 { 1u16 }", 2,
                 ["a.rs:1:16", "a.rs: error: the file does not compile"]),
                ('#[used] #[unsafe(link_section = ".init_array")] static F: fn() = || ();' + DOUBLE,
                 3, ["runs before main"]),
                (DOUBLE.replace("x * 2", 'x + std::fs::read("x").unwrap()[0]'), 3,
                 ["a.rs:3:", "neither defined nor built in"])):
            self.write("a.rs", source)
            error = self.run_on(1, "-b", "a.rs", status=status).stderr
            for fragment in fragments:
                self.assertIn(fragment, error)
        self.assertIn("b.rs: error: cannot read", self.run_on(1, "-b", "b.rs", status=2).stderr)

    def test_a_missing_or_newer_compiler(self):
        self.write("a.rs", DOUBLE)
        (self.folder / "env").symlink_to(shutil.which("env"))
        environment = {**os.environ, "PATH": str(self.folder)}
        self.assertIn("cannot run rustc",
                      self.run_on(1, "-b", "a.rs", status=3, env=environment).stderr)
        self.write("rustc", "#!/bin/sh\necho 'LLVM version: 99.1.0'\n")
        (self.folder / "rustc").chmod(0o700)
        self.assertIn("has LLVM 99", self.run_on(1, "-b", "a.rs", status=3, env=environment).stderr)


class Cache(DriverTest):
    def test_it_is_mended_and_used_only_if_private(self):
        self.write("a.rs", DOUBLE)
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder)}
        self.assert_gives(42, "-b", "a.rs", env=environment)
        [entry] = (self.folder / "assigner").iterdir()
        (entry / "libassigner.rlib").unlink()
        self.assert_gives(42, "-b", "a.rs", env=environment)
        self.assertEqual(list(entry.parent.glob("*/libassigner.rlib")),
                         [entry / "libassigner.rlib"])
        (entry / "libassigner_macros.so").write_text("another user's")
        entry.parent.chmod(0o777)
        self.assert_gives(42, "-b", "a.rs", env=environment)


class Packages(DriverTest):
    def test_a_workspace(self):
        self.write_all({
            "w/Cargo.toml": '[workspace]\nmembers = ["top", "part"]\nresolver = "2"\n'
                            "[profile.release]\noverflow-checks = false\nlto = true",
            "w/part/Cargo.toml": manifest("part", "[features]\nmore = []"),
            "w/part/build.rs": 'fn main() { println!("cargo:rustc-env=WORD=four"); }',
            "w/part/src/lib.rs": """pub fn add(x: u8) -> u8 {
                x + env!("WORD").len() as u8 + u8::from(cfg!(feature = "more"))
            }""",
            "w/top/Cargo.toml": manifest("top", '[dependencies]\npart = { path = "../part" }',
                                         '[features]\nmore = ["part/more"]'),
            "w/top/src/main.rs": DOUBLE.replace("x * 2", "part::add(x)") +
                                 'fn main() { println!("{}", double(1)); }'})
        top = ("-b", "w/top/Cargo.toml")
        self.assert_gives(25, *top)
        self.assertRegex(self.run_on(252, *top, status=1).stderr,
                         r"^w/part/src/lib.rs:2:\d+: error: .* add with overflow")
        self.assertIn("would replace an input",
                      self.run_on(1, *top, "-t", "w/part/src/lib.rs", status=2).stderr)
        self.assert_gives(26, *top, "-Dfeature=more")
        self.assertIn("invalid `--cfg`",
                      self.run_on(252, *top, "-Da\x1f-Coverflow-checks=off", status=2).stderr)
        self.assertIn("Cargo.toml of a member",
                      self.run_on(1, "-b", "w/Cargo.toml", status=2).stderr)

    def test_a_package_that_also_builds_natively(self):
        self.write_all({
            "Cargo.toml": manifest("both", '[lib]\ncrate-type = ["cdylib"]', "[dependencies]",
                                   f'assigner = {{ path = "{GUEST}" }}'),
            "src/lib.rs": """use assigner::{circuit, hint};
                #[circuit] fn half(#[private_input] x: u8) -> u8 {
                    let half = hint(|| x / 2);
                    assert!(x - 2 * half < 2 && x != 0);
                    half
                }
                #[test] fn halves() { assert_eq!(half(21), 10); }"""})
        self.assert_gives(10, "-b", "Cargo.toml")
        self.assertRegex(self.run_on(0, "-b", "Cargo.toml", status=1).stderr, "^src/lib.rs:4:")
        done = subprocess.run(["cargo", "test", "--quiet"], cwd=self.folder, capture_output=True)
        self.assertIn(b"1 passed", done.stdout, done.stderr)

    def test_a_broken_one(self):
        self.write_all({"Cargo.toml": "[package", "src/lib.rs": "fn"})
        self.assertIn("cannot read this manifest",
                      self.run_on(1, "-b", "Cargo.toml", status=2).stderr)
        self.write("Cargo.toml", manifest("broken"))
        self.assertRegex(self.run_on(1, "-b", "Cargo.toml", status=2).stderr,
                         "(?s)src/lib.rs:1.*does not build")
