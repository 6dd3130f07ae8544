"""Calls guest/bls12_381, built for this machine with programs/rig.c."""
import ctypes
import hashlib
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
GUEST = HERE.parents[1] / "guest"
LANE_SIZE = 48
FAILED, PROVER_CHOOSES = -1, -2


class Failure(Exception):
    """The circuit would have no assignment."""


@ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)
def _sha256(digest, message, size):
    ctypes.memmove(digest, hashlib.sha256(ctypes.string_at(message, size)).digest(), 32)


def to_memory(value):
    """Bytes as they are, and a tuple as its lanes."""
    if isinstance(value, tuple):
        value = b"".join(lane.to_bytes(LANE_SIZE, "little") for lane in value)
    return ctypes.create_string_buffer(value) if isinstance(value, bytes) else value


def from_memory(buffer, lanes):
    return tuple(int.from_bytes(buffer[LANE_SIZE * i:LANE_SIZE * (i + 1)], "little")
                 for i in range(lanes))


class Library:
    def __init__(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "bls12_381.so"
            subprocess.run(["clang-22", "-std=gnu23", "-D__ASSIGNER__", f"-I{GUEST}/include",
                            "-shared", "-fPIC", "-Wl,-Bsymbolic", "-o", path,
                            HERE / "programs/rig.c", *GUEST.glob("bls12_381/*.c"), "-lgmp"],
                           check=True)
            self.code = ctypes.CDLL(str(path))
        self._point("rig_sha256", _sha256)

    def _point(self, name, target):
        ctypes.c_void_p.in_dll(self.code, name).value = ctypes.cast(target, ctypes.c_void_p).value

    def answer_hints(self, answer):
        """With these lanes, or honestly if None."""
        self.answer = to_memory(answer)
        self._point("rig_answer", self.answer)

    def use_lookups(self, has_lookups):
        """The library multiplies in one way for an R1CS, and in another for PLONKish tables."""
        ctypes.c_bool.in_dll(self.code, "rig_has_lookups").value = has_lookups

    def verdict(self, name, *arguments):
        held = list(map(to_memory, arguments))
        words = (ctypes.c_size_t * 6)(*(
            item if isinstance(item, int) else ctypes.addressof(item) for item in held))
        outcome = self.code.rig_call(self.code["assigner_bls12381_" + name], words)
        assert outcome != PROVER_CHOOSES, f"{name} divides 0 by 0"
        if outcome == FAILED:
            raise Failure(name)
        return bool(outcome)

    def result(self, lanes, name, *arguments):
        output = to_memory((0,) * lanes)
        self.verdict(name, output, *arguments)
        return from_memory(output, lanes)
