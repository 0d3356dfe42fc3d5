// Each call of the package, in Node.

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

import { expect, test } from "@playwright/test";
import type { Compiler, Modules, Options, Source } from "chiaro";

import { installed, project } from "./installed.js";

const SCALE = `override factor = 2.0;
@group(0) @binding(0) var<storage, read_write> values: array<f32>;
@compute @workgroup_size(2) fn scale(@builtin(local_invocation_index) i: u32) {
  let old = values[i];
  values[i] = old * factor;
}`;
const SKY = "@fragment fn sky() -> @location(0) vec4f { return vec4f(package::fog::density); }";

let compiler: Compiler;
test.beforeAll(async () => {
  compiler = await (await installed()).whole.load();
});

test("the programs of the manual pass the type checker, and run", () => {
  const manual = ["../docs/javascript.md", "README.md"].map((page) => readFileSync(page, "utf8")).join("");
  const programs = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1] ?? "");
  expect(programs.length).toBeGreaterThan(3);
  const files = Object.fromEntries(programs.map((program, at) => [`${at}.js`, program]));
  const cwd = project(files);
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const strict = ["--strict", "--checkJs", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  expect(spawnSync(process.execPath, [tsc, ...strict, ...Object.keys(files)], { cwd, encoding: "utf8" }).stdout).toBe(
    "",
  );
  for (const name of Object.keys(files)) execFileSync(process.execPath, [path.join(cwd, name)]);
});

test("a diagnostic counts as editors do", async () => {
  const text = "// é\r\n/* 😀\u2028 */ const a = lenght(1.0);";
  for (const build of [(await installed()).whole, (await installed()).small]) {
    for (const source of [text, `\ufeff${text}`, { files: { "a.wesl": `\ufeff${text}` } }]) {
      const [error, ...others] = await build.check(source, { name: "a.wesl" });
      expect(error).toMatchObject({
        severity: "error",
        file: "a.wesl",
        line: 2,
        column: 21,
        endLine: 2,
        endColumn: 27,
      });
      expect(error).toMatchObject({ offset: text.indexOf("lenght"), length: 6, help: "did you mean `length`?" });
      expect(others).toEqual([]);
    }
    await expect(build.reflect(text)).rejects.toThrow(build.ShaderError);
    await expect(build.link(text)).rejects.toThrow(/^shader:\d+:\d+: error: .*`lenght`/);
  }
});

test("a label can be in another file", () => {
  const files = {
    "main.wesl": "import package::other::hidden; const a = hidden;",
    "other.wesl": "\nprivate const hidden = 1;",
  };
  expect(compiler.check({ files })).toMatchObject([{ file: "main.wesl", labels: [{ file: "other.wesl", line: 2 }] }]);
});

test("a changed file is never stale", () => {
  const files: Record<string, string> = { "./sky.wesl": SKY, "./fog.wgsl": "const density = 0.25;" };
  expect(compiler.link({ files }).text).toContain("0.25");
  files["./fog.wgsl"] = "const density = 0.75;";
  expect(compiler.link({ files }).text).toContain("0.75");
  files["./fog.wesl"] = "@if(THICK) const density = constants::D; @else const density = 0.5;";
  expect(compiler.link({ files }, { features: { THICK: false } }).text).toContain("0.5");
  expect(compiler.link({ files }, { features: ["THICK"], constants: { D: 0.125 } }).text).toContain("0.125");
  expect(compiler.check({ files: { "sky.wesl": SKY, "fogs.wesl": "" } })[0]?.help).toContain("`fogs`");
});

test("a root is its own file, also where an import would find another", () => {
  const files = { "a.wesl": "fn first() {}", "a.wgsl": "fn second() {}" };
  expect(compiler.link({ files, root: "a.wgsl" }).text).toContain("second");
});

test("what `read` throws is an error at the import", () => {
  const reading = (fog: () => unknown): Modules => ({
    root: "package::sky",
    read: (module) => (module === "package::sky" ? { name: "sky.wesl", text: SKY } : (fog() as undefined)),
  });
  const problems: [() => unknown, string][] = [
    [() => JSON.parse("{") as unknown, "JSON"],
    [() => compiler.check(""), "may not call the compiler"],
    [() => Promise.resolve(), "cannot be a promise"],
  ];
  for (const [fog, reason] of problems) {
    const [error] = compiler.check(reading(fog));
    expect(error).toMatchObject({ file: "sky.wesl", line: 1 });
    expect(error?.rendered).toContain(reason);
  }
});

