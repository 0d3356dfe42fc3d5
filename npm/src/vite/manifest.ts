// `wesl.toml`: where a package's modules are, and which packages it depends on.

import { existsSync, readdirSync, realpathSync } from "node:fs";
import path from "node:path";

import { parse } from "smol-toml";

import { readText } from "./text.js";

const FILE_NAME = "wesl.toml";

export interface Manifest {
  root: string;
  dependencies: Dependency[];
}

interface Dependency {
  /** What the package's modules call it. */
  alias: string;
  name: string;
  /** Without one, the plugin's options must say where the package is. */
  manifest: string | undefined;
}

/** A folder and those above it. */
function upwards(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...upwards(parent)];
}

export function nearestManifest(folder: string): string | undefined {
  return upwards(folder)
    .map((it) => path.join(it, FILE_NAME))
    .find((file) => existsSync(file));
}

export function readManifest(file: string): Manifest {
  try {
    const folder = path.dirname(file);
    const { root = "shaders", dependencies = {} } = parse(readText(file));
    return { root: path.join(folder, text("root", root)), dependencies: dependenciesOf(dependencies, folder) };
  } catch (cause) {
    throw new Error(`${file}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

function dependenciesOf(value: unknown, folder: string): Dependency[] {
  const installed = upwards(folder)
    .map((it) => path.join(it, "node_modules"))
    .filter((it) => existsSync(it));
  const find = (name: string): string | undefined => {
    const file = installed.map((it) => path.join(it, name, FILE_NAME)).find((it) => existsSync(it));
    return file && realpathSync(file);
  };
  if (value === "auto") {
    const names = new Set(installed.flatMap((it) => readdirSync(it)));
    const all = [...names].map((name) => ({ alias: name.replaceAll("-", "_"), name, manifest: find(name) }));
    return all.filter(({ manifest }) => manifest);
  }
  if (typeof value !== "object" || value === null) throw new Error('`dependencies` is a table, or `"auto"`');
  return Object.entries(value).map(([alias, entry]) => {
    const { package: written = alias, path: place } = Object(entry) as Record<string, unknown>;
    const name = text("package", written);
    const manifest = place === undefined ? find(name) : realpathSync(path.join(folder, text("path", place), FILE_NAME));
    return { alias, name, manifest };
  });
}

function text(key: string, value: unknown): string {
  if (typeof value !== "string") throw new Error(`\`${key}\` must be a string`);
  return value;
}
