// Compiles the solver to WebAssembly, and writes it to wasm/ with its JavaScript and its types.
// The argument `dev` makes a slower module quickly.

import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { cargo, metadata, TARGET, WEB } from "./cargo.js";

/** A panic's message names a source file. These flags keep this machine's folders out of those. */
function hidingFolders() {
  const folders = {
    cargo: process.env.CARGO_HOME ?? join(homedir(), ".cargo"),
    rust: execFileSync("rustc", ["--print=sysroot"], { cwd: WEB }).toString().trim(),
  };
  const flags = Object.entries(folders).map(([to, from]) => `--remap-path-prefix=${from}=${to}`);
  return ["--config", `target.${TARGET}.rustflags=${JSON.stringify(flags)}`];
}

/** The page's time goes into these crates. The others are compiled for size, as the module is large. */
const HOT_CRATES = ["pavane", "hashbrown", "num-bigint"];

function optimising() {
  const levels = [
    'profile.release.package."*".opt-level="z"',
    'profile.release.package.pavane-puzzles.opt-level="s"',
    'profile.release.package.pavane-web.opt-level="z"',
    ...HOT_CRATES.map((name) => `profile.release.package.${name}.opt-level=3`),
  ];
  return levels.flatMap((level) => ["--config", level]);
}

const isDev = process.argv[2] === "dev";
const flags = isDev ? [] : ["--release", ...optimising(), ...hidingFolders()];
const folder = join(metadata("--no-deps").target_directory, TARGET, isDev ? "debug" : "release");

process.env.PAVANE_WEB_PROFILE = isDev ? "dev" : "release";
cargo("build", "--package", "pavane-web", "--target", TARGET, ...flags);
cargo("run", "--package", "pavane-web-glue", "--", join(folder, "pavane_web.wasm"), "wasm");
