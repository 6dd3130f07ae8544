#!/usr/bin/env python3
"""Takes a program to a Groth16 proof with snarkjs, and prints what the proof states.

Every other flag goes to assigner: -b, -i, -p, --inputs, --entry, --private-output and so on.
The commands are $ASSIGNER and $SNARKJS, or else those beside this one, or else those on the PATH.

Exit status: 0 proved and verified; 1 the program failed on these inputs, or the proof did;
2 bad usage or an unfit file; 3 unsupported, or snarkjs failed."""
import argparse
import fcntl
import hashlib
import json
import os
import re
import secrets
import shlex
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

NAME = "assigner-groth16"
SNARKJS_VERSION = "0.7.6"
FAILED, BAD_INPUT, UNSUPPORTED = 1, 2, 3
STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
OWN_FLAGS = ["--r1cs", "--wtns", "--save-plan", "--generate-type", "--plan", "--batch"]
RECORD, KEY, CONTRACT = "setup.json", "circuit.zkey", "verifier.sol"
R1CS, PLAN = "circuit.r1cs", "circuit.plan"
PROOF_FILES = [R1CS, PLAN, "key.json", CONTRACT, "proof.json", "public.json", "statement.json"]


@dataclass(frozen=True)
class Curve:
    name: str  # in snarkjs
    field: str  # in assigner
    base: int
    order: int


BN254 = Curve("bn128", "bn254",
              0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47,
              0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001)
BLS12381 = Curve("bls12381", "bls12381-scalar",
                 int("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f624"
                     "1eabfffeb153ffffb9feffffffffaaab", 16),
                 0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001)
CURVES = [BN254, BLS12381]
MOST_POWER = 28  # that snarkjs takes


class Refusal(Exception):
    def __init__(self, message: str, status: int = BAD_INPUT) -> None:
        super().__init__(message)
        self.status = status


