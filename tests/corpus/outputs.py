"""Just enough of the circuit and table formats to compare and tamper with a run's files."""
import hashlib
import struct
from contextlib import contextmanager

WITNESS, PUBLIC, CONSTANT = range(3)
COUNT_SIZE = 8


class Outputs:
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

    def fixed_digest(self):
        """Covers all that must not depend on the inputs."""
        digest = hashlib.sha256(self.circuit.read_bytes())
        digest.update(repr((self.columns, self.rows, self.padded_rows)).encode())
        with self.table.open("rb") as stream:
            stream.seek(self.offset(CONSTANT, 0, 0))
            while block := stream.read(1 << 20):
                digest.update(block)
        return digest.digest()
