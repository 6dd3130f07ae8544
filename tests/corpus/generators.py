"""Runs the witness generators that --wasm writes, under node. Each thread keeps one process."""
import atexit
import base64
import json
import struct
import subprocess
import threading
from pathlib import Path

LOADER = Path(__file__).resolve().parents[1] / "wasm/loader.js"
_own = threading.local()


def _end(node):
    node.communicate()


def generate(wasm, *runs):
    """For each map of signals: `printed`, and either the bytes of `wires` and of the whole `file`,
    or an `error` and its `message`. One instance of the module serves them all."""
    if not hasattr(_own, "node") or _own.node.poll() is not None:
        _own.node = subprocess.Popen(["node", LOADER], stdin=subprocess.PIPE,
                                     stdout=subprocess.PIPE, encoding="utf-8")
        atexit.register(_end, _own.node)
    print(json.dumps({"wasm": str(wasm), "runs": runs}), file=_own.node.stdin, flush=True)
    outcomes = json.loads(_own.node.stdout.readline())
    for outcome in outcomes:
        for key in outcome.keys() & {"wires", "file"}:
            outcome[key] = base64.b64decode(outcome[key])
    return outcomes


def wires_of(witness):
    """The last section of a .wtns file."""
    header_size, = struct.unpack_from("<Q", witness, 16)
    return witness[24 + header_size + 12:]
