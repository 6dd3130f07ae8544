"""`assigner kernels` as a user meets it: its files, its refusals, and every name it accepts."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from generate import MODULI, TARGETS, generate, run

ARRAY_FORMS = {f"fp_{name}_array" for name in
               "add sub neg mul square to_montgomery from_montgomery scale".split()}


class Command(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.output = self.folder / "output"

    def kernels(self, *flags):
        run(os.environ["ASSIGNER"], "kernels", "-o", self.output, *flags)
        return self.output.read_bytes()

    def refusal(self, status, *flags):
        done = subprocess.run([os.environ["ASSIGNER"], "kernels", "-o", self.output, *flags],
                              capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])
        return done.stderr

    def test_refusals(self):
        for status, flags, reason in [
            (2, "--modulus 100", "even"),
            (2, "--modulus 91", "not prime"),
            (2, "--modulus 0xg", "malformed"),
            (3, f"--modulus {2**4253 - 1}", "4253 bits"),
            (2, "-e palas", "unknown field"),
            (2, "", "--modulus"),
            (2, "-e pallas --modulus 7", "either"),
            (2, "--modulus 7 --name 9lives", "C identifier"),
            (2, "--modulus 7 --name a-b", "C identifier"),
            (2, f"--modulus 7 --name {'x' * 65}", "at most 64"),
            (3, "--modulus 7 --target sparc-sun-solaris", "riscv64"),
            (3, "--modulus 7 --target i686-linux-gnu", "x86_64"),
            (3, "--modulus 7 --target x86_64-linux-gnux32", "try x86_64-linux-gnu"),
            (3, "--modulus 7 --target riscv64-apple-darwin", "try riscv64-linux-gnu"),
            (3, "--modulus 7 --target x86_64-windows-android", "try x86_64-linux-gnu"),
            (3, "--modulus 7 --target nvptx64", "ptxas"),
            (2, "--modulus 7 --target x86_64 --cpu i386", "x86-64-v3"),
            (2, "--modulus 7 --target wasm32 --cpu native", "native"),
        ]:
            with self.subTest(flags[:60]):
                self.assertIn(reason, self.refusal(status, "--emit", "obj", *flags.split()))
        self.assertIn("--emit", self.refusal(2, "--modulus", "7"))
        self.assertIn("pdf", self.refusal(2, "--modulus", "7", "--emit", "pdf"))

    def test_a_name_equals_its_modulus(self):
        self.assertEqual(self.kernels("-e", "bn254", "--emit", "obj"),
                         self.kernels("--modulus", hex(MODULI["bn254"]), "--emit", "obj"))

    def test_two_fields_share_a_library_and_a_program(self):
        for name, modulus in [("fq", 2**127 - 1), ("Fr", 47)]:
            for form, suffix in [("obj", "o"), ("header", "h")]:
                contents = self.kernels("--modulus", modulus, "--name", name, "--emit", form)
                (self.folder / f"{name}.{suffix}").write_bytes(contents)
        library = self.folder / "fields.so"
        run("clang-22", "-shared", "-Wl,-z,text,-z,defs,--fatal-warnings", "-o", library,
            self.folder / "fq.o", self.folder / "Fr.o")
        source = b"""#include "fq.h"
            #include "Fr.h"
            int main(void) {
                uint64_t p[FQ_LIMBS] = FQ_MODULUS, x[FQ_LIMBS] = {1, 0}, y[FR_LIMBS] = {40};
                fq_neg(x, x);
                Fr_add(y, y, y);
                return FQ_BITS != 127 || x[0] != p[0] - 1 || x[1] != p[1] || y[0] != 33;
            }\n"""
        for language in ["c", "c++"]:
            run("clang-22", "-Wall", "-pedantic", "-Werror", f"-I{self.folder}", "-x", language,
                "-", "-x", "none", library, "-o", self.output, given=source)
            run(self.output)

    def test_objects_are_position_independent_and_need_nothing(self):
        for target in ["x86-64", "ifma", "neon", "riscv64", "amdgpu"]:
            with self.subTest(target):
                self.output.write_bytes(generate("pallas", target, "obj"))
                run("ld.lld-22", "-shared", "-z", "text", "-z", "defs", self.output, "-o",
                    self.folder / "fp.so")

    def test_the_ir_has_no_inline_assembly(self):
        for target in TARGETS:
            self.assertNotRegex(generate("pallas", target, "ll"), rb"\basm\b")

    def test_vector_units_are_used(self):
        for target, instruction in [("avx2", "vpmulu?dq.*ymm"), ("avx512", "vpmulu?dq.*zmm"),
                                    ("ifma", "vpmadd52huq"), ("neon", "umlal")]:
            self.assertRegex(generate("pallas", target, "asm").decode(), instruction)

    def test_adx_is_used_only_where_the_processor_has_it(self):
        for target in ["x86-64", "avx2", "avx512", "adx", "ifma"]:
            self.assertEqual(b"adox" in generate("pallas", target, "asm"),
                             target in ["adx", "ifma"])

    def test_gpu_array_forms_are_launchable(self):
        for modulus in ["secp256k1", "mersenne1279"]:
            for target, entry in [("amdgpu", r"\.amdhsa_kernel (\w+)"),
                                  ("nvptx", r"\.visible \.entry (\w+)")]:
                text = generate(modulus, target, "asm").decode()
                self.assertEqual(set(re.findall(entry, text)), ARRAY_FORMS)
        self.assertIn(b"__global__ void fp_mul_array(", generate("pallas", "nvptx", "header"))

    def test_llvm_knows_every_processor_that_is_offered(self):
        for machine in ["x86_64", "aarch64", "riscv64", "wasm32", "amdgcn", "nvptx64"]:
            message = self.refusal(2, "--modulus", "7", "--emit", "ll", "--target", machine,
                                   "--cpu", "abacus")
            offered = message.split("one of:")[1].split()
            self.assertGreaterEqual(len(offered), 3)
            # LLVM warns about each function whose processor it does not know.
            module = "".join(f'define void @f{number}() "target-cpu"="{cpu}" {{ ret void }}\n'
                             for number, cpu in enumerate(offered))
            if machine == "nvptx64":  # which takes the processor from the module alone
                for cpu in offered:
                    run("llc-22", "-mtriple=nvptx64", f"-mcpu={cpu}", given=b"")
            else:
                run("llc-22", f"-mtriple={machine}", given=module.encode())

    def test_other_systems(self):
        for triple, magic in [("x86_64-pc-windows-msvc", b"\x64\x86"),
                              ("arm64-apple-macosx14.0", b"\xcf\xfa\xed\xfe"),
                              ("riscv64-unknown-none-elf", b"\x7fELF"),
                              ("wasm32-wasi", b"\0asm")]:
            contents = self.kernels("--modulus", MODULI["p192"], "--target", triple, "--emit=obj")
            self.assertTrue(contents.startswith(magic), triple)


if __name__ == "__main__":
    unittest.main()
