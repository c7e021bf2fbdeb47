// Compiles the solver to WebAssembly, and writes it to wasm/ with its JavaScript and its types.
// The argument `dev` makes a slower module quickly.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const profile = process.argv[2] ?? "release";
const web = fileURLToPath(new URL("..", import.meta.url));

function cargo(command, ...rest) {
  const env = { ...process.env, PAVANE_WEB_PROFILE: profile };
  const stdio = ["ignore", "pipe", "inherit"];
  return execFileSync("cargo", [command, "--locked", ...rest], { cwd: web, env, stdio }).toString();
}

const folder = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1")).target_directory;
const module = `${folder}/${TARGET}/${profile === "dev" ? "debug" : profile}/pavane_web.wasm`;
cargo("build", "--package", "pavane-web", "--target", TARGET, "--profile", profile);
cargo("run", "--package", "pavane-web-glue", "--", module, "wasm");
