// The text of a file.

import { readFileSync } from "node:fs";

/** Reads UTF-8. A byte order mark is dropped. */
export function readText(file: string): string {
  const bytes = readFileSync(file);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`${file} is not valid UTF-8: save it in that encoding`, { cause });
  }
}