test("a wrong argument is a TypeError that names it", async () => {
  const wrong: [unknown, object, RegExp][] = [
    [SCALE, {}, /`target` must be one of `spirv`/],
    [SCALE, { target: "msl", entry: "scale" }, /no option `entry`/],
    [SCALE, { target: "msl", overrides: { factor: "big" } }, /`overrides.factor` that can be `big`/],
    [SCALE, { target: "msl", features: new Set(["A"]) }, /`features` takes only/],
    [
      SCALE,
      { target: "msl", options: { msl: { point_sise: true } } },
      /`msl.point_sise` is not an option.*`point_size`/,
    ],
    [SCALE, { target: "msl", name: "a\0target\0\0hlsl" }, /may not have a null character/],
    [undefined, { target: "msl" }, /a source is a string/],
    [{ files: { "a.wesl": "" }, root: "b.wesl" }, { target: "msl" }, /`b.wesl` is not among the files/],
  ];
  for (const [source, options, message] of wrong) {
    const call = (): unknown => compiler.compile(source as Source, options as Options & { target: "msl" });
    expect(call).toThrow(TypeError);
    expect(call).toThrow(message);
  }
  await expect((await installed()).small.check(new Uint32Array(5))).rejects.toThrow(/`chiaro\/small` cannot read/);
  expect(() => compiler.reflect(Buffer.from(SCALE))).toThrow(/SPIR-V/);
});

test("an override keeps its sign, and must be finite", () => {
  const run = (factor: number): unknown =>
    compiler.run(SCALE, { overrides: { factor }, inputs: { values: "[1, 2]" } }).buffers;
  expect(run(-0)).toEqual({ values: "[-0.0, -0.0]\n" });
  expect(() => run(NaN)).toThrow(/factor/);
});

test("SPIR-V is read from any view", () => {
  const { words } = compiler.compile(SCALE, { target: "spirv" });
  const odd = Buffer.concat([Buffer.alloc(1), new Uint8Array(words.buffer)]).subarray(1);
  for (const binary of [words, words.buffer, odd]) expect(compiler.reflect(binary).entryPoints[0]?.name).toBe("scale");
  expect(compiler.check(words.subarray(0, 20), { name: "cut.spv" })).toMatchObject([{ file: "cut.spv", line: 0 }]);
});

test("every text says which of its lines a statement has become", () => {
  const files = {
    "main.wesl": `\n${SCALE}`.replace("old * factor", "package::math::half(old)"),
    "math.wesl": "fn half(x: f32) -> f32 {\n  return x * 0.5;\n}",
  };
  const products = {
    spvasm: /OpFMul/,
    msl: /\* 0\.5/,
    hlsl: /\* 0\.5/,
    glsl: /\* 0\.5/,
    wgsl: /\* 0\.5/,
    amdgpu: /fmul/,
  };
  for (const [target, product] of Object.entries(products) as [keyof typeof products, RegExp][]) {
    for (const debug of [false, true]) {
      const { text, origins } = compiler.compile({ files }, { target, debug, origins: true });
      const outputLine = text.split("\n").findLastIndex((line) => product.test(line)) + 1;
      expect(origins, target).toContainEqual({ outputLine, file: "math.wesl", line: 2 });
      expect(text).toBe(compiler.compile({ files }, { target, debug }).text);
    }
  }
});

test("the passes say what each has changed, up to a refusal", () => {
  const { text, passes } = compiler.passes(SCALE, { target: "msl" });
  expect(text).toContain("override factor");
  expect(passes).toContainEqual({
    name: "overrides",
    summary: "gives overrides their values",
    text: expect.stringContaining("* 2"),
  });
  expect(passes.find(({ name }) => name === "pixel-local")?.text).toBeNull();
  const refused = compiler.passes(SCALE.replace(" = 2.0", ": f32"), { target: "msl", view: "ir" });
  expect(refused.diagnostics).toMatchObject([{ severity: "error", line: 1 }]);
  expect(refused.text).toContain("fn $scale");
});

test("a compute shader runs on what it is given", () => {
  const zeros = "[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]\n";
  expect(compiler.inputs(SCALE)).toEqual([{ name: "values", type: "array<f32>", writable: true, zeros }]);
  expect(compiler.run(SCALE, { inputs: { values: "[1, 2, 3]" } }).buffers).toEqual({ values: "[2.0, 4.0, 3.0]\n" });
  const { warnings } = compiler.run(SCALE, { inputs: { values: 8 }, workgroups: [2, 1, 1] });
  expect(warnings[0]?.message).toContain("data race");
  expect(() => compiler.run(SCALE)).toThrow("`values` was given no value");
  expect(() => compiler.run(SCALE, { inputs: { values: "[1,\n true]" } })).toThrow(/^values:2:2: error/);
  expect(() => compiler.run(SCALE, { inputs: { values: 2 ** 31 } })).toThrow("limit of 64 MiB");
  expect(() =>
    compiler.run("@compute @workgroup_size(1) fn f() { var i = 0; while i == 0 {} }", { stepLimit: 99 }),
  ).toThrow("99");
});

test("after a trap, the next call works", () => {
  const script = `
    import { load } from "chiaro";
    const compiler = await load();
    try { compiler.check("const a = 1;".padEnd(40 << 20)); } catch (error) { console.log(error.message); }
    console.log(compiler.minify({ files: { "a.wesl": "@compute @workgroup_size(8) fn f() {}" } }).text);`;
  const main = path.join(project({ "main.js": script }), "main.js");
  const printed = execFileSync(process.execPath, ["--wasm-max-mem-pages=400", main], { encoding: "utf8" });
  expect(printed).toMatch(/^Chiaro has run out of memory.*\n@compute@workgroup_size\(8\)fn f\(\)\{\}\n/s);
});
