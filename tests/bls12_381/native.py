"""Calls guest/bls12_381, from the library for the host."""
import ctypes

from rig import AMBIGUOUS, FAILED, Rig

LANE_SIZE = 48


class Failure(Exception):
    """The circuit would have no assignment."""


def to_memory(value):
    """Bytes as they are, and a tuple as its lanes."""
    if isinstance(value, tuple):
        value = b"".join(lane.to_bytes(LANE_SIZE, "little") for lane in value)
    return ctypes.create_string_buffer(value) if isinstance(value, bytes) else value


def from_memory(buffer, lanes):
    return tuple(int.from_bytes(buffer[LANE_SIZE * i:LANE_SIZE * (i + 1)], "little")
                 for i in range(lanes))


class Library(Rig):
    def __init__(self):
        super().__init__(self._tamper)
        self.state.is_native = True
        self.answer = None

    def _tamper(self, output, size):
        if self.answer is not None:
            ctypes.memmove(output, self.answer, size)

    def answer_hints(self, answer):
        """With these lanes, or honestly if None."""
        self.answer = to_memory(answer)

    def use_lookups(self, has_lookups):
        """The library multiplies in one way for an R1CS, and in another for PLONKish tables."""
        self.state.has_lookups = has_lookups

    def verdict(self, name, *arguments):
        outcome = self.attempt("bls12381_" + name, *map(to_memory, arguments))
        assert outcome != AMBIGUOUS, f"{name} divides 0 by 0"
        if outcome == FAILED:
            raise Failure(name)
        return outcome

    def result(self, lanes, name, *arguments):
        output = to_memory((0,) * lanes)
        self.verdict(name, output, *arguments)
        return from_memory(output, lanes)
