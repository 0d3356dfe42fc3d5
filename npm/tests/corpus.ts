// The shaders of the public corpus, which is not in the repository.

import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";

export interface Shader {
  path: string;
  text: string;
}

/** One way in which Bevy compiles one of its shaders. */
export interface Variant {
  id: string;
  root: string;
  features: string[];
  constants: Record<string, number>;
}

function filesBelow(folder: string, extension: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(extension)).sort();
}

export function shadersIn(folder: string): Shader[] {
  const paths = filesBelow(folder, ".wgsl").map((name) => path.join(folder, name));
  return paths.map((file) => ({ path: file, text: readFileSync(file, "utf8") }));
}

/** The texts of each of Bevy's packages. */
export function bevyPackages(corpus: string): Record<string, Record<string, string>> {
  const folder = path.join(corpus, "bevy/packages");
  const texts = (name: string): Record<string, string> => {
    const files = filesBelow(path.join(folder, name), ".wesl");
    return Object.fromEntries(files.map((file) => [file, readFileSync(path.join(folder, name, file), "utf8")]));
  };
  return Object.fromEntries(readdirSync(folder).map((name) => [name, texts(name)]));
}

export function bevyVariants(corpus: string): Variant[] {
  const lines = gunzipSync(readFileSync(path.join(corpus, "bevy/variants.jsonl.gz"))).toString();
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Variant);
}
