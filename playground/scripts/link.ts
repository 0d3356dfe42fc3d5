// Writes a link as docs/playground.md describes it, without the page's own code.

import { deflateSync } from "node:zlib";
import type { StoredWork } from "../src/state/work.ts";

export function linkTo(work: StoredWork): string {
  return linkWith(JSON.stringify(work));
}

export function linkWith(json: string): string {
  return `./#v1.${deflateSync(json).toString("base64url")}`;
}
