"""Runs each circuit of a file in programs/ on seeded inputs, natively and in the assigner.

Every such circuit takes eight words and returns a u64. Where the native build panics, the assigner
must fail, and on the same line if that is one of the file's.
"""
import json
import random
import re
import subprocess
from pathlib import Path

from running import FolderTest

PROGRAMS = Path(__file__).with_name("programs")
EDGES = [0, 1, 2, 127, 128, 255, 256, 65535, 2**31 - 1, 2**31, 2**32 - 1]
LINES = 16
MAIN = """
fn main() {
    std::panic::set_hook(Box::new(|panic| println!("{}", panic.location().unwrap())));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let circuit = match arguments[0].as_str() { %s _ => unreachable!() };
    for words in arguments[1..].chunks(8) {
        let words: [u32; 8] = std::array::from_fn(|i| words[i].parse().unwrap());
        let _ = std::thread::spawn(move || println!("{}", circuit(&words))).join();
    }
}
"""


def samples(seed):
    choice = random.Random(seed)

    def word():
        return choice.choice([choice.choice(EDGES), choice.randrange(16), choice.randrange(256),
                              choice.getrandbits(32)])

    return [[word() for _ in range(8)] for _ in range(LINES)]


class DifferentialTest(FolderTest):
    def build_natively(self, name, source, circuits):
        arms = "".join(f'"{circuit}" => {circuit} as fn(&[u32; 8]) -> u64,' for circuit in circuits)
        self.write(name, re.sub(r"#\[(circuit|private_input)\]", "", source) + MAIN % arms)
        subprocess.run(["rustc", "--edition=2024", "-Cdebug-assertions=off", "-Coverflow-checks=on",
                        name, "-o", "native"], cwd=self.folder, check=True)

    def native_outcomes(self, circuit, inputs):
        words = [str(word) for line in inputs for word in line]
        return subprocess.run(["./native", circuit, *words], cwd=self.folder, check=True, text=True,
                              stdout=subprocess.PIPE).stdout.splitlines()

    def compare_circuit(self, name, circuit, flags):
        inputs = samples(circuit)
        outcomes = self.native_outcomes(circuit, inputs)
        self.assertEqual(len(outcomes), LINES)
        self.assertGreater(len(set(filter(str.isdigit, outcomes))), 1, "too few results to compare")
        self.write("lines", "".join(json.dumps({"x": line}) + "\n" for line in inputs))
        done = self.assigner("-b", "program.ll", "--entry", circuit, "--batch", "lines",
                             "--out-dir", circuit, "--r1cs", "a.r1cs", "-j1", *flags,
                             status=int(not all(map(str.isdigit, outcomes))))
        errors = dict(re.findall(r"^lines:(\d+): error: .*\n(.*)", done.stderr, re.M))
        for number, outcome in enumerate(outcomes, 1):
            if outcome.isdigit():
                receipt = json.loads(self.read(f"{circuit}/line-{number}.json"))
                self.assertEqual(list(map(str, receipt["results"])), [outcome], inputs[number - 1])
            else:
                place = re.match(rf"{name}:\d+:", outcome)
                self.assertRegex(errors[str(number)],
                                 (place[0] if place else name) + ".* error: the program panics")
        self.assigner("check", "a.r1cs", max((self.folder / circuit).glob("*.wtns")))

    def compare(self, name, level, *flags):
        source = (PROGRAMS / name).read_text()
        circuits = re.findall(r"#\[circuit\]\nfn (\w+)", source)
        self.assertTrue(circuits)
        self.build_natively(name, source, circuits)
        self.assigner("compile", PROGRAMS / name, level, "-o", "program.ll",
                      *(flags if "--budget" in flags else ()))
        for circuit in circuits:
            with self.subTest(circuit):
                self.compare_circuit(name, circuit, flags)
