// The package as `install.ts` has installed it.

import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

interface Entries {
  whole: typeof import("chiaro");
  small: typeof import("chiaro/small");
  plugin: typeof import("chiaro/vite");
  vite: typeof import("vite");
}

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run these tests with \`cargo xtask web\``);
  return value;
}

export async function installed(): Promise<Entries> {
  return (await import(pathToFileURL(path.join(setting("CHIARO_INSTALLED"), "entries.js")).href)) as Entries;
}

/** A new folder with these files, from which the package can be imported. */
export function project(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(path.join(setting("CHIARO_INSTALLED"), "project-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), contents);
  }
  return folder;
}
