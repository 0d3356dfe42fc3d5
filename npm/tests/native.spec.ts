// The package gives what the command line gives, byte for byte.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";

import { expect, test } from "@playwright/test";
import type { Compiler, Options, Source, Target } from "chiaro";

import { bevyPackages, bevyVariants, shadersIn } from "./corpus.js";
import { installed, project, setting } from "./installed.js";

const EXTENSIONS = { spirv: "spv", msl: "metal", hlsl: "hlsl", glsl: "glsl", wgsl: "wgsl", amdgpu: "ll" } as const;
const TARGETS = Object.keys(EXTENSIONS) as (keyof typeof EXTENSIONS)[];
const corpus = process.env.CHIARO_CORPUS;

function digest(extension: string, contents: string | NodeJS.ArrayBufferView): string {
  return `${extension} ${createHash("sha256").update(contents).digest("hex")}`;
}

function native(...args: string[]): string {
  return execFileSync(setting("CHIARO_NATIVE"), args, { encoding: "utf8", stdio: "pipe" });
}

/** Gives 1 to each override that has no default. */
function overridesOf(compiler: Compiler, source: Source, options: Options): Record<string, number> {
  const open = compiler.reflect(source, options).overrides.filter(({ required }) => required);
  return Object.fromEntries(open.map(({ id, name }) => [id ?? name, 1]));
}

function flags(flag: string, values: Record<string, string | number>): string[] {
  return Object.entries(values).flatMap(([key, value]) => [flag, `${key}=${value}`]);
}

/** Compares every target's outputs, and returns how many there are. What one side refuses, the other must too. */
async function compareTargets(source: Source, reading: Options, args: string[]): Promise<number> {
  const { whole, small } = await installed();
  const compiler = await whole.load();
  const options = { ...reading, overrides: overridesOf(compiler, source, reading) };
  const entryPoints = compiler.reflect(source, options).entryPoints.map(({ name }) => name);

  const ours: string[] = [];
  for (const target of TARGETS) {
    const isSplit = (target === "glsl" || target === "amdgpu") && entryPoints.length > 1;
    for (const entryPoint of isSplit ? entryPoints : [undefined]) {
      try {
        const output = compiler.compile(source, { ...options, target, entryPoint });
        ours.push(digest(EXTENSIONS[target], "words" in output ? output.words : output.text));
      } catch (error) {
        if (!(error instanceof whole.ShaderError)) throw error;
      }
    }
  }
  const folder = path.join(project({}), "out");
  const more = [...TARGETS.flatMap((target) => ["--to", target]), ...flags("--override", options.overrides)];
  const { status } = spawnSync(setting("CHIARO_NATIVE"), ["compile", ...args, ...more, "--out-dir", folder]);
  expect(status, args.join(" ")).toBeLessThan(2);
  const theirs = (existsSync(folder) ? readdirSync(folder) : []).map((name) =>
    digest(
      path
        .extname(name)
        .slice(1)
        .replace(/vert|frag|comp/, "glsl"),
      readFileSync(path.join(folder, name)),
    ),
  );
  expect(ours.sort(), args.join(" ")).toEqual(theirs.sort());
  expect(theirs).toContain(digest("wgsl", (await small.link(source, options)).text));
  return ours.length;
}

/** The lines of a text at its origins must be those that follow the marks of `debug`. */
function checkOrigins(compiler: Compiler, text: string, target: Exclude<Target, "spirv">, options: Options): void {
  const plain = compiler.compile(text, { ...options, target, origins: true });
  const marked = compiler.compile(text, { ...options, target, debug: true }).text.split("\n");
  const lines = plain.text.split("\n");
  const wanted = marked.flatMap((line, at) =>
    line.startsWith("#line ") ? [[parseInt(line.slice(6)), marked[at + 1]]] : [],
  );
  expect(plain.origins?.map(({ line, outputLine }) => [line, lines[outputLine - 1]])).toEqual(wanted);
}

const folders = { examples: path.resolve("../examples"), samples: corpus && path.join(corpus, "samples") };
for (const [title, folder] of Object.entries(folders)) {
  test(`the ${title}`, async () => {
    test.skip(!folder, "there is no corpus");
    const { whole, small } = await installed();
    const compiler = await whole.load();
    const shaders = shadersIn(folder ?? "").filter((shader) => path.dirname(shader.path) === folder);
    let outputs = 0;
    for (const { path: file, text } of shaders) {
      outputs += await compareTargets(text, {}, [file]);
      const minified = native("compile", file, "--to", "wgsl", "--minify");
      const reflection: unknown = JSON.parse(native("reflect", file));
      for (const build of [whole, small]) {
        expect((await build.minify(text)).text).toBe(minified);
        expect(await build.reflect(text)).toEqual(reflection);
      }
      expect(compiler.bindings(text, { language: "typescript" }).text).toBe(
        native("bindings", file, "--to", "typescript"),
      );

      const options = { overrides: overridesOf(compiler, text, {}) };
      const { words } = compiler.compile(text, { ...options, target: "spirv" });
      const binary = path.join(project({ "a.spv": new Uint8Array(words.buffer) }), "a.spv");
      expect(compiler.compile(words, { target: "msl" }).text).toBe(native("compile", binary, "--to", "msl"));
      checkOrigins(compiler, text, "msl", options);
      checkOrigins(compiler, text, "hlsl", options);
    }
    console.log(`${outputs} outputs of ${shaders.length} ${title} are the same`);
    expect(outputs).toBeGreaterThan(5 * shaders.length);
  });
}

test("const-expressions have the same last bits", async () => {
  const names = "acos asin asinh atan atanh cos cosh exp exp2 log log2 sin sinh tan tanh".split(" ");
  const calls = Array.from({ length: 60 }, (_, at) => (at + 1) / 61).flatMap((x) => [
    ...names.map((name) => `${name}(${x})`),
    `acosh(1 + ${x})`,
    `atan2(${x}, 1.7)`,
    `pow(${x}, 1.7)`,
  ]);
  const stores = calls.map((call, at) => `bits[${at}] = fract(${call} * 0x1p40);`);
  const text = `@group(0) @binding(0) var<storage, read_write> bits: array<f32>;
    @compute @workgroup_size(1) fn main() { ${stores.join("\n")} }`;
  const file = path.join(project({ "bits.wgsl": text }), "bits.wgsl");
  const { whole } = await installed();
  expect((await whole.link(text)).text).toBe(native("compile", file, "--to", "wgsl"));
});

// Two halves, as there are two workers.
for (const half of [0, 1]) {
  test(`Bevy's variants, half ${half + 1}`, async () => {
    test.skip(!corpus, "there is no corpus");
    const [packages, folder] = [bevyPackages(corpus ?? ""), path.join(corpus ?? "", "bevy/packages")];
    const places = flags(
      "--package",
      Object.fromEntries(Object.keys(packages).map((name) => [name, path.join(folder, name)])),
    );
    const variants = bevyVariants(corpus ?? "").filter((_, at) => at % 2 === half);
    let outputs = 0;
    for (const { root, features, constants } of variants) {
      const file = `${path.join(folder, ...root.split("::"))}.wesl`;
      const args = [
        file,
        "--dialect",
        "wgpu",
        ...places,
        ...flags("--const", constants),
        ...features.map((it) => `-D${it}`),
      ];
      outputs += await compareTargets({ files: {}, packages, root }, { dialect: "wgpu", features, constants }, args);
    }
    console.log(`${outputs} outputs of ${variants.length} variants are the same`);
    expect(outputs).toBeGreaterThan(4 * variants.length);
  });
}
