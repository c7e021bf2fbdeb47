// Prints the compressed size of dist/. Fails if that is too large, or if a file names a folder of
// the machine that built it.

import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { WEB } from "./cargo.js";

/** A few seconds on a phone's connection. */
const MOST_BYTES = 2_000_000;

const folders = [join(homedir(), ".cargo"), join(homedir(), ".rustup"), dirname(WEB) + sep];
const entries = readdirSync(join(WEB, "dist"), { recursive: true, withFileTypes: true });
const faults = [];
let total = 0;
for (const { parentPath, name } of entries.filter((entry) => entry.isFile())) {
  const bytes = readFileSync(join(parentPath, name));
  total += gzipSync(bytes).length;
  const named = folders.filter((folder) => bytes.includes(folder));
  faults.push(...named.map((folder) => `${name} names the folder ${folder}`));
}
if (total > MOST_BYTES) {
  faults.push(`that is more than ${MOST_BYTES} bytes`);
}
console.log([`dist/ takes ${total} bytes with gzip`, ...faults].join("\n"));
process.exitCode = faults.length > 0 ? 1 : 0;
