"""The inputs that circom's witness generators take, and the results in a .wtns file."""
import struct
from collections.abc import Iterator
from pathlib import Path

ELEMENT_SIZE, VALUES_SECTION = 32, 2


def leaves(value: object) -> Iterator[str]:
    if isinstance(value, (list, tuple)):
        for item in value:
            yield from leaves(item)
    else:
        yield str(value)


def results_in(witness: Path, count: int) -> list[int]:
    """They follow the constant wire."""
    with witness.open("rb") as stream:
        stream.seek(12)
        while (section := struct.unpack("<IQ", stream.read(12)))[0] != VALUES_SECTION:
            stream.seek(section[1], 1)
        return [int.from_bytes(stream.read(ELEMENT_SIZE), "little") for _ in range(count + 1)][1:]
