'use strict';
const element = id => document.getElementById(id);

async function proveAndVerify() {
  const input = { a: element('a').value, b: element('b').value };
  const { proof, publicSignals } =
      await snarkjs.groth16.fullProve(input, 'circuit.wasm', 'groth16/circuit.zkey');
  element('proof').textContent = JSON.stringify(proof, null, 1);

  // A real verifier is elsewhere, and gets only the proof and the public signals.
  const key = await (await fetch('groth16/key.json')).json();
  return await snarkjs.groth16.verify(key, publicSignals, proof)
      ? `Verified: you know factors of ${publicSignals[0]}.` : 'The proof is rejected.';
}

document.querySelector('form').addEventListener('submit', async event => {
  event.preventDefault();
  element('proof').textContent = '';
  element('verdict').value = 'Proving…';
  element('verdict').value = await proveAndVerify().catch(error => `No proof. ${error.message}`);
});
