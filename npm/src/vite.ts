// A Vite plugin, with which a program imports a `.wgsl` or `.wesl` file.

import path from "node:path";

import type { Plugin, Rollup } from "vite";

import { type Compiler, type Diagnostic, type Options, ShaderError, load } from "./index.js";
import { Folders } from "./vite/folders.js";
import { readText } from "./vite/text.js";

export interface PluginOptions extends Pick<Options, "dialect" | "features" | "constants"> {
  /** The folders of WESL's packages by their names, from Vite's root. They win over a `wesl.toml`. */
  packages?: Readonly<Record<string, string>> | undefined;
  /** Shortens names, and drops blank space and dead code. */
  minify?: boolean | undefined;
}

/** What is known of one imported shader. */
interface Imported {
  /** The files that decide what it is, also those that were looked for in vain. */
  files: ReadonlySet<string>;
  hasFailed: boolean;
}

export default function chiaro(options: PluginOptions = {}): Plugin {
  const imported = new Map<string, Imported>();
  let root = process.cwd();
  /** Only the development server has this. */
  let watch: ((files: string[]) => void) | undefined;

  return {
    name: "chiaro",
    enforce: "pre",
    // Vite's bundling of dependencies would move the package away from its WebAssembly.
    config: () => ({ optimizeDeps: { exclude: ["chiaro"] } }),
    configResolved(config) {
      root = config.root;
    },
    configureServer(server) {
      watch = (files) => server.watcher.add(files);
    },

    // This is no `load` hook, so that Vite's own rules decide which files it may serve.
    async transform(_, id) {
      const [file = "", search] = id.split("?", 2);
      const query = new URLSearchParams(search);
      if (!/^[^\0].*\.w[eg]sl$/i.test(file) || query.has("raw") || query.has("url")) return null;

      const [compiler, folders] = [await load(), new Folders(root, options.packages ?? {})];
      const state = { files: folders.files, hasFailed: true };
      imported.set(id, state);
      try {
        const { code, warnings } = translate(compiler, file, folders, withFeatures(options, query.get("features")));
        for (const warning of warnings) this.warn(warning.rendered);
        state.hasFailed = false;
        return { code, map: { mappings: "" }, moduleType: "js" };
      } catch (error) {
        if (!(error instanceof ShaderError)) throw error;
        return this.error(overlayOf(error.diagnostics));
      } finally {
        if (watch) watch([...folders.files]);
        else for (const needed of folders.files) this.addWatchFile(needed);
      }
    },

    hotUpdate({ file, modules }) {
      const { moduleGraph, hot } = this.environment;
      const stale = [...imported].filter(([, { files }]) => files.has(path.resolve(file)));
      const nodes = stale.flatMap(([id]) => moduleGraph.getModuleById(id) ?? []);
      for (const node of nodes) moduleGraph.invalidateModule(node);
      // Vite sends no update for a module that it has never analysed, so the overlay would stay.
      if (stale.some(([, { hasFailed }]) => hasFailed)) hot.send({ type: "full-reload" });
      return [...new Set([...modules, ...nodes])];
    },
  };
}

/** The options, with the features that an import names in its query. */
function withFeatures(options: PluginOptions, named: string | null): PluginOptions {
  const { features = {} } = options;
  const entries = (names: readonly string[]): [string, boolean][] => names.map((name) => [name, true]);
  const own = Array.isArray(features) ? entries(features) : Object.entries(features);
  const more = entries(named?.split(",").filter(Boolean) ?? []);
  return { ...options, features: Object.fromEntries([...own, ...more]) };
}

/** The JavaScript of a shader. Plain WGSL stays as it is, so that a browser's messages name its own lines. */
function translate(
  compiler: Compiler,
  file: string,
  folders: Folders,
  { dialect, features, constants, minify }: PluginOptions,
): { code: string; warnings: Diagnostic[] } {
  const options = { name: file, dialect, features, constants };
  folders.files.add(path.resolve(file));
  const source = /\.wesl$/i.test(file) ? folders.around(file) : readText(file);
  const { text, warnings } =
    typeof source === "string" && !minify
      ? { text: source, warnings: compiler.check(source, options) }
      : compiler[minify ? "minify" : "link"](source, options);
  // This also throws the errors that `check` has only listed.
  const reflection = compiler.reflect(source, options);
  const code = `export default ${JSON.stringify(text)};\nexport const reflection = ${JSON.stringify(reflection)};\n`;
  return { code, warnings };
}

function overlayOf(diagnostics: Diagnostic[]): Rollup.RollupError {
  const first = diagnostics.find(({ severity }) => severity === "error");
  const frame = diagnostics.map(({ rendered }) => rendered).join("\n");
  const place = first?.line ? { loc: { file: first.file, line: first.line, column: first.column } } : {};
  return { message: first?.message ?? frame, frame, ...place };
}