def say(message: str) -> None:
    """A path cannot drive the terminal."""
    print(f"{NAME}: " + re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", message), file=sys.stderr)


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Sections:
    """The container of iden3's formats: .r1cs, .ptau and .zkey."""

    def __init__(self, file: BinaryIO, path: Path, kind: str) -> None:
        self.file = file
        self.damaged = Refusal(f"{path} is cut short or damaged")
        self.places: dict[int, tuple[int, int]] = {}
        if file.read(4) != kind.encode():
            raise Refusal(f"{path} is not a .{kind} file")
        self.end = file_size = os.fstat(file.fileno()).st_size
        self.number()  # the version
        for _ in range(self.number()):
            section, size = struct.unpack("<IQ", self.read(12))
            if size > file_size - file.tell() or section in self.places:
                raise self.damaged
            self.places[section] = file.tell(), size
            file.seek(size, os.SEEK_CUR)

    def enter(self, section: int) -> None:
        if section not in self.places:
            raise self.damaged
        start, size = self.places[section]
        self.file.seek(start)
        self.end = start + size

    def read(self, size: int) -> bytes:
        if size > self.end - self.file.tell():
            raise self.damaged
        return self.file.read(size)

    def number(self, size: int = 4) -> int:
        return int.from_bytes(self.read(size), "little")

    def prime(self) -> int:
        return self.number(self.number())


@contextmanager
def sections_of(path: Path, kind: str) -> Iterator[Sections]:
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not a plain file")
    with path.open("rb") as file:
        yield Sections(file, path, kind)


@dataclass
class Circuit:
    curve: Curve
    wires: int
    public_values: int
    constraints: int

    @property
    def power(self) -> int:
        """snarkjs adds a constraint for each public value, and one for the constant."""
        return max(1, (self.constraints + self.public_values).bit_length())


def read_circuit(path: Path) -> Circuit:
    with sections_of(path, "r1cs") as file:
        file.enter(1)
        order = file.prime()
        wires, results, inputs, _, _, constraints = struct.unpack("<4IQI", file.read(28))
    for curve in CURVES:
        if curve.order == order:
            return Circuit(curve, wires, results + inputs, constraints)
    raise Refusal("snarkjs proves over two fields only: bn254, which is the default, and "
                  "-e bls12381-scalar", UNSUPPORTED)


def require_curve(path: Path, base: int, circuit: Circuit) -> None:
    for curve in CURVES:
        if curve.base == base and curve != circuit.curve:
            raise Refusal(f"{path} is for the curve {curve.name}, and the circuit for "
                          f"{circuit.curve.name}; give another file, or -e {curve.field}")
    if base != circuit.curve.base:
        raise Refusal(f"{path} is for a curve that snarkjs does not know")


def check_powers(path: Path, circuit: Circuit) -> str:
    """Returns a name for the ceremony, which its files of every power share."""
    with sections_of(path, "ptau") as file:
        file.enter(1)
        base, power = file.prime(), file.number()
        require_curve(path, base, circuit)
        if power < circuit.power:
            raise Refusal(f"{path} is too small: it has power {power}, and this circuit needs "
                          f"power {circuit.power} or more, for its {circuit.constraints} "
                          f"constraints and {circuit.public_values} public values")
        file.enter(7)
        if not file.number():
            raise Refusal(f"{path} has no contribution, so anyone could forge proofs; see "
                          "`snarkjs powersoftau contribute`")
        if not {12, 13, 14, 15} <= file.places.keys():
            raise Refusal(f"{path} is not prepared for phase 2; run\n    snarkjs powersoftau "
                          f"prepare phase2 {shlex.quote(str(path.absolute()))} prepared.ptau")
        file.enter(2)
        point_size = 16 * -(-base.bit_length() // 64)
        return hashlib.sha256(file.read(2 * point_size)).hexdigest()  # of G and tau * G


def check_key(path: Path, circuit: Circuit) -> None:
    with sections_of(path, "zkey") as file:
        file.enter(1)
        if file.number() != 1:
            raise Refusal(f"{path} is not a key for Groth16")
        file.enter(2)
        require_curve(path, file.prime(), circuit)
        file.prime()
        sizes = struct.unpack("<3I", file.read(12))
        if sizes != (circuit.wires, circuit.public_values, 2**circuit.power):
            raise Refusal(f"{path} is a key for another circuit")
        file.enter(10)
        file.read(64)  # the circuit's hash
        if not file.number():
            raise Refusal(f"{path} has no contribution, so anyone could forge proofs; see "
                          "`snarkjs zkey contribute`")


def find_command(name: str, advice: str) -> str:
    given = os.environ.get(name.upper())
    beside = str(Path(__file__).resolve().with_name(name))
    found = shutil.which(given) if given else shutil.which(beside) or shutil.which(name)
    if not found:
        raise Refusal(f"${name.upper()} is {given}, which is no command" if given
                      else f"there is no {name} on the PATH; {advice}", UNSUPPORTED)
    return os.path.abspath(found)


def run_child(command: list[str | Path], given: str | None,
              **options: Any) -> subprocess.CompletedProcess[Any]:
    """Signals wait until the child is known, so that one always ends it too."""
    def admit_signals() -> None:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    with subprocess.Popen(command, stdout=subprocess.PIPE, preexec_fn=admit_signals,
                          **options) as child:
        try:
            admit_signals()
            output, _ = child.communicate(given)
        finally:
            child.kill()
    return subprocess.CompletedProcess(command, child.returncode, output)


class Snarkjs:
    """Runs in the staging folder. Any other path must be absolute, or it may read as a flag."""

    def __init__(self, command: str, stage: Path) -> None:
        self.command, self.stage = command, stage
        # Node's own limit is too low for the set-up of a large circuit. The user's setting wins.
        megabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20
        options = f"--max-old-space-size={megabytes} {os.environ.get('NODE_OPTIONS', '')}"
        self.environment = {**os.environ, "NODE_OPTIONS": options}

    def run(self, step: str, *files: str | Path, text: str = "",
            keep: tuple[int, ...] = ()) -> None:
        done = run_child([self.command, *step.split(), *files], text, cwd=self.stage,
                         env=self.environment, pass_fds=keep, text=True, errors="replace",
                         stdin=subprocess.PIPE, stderr=subprocess.STDOUT)
        log = re.sub(r"\x1b\[[0-9;]*m", "", done.stdout)
        if step == "groth16 verify" and "Invalid proof" in log:
            raise Refusal("the proof does not verify: the key is for another circuit, or it or "
                          "its powers of tau are damaged", FAILED)
        # Some of its commands fail with status 0.
        if done.returncode or "[ERROR]" in log:
            last_lines = "\n".join(log.splitlines()[-12:])
            raise Refusal(f"`snarkjs {step}` failed\n{last_lines}", UNSUPPORTED)

    def contribute(self, kind: str, old: str, new: str) -> None:
        """The entropy goes through a pipe, since other users can read a command line."""
        self.run(f"{kind} contribute", old, new, text=secrets.token_hex(64) + "\n")
        (self.stage / old).unlink()


def make_key(snarkjs: Snarkjs, circuit: Circuit, powers: Path | None) -> None:
    if circuit.power > MOST_POWER:
        raise Refusal(f"the circuit needs power {circuit.power}, and snarkjs stops at {MOST_POWER}",
                      UNSUPPORTED)
    if not powers:
        say(f"making powers of tau of power {circuit.power}, for testing only; --ptau takes those "
            "of a ceremony, and is much faster")
        snarkjs.run("powersoftau new", circuit.curve.name, str(circuit.power), "blank.ptau")
        snarkjs.contribute("powersoftau", "blank.ptau", "random.ptau")
        powers = snarkjs.stage / "prepared.ptau"
        snarkjs.run("powersoftau prepare phase2", "random.ptau", powers)
    say("making the key")
    snarkjs.run("groth16 setup", R1CS, powers.absolute(), "blank.zkey")
    snarkjs.contribute("zkey", "blank.zkey", KEY)


@dataclass
class Record:
    """Says, by SHA-256, which of a folder's files are ours, and what its key was made from."""
    key: str | None = None
    circuit: str | None = None
    ceremony: str | None = None  # None if the powers of tau were made here too
    files: dict[str, str] = field(default_factory=dict)  # those of PROOF_FILES


class Folder:
    """Files are made in `stage`, and move into the folder only when they are complete."""

    def __init__(self, path: Path, stage: Path) -> None:
        self.path, self.stage = path, stage

    def read_record(self) -> Record:
        path = self.path / RECORD
        if not os.path.lexists(path):
            return Record()
        try:
            members = json.loads(path.read_bytes()) if path.is_file() else None
            if (isinstance(members, dict) and members.pop("written_by", None) == NAME
                    and isinstance(members.get("files"), dict)):
                return Record(**members)
        except (ValueError, TypeError, RecursionError):
            pass
        raise Refusal(f"{path} is damaged, or was not written by {NAME}; give -o another folder")

    def require_own(self, record: Record, names: list[str]) -> None:
        for name in names:
            path, known = self.path / name, record.key if name == KEY else record.files.get(name)
            if os.path.lexists(path) and not (known and path.is_file() and digest(path) == known):
                cause = "has changed since it was made" if known else f"was not written by {NAME}"
                raise Refusal(f"{path} {cause}, and would be replaced; move it away, or give -o "
                              "another folder")

    def commit(self, record: Record, names: list[str]) -> None:
        """A file that was not made is removed, since it would belong to an earlier proof."""
        self.require_own(self.read_record(), names)  # one may have been edited meanwhile
        members = {"written_by": NAME, **asdict(record)}
        (self.stage / RECORD).write_text(json.dumps(members, indent=1) + "\n")
        made = [name for name in (RECORD, *names) if (self.stage / name).exists()]
        for name in made:
            with (self.stage / name).open("rb") as file:
                os.fsync(file.fileno())
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            for name in (RECORD, *names):
                if name in made:
                    (self.stage / name).replace(self.path / name)
                else:
                    (self.path / name).unlink(missing_ok=True)
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)


@contextmanager
def open_folder(path: Path) -> Iterator[Folder]:
    """Two runs take turns, so that they end up with one key."""
    is_new = not path.exists()
    path.mkdir(parents=True, exist_ok=True)
    lock = os.open(path, os.O_RDONLY)
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"waiting for another run in {path}")
            fcntl.flock(lock, fcntl.LOCK_EX)
            path.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=path) as stage:
            yield Folder(path, Path(stage).absolute())
    finally:
        if is_new and not any(path.iterdir()):
            path.rmdir()
        os.close(lock)


