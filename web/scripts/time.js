// Times one function of the module in wasm/, in a worker of a fresh Chromium:
//
//     node scripts/time.js problemCount FILE SECONDS
//
// Prints JSON with the answer and the seconds of each call, or `null` if SECONDS are not enough.
// A first call that takes under a second is followed by two more, and by others until a second is up.

import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { WEB } from "./cargo.js";

/** Runs in the worker. */
async function measure({ data: { glue, name, text } }) {
  globalThis.host = { progress() {}, partial() {}, panic() {} };
  try {
    const binding = await import(glue);
    await binding.default({ module_or_path: new URL("pavane_bg.wasm", glue) });
    const seconds = [];
    const end = performance.now() + 1000;
    let answer;
    do {
      const start = performance.now();
      answer = binding[name]({ text });
      seconds.push((performance.now() - start) / 1000);
    } while ((seconds[0] < 1 && seconds.length < 3) || performance.now() < end);
    postMessage({ answer, seconds });
  } catch (fault) {
    postMessage({ answer: `a fault: ${fault.message}`, seconds: [] });
  }
}

/** Runs in the page. */
function askWorker({ script, request, limit }) {
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    setTimeout(() => resolve(null), 1000 * limit);
    worker.postMessage(request);
  });
}

const [name, file, limit] = process.argv.slice(2);
const text = readFileSync(file, "utf8");
const executablePath =
  process.env.CHROMIUM ??
  execSync("command -v chromium || command -v google-chrome").toString().trim();

const server = await preview({
  root: WEB,
  configFile: false,
  build: { outDir: "wasm" },
  preview: { host: "127.0.0.1", port: 0 },
});
const browser = await chromium.launch({ executablePath });
try {
  const glue = `${server.resolvedUrls.local[0]}pavane.js`;
  const page = await browser.newPage();
  await page.goto(glue);
  const task = { script: `onmessage = ${measure}`, request: { glue, name, text }, limit };
  console.log(JSON.stringify(await page.evaluate(askWorker, task)));
} finally {
  await Promise.all([browser.close(), server.close()]);
}
