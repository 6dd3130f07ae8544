"""The Debian package, unpacked into a folder."""
import os
import re

from installed import BUILD, InstalledTest, find


def listing(root):
    return {path.relative_to(root) for path in root.rglob("*")}


class PackageTest(InstalledTest):
    def test_contents_and_dependencies(self):
        self.run_here("cpack", "-G", "DEB", "--config", BUILD / "CPackConfig.cmake", "-B", "out")
        [package] = self.folder.glob("out/assigner_*.deb")
        self.run_here("dpkg-deb", "--raw-extract", package, "root")
        root = self.folder / "root/usr"
        self.assertEqual(listing(root), listing(self.prefix))
        self.assertEqual(self.run_here(root / "bin/assigner", *self.write_program()).stdout, "7\n")
        if (BUILD / "libassigner_halo2.so").exists():
            for words in ("prove", *self.write_program()), ("verify", "-b", "median.cpp",
                                                            "median.proof"):
                done = self.run_here(root / "bin/assigner", *words, XDG_CACHE_HOME=self.folder)
                self.assertEqual(done.stdout, "7\n")

        for line in self.run_here("dpkg-deb", "--contents", package).stdout.splitlines():
            self.assertRegex(line, r"^(l.{9}|.rw.r-.r-.) root/root ")
        library, soversion = self.read("root/DEBIAN/shlibs").decode().split()[:2]
        self.assertTrue(find(root, f"{library}.so.{soversion}").exists())
        self.assertIn(b"ldconfig", self.read("root/DEBIAN/triggers"))

        field = self.run_here("dpkg-deb", "--field", package, "Depends").stdout
        depends = {entry.split()[0] for entry in field.split(",")}
        self.assertLessEqual({"clang-22", "libllvm22", "libgmp10", "libcjson1", "libc6",
                              "libc6-dev", self.owner_of_cxx_headers()}, depends)
        self.assertFalse([name for name in depends if re.search("cmocka|python|llvm.*dev", name)])

    def owner_of_cxx_headers(self):
        rule = self.run_here("clang-22", "-xc++", "-M", "-", stdin="#include <cstddef>\n").stdout
        header = os.path.realpath(re.search(r"\S+/cstddef", rule)[0])
        return self.run_here("dpkg-query", "--search", header).stdout.split(":")[0]
