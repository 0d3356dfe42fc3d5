// Finds the modules of WESL on the file system, by the rules of docs/wesl.md. `crates/folders` does that for Rust.

import { existsSync, readdirSync, realpathSync } from "node:fs";
import path from "node:path";

import { UNNAMED, moduleAt, withRoot } from "../modules.js";
import type { ModuleFile, Modules } from "../sources.js";
import { nearestManifest, readManifest } from "./manifest.js";
import { readText } from "./text.js";

/** The packages that one shader can import from. */
export class Folders {
  /** Every file that has been read or looked for. */
  readonly files = new Set<string>();
  /** The folder of each package. */
  readonly #roots = new Map<string, string>();
  readonly #aliases = new Map<string, Record<string, string>>();

  constructor(base: string, packages: Readonly<Record<string, string>>) {
    for (const [name, folder] of Object.entries(packages)) {
      const root = path.resolve(base, folder);
      if (!existsSync(root))
        throw new Error(`the package \`${name}\` cannot be at ${root}, as there is no such folder`);
      this.#roots.set(name, realpathSync(root));
    }
  }

  /** The modules that a file can see, with that file as their root. */
  around(name: string): Modules {
    const file = path.resolve(name);
    if (this.#moduleOf(file) === undefined) {
      const manifest = nearestManifest(path.dirname(file));
      if (manifest) this.#addManifest(manifest);
      else this.#roots.set(UNNAMED, path.dirname(file));
    }
    const modules: Modules = {
      root: this.#moduleOf(file) ?? moduleAt(UNNAMED, path.basename(file)),
      read: (module) => this.#read(module),
      children: (parent) => this.#children(parent),
      aliases: Object.fromEntries(this.#aliases),
    };
    return withRoot(modules, { name: file, text: readText(file) });
  }

  /** The module of a file in the innermost package that holds it. */
  #moduleOf(file: string): string | undefined {
    const holders = [...this.#roots].filter(([, root]) => isInside(root, file));
    const [innermost] = holders.sort(([, a], [, b]) => b.length - a.length);
    return innermost && moduleAt(innermost[0], path.relative(innermost[1], file).replaceAll(path.sep, "/"));
  }

  /** Adds the package of a `wesl.toml` as the unnamed one, and all that it depends on. */
  #addManifest(first: string): void {
    const given = new Set(this.#roots.keys());
    // The loop also visits the entries that it adds.
    const names = new Map([[realpathSync(first), UNNAMED]]);
    for (const [manifest, name] of names) {
      this.files.add(manifest);
      const { root, dependencies } = readManifest(manifest);
      const aliases: [string, string][] = [];
      for (const { alias, manifest: other, name: wanted } of dependencies.filter((it) => !given.has(it.alias))) {
        // Two packages may use one name for different others.
        const isTaken = [...names.values()].includes(alias);
        if (other && !names.has(other)) names.set(other, isTaken ? `${alias}#${names.size}` : alias);
        aliases.push([alias, (other && names.get(other)) ?? wanted]);
      }
      this.#roots.set(name, existsSync(root) ? realpathSync(root) : root);
      this.#aliases.set(name, Object.fromEntries(aliases));
    }
  }

  #read(module: string): ModuleFile | undefined {
    const [name = "", ...steps] = module.split("::");
    const root = this.#roots.get(name);
    if (root === undefined) return undefined;
    for (const extension of ["wesl", "wgsl"]) {
      const file = path.join(root, `${steps.join("/") || UNNAMED}.${extension}`);
      this.files.add(file);
      if (!existsSync(file)) continue;
      if (!isInside(root, realpathSync(file)))
        throw new Error(`${file} is a link that leads out of its package's folder`);
      return { name: file, text: readText(file) };
    }
    return undefined;
  }

  #children(parent: string): string[] {
    const [name = "", ...steps] = parent.split("::");
    const root = this.#roots.get(name);
    if (root === undefined) return parent ? [] : [...this.#roots.keys()];
    return readdirSync(path.join(root, ...steps)).map((entry) => entry.replace(/\.w[eg]sl$/, ""));
  }
}

function isInside(folder: string, file: string): boolean {
  return file.startsWith(path.join(folder, path.sep));
}
