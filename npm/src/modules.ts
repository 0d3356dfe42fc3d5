// The modules of WESL: those of files in memory, and the form in which the WebAssembly asks for any.

import type { Files, ModuleFile, Modules } from "./sources.js";

/** The name of the package that has none of its own, and of the file that a package's name alone stands for. */
export const UNNAMED = "package";

/** What may stand around a module's path in the name of its file, in the order in which they are tried. */
const SPELLINGS = [
  ["", ".wesl"],
  ["./", ".wesl"],
  ["", ".wgsl"],
  ["./", ".wgsl"],
] as const;

export function modulesOf(source: Files | Modules): Modules {
  // A program in JavaScript can pass anything.
  const { read, root, files } = Object(source) as Record<string, unknown>;
  if (typeof read === "function" && typeof root === "string") return source as Modules;
  if (typeof files === "object" && files !== null) return inMemory(source as Files);
  throw new TypeError("a source is a string of WGSL, the bytes of SPIR-V, `{ files }` or `{ root, read }`");
}

function inMemory({ files, root = Object.keys(files)[0], packages = {} }: Files): Modules {
  if (typeof root !== "string") throw new TypeError("`files` is empty, so `root` must name a module");
  const textsOf = (name: string) =>
    name === UNNAMED ? files : Object.hasOwn(packages, name) ? packages[name] : undefined;

  const find = (module: string): ModuleFile | undefined => {
    const end = `${module}::`.indexOf("::");
    const name = module.slice(0, end);
    const stem = module.slice(end + 2).replaceAll("::", "/") || UNNAMED;
    const texts = textsOf(name) ?? {};
    for (const [before, after] of SPELLINGS) {
      const path = before + stem + after;
      const text = texts[path];
      if (text !== undefined) return { name: name === UNNAMED ? path : `${name}/${path}`, text };
    }
    return undefined;
  };
  const children = (parent: string): string[] => {
    const prefix = parent && `${parent}::`;
    return Object.entries({ ...packages, [UNNAMED]: files })
      .flatMap(([name, texts]) => Object.keys(texts).map((path) => moduleAt(name, path)))
      .filter((module) => module.startsWith(prefix))
      .map((module) => module.slice(prefix.length).split("::")[0] ?? "");
  };

  if (!Object.hasOwn(files, root)) {
    if (/\.w[eg]sl$/.test(root)) throw new TypeError(`the root \`${root}\` is not among the files`);
    return { root, read: find, children };
  }
  return withRoot({ root: moduleAt(UNNAMED, root), read: find, children }, { name: root, text: files[root] as string });
}

/** The module of the file at this path in a package. */
export function moduleAt(name: string, path: string): string {
  const stem = path.replace(/^\.\//, "").replace(/\.w[eg]sl$/, "");
  return stem === UNNAMED ? name : [name, ...stem.split("/")].join("::");
}

/** Makes `file` the root. If an import of the root's path would find another file, it gets a path that none can spell. */
export function withRoot(modules: Modules, file: ModuleFile): Modules {
  const isFound = modules.read(modules.root)?.name === file.name;
  const root = isFound ? modules.root : `${modules.root.replace(/::[^:]*$/, "")}::<root>`;
  return { ...modules, root, read: (module) => (module === root ? file : modules.read(module)) };
}

/** In threes: a package, a name that it uses for another, and the name that `read` gets. */
export function aliasesOf({ aliases = {} }: Modules): string[] {
  return Object.entries(aliases).flatMap(([user, names]) => Object.entries(names).flatMap((pair) => [user, ...pair]));
}

/** What `crates/wasm/src/host.rs` calls. It never throws, as an exception would skip Rust's clean-up. */
export interface Host {
  read(module: string): Partial<ModuleFile> & { problem?: string };
  children(parent: string): string[];
}

export function hostOf(modules: Modules): Host {
  return {
    read(module) {
      try {
        const file: Partial<Record<keyof ModuleFile, unknown>> | undefined = modules.read(module);
        if (!file) return {};
        const { name, text } = file;
        if (typeof name === "string" && typeof text === "string") return { name, text };
        return { problem: "its file needs a `name` and a `text` that are strings, and cannot be a promise" };
      } catch (error) {
        return { problem: error instanceof Error ? error.message : String(error) };
      }
    },
    children(parent) {
      try {
        return modules.children?.(parent).map(String) ?? [];
      } catch {
        // They serve only for a suggestion, in an error that is reported anyway.
        return [];
      }
    },
  };
}
