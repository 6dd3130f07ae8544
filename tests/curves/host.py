"""The guest's curves and signatures, from the library for the host."""
import ctypes

from curves import little
from rig import AMBIGUOUS, FAILED, Rig

# What steers the code: the field is native, there are lookups, the operands are constants.
SETTINGS = [(is_native, has_lookups, knows_values)
            for is_native, has_lookups in ((True, True), (False, True), (False, False))
            for knows_values in (False, True)]


def pack(point):
    return little(point[0]) + little(point[1])


def unpack(data):
    return int.from_bytes(data[:32], "little"), int.from_bytes(data[32:64], "little")


class Host(Rig):
    def __init__(self):
        super().__init__(self._tamper)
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
        return self.attempt(name, *arguments)

    def point(self, name, first, *others, lies=None):
        """The result takes the place of the first operand."""
        place = ctypes.create_string_buffer(pack(first))
        others = [little(other) if isinstance(other, int) else pack(other) for other in others]
        outcome = self.verdict(name, place, place, *others, lies=lies)
        return outcome if outcome in (FAILED, AMBIGUOUS) else unpack(place.raw)

    def constant(self, name):
        return unpack((ctypes.c_char * 64).in_dll(self.library, f"assigner_{name}").raw)


HOST = Host()
