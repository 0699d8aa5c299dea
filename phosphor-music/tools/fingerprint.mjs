// Usage: node fingerprint.mjs fingerprint.wasm
import assert from 'node:assert';
import { readFileSync } from 'node:fs';

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const right = JSON.parse(readFileSync(new URL('fingerprints.json', import.meta.url)));
assert.deepStrictEqual(right.map(([rate]) => [rate, instance.exports.fingerprint(rate) >>> 0]), right);
console.log(`WASM gives the same bits at ${right.length} sample rates`);
