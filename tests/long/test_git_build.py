"""Builds the last commit from a git URL, with none of the tests' dependencies."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]

# `field` and `plan` are also the names of targets in assigner's own build.
PROJECT = """cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES C)
include(CTest)
include(FetchContent)
FetchContent_Declare(assigner GIT_REPOSITORY "%s" GIT_TAG %s)
FetchContent_MakeAvailable(assigner)
assigner_add_circuit(auction SOURCES circuit.cpp)
add_executable(plan service.c)
target_link_libraries(plan PRIVATE assigner::assigner)
add_executable(field client.c)
target_link_libraries(field PRIVATE assigner::static)
"""


class GitBuildTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # pkg-config is shown GMP, cJSON and xxHash only.
        visible = self.folder / "pkgconfig"
        visible.mkdir()
        self.environment = dict(os.environ)
        for name in "gmp", "libcjson", "libxxhash":
            folder = self.run_here("pkg-config", "--variable=pcfiledir", name).strip()
            shutil.copy(f"{folder}/{name}.pc", visible)
        self.environment["PKG_CONFIG_LIBDIR"] = str(visible)
        self.environment.pop("ASSIGNER_HOME", None)
        shutil.copy(REPOSITORY / "tests/install/median.cpp", self.folder)

    def run_here(self, *words, stdin=""):
        done = subprocess.run(words, cwd=self.folder, env=self.environment, input=stdin, text=True,
                              capture_output=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_fetch_content_and_then_an_installation_without_sources(self):
        commit = self.run_here("git", "-C", REPOSITORY, "rev-parse", "HEAD").strip()
        source = shutil.copytree(REPOSITORY / "examples/service", self.folder / "user")
        shutil.copy(REPOSITORY / "tests/install/client.c", source)
        (source / "CMakeLists.txt").write_text(PROJECT % (REPOSITORY.as_uri(), commit))
        self.run_here("cmake", "-S", source, "-B", "build", "-G", "Ninja")
        self.run_here("cmake", "--build", "build")
        self.assertEqual(self.run_here("build/plan", "build/auction.plan", ".",
                                       stdin="[1]\t[[5, 8, 2, 6]]\n"), "1 ok 6\n")
        self.assertRegex(self.run_here("build/field"), "^7\n50\n")
        self.assertNotIn("Building circuit", self.run_here("cmake", "--build", "build"))

        [inner] = self.folder.glob("build/_deps/assigner-build/**/CPackConfig.cmake")
        self.run_here("cmake", "--install", inner.parent, "--prefix", self.folder / "prefix")
        shutil.rmtree(self.folder / "build")
        (self.folder / "private.json").write_text("[[9, 2, 7]]")
        self.assertEqual(self.run_here("prefix/bin/assigner", "-b", "median.cpp", "-p",
                                       "private.json", "--check"), "7\n")
