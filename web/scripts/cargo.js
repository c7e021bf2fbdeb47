// Runs Cargo for the scripts beside this one.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const TARGET = "wasm32-unknown-unknown";
export const WEB = fileURLToPath(new URL("..", import.meta.url));

/** Returns what the command prints. */
export function cargo(command, ...rest) {
  // Either of these would replace the flags in .cargo/config.toml, which the module needs.
  const { RUSTFLAGS, CARGO_ENCODED_RUSTFLAGS, ...env } = process.env;
  const options = { cwd: WEB, env, stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity };
  return execFileSync("cargo", [command, "--locked", ...rest], options).toString();
}

export function metadata(...flags) {
  return JSON.parse(cargo("metadata", "--format-version=1", ...flags));
}
