"""The installed command finds its own files, and only those."""
import shutil

from installed import BUILD, REPOSITORY, InstalledTest, home

CAN_PROVE = (BUILD / "libassigner_halo2.so").exists()
TINY = "define i8 @twice(i8 %x) circuit {\n  %y = add i8 %x, %x\n  ret i8 %y\n}\n"


class CommandTest(InstalledTest):
    def write_tiny(self):
        self.write("tiny.ll", TINY)
        self.write("public.json", "[21]")
        return "-b", "tiny.ll", "-i", "public.json"

    def test_it_gives_the_circuit_that_the_build_gives(self):
        program = self.write_program()
        (self.folder / "link").symlink_to(self.command)
        self.assertEqual(self.run_here("./link", *program, "--check").stdout, "7\n")
        self.run_here(BUILD / "assigner", *program, "-c", "built.crct")
        self.assertEqual(self.read("median.crct"), self.read("built.crct"))

    def test_a_failure_in_a_guest_header_points_at_the_user(self):
        self.write("wild.cpp", "#include <algorithm>\n[[circuit]] int wild(int x) {\n"
                   "    int items[2] = {x, 1};\n    std::sort(items, items + 3);\n"
                   "    return items[0];\n}\n")
        self.write("public.json", "[5]")
        done = self.run_here(self.command, "-b", "wild.cpp", "-i", "public.json", status=1)
        self.assertRegex(done.stderr, r"^wild.cpp:4:\d+: error: ")

    def test_a_missing_part_is_named_and_not_taken_from_the_build(self):
        self.write("one.c", "[[circuit]] int one(void) { return 1; }\n")
        copy = self.copy_of_prefix()
        folder = home(copy)
        for name in ("libassigner_llvm.so", "libassigner_kernels.so", "assigner_runtime.bc",
                     "guest/include"):
            with self.subTest(name):
                (folder / name).rename(folder / "aside")
                try:
                    done = self.run_here(copy / "bin/assigner", "-b", "one.c",
                                         "--modulus", "0xffffffff00000001", status=3)
                finally:
                    (folder / "aside").rename(folder / name)
                self.assertIn(f"{folder.name}/{name}: error: cannot read this part", done.stderr)

    def test_the_static_llvm_cannot_meet_another(self):
        listing = self.run_here("nm", "--dynamic", home(self.prefix) / "libassigner_llvm.so").stdout
        self.assertIn(" D assigner_ir_tasks\n", listing)
        # The module binds lazily, so a part left out of the link would fail only when it is called.
        self.assertNotRegex(listing, r"(?m) (LLVM|_Z)\w+$")

    def test_the_environment_can_name_the_home(self):
        program = self.write_tiny()
        alone = shutil.copy(self.command, self.folder)
        done = self.run_here(alone, *program, ASSIGNER_HOME=home(self.prefix))
        self.assertEqual(done.stdout, "42\n")
        done = self.run_here(self.command, *program, ASSIGNER_HOME="nowhere", status=3)
        self.assertRegex(done.stderr, "^nowhere/.*correct ASSIGNER_HOME")

    def test_it_proves_with_its_own_module(self):
        if not CAN_PROVE:
            self.skipTest("built without Rust")
        program = self.write_tiny()
        copy = self.copy_of_prefix()
        command = copy / "bin/assigner"
        self.run_here(command, "prove", *program, XDG_CACHE_HOME=self.folder)
        done = self.run_here(command, "verify", *program, "tiny.proof", XDG_CACHE_HOME=self.folder)
        self.assertEqual(done.stdout, "42\n")
        (home(copy) / "libassigner_halo2.so").unlink()
        self.assertEqual(self.run_here(command, *program, "--check").stdout, "42\n")
        done = self.run_here(command, "verify", *program, "tiny.proof", status=3)
        self.assertIn("libassigner_halo2.so: error: cannot read this part", done.stderr)

    def test_a_plan_needs_no_home(self):
        program = self.write_tiny()
        self.run_here(self.command, *program, "--save-plan", "tiny.plan", "--modulus", 2**127 - 1)
        done = self.run_here(self.command, "--plan", "tiny.plan", *program[2:], "-t", "again.tbl",
                             ASSIGNER_HOME="nowhere")
        self.assertEqual(done.stdout, "42\n")
        self.assertEqual(self.read("again.tbl"), self.read("tiny.tbl"))

    def test_it_loads_neither_our_library_nor_llvm_at_start(self):
        self.assertNotRegex(self.run_here("ldd", self.command).stdout, "libassigner|LLVM")

    def test_every_guest_header_is_there(self):
        self.run_here("diff", "-r", REPOSITORY / "guest/include",
                      home(self.prefix) / "guest/include")
        self.assertFalse((home(self.prefix) / "guest/include").is_symlink())

    def test_no_text_names_the_checkout_the_build_or_the_first_prefix(self):
        folders = REPOSITORY, BUILD, self.prefix.parent
        self.run_here("grep", "-rIF", *(f"-e{folder}/" for folder in folders), self.prefix,
                      status=1)
