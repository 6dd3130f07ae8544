"""Generators from the installed assigner, under circom's loaders and on the example page."""
import functools
import http.server
import json
import os
import shutil
import threading
import time
from pathlib import Path

from browser import PATIENCE, Browser
from installed import InstalledTest
from test_prove import first_proof

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/browser"
SOURCE = """#include <assert.h>
#include <stdio.h>
struct Item { short price; unsigned char counts[2]; };
[[circuit]] int total(int rebate, [[private_input]] struct Item items[2]) {
    assert(items[0].price < 30000);
    printf("rebate %d\\n", rebate);
    return items[0].price * items[1].counts[1] - rebate;
}"""


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class BrowserTest(InstalledTest):
    def test_the_loaders_of_circom_and_snarkjs_write_our_witness(self):
        named = {"rebate": -2, "items": [{"price": -7, "counts": [1, 2]},
                                         {"price": 9, "counts": [3, 200]}]}
        flat = {"rebate": "-2", "items": [[-7, [1, 2]], [9, [3, 200]]]}
        self.write("total.c", SOURCE)
        self.write("named.json", json.dumps(named))
        self.write("flat.json", json.dumps(flat))
        self.write("bad.json", json.dumps(flat | {"items": [31337, 1, 2, 3, 4, 5]}))
        self.run_here(self.prefix / "bin/assigner", "-b", "total.c", "--inputs", "named.json",
                      "--wasm", "total.wasm")
        # circom writes its loader beside any circuit.
        self.write("any.circom", "pragma circom 2.0.0; template T() {} component main = T();")
        self.run_here("circom2", "any.circom", "--wasm")
        for loader, inputs in ((("node", "any_js/generate_witness.js"), "named.json"),
                               (("snarkjs", "wtns", "calculate"), "flat.json")):
            with self.subTest(loader):
                done = self.run_here(*loader, "total.wasm", inputs, "out.wtns")
                self.assertEqual(done.stdout, "rebate -2\n")
                self.assertEqual((self.folder / "out.wtns").read_bytes(),
                                 (self.folder / "total.wtns").read_bytes())
                (self.folder / "out.wtns").unlink()
                done = self.run_here(*loader, "total.wasm", "bad.json", "out.wtns", status=1)
                self.assertIn("total.c:5", done.stdout + done.stderr)
                self.assertNotIn("31337", done.stdout + done.stderr)

    def serve(self):
        server = self.enterContext(http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(Quiet, directory=self.folder)))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/"

    def submit(self, browser, a, b):
        browser.evaluate(f"element('a').value = {a}; element('b').value = {b};"
                         "document.querySelector('button').click()")
        deadline = time.monotonic() + PATIENCE
        while (verdict := browser.each("#verdict")[0]) == "Proving…":
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
        return verdict

    def test_the_example_page_proves_and_verifies(self):
        shutil.copytree(EXAMPLE, self.folder, dirs_exist_ok=True)
        shutil.copy(Path(os.environ["NODE_PATH"]) / "snarkjs/build/snarkjs.min.js", self.folder)
        self.run_here(self.prefix / "bin/assigner-groth16", "-b", "circuit.c", "-p", "private.json",
                      "--wasm", "circuit.wasm", "--ptau", first_proof()[0] / "ready.ptau")
        address = self.serve()
        browser = self.enterContext(Browser())
        browser.open(address)
        self.assertEqual(self.submit(browser, 199, 251), "Verified: you know factors of 49949.")
        self.assertIn("pi_a", browser.each("#proof")[0])
        self.assertEqual(browser.problems, [])
        self.assertRegex(self.submit(browser, 1, 251), r"^No proof.*circuit\.c:6")
        self.assertRegex(self.submit(browser, 256, 251), r"(?s)^No proof.*'a'.*does not fit")
        self.assertEqual(browser.each("#proof"), [""])
        fetched = {url.removeprefix(address) for url in browser.requests if url.startswith("http")}
        self.assertEqual(fetched, {"", "page.js", "snarkjs.min.js", "circuit.wasm",
                                   "groth16/circuit.zkey", "groth16/key.json"})
