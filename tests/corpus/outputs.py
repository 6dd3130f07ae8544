"""Just enough of the output formats to compare and tamper with a run's files."""
import hashlib
import struct
from contextlib import contextmanager

WITNESS, PUBLIC, CONSTANT = range(3)
COUNT_SIZE = 8


class PlonkOutputs:
    NAME = "plonk"
    FILES = {"-c": "out.crct", "-t": "out.tbl"}
    PALLAS_FLAGS = ()  # the default

    def __init__(self, circuit, table, modulus):
        self.circuit, self.table, self.modulus = circuit, table, modulus
        self.element_size = (modulus.bit_length() + 7) // 8
        with table.open("rb") as stream:
            *self.columns, self.rows, self.padded_rows = struct.unpack(">6Q", stream.read(48))

    def offset(self, kind, column, row):
        cells = (sum(self.columns[:kind]) + column) * self.padded_rows + row
        return (6 + kind + 1) * COUNT_SIZE + cells * self.element_size

    def public_lengths(self):
        """The circuit file ends with them."""
        count = self.columns[PUBLIC]
        stated, *lengths = struct.unpack(
            f">{count + 1}Q", self.circuit.read_bytes()[-(count + 1) * COUNT_SIZE:])
        assert stated == count, "the circuit does not give each public column's length"
        return lengths

    def cell(self, kind, column, row):
        with self.table.open("rb") as stream:
            stream.seek(self.offset(kind, column, row))
            return int.from_bytes(stream.read(self.element_size), "big")

    def set_cell(self, kind, column, row, value):
        with self.table.open("r+b") as stream:
            stream.seek(self.offset(kind, column, row))
            stream.write((value % self.modulus).to_bytes(self.element_size, "big"))

    @contextmanager
    def changed(self, kind, column, row):
        value = self.cell(kind, column, row)
        self.set_cell(kind, column, row, value ^ 1)
        yield
        self.set_cell(kind, column, row, value)

    def public_changes(self, choice):
        """A change to one public input and one to a result, where the circuit has them."""
        for column, length in enumerate(self.public_lengths()):
            if length:
                row = choice.randrange(length)
                yield f"public column {column}, row {row}", self.changed(PUBLIC, column, row)

    def fixed_digest(self):
        """Covers all that must not depend on the inputs."""
        digest = hashlib.sha256(self.circuit.read_bytes())
        digest.update(repr((self.columns, self.rows, self.padded_rows)).encode())
        with self.table.open("rb") as stream:
            stream.seek(self.offset(CONSTANT, 0, 0))
            while block := stream.read(1 << 20):
                digest.update(block)
        return digest.digest()


def _section_offset(contents, wanted):
    """In either of circom's formats."""
    offset = 12
    while True:
        kind, size = struct.unpack_from("<IQ", contents, offset)
        offset += 12
        if kind == wanted:
            return offset
        offset += size


def _section(contents, wanted):
    start = _section_offset(contents, wanted)
    size, = struct.unpack_from("<Q", contents, start - 8)
    return contents[start:start + size]


class R1csOutputs:
    NAME = "r1cs"
    FILES = {"--r1cs": "out.r1cs", "--wtns": "out.wtns"}
    PALLAS_FLAGS = ("-e", "pallas")
    HEADER, CONSTRAINTS, VALUES = 1, 2, 2  # types of section

    def __init__(self, system, witness, modulus):
        self.system, self.witness, self.modulus = system, witness, modulus
        self.element_size = (modulus.bit_length() + 63) // 64 * 8

    def wires(self):
        data, size = _section(self.witness.read_bytes(), self.VALUES), self.element_size
        return [int.from_bytes(data[i:i + size], "little") for i in range(0, len(data), size)]

    def constraints(self):
        """Each is A, B and C, as maps from wire to coefficient."""
        body, offset = _section(self.system.read_bytes(), self.CONSTRAINTS), 0
        term = struct.Struct(f"<I{self.element_size}s")
        while offset < len(body):
            sides = []
            for _ in range(3):
                end = offset + 4 + term.size * struct.unpack_from("<I", body, offset)[0]
                sides.append({wire: int.from_bytes(factor, "little")
                              for wire, factor in term.iter_unpack(body[offset + 4:end])})
                offset = end
            yield sides

    @contextmanager
    def changed(self, wire, change):
        original = self.witness.read_bytes()
        start = _section_offset(original, self.VALUES) + wire * self.element_size
        end = start + self.element_size
        value = change(int.from_bytes(original[start:end], "little")) % self.modulus
        self.witness.write_bytes(
            original[:start] + value.to_bytes(self.element_size, "little") + original[end:])
        yield
        self.witness.write_bytes(original)

    def public_changes(self, choice):
        """A change to one result and one to a public input, where the circuit has them."""
        contents = self.system.read_bytes()
        _wires, results, inputs = struct.unpack_from(
            "<3I", contents, _section_offset(contents, self.HEADER) + 4 + self.element_size)
        # Another integer could make another correct run, so an input moves by a half instead.
        half = pow(2, -1, self.modulus)
        for first, count, change in ((1, results, lambda value: value ^ 1),
                                     (1 + results, inputs, lambda value: value + half)):
            if count:
                wire = first + choice.randrange(count)
                yield f"public wire {wire}", self.changed(wire, change)

    def fixed_digest(self):
        return hashlib.sha256(self.system.read_bytes()).digest()
