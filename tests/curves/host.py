"""The guest's curves and signatures as a native library, on host.c."""
import ctypes
import hashlib
import subprocess
import tempfile
from pathlib import Path

from curves import little

HERE = Path(__file__).resolve().parent
GUEST = HERE.parent.parent / "guest"
Tamper = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t)
Hash = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)

# What a call gives instead of a result: no assignment exists, or a prover can choose a ratio.
FAILED, AMBIGUOUS = "failed", "ambiguous"

# What steers the code: the field is native, there are lookups, the operands are constants.
SETTINGS = [(is_native, has_lookups, knows_values)
            for is_native, has_lookups in ((True, True), (False, True), (False, False))
            for knows_values in (False, True)]


class State(ctypes.Structure):
    _fields_ = [("is_native", ctypes.c_bool), ("has_lookups", ctypes.c_bool),
                ("knows_values", ctypes.c_bool), ("tamper", Tamper), ("sha512", Hash)]


def load():
    sources = [HERE / "host.c", HERE / "toy.c", *GUEST.glob("curves/*.c"),
               *GUEST.glob("signatures/*.c")]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["clang-22", "-std=gnu23", "-D__ASSIGNER__", f"-I{GUEST}/include", "-shared",
                        "-fPIC", "-Wl,-Bsymbolic", "-o", f"{folder}/host.so", *sources, "-lgmp"],
                       check=True)
        return ctypes.CDLL(f"{folder}/host.so")


def pack(point):
    return little(point[0]) + little(point[1])


def unpack(data):
    return int.from_bytes(data[:32], "little"), int.from_bytes(data[32:64], "little")


class Host:
    def __init__(self):
        self.library = load()
        self.state = State.in_dll(self.library, "host")
        self.state.tamper = Tamper(self._tamper)
        self.state.sha512 = Hash(lambda digest, message, size: ctypes.memmove(
            digest, hashlib.sha512(ctypes.string_at(message, size)).digest(), 64))
        self.hints = []  # the honest answers of the last call
        self._lies = {}

    def set(self, setting):
        self.state.is_native, self.state.has_lookups, self.state.knows_values = setting

    def _tamper(self, output, size):
        lie = self._lies.get(len(self.hints))
        self.hints.append(int.from_bytes(ctypes.string_at(output, size), "little"))
        if lie is not None:
            ctypes.memmove(output, little(lie % 256**size, size), size)

    def verdict(self, name, *arguments, lies=None):
        """`lies` maps the place of a hint among those of the call to its answer."""
        self.hints, self._lies = [], lies or {}
        function = getattr(self.library, f"assigner_{name}")
        outcome = self.library.attempt(function, *arguments, *[None] * (4 - len(arguments)))
        return (False, True, FAILED, AMBIGUOUS)[outcome]

    def point(self, name, first, *others, lies=None):
        """The result takes the place of the first operand."""
        place = ctypes.create_string_buffer(pack(first))
        others = [little(other) if isinstance(other, int) else pack(other) for other in others]
        outcome = self.verdict(name, place, place, *others, lies=lies)
        return outcome if outcome in (FAILED, AMBIGUOUS) else unpack(place.raw)

    def constant(self, name):
        return unpack((ctypes.c_char * 64).in_dll(self.library, f"assigner_{name}").raw)


HOST = Host()
