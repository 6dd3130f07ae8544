"""One installation of the build in $ASSIGNER_BUILD, moved away from the prefix it was given."""
import atexit
import functools
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent.parent
SERVICE = REPOSITORY / "examples/service"
BUILD = Path(os.environ["ASSIGNER_BUILD"])
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if name not in ("ASSIGNER_HOME", "LD_LIBRARY_PATH", "DESTDIR")}
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def run(*words, cwd=None, status=0, stdin="", **variables):
    words = [str(word) for word in words]
    done = subprocess.run(words, cwd=cwd, input=stdin, capture_output=True, text=True, timeout=600,
                          env=ENVIRONMENT | {name: str(value) for name, value in variables.items()})
    if done.returncode != status:
        raise AssertionError(f"{shlex.join(words)} gave status {done.returncode}, not {status}\n"
                             f"{done.stdout}{done.stderr}")
    return done


def scratch():
    folder = Path(tempfile.mkdtemp(prefix="assigner-install-")).resolve()
    atexit.register(shutil.rmtree, folder)
    return folder


@functools.cache
def prefix():
    folder = scratch()
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved away")


def find(root, pattern):
    [path] = root.rglob(pattern)
    return path


def home(root):
    return find(root, "assigner_runtime.bc").parent


def library_folder(root):
    return find(root, "libassigner.a").parent


def pkg_config(*options):
    folder = find(prefix(), "assigner.pc").parent
    return shlex.split(run("pkg-config", *options, "assigner", PKG_CONFIG_PATH=folder).stdout)


class InstalledTest(unittest.TestCase):
    def setUp(self):
        self.prefix = prefix()
        self.command = self.prefix / "bin/assigner"
        self.folder = scratch()

    def run_here(self, *words, **options):
        return run(*words, cwd=self.folder, **options)

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def copy_of_prefix(self):
        return shutil.copytree(self.prefix, self.folder / "copy", symlinks=True)

    def write_program(self):
        """One that needs a guest header, the run-time library and <algorithm>. It gives 7."""
        shutil.copy(HERE / "median.cpp", self.folder)
        self.write("private.json", "[[9, 2, 7]]")
        return "-b", "median.cpp", "-p", "private.json"
