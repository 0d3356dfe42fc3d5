// Node's `fetch` reads no files.

import { readFile } from "node:fs/promises";

export function fetchBinary(url: URL): Promise<Response | BufferSource> {
  return readFile(url);
}
