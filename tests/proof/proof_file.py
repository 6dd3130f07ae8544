"""A proof's file as src/proof/proof_file.h describes it, for tests that forge one."""
import ctypes
import struct
from dataclasses import dataclass, replace

HEADER = struct.Struct("<Q16s8s5Q")
ELEMENTS, BYTES, STRING = range(3)


def checksum(data):
    xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
    xxh3.restype, xxh3.argtypes = ctypes.c_uint64, (ctypes.c_char_p, ctypes.c_size_t)
    return xxh3(data, len(data))


def sealed(data):
    """A proof or a key with its checksum put right."""
    return data[:8] + struct.pack("<Q", checksum(data[16:])) + data[16:]


def column(values):
    return b"".join(value.to_bytes(32, "little") for value in values)


@dataclass(frozen=True)
class Proof:
    version: int
    release: bytes
    field: bytes
    circuit: int
    inputs: int
    has_lengths: int
    lengths: list
    results: list
    transcript: bytes

    @classmethod
    def parse(cls, data):
        assert data == sealed(data) and data.startswith(b"ASGNPROF")
        *header, length_count, result_count = HEADER.unpack_from(data, 16)
        start = 16 + HEADER.size
        middle = start + 16 * length_count
        end = middle + 32 * result_count
        results = [int.from_bytes(data[at:at + 32], "little") for at in range(middle, end, 32)]
        return cls(*header, list(struct.iter_unpack("<2Q", data[start:middle])), results,
                   data[end:])

    def changed(self, **members):
        new = replace(self, **members)
        header = HEADER.pack(new.version, new.release, new.field, new.circuit, new.inputs,
                             new.has_lengths, len(new.lengths), len(new.results))
        lengths = b"".join(struct.pack("<2Q", *length) for length in new.lengths)
        return sealed(b"ASGNPROF" + bytes(8) + header + lengths + column(new.results) +
                      new.transcript)
