// Drives generators through circom's interface, as its loaders do. Each line of input is
// {"wasm": PATH, "runs": [SIGNALS, ...]}, for one instance; each line of output lists the outcomes.
'use strict';
const fs = require('node:fs');
const readline = require('node:readline');

function hashOf(name) {
  let hash = 0xcbf29ce484222325n;
  for (let i = 0; i < name.length; i++) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(name.charCodeAt(i))) * 0x100000001b3n);
  }
  return [Number(hash >> 32n), Number(BigInt.asUintN(32, hash))];
}

class Generator {
  constructor(path) {
    const runtime = {
      exceptionHandler: code => { throw new Error(`exception ${code}`); },
      printErrorMessage: () => { this.outcome.message = this.message(); },
      writeBufferMessage: () => { this.outcome.printed += this.message(); },
    };
    const module = new WebAssembly.Module(fs.readFileSync(path));
    this.exports = new WebAssembly.Instance(module, { runtime }).exports;
    this.words = this.exports.getFieldNumLen32();
    this.exports.getRawPrime();
    this.prime = 0n;
    for (let i = this.words; i--;) {
      this.prime = this.prime << 32n | BigInt(this.exports.readSharedRWMemory(i) >>> 0);
    }
  }

  message() {
    let text = '';
    for (let unit; (unit = this.exports.getMessageChar());) text += String.fromCharCode(unit);
    return text;
  }

  set(name, values) {
    const size = this.exports.getInputSignalSize(...hashOf(name));
    if (size !== values.length) throw new Error(`${name} has size ${size}`);
    values.forEach((value, index) => {
      let element = (BigInt(value) % this.prime + this.prime) % this.prime;
      for (let i = 0; i < this.words; i++, element >>= 32n) {
        this.exports.writeSharedRWMemory(i, Number(BigInt.asUintN(32, element)));
      }
      this.exports.setInputSignal(...hashOf(name), index);
    });
  }

  wires() {
    const wires = new Uint32Array(this.exports.getWitnessSize() * this.words);
    for (let at = 0; at < wires.length; at++) {
      if (at % this.words === 0) this.exports.getWitness(at / this.words);
      wires[at] = this.exports.readSharedRWMemory(at % this.words);
    }
    return Buffer.from(wires.buffer).toString('base64');
  }

  run(signals) {
    this.outcome = { printed: '', message: '' };
    try {
      this.exports.init(0);
      for (const name of Object.keys(signals)) this.set(name, [signals[name]].flat(Infinity));
      this.outcome.wires = this.wires();
      const start = this.exports.getWitnessFile() >>> 0;
      this.outcome.file = Buffer.from(this.exports.memory.buffer, start,
                                      this.exports.getWitnessFileSize()).toString('base64');
    } catch (error) {
      this.outcome.error = error.message;
    }
    return this.outcome;
  }
}

readline.createInterface({ input: process.stdin }).on('line', line => {
  const { wasm, runs } = JSON.parse(line);
  const generator = new Generator(wasm);
  console.log(JSON.stringify(runs.map(signals => generator.run(signals))));
});
