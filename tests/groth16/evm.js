// Compiles a Solidity verifier, deploys it in an EVM, and calls it once for each list of public
// values. Prints a JSON array of what each call returned, and its gas.
//
//     node evm.js VERIFIER_SOL PROOF_JSON PUBLIC_JSON...
const fs = require("fs");
const solc = require("solc");
const { EVM } = require("@ethereumjs/evm");

const gasLimit = 30_000_000n;
const readJson = (path) => JSON.parse(fs.readFileSync(path, "utf8"));
const word = (number) => BigInt(number).toString(16).padStart(64, "0");

function compile(path) {
    const output = JSON.parse(solc.compile(JSON.stringify({
        language: "Solidity",
        sources: { verifier: { content: fs.readFileSync(path, "utf8") } },
        settings: {
            evmVersion: "shanghai", // what this EVM runs by default
            outputSelection: { "*": { "*": ["evm.bytecode.object", "evm.methodIdentifiers"] } },
        },
    })));
    if (!output.contracts) {
        throw new Error(JSON.stringify(output.errors));
    }
    return output.contracts.verifier.Groth16Verifier.evm;
}

async function send(evm, to, hex) {
    const result = await evm.runCall({ to, gasLimit, data: Buffer.from(hex, "hex") });
    if (result.execResult.exceptionError) {
        throw new Error(result.execResult.exceptionError.error);
    }
    return result;
}

async function main([source, proofPath, ...publicPaths]) {
    const contract = compile(source);
    const [selector] = Object.values(contract.methodIdentifiers);
    const evm = await EVM.create();
    const { createdAddress } = await send(evm, undefined, contract.bytecode.object);
    const { pi_a: a, pi_b: b, pi_c: c } = readJson(proofPath);
    // The pairing precompile takes the imaginary part of each coordinate first.
    const proof = [a[0], a[1], b[0][1], b[0][0], b[1][1], b[1][0], c[0], c[1]];
    const calls = [];
    for (const path of publicPaths) {
        const words = [...proof, ...readJson(path)].map(word).join("");
        const { execResult } = await send(evm, createdAddress, selector + words);
        calls.push({
            returned: Number("0x" + Buffer.from(execResult.returnValue).toString("hex")),
            gas: Number(execResult.executionGasUsed),
        });
    }
    console.log(JSON.stringify(calls));
}

main(process.argv.slice(2));
