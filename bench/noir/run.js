// run.js PEERS compile PROJECT ARTIFACT
// run.js PEERS execute ARTIFACT INPUTS WITNESS [CALLS]
// The second prints the results, and the seconds of the fastest of its calls.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { createRequire } = require('node:module');
const [peers, command, ...operands] = process.argv.slice(2);
const requirePeer = createRequire(path.resolve(peers, 'package.json'));

async function compile(project, artifact) {
  const noir = requirePeer('@noir-lang/noir_wasm');
  const quiet = () => {};
  const { program } = await noir.compile(noir.createFileManager(project), undefined, quiet, quiet);
  // Debug symbols are left out, so that no witness waits for them to be read.
  fs.writeFileSync(artifact, JSON.stringify({ abi: program.abi, bytecode: program.bytecode }));
}

async function execute(artifact, inputs, witnessFile, calls = 1) {
  const { Noir } = requirePeer('@noir-lang/noir_js');
  const program = new Noir(JSON.parse(fs.readFileSync(artifact, 'utf8')));
  const values = JSON.parse(fs.readFileSync(inputs, 'utf8'));
  let seconds = Infinity;
  let executed;
  for (let call = 0; call < Number(calls); call++) {
    const start = performance.now();
    executed = await program.execute(values);
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  fs.writeFileSync(witnessFile, executed.witness);
  console.log(JSON.stringify({ results: [executed.returnValue].flat(), seconds }));
}

({ compile, execute })[command](...operands).catch((error) => {
  console.error(error.message, error.diagnostics ?? '');
  process.exitCode = 1;
});