def refuse_replacing_inputs(folder: Path, flags: list[str]) -> None:
    outputs = {os.path.realpath(folder / name) for name in (RECORD, KEY, *PROOF_FILES)}
    for word in flags:
        # A value may be attached: -iFILE, --inputs=FILE.
        value = re.sub(r"^(--[^=]*=?|-.)", "", word)
        if os.path.realpath(value) in outputs:
            raise Refusal(f"{value} would be replaced by an output; give -o another folder")


def own_key(request: argparse.Namespace, folder: Folder, record: Record, snarkjs: Snarkjs,
            circuit: Circuit) -> Record:
    """A contract on a chain accepts proofs of one key only, so a key is never replaced unasked."""
    key, r1cs = folder.path / KEY, digest(folder.stage / R1CS)
    ceremony = check_powers(request.ptau, circuit) if request.ptau else None
    if request.new_key or not key.exists():
        folder.require_own(record, [KEY])
        make_key(snarkjs, circuit, request.ptau)
        record = Record(digest(folder.stage / KEY), r1cs, ceremony, record.files)
        folder.commit(record, [KEY])
        return record
    advice = "give -o another folder, or --new-key to replace the key"
    if record.key != digest(key):
        cause = "has changed since it was made" if record.key else f"was not written by {NAME}"
        raise Refusal(f"{key} {cause}; give it as --zkey, move it away, or give -o another folder")
    if record.circuit != r1cs:
        raise Refusal(f"{key} is for another circuit: the program, a flag, a length or a pinned "
                      f"input has changed; {advice}")
    if ceremony and ceremony != record.ceremony:
        raise Refusal(f"{key} was not made from {request.ptau}; {advice}")
    say(f"reusing {key}")
    return record


