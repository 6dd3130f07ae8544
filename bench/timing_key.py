"""A Groth16 key over bn254 that costs a prover what a real one does, and proves nothing.

It has the circuit's own coefficients, and the point at infinity where a real key has it. Every
other point is a random one, from a small set that repeats. The prover's work depends on no more.
"""
import functools
import struct
from pathlib import Path

ELEMENT, G1, G2 = 32, 64, 128  # bytes


def read_sections(path: Path) -> dict[int, bytes]:
    with path.open("rb") as file:
        sections = {}
        for _ in range(struct.unpack("<8xI", file.read(12))[0]):
            kind, size = struct.unpack("<IQ", file.read(12))
            sections[kind] = file.read(size)
        return sections


def size(r1cs: Path) -> tuple[int, int]:
    """The constraints, and the power of a set-up for them."""
    results, inputs, constraints = struct.unpack("<4x2I12xI", read_sections(r1cs)[1][4 + ELEMENT:])
    return constraints, (constraints + results + inputs).bit_length()


def coefficients(body: bytes, constraints: int, public: int,
                 order: int) -> tuple[bytes, list[set[int]]]:
    """The key's list of the terms of A and B, and the wires that each of the two has."""
    @functools.cache
    def scaled(value: bytes) -> bytes:
        twice_montgomery = (int.from_bytes(value, "little") << 16 * ELEMENT) % order
        return twice_montgomery.to_bytes(ELEMENT, "little")

    term, entry = struct.Struct(f"<I{ELEMENT}s"), struct.Struct(f"<3I{ELEMENT}s")
    listed, offset = bytearray(), 0
    wires: list[set[int]] = [set(range(public + 1)), set()]
    for row in range(constraints):
        for side in range(3):
            start = offset + 4
            offset = start + term.size * struct.unpack_from("<I", body, offset)[0]
            for wire, value in term.iter_unpack(body[start:offset] if side < 2 else b""):
                listed += entry.pack(side, row, wire, scaled(value))
                wires[side].add(wire)
    for wire in range(public + 1):  # snarkjs binds each public wire with a row of its own
        listed += entry.pack(0, constraints + wire, wire, scaled(b"\1"))
    return struct.pack("<I", len(listed) // entry.size) + listed, wires


def write(key: Path, r1cs: Path, ptau: Path) -> None:
    """`ptau` may be small. It supplies the random points."""
    system, powers = read_sections(r1cs), read_sections(ptau)
    wires, results, inputs, _, _, constraints = struct.unpack("<4IQI", system[1][4 + ELEMENT:])
    order = int.from_bytes(system[1][4:4 + ELEMENT], "little")
    public = results + inputs
    domain = 1 << size(r1cs)[1]
    terms, (in_a, in_b) = coefficients(system[2], constraints, public, order)
    pools = {size: [data[i:i + size] for i in range(size, len(data), size)]
             for size, data in ((G1, powers[2]), (G2, powers[3]))}

    def points(size: int, count: int, present: set[int] | None = None) -> bytes:
        pool = pools[size]
        return b"".join(pool[i % len(pool)] if present is None or i in present else bytes(size)
                        for i in range(count))

    g1, g2 = pools[G1], pools[G2]
    header = (powers[1][:4 + ELEMENT] + system[1][:4 + ELEMENT]
              + struct.pack("<3I", wires, public, domain)
              + g1[0] + g1[1] + g2[1] + g2[2] + g1[3] + g2[3])  # alpha, beta, gamma and delta
    sections = (struct.pack("<I", 1), header, points(G1, public + 1), terms,
                points(G1, wires, in_a), points(G1, wires, in_b), points(G2, wires, in_b),
                points(G1, wires - public - 1), points(G1, domain), bytes(64 + 4))
    with key.open("wb") as file:
        file.write(b"zkey" + struct.pack("<2I", 1, len(sections)))
        for kind, data in enumerate(sections, 1):
            file.write(struct.pack("<IQ", kind, len(data)))
            file.write(data)
