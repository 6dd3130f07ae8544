"""The man page and the completion, against the flag tables in src/cli."""
import re

from installed import REPOSITORY, InstalledTest, find

COMPLETE = """source "$1"; shift
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
[[ $(complete -p assigner) =~ -F\\ ([^ ]+) ]]
"${BASH_REMATCH[1]}" "$1" "${COMP_WORDS[-1]#=}" "${COMP_WORDS[-2]}"
printf '%s\\n' "${COMPREPLY[@]}"
"""


def subcommands():
    names = re.findall(r'\{"([a-z-]+)", \w+_command\}', (REPOSITORY / "src/cli/main.c").read_text())
    assert "check" in names
    return set(names)


def flags_in_tables():
    text = "".join(path.read_text() for path in (REPOSITORY / "src/cli").glob("*.[ch]"))
    rows = re.findall(r"""\{[\s\\]*(?:0|'(\w)'),[\s\\]*(?:NULL|"([\w-]+)"),[\s\\]*["A-Z]""", text)
    rows += re.findall(r"CLANG_OPTION\(sources, '(\w)'()", text)
    flags = {f"-{letter}" for letter, _ in rows if letter} | {f"--{n}" for _, n in rows if n}
    assert {"-O", "--bytecode", "--emit", "--help"} <= flags
    return flags


class HelpTest(InstalledTest):
    def complete(self, *words):
        script = self.prefix / "share/bash-completion/completions/assigner"
        return set(self.run_here("bash", "-c", COMPLETE, "", script, self.command,
                                 *words).stdout.split())

    def test_the_man_page_has_every_flag_and_subcommand(self):
        done = self.run_here("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n",
                             find(self.prefix, "man1/assigner.1"))
        self.assertEqual(done.stderr, "")
        tags = re.findall(r"^ {7}(-\w(?:, --[\w-]+)?|--[\w-]+)(?: |$)", done.stdout, re.M)
        self.assertEqual({flag for tag in tags for flag in tag.split(", ")}, flags_in_tables())
        for flag in "-include FILE", "-std=NAME", "-fFLAG":
            self.assertIn(f"\n       {flag}", done.stdout)
        self.assertEqual(set(re.findall(r"^ASSIGNER ([A-Z-]+)$", done.stdout, re.M)),
                         {name.upper() for name in subcommands()})

    def test_completion_offers_every_flag_and_subcommand(self):
        self.assertEqual(self.complete(""), subcommands())
        offered = self.complete("-").union(*(self.complete(name, "-") for name in subcommands()))
        self.assertEqual(offered, flags_in_tables() | {"-include", "-std="})

    def test_completion_knows_what_a_flag_takes(self):
        self.write("in.json", "")
        self.write("in.plan", "")
        (self.folder / "include").mkdir()
        files = {"in.json", "in.plan", "include"}
        for words, offered in (("--ou", {"--out-dir"}), ("compile --ou", {"--output"}),
                               ("-f h", {"hex"}), ("kernels --emit o", {"obj"}),
                               ("--log-level = d", {"debug"}), ("-O ", {"0", "1", "2", "3"}),
                               ("-i in", files), ("--plan in", files), ("check in", files),
                               ("-I in", {"include"}), ("--max-iterations in", set()),
                               ("--budget f", {"fit"})):
            with self.subTest(words):
                self.assertEqual(self.complete(*words.split(" ")), offered)
