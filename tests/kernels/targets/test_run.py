"""Runs the generated files of every target against GMP, through their own header.

Other architectures run under qemu-user or Node.js, and only as Linux objects. A GPU's IR runs on
this processor, over a simulated grid. AMDGPU's code is never run, and PTX only if a card is found.
"""

import os
import platform
import re
import sys
import tempfile
import unittest
from pathlib import Path

from driver_cuda import has_gpu
from generate import MODULI, TARGETS, generate, run

HERE = Path(__file__).resolve().parent
HOST = f"{platform.machine()}-linux-gnu"
# One of each form: saturated or not, dense or sparse, folded or not, unrolled or looped.
FORMS = ["tiny", "goldilocks", "p192", "bn254", "pallas", "secp256k1", "bls12381", "p384", "p521",
         "mersenne1279"]
VECTOR_FORMS = ["p192", "pallas", "secp256k1", "bls12381", "p521"]


def host_has(*extensions):
    cpuinfo = Path("/proc/cpuinfo")
    return cpuinfo.exists() and set(extensions) <= set(cpuinfo.read_text().split())


def retarget(text):
    """The same IR for this processor, with calls to stand_ins.ll for what it lacks."""
    text = re.sub(r'^target .*|"(target|tune)-(cpu|features)"="[^"]*"', "", text, flags=re.M)
    text = re.sub(r",? addrspace\(\d\)|amdgpu_kernel |ptx_kernel ", "", text)
    text = re.sub(r"@llvm\.(x86\.avx512|nvvm|amdgcn)", r"@\1", text)
    text = re.sub(r"^(declare .*) #\d+$", r"\1", text, flags=re.M)
    return text.replace("addrspacecast", "bitcast")


class Run(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, contents):
        (self.folder / name).write_bytes(contents)
        return self.folder / name

    def link(self, modulus, triple, *inputs):
        header = self.write("fp.h", generate(modulus, "x86-64", "header"))
        program = self.folder / "driver"
        run("clang-22", f"--target={triple}", "-O1", "-ffreestanding", "-nostdlib", "-static",
            "-fuse-ld=lld", "-Wl,-e,serve", "-Wall", "-Werror", "-Wno-override-module",
            "-include", header, f"-I{HERE.parents[1]}", f"-I{HERE.parents[2] / 'src'}",
            HERE / "driver.c", *inputs, "-o", program)
        return program

    def compare(self, modulus, *command, random_limbs=600):
        words = [os.environ["COMPARE_KERNELS"], MODULI[modulus], random_limbs, *command]
        run("sh", "-c", 'exec "$@" 2>&1', "sh", *words)

    def run_files(self, target, moduli):
        triple = TARGETS[target][0]
        machine = triple.split("-")[0]
        is_native = triple == HOST and target not in ("avx2", "adx")
        emulator = [] if is_native else [f"qemu-{machine}"]
        for number, modulus in enumerate(moduli):
            with self.subTest(modulus):
                form, name = ("asm", "fp.s") if number % 4 == 1 else ("obj", "fp.o")
                path = self.write(name, generate(modulus, target, form))
                self.compare(modulus, *emulator, self.link(modulus, triple, path))

    def run_retargeted(self, target, moduli, *flags):
        for modulus in moduli:
            with self.subTest(modulus):
                text = retarget(generate(modulus, target, "ll").decode())
                objects = [self.folder / "fp.o", self.folder / "stand_ins.o"]
                for source, path in zip([text.encode(), (HERE / "stand_ins.ll").read_bytes()],
                                        objects):
                    run("llc-22", "-O1", f"-mtriple={HOST}", "-filetype=obj", "-o", path,
                        given=source)
                self.compare(modulus, self.link(modulus, HOST, *flags, *objects))

    def test_x86_64(self):
        self.run_files("x86-64", ["bn254", "p384"])

    def test_avx2(self):
        self.run_files("avx2", ["secp256k1", "bls12381"])

    def test_adx(self):
        self.run_files("adx", ["secp256k1", "bls12381", "p521"])

    @unittest.skipUnless(host_has("avx512vl", "avx512dq", "avx512bw"), "qemu has no AVX-512")
    def test_avx512(self):
        self.run_files("avx512", ["p192", "bls12381"])

    @unittest.skipUnless(host_has("avx512ifma", "avx512_vbmi2"), "qemu has no AVX-512")
    def test_ifma(self):
        self.run_files("ifma", ["secp256k1", "bls12381"])

    def test_aarch64(self):
        self.run_files("aarch64", FORMS + ["largest"])

    def test_neon(self):
        self.run_files("neon", VECTOR_FORMS)

    def test_riscv64(self):
        self.run_files("riscv64", FORMS)

    def test_wasm32(self):
        for modulus in FORMS + ["ed25519", "p896"]:
            with self.subTest(modulus):
                module = self.folder / "fp.wasm"
                run("wasm-ld-22", "--no-entry", "--export-dynamic", "-o", module,
                    self.write("fp.o", generate(modulus, "wasm32", "obj")))
                self.compare(modulus, "node", HERE / "driver.js", module)

    @unittest.skipUnless(platform.machine() == "x86_64", "the IR holds x86 intrinsics")
    def test_avx512_ir(self):
        self.run_retargeted("avx512", ["p192", "bls12381"])
        self.run_retargeted("ifma", VECTOR_FORMS)

    def test_gpu_ir(self):
        for target in ["amdgpu", "nvptx"]:
            with self.subTest(target):
                self.run_retargeted(target, ["goldilocks", "bn254", "p384", "p521"],
                                    "-DEMULATE_GRID")

    def run_on_gpu(self, modulus, ptx):
        self.compare(modulus, sys.executable, "-B", HERE / "driver_cuda.py",
                     self.write("fp.ptx", ptx), random_limbs=10000)

    @unittest.skipUnless(has_gpu(), "needs an NVIDIA GPU")
    def test_nvptx(self):
        for modulus in MODULI:
            with self.subTest(modulus):
                self.run_on_gpu(modulus, generate(modulus, "nvptx", "asm"))

    @unittest.skipUnless(has_gpu(), "needs an NVIDIA GPU")
    def test_the_gpu_comparison_notices_faults(self):
        ptx = generate("bn254", "nvptx", "asm")
        with self.assertRaisesRegex(AssertionError, "add is wrong"):
            self.run_on_gpu("bn254", ptx.replace(b"addc.cc", b"add.cc"))
        with self.assertRaisesRegex(AssertionError, "fp_add_array .* differs between"):
            self.run_on_gpu("bn254", ptx.replace(b"%ctaid.x", b"%ctaid.y"))

    def test_optimised_ir(self):
        path = self.write("fp.ll", run(os.environ["ASSIGNER"], "kernels", "-e", "bn254", "--cpu",
                                       "native", "--emit", "ll", "-o", "-"))
        self.compare("bn254", self.link("bn254", HOST, "-O2", path))

    def test_the_comparison_notices_a_wrong_modulus(self):
        path = self.write("fp.o", generate("pallas", "aarch64", "obj"))
        program = self.link("pallas", "aarch64-linux-gnu", path)
        with self.assertRaisesRegex(AssertionError, "add is wrong"):
            self.compare("bn254", "qemu-aarch64", program)


if __name__ == "__main__":
    unittest.main()
