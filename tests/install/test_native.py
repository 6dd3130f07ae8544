"""The guest library for the host, and `compile --native`."""
import hashlib
import shlex
import shutil

from installed import InstalledTest, find, home

DIGEST = hashlib.sha256(b"abc").digest()

UNIT_TEST = """#include <assigner/curves.h>
#include <assigner/sha2.h>
#include <math.h>
#include <stdio.h>
[[circuit]] int first([[private_input]] const char *text) {
    uint8_t digest[32];
    assigner_sha256(digest, text, 3);
    return digest[0];
}
int main(void) {
    assigner_point point;
    assigner_uint256 three = 3;
    volatile double x = 25.453125;
    assigner_pallas_multiply(&point, &assigner_pallas_generator, &three);
    printf("%d %d %a", first("abc"), assigner_pallas_contains(&point), exp(x));
}
"""

RUST_TEST = """#[test]
fn links() {
    use assigner::fields::PallasBase;
    assert_eq!(assigner::hashes::sha256(b"abc")[0], %d);
    assert!(PallasBase::ONE + PallasBase::ONE - PallasBase::ONE == PallasBase::ONE);
}
"""


class NativeTest(InstalledTest):
    def guest_flags(self, *options):
        # Rustc's flags cannot hold the space that is in the prefix.
        (self.folder / "prefix").symlink_to(self.prefix)
        path = find(self.prefix, "assigner-guest.pc").relative_to(self.prefix)
        return self.run_here("pkg-config", *options, "assigner-guest",
                             PKG_CONFIG_PATH=self.folder / "prefix" / path.parent).stdout

    def test_an_executable(self):
        program = self.write_program()
        self.run_here(self.command, "compile", "--native", *program[:2])
        self.assertEqual(self.run_here("./median.native", *program[2:]).stdout, "7\n")

    def test_pkg_config_and_cmake(self):
        self.write("unit.c", UNIT_TEST)
        self.write("exp.c", "#include <math.h>\ndouble f(void) { return exp(25.453125); }\n")
        in_circuit = float(self.run_here(self.command, "-b", "exp.c").stdout)
        self.run_here("clang-22", "-std=gnu23", "-Wall", "-Werror", "unit.c", "-o", "unit",
                      *shlex.split(self.guest_flags("--cflags", "--libs")))
        self.write("CMakeLists.txt", """cmake_minimum_required(VERSION 3.21)
            project(user LANGUAGES C)
            find_package(assigner REQUIRED)
            add_executable(unit unit.c)
            target_compile_features(unit PRIVATE c_std_23)
            target_link_libraries(unit PRIVATE assigner::guest)
            """)
        self.run_here("cmake", "-S", ".", "-B", "build", "-G", "Ninja",
                      "-DCMAKE_C_COMPILER=clang-22", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.run_here("cmake", "--build", "build")
        for program in "./unit", "build/unit":
            first, is_on_curve, power = self.run_here(program).stdout.split()
            self.assertEqual((int(first), is_on_curve, float.fromhex(power)),
                             (DIGEST[0], "1", in_circuit))

    def test_cargo_test(self):
        if not shutil.which("cargo"):
            self.skipTest("needs cargo")
        self.write("lib.rs", RUST_TEST % DIGEST[0])
        self.write("Cargo.toml", f"""package = {{ name = "user", edition = "2024" }}
            lib = {{ path = "lib.rs" }}
            dependencies.assigner.path = "{home(self.prefix)}/guest/rust"
            """)
        done = self.run_here("cargo", "test", "--offline", "--lib",
                             RUSTFLAGS=self.guest_flags("--libs"))
        self.assertIn("1 passed", done.stdout)
