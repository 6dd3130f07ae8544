"""The installed assigner-groth16. `run` provides snarkjs and the EVM."""
import functools
import json
import os
import shutil
import signal
import struct
import subprocess
from pathlib import Path

from fields import MODULI
from installed import ENVIRONMENT, InstalledTest, prefix, run, scratch

HERE = Path(__file__).resolve().parent
# The circuit needs this power, and no more.
POWER = 6
SOURCE = """[[circuit]] int change(signed char price, [[private_input]] short paid) {
    return paid - price * FACTOR;
}"""
PROGRAM = ("-b", "change.c", "-DFACTOR=3", "-i", "in.json", "-p", "private.json")
FOLDER = "-o $(x) 'a b'"
FILES = {"setup.json", "circuit.zkey", "circuit.r1cs", "circuit.plan", "key.json", "verifier.sol",
         "proof.json", "public.json", "statement.json"}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@functools.cache
def first_proof():
    """A folder with the program, each stage of a ceremony, and a proof from its end."""
    folder = scratch()
    for name, text in ("change.c", SOURCE), ("in.json", "[-2]"), ("private.json", "[-360]"):
        (folder / name).write_text(text)
    for step in (f"new bn128 {POWER} blank.ptau", "contribute blank.ptau random.ptau -e=test",
                 "prepare phase2 random.ptau ready.ptau"):
        run("snarkjs", "powersoftau", *step.split(), cwd=folder)
    (folder / "ready.ptau").rename(folder / "-ready; $(x).ptau")
    done = run(prefix() / "bin/assigner-groth16", *PROGRAM, "--ptau=-ready; $(x).ptau",
               f"--output={FOLDER}", cwd=folder)
    (folder / "-ready; $(x).ptau").rename(folder / "ready.ptau")
    (folder / FOLDER).rename(folder / "groth16")
    return folder, done


