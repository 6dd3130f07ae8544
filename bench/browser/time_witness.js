// time_witness.js LOADER WASM SIGNALS WITNESS [whole] prints CPU milliseconds: the main thread's from
// the module's bytes to the witness's, and all threads' for the whole process.
'use strict';
const fs = require('node:fs');
const [loader, wasm, signals, witness, whole] = process.argv.slice(2);

// The first call brings Linux's count for the thread up to date.
function milliseconds() {
  const { user, system } = process.cpuUsage();
  const thread = parseInt(fs.readFileSync('/proc/thread-self/schedstat', 'utf8'));
  return { thread: thread / 1e6, process: (user + system) / 1e3 };
}

async function inOneCall(calculator, input) {
  await calculator._doCalculateWitness(input);
  const { memory, getWitnessFile, getWitnessFileSize } = calculator.instance.exports;
  const start = getWitnessFile() >>> 0;
  return new Uint8Array(memory.buffer, start, getWitnessFileSize()).slice();
}

async function main() {
  const load = require(loader);
  const code = fs.readFileSync(wasm);
  const input = JSON.parse(fs.readFileSync(signals, 'utf8'));
  const start = milliseconds();
  const calculator = await load(code);
  const bytes = await (whole ? inOneCall(calculator, input) : calculator.calculateWTNSBin(input));
  const end = milliseconds();
  fs.writeFileSync(witness, bytes);
  console.log(JSON.stringify({ witness: end.thread - start.thread,
                               process: milliseconds().process }));
}

main();
