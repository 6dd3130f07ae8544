"""Compilation databases, as CMake, Meson and bear write them."""
import json
import subprocess

from command import CommandTest

PROJECT = {
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.21)
        project(sums C)
        add_library(parts STATIC "my lib/parts.c")
        add_library(shared_parts SHARED "my lib/parts.c")
        target_include_directories(parts PUBLIC "my lib")
        foreach(library parts shared_parts)
          target_compile_definitions(${library} PRIVATE SCALE=3 "NAME=\\"a 'b' \\\\\\\\\\"")
        endforeach()
        add_executable(tool tool.c circuit.c)
        target_compile_definitions(tool PRIVATE SCALE=100)
        target_compile_options(tool PRIVATE -Wall -Werror -march=native -fstack-protector-strong)
        target_precompile_headers(tool PRIVATE <limits.h>)
        target_link_libraries(tool parts)
        add_executable(tests tests.c)
        """,
    "my lib/parts.h": "int part(int);\n",
    "my lib/parts.c": "typedef int bool;\nint part(a) int a; { return a * SCALE + sizeof NAME; }\n",
    "circuit.c": "#include <parts.h>\n"
                 "[[circuit]] int f([[private_input]] int a) "
                 "{ return part(a) + SCALE + CHAR_BIT; }",
    "tool.c": "int main(void) { return 0; }\n",
    "tests.c": "int main(void) { return 1; }\n",
}
DATABASE = "compile_commands.json"


class CompileCommandsTest(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "src/include").mkdir(parents=True)
        self.write("src/include/base.h", "#define BASE 40\n")
        self.write("src/a.c", "#include <base.h>\n[[circuit]] int f(void) { return BASE + X; }\n")

    def entry(self, command="cc -Iinclude -DX=2 -c a.c", **members):
        key = "command" if isinstance(command, str) else "arguments"
        return {"directory": str(self.folder / "src"), "file": "a.c", key: command, **members}

    def result(self, *entries, flags=("-b", DATABASE)):
        self.write(DATABASE, json.dumps(entries))
        return int(self.assigner(*flags).stdout)

    def test_a_cmake_project(self):
        (self.folder / "my lib").mkdir()
        for name, text in PROJECT.items():
            self.write(name, text)
        subprocess.run(["cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
                        "-DCMAKE_C_COMPILER=clang-22", "-DCMAKE_C_COMPILER_WORKS=ON",
                        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"], cwd=self.folder, check=True,
                       stdout=subprocess.DEVNULL)
        done = self.assigner("-b", f"build/{DATABASE}", *self.input_flags([], [10]))
        self.assertEqual(int(done.stdout), 10 * 3 + len("a 'b' \\\0") + 100 + 8)

    def test_the_forms_of_a_command(self):
        self.write("src/flags.rsp", '\ufeff-I "include"\r\n-DX=2\r\n')
        self.write("src/x.h", "#define X 2\n")
        for command in (["gcc", "-I", "include", "-D", "X=(1 + 1)", "-c", "-o", "a.o", "a.c"],
                        "ccache gcc '-Iinclude' -DX=1\\ +\\ 1 -MD -MQ a.o -MF a.o.d -o a.o -c a.c",
                        "cc -isystem include -Wp,-D_FORTIFY_SOURCE=3,-DX=2 -O2 -g -pipe a.c",
                        "cc @flags.rsp @a.o.modmap -c -- a.c",
                        "clang -Iinclude -DX=2 -Xclang -fno-pch-timestamp -fno-gnu-unique -v a.c",
                        "gcc -Iinclude -include x.h -flto=auto -fno-tree-vrp -fstrict-aliasing -g0 "
                        "-fsanitize=address --coverage -ffile-prefix-map=/a=. -mavx2 -Wno-clobbered"
                        " --param ssp-buffer-size=4 -fplugin=annobin -specs=/a -pthread -lm a.c"):
            with self.subTest(command):
                self.assertEqual(self.result(self.entry(command)), 42)
        self.assertEqual({path.name for path in (self.folder / "src").iterdir()},
                         {"a.c", "include", "flags.rsp", "x.h"})

    def test_files_as_editors_save_them(self):
        text = json.dumps([self.entry(directory="src")], indent=2)
        (self.folder / DATABASE).write_bytes(f"\ufeff{text}\n\n".replace("\n", "\r\n").encode())
        self.assertEqual(self.assigner("-b", DATABASE).stdout, "42\n")
        self.refused("replace an input", "-b", DATABASE, "-c", DATABASE)

    def test_other_languages_and_repeats_are_skipped(self):
        self.assertEqual(self.result(self.entry("as -32 b.S", file="b.S"),
                                     self.entry("rustc --edition 2021 c.rs", file="c.rs"),
                                     self.entry("clang -cc1 -triple x a.c"), self.entry(),
                                     self.entry("cc -DX=3 a.c", file="../src/a.c")), 42)

    def test_the_command_chooses_the_language(self):
        for start, size in ("cc", 4), ("ccache g++", 1), ("cc -x c++", 1), ("c++ -xc", 4):
            self.assertEqual(self.result(self.entry([*start.split(), "-Iinclude",
                                                     "-DX=sizeof 'a'"])), 40 + size)

    def test_named_files_take_their_flags_from_it_and_the_users_win(self):
        entries = self.entry(), self.entry("cc -ffast-math absent.c", file="absent.c")
        flags = "--compile-commands", DATABASE, "-b", "src/a.c"
        self.assertEqual(self.result(*entries, flags=flags), 42)
        self.assertEqual(self.result(*entries, flags=(*flags, "-UX", "-DX=5")), 45)
        self.assertEqual(self.result(self.entry(), flags=("-b", DATABASE, "-b", "src/a.c")), 42)
        self.refused("lists none of the files", "--compile-commands", DATABASE, "-b", "share.ll")

    def test_what_would_change_the_results_is_refused(self):
        for flag in "-ffast-math", "-Ofast", "-m32", "-fshort-enums", "--target=arm-none-eabi":
            self.write(DATABASE, json.dumps([self.entry(f"cc {flag} a.c")]))
            self.refused(f"{DATABASE}: error: {flag} for {self.folder}/src/a.c is refused",
                         "-b", DATABASE)
        self.write(DATABASE, json.dumps([self.entry("cc -Xclang -disable-O0-optnone a.c")]))
        self.refused("known to be safe", "-b", DATABASE)

    def test_a_build_cannot_hide_a_misspelt_mark(self):
        self.write("src/a.c", "[[circuit]] int f([[privat_input]] int a) { return a > 0; }\n")
        self.write(DATABASE, json.dumps([self.entry("cc -w -Wno-attributes a.c")]))
        self.refused("is not a mark", "-b", DATABASE, *self.input_flags([1]))

    def test_a_build_cannot_drop_an_assertion_or_a_mark(self):
        self.write("src/check.c", "#include <assert.h>\nvoid check(int a) { assert(a); }\n")
        self.write("src/a.c", "void check(int);\n"
                   "[[circuit]] int f([[private_input]] int a) { check(a); return 1; }\n")
        for flags in "-DNDEBUG -Dprivate_input=", "-D NDEBUG=1 -Wp,-Dprivate_input=maybe_unused":
            self.write(DATABASE, json.dumps([self.entry(f"cc {flags}", file=name)
                                             for name in ("a.c", "check.c")]))
            self.refused("assert", "-b", DATABASE, *self.input_flags([], [0]), status=1)
        self.assigner("-b", DATABASE, "-DNDEBUG", *self.input_flags([], [0]))

    def test_a_builds_system_folder_cannot_hide_a_dropped_mark(self):
        self.write("src/include/base.h", "#if __has_attribute(private_input)\n"
                   "#define SECRET [[private_input]]\n#else\n#define SECRET\n#endif\n")
        self.write("src/a.c", "#include <base.h>\n[[circuit]] int f(SECRET int a) { return a; }\n")
        self.write(DATABASE, json.dumps([self.entry("cc -isystem include a.c")]))
        self.refused("cannot be asked", "-b", DATABASE, *self.input_flags([1]))

    def test_a_forced_header_is_the_builds_own(self):
        self.write("x.h", "#define X 1000\n")
        self.write("src/include/x.h", "#define X 2\n")
        self.assertEqual(self.result(self.entry("cc -include x.h -Iinclude a.c")), 42)
        self.write("src/x.h", "#define X 3\n")
        self.assertEqual(self.result(self.entry("cc -include x.h -Iinclude a.c")), 43)

    def test_mistakes(self):
        self.write("src/self.rsp", "@self.rsp")
        for cause, entries in (("lists no C or C++ file", []),
                               ("is a JSON array", self.entry()),
                               ("entry 2 of the compilation database needs", [self.entry(), 7]),
                               ('"command" or "arguments"', [self.entry([])]),
                               ("not a string", [self.entry(["cc", 1])]),
                               ("quote that is not closed", [self.entry("cc -DX='1 a.c")]),
                               ("without end", [self.entry("cc @self.rsp")]),
                               ("absent.rsp", [self.entry("cc @absent.rsp")]),
                               ("needs a value", [self.entry("cc a.c -I")]),
                               ("MSVC", [self.entry("clang-cl /DX=2 a.c")]),
                               ("gone.c", [self.entry(file="gone.c")])):
            self.write(DATABASE, json.dumps(entries))
            self.refused(cause, "-b", DATABASE)
        for text, line in ("", 1), ('[\n{"file":\n}]', 3), ("[]\n[]", 2):
            self.write(DATABASE, text)
            self.refused(f"{DATABASE}:{line}: error", "-b", DATABASE)