class ProveTest(InstalledTest):
    def setUp(self):
        super().setUp()
        folder, self.first = first_proof()
        shutil.copytree(folder, self.folder, dirs_exist_ok=True)
        self.output = self.folder / "groth16"
        self.before = contents(self.output)
        self.script = self.prefix / "bin/assigner-groth16"

    def prove(self, *flags, **options):
        return self.run_here(self.script, *flags, **options)

    def refused(self, fragment, *flags, status=2, **options):
        done = self.prove(*flags, status=status, **options)
        self.assertIn(fragment, done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        self.assertFalse(done.stdout)
        self.assertEqual(contents(self.output), self.before)
        self.assertFalse((self.folder / "new").exists())

    def test_a_proof_states_its_values_by_name_and_leaves_no_witness(self):
        self.assertEqual(json.loads(self.first.stdout),
                         {"public": {"price": -2}, "result": -354, "lengths": {}})
        self.assertEqual(json.loads(self.before["public.json"]), ["4294966942", "254"])
        self.assertEqual(set(self.before), FILES)
        self.assertEqual(self.before["statement.json"].decode(), self.first.stdout)
        self.assertIn(f"need power {POWER}", self.first.stderr)
        for text in self.first.stderr, self.before["verifier.sol"].decode():
            self.assertIn("for testing only", text)

    def test_the_contract_accepts_the_proof_and_no_other_values(self):
        result, price = map(int, json.loads(self.before["public.json"]))
        others = [result + 1, price], [result, price + 1], [result + MODULI["bn254"], price]
        for i, values in enumerate(others):
            self.write(f"{i}.json", json.dumps(list(map(str, values))))
        done = self.run_here("node", HERE / "evm.js", "groth16/verifier.sol", "groth16/proof.json",
                             "groth16/public.json", "0.json", "1.json", "2.json")
        self.assertEqual([call["returned"] for call in json.loads(done.stdout)], [1, 0, 0, 0])

    def test_a_second_proof_reuses_the_key(self):
        done = self.prove(*PROGRAM[:-1], "-", stdin="[94]")
        self.assertEqual(json.loads(done.stdout)["result"], 100)
        self.assertIn("for testing only", done.stderr)
        changed = {name for name, data in contents(self.output).items()
                   if data != self.before[name]}
        self.assertEqual(changed, {"proof.json", "public.json", "statement.json", "setup.json"})

    def test_a_key_is_never_replaced_unasked(self):
        self.refused("is for another circuit", *PROGRAM, "--private-output")
        record = json.loads(self.before["setup.json"])
        self.write("groth16/setup.json", json.dumps({**record, "ceremony": None}))
        self.before = contents(self.output)
        self.refused("was not made from ready.ptau", *PROGRAM, "--ptau", "ready.ptau")
        (self.output / "circuit.zkey").write_bytes(b"the end of a long ceremony")
        self.before = contents(self.output)
        self.refused("has changed since it was made", *PROGRAM)
        self.refused("has changed since it was made", *PROGRAM, "--new-key")
        (self.output / "setup.json").unlink()
        self.before = contents(self.output)
        self.refused("was not written by", *PROGRAM, "--new-key")

    def test_only_its_own_files_are_replaced(self):
        record = json.loads(self.before["setup.json"])
        del record["files"]["public.json"]
        for name, text, fragment in (
                ("setup.json", json.dumps(record), "public.json was not written by"),
                ("verifier.sol", "// edited", "verifier.sol has changed since it was made"),
                ("setup.json", "{}", "setup.json is damaged, or was not written by")):
            self.write(f"groth16/{name}", text)
            self.before = contents(self.output)
            self.refused(fragment, *PROGRAM)

    def test_a_given_key_must_be_the_circuit_s(self):
        key = ("--zkey", "groth16/circuit.zkey", "-o", "new")
        self.refused("a key for another circuit", *PROGRAM, *key, "--private-output")
        self.write("change.c", SOURCE.replace("paid - price", "paid + price"))
        self.refused("the proof does not verify", *PROGRAM, *key, status=1)

    def test_unfit_powers_of_tau(self):
        ready = self.read("ready.ptau")
        (self.folder / "short.ptau").write_bytes(ready[:-1])
        header = struct.pack("<I48sII", 48, MODULI["bls12381"].to_bytes(48, "little"), 20, 20)
        (self.folder / "bls.ptau").write_bytes(b"ptau" + struct.pack("<3IQ", 1, 1, 1, len(header))
                                               + header)
        for name, fragment in (("random.ptau", "is not prepared for phase 2"),
                               ("blank.ptau", "has no contribution"),
                               ("bls.ptau", "is for the curve bls12381, and the circuit for bn128"),
                               ("short.ptau", "is cut short"), ("in.json", "is not a .ptau file"),
                               ("groth16", "is not a plain file")):
            self.refused(f"{name} {fragment}", *PROGRAM, "--ptau", name, "-o", "new")
        self.refused("absent: No such file", *PROGRAM, "--ptau", "absent", "-o", "new")
        self.write("change.c", SOURCE.replace("short", "long"))
        self.refused(f"too small: it has power {POWER}, and this circuit needs power {POWER + 2}",
                     *PROGRAM, "--ptau", "ready.ptau", "-o", "new")

    def test_what_stops_a_run_early(self):
        self.refused("two fields only", *PROGRAM, "-e", "pallas", status=3)
        self.refused("--wtns is not taken", *PROGRAM, "--wtns=w")
        self.refused("would be replaced", *PROGRAM[:3], "-igroth16/public.json")
        self.refused("is no command", *PROGRAM, status=3, SNARKJS="absent")
        self.write("change.c", "#include <assert.h>\n" + SOURCE.replace("{", "{ assert(paid > 0);"))
        self.refused("assertion", *PROGRAM, status=1)

    def test_an_interrupted_run_leaves_the_folder_as_it_was(self):
        """The stand-in for snarkjs says that it has begun, and waits."""
        self.write("waiting", "#!/bin/sh\necho $$ >../../begun\nexec sleep 600\n")
        (self.folder / "waiting").chmod(0o755)
        os.mkfifo(self.folder / "begun")
        with subprocess.Popen([self.script, *PROGRAM], cwd=self.folder, stderr=subprocess.DEVNULL,
                              env={**ENVIRONMENT, "SNARKJS": "./waiting"}) as process:
            child = int(self.read("begun"))
            files = [path for path in self.folder.rglob("*") if path.is_file()]
            self.assertFalse([path for path in files if path.read_bytes().startswith(b"wtns")])
            process.terminate()
        self.assertEqual(process.returncode, 128 + signal.SIGTERM)
        self.assertFalse(Path(f"/proc/{child}").exists())
        self.assertEqual(contents(self.output), self.before)
