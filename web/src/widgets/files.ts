// Reading a user's file, and giving them a file or a text.

import type { FileText } from "../../wasm/pavane";
import { ask, Refusal } from "../solver/ask";
import { faultOf } from "../solver/protocol";

/** In bytes. */
export const LARGEST_TEXT = 16 << 20;

export const TOO_LARGE =
  "The page takes up to 16 MiB. The command `pavane` reads files of up to 1 GiB.";

/** The text of a file in any encoding that the command reads, gzip included. */
export async function readFile(file: File): Promise<FileText> {
  if (file.size > LARGEST_TEXT) {
    const size = (file.size / (1 << 20)).toFixed(1);
    throw new Refusal(faultOf(`it has ${size} MiB. ${TOO_LARGE}`));
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(faultOf("the browser could not read it"));
  });
  return ask("readText", [new Uint8Array(bytes), LARGEST_TEXT]);
}

export function download(name: string, type: string, ...contents: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(contents, { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Puts a text on the clipboard, and says whether the browser allowed it. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
