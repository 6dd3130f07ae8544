// Serves compare.c's calls from a WebAssembly module: node driver.js MODULE
'use strict';
const fs = require('fs');

const FIELDS = 9; // the 32-bit members of a KernelCall, which its name follows
const CALL_BYTES = 64;

function transfer(move, descriptor, bytes) {
  for (let done = 0; done < bytes.length; ) {
    const moved = move(descriptor, bytes, done, bytes.length - done);
    if (moved === 0) process.exit(0);
    done += moved;
  }
}

const compiled = new WebAssembly.Module(fs.readFileSync(process.argv[2]));
const kernels = new WebAssembly.Instance(compiled).exports;
const base = kernels.memory.grow(4) * 65536;
const header = Buffer.alloc(CALL_BYTES);

for (;;) {
  transfer(fs.readSync, 0, header);
  const [, operands, overArrays, limbs, count, result, a, b, length] = Array.from(
    { length: FIELDS },
    (_, i) => header.readUInt32LE(4 * i),
  );
  const kernel = kernels['fp_' + header.toString('ascii', 4 * FIELDS).split('\0')[0]];
  const block = new Uint8Array(kernels.memory.buffer, base, 8 * length);
  transfer(fs.readSync, 0, block);
  const addresses = (element) =>
    [result, a, b].slice(0, operands + 1).map((offset) => base + 8 * (offset + element * limbs));
  if (overArrays) {
    kernel(...addresses(0), count);
  } else {
    for (let i = 0; i < count; i++) kernel(...addresses(i));
  }
  transfer(fs.writeSync, 1, block);
}
