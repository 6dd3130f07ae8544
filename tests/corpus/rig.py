"""Calls the guest library for the host, under tests/native/rig.c."""
import ctypes
from pathlib import Path

from running import executable

# What a call gives instead of a result: no assignment exists, or a prover can choose a ratio.
FAILED, AMBIGUOUS = "failed", "ambiguous"

Tamper = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t)


class State(ctypes.Structure):
    _fields_ = [("is_native", ctypes.c_bool), ("has_lookups", ctypes.c_bool),
                ("knows_values", ctypes.c_bool), ("tamper", Tamper)]


class Rig:
    def __init__(self, tamper):
        """tamper(address, size) may change the honest answer of each hint."""
        self.library = ctypes.CDLL(str(Path(executable()).parent / "tests/guest_rig.so"))
        self.state = State.in_dll(self.library, "rig")
        self._tamper_callback = Tamper(tamper)

    def attempt(self, name, *arguments):
        """Each argument is an integer, bytes or a buffer. Gives a bool, FAILED or AMBIGUOUS."""
        held = [ctypes.create_string_buffer(item) if isinstance(item, bytes) else item
                for item in arguments]
        words = (ctypes.c_size_t * 6)(*(
            item if isinstance(item, int) else ctypes.addressof(item) for item in held))
        self.state.tamper = self._tamper_callback
        outcome = self.library.rig_attempt(self.library[f"assigner_{name}"], words)
        return (False, True, FAILED, AMBIGUOUS)[outcome]