def run_assigner(command: list[str | Path], keep: tuple[int, ...] = ()) -> bytes:
    done = run_child(command, None, pass_fds=keep)
    if done.returncode < 0:
        raise Refusal(f"assigner was ended by signal {-done.returncode}", UNSUPPORTED)
    if done.returncode:
        sys.exit(done.returncode)  # it has said why
    return bytes(done.stdout)


def export_verifiers(snarkjs: Snarkjs, key: Path, circuit: Circuit, warning: str | None) -> None:
    snarkjs.run("zkey export verificationkey", key, "key.json")
    if circuit.curve == BN254:  # the contract calls Ethereum's precompiles for this curve
        snarkjs.run("zkey export solidityverifier", key, CONTRACT)
        contract = snarkjs.stage / CONTRACT
        if warning:
            contract.write_text(f"// {warning}\n{contract.read_text()}")


def prove(request: argparse.Namespace, flags: list[str]) -> None:
    assigner = find_command("assigner", "install it, or set $ASSIGNER")
    command = find_command("snarkjs", f"run `npm install --global snarkjs@{SNARKJS_VERSION}`")
    refuse_replacing_inputs(request.output, flags)
    # The witness has no name in any folder, and goes with the process, however that ends.
    with open_folder(request.output) as folder, open(os.memfd_create("witness"), "rb") as witness:
        record, stage = folder.read_record(), folder.stage
        folder.require_own(record, PROOF_FILES)
        snarkjs = Snarkjs(command, stage)
        os.fchmod(witness.fileno(), 0o600)
        keep, witness_path = (witness.fileno(),), f"/dev/fd/{witness.fileno()}"
        run_assigner([assigner, "--r1cs", stage / R1CS, "--wtns", witness_path,
                      "--save-plan", stage / PLAN, *flags], keep)
        if not os.fstat(witness.fileno()).st_size:
            raise Refusal("with these flags assigner makes no witness")
        circuit = read_circuit(stage / R1CS)
        say(f"{circuit.constraints} constraints and {circuit.public_values} public values, which "
            f"need power {circuit.power}")

        key, warning = (request.zkey or folder.path / KEY).absolute(), None
        if request.zkey:
            check_key(request.zkey, circuit)
        else:
            record = own_key(request, folder, record, snarkjs, circuit)
            made_here = "the key's only contribution" if record.ceremony else "the whole set-up"
            warning = (f"This key is for testing only: one machine made {made_here}, and could "
                       "forge proofs.")

        say("proving")
        snarkjs.run("groth16 prove", key, witness_path, "proof.json", "public.json", keep=keep)
        witness.close()
        export_verifiers(snarkjs, key, circuit, warning)
        snarkjs.run("groth16 verify", "key.json", "public.json", "proof.json")
        hides = ["--private-output"] if "--private-output" in flags else []
        statement = run_assigner([assigner, "statement", "--plan", stage / PLAN, *hides,
                                  stage / "public.json"])
        (stage / "statement.json").write_bytes(statement)
        files = {name: digest(stage / name) for name in PROOF_FILES if (stage / name).exists()}
        folder.commit(replace(record, files=files), PROOF_FILES)
    say(f"the proof verifies, and is in {request.output}")
    if warning:
        say(f"warning: {warning} --zkey takes the key of a ceremony.")
    sys.stdout.buffer.write(statement)
    sys.stdout.buffer.flush()


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        prog=NAME, description=__doc__, allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        usage="%(prog)s -b PROGRAM [-i FILE] [-p FILE] [--ptau FILE | --zkey FILE] [options]")
    parser.add_argument("-o", "--output", metavar="FOLDER", type=Path, default=Path("groth16"),
                        help="for the key, the proof and the verifiers (default: groth16)")
    parser.add_argument("--ptau", metavar="FILE", type=Path,
                        help="prepared powers of tau (default: make some, for testing only)")
    parser.add_argument("--zkey", metavar="FILE", type=Path,
                        help="prove with this key, from a ceremony, and make none")
    parser.add_argument("--new-key", action="store_true", help="replace the folder's key")
    request, flags = parser.parse_known_args()
    if request.zkey and (request.ptau or request.new_key):
        parser.error("--zkey does not go with --ptau or --new-key")
    if not flags:
        parser.error("give a program with -b")
    for flag in OWN_FLAGS:
        if any(word.partition("=")[0] == flag for word in flags):
            parser.error(f"{flag} is not taken: this command builds one R1CS, and names its files")
    return request, flags


def stop(number: int, _: object) -> NoReturn:
    """Unwinding ends the child and removes the unfinished files."""
    sys.exit(128 + number)


def main() -> int:
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
    try:
        prove(*parse_arguments())
    except Refusal as refusal:
        say(f"error: {refusal}")
        return refusal.status
    except OSError as error:
        say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
        return BAD_INPUT
    return 0


if __name__ == "__main__":
    sys.exit(main())
