// Nesting at the limits of docs/limits.md fits both stacks: the WebAssembly's own, and that of the engine.

import { execFileSync } from "node:child_process";
import path from "node:path";

import { expect, test } from "@playwright/test";

import { installed, project } from "./installed.js";

function shader(declarations: string, body: string): string {
  return `@group(0) @binding(0) var<storage, read_write> d: array<u32>;
    ${declarations} @compute @workgroup_size(1) fn main() { ${body} }`;
}

function nested(depth: number, open: string, inside: string, close: string): string {
  return open.repeat(depth) + inside + close.repeat(depth);
}

function each(count: number, piece: (at: number) => string): string {
  return Array.from({ length: count }, (_, at) => piece(at)).join("");
}

const chain = (depth: number, last: string): string =>
  `${each(depth, (at) => `if d[d[1]] == ${at} { d[0] = 1; } else `)}{ ${last} }`;
const calls = (depth: number): string => `d[0] = ${nested(depth, "abs(", "d[1]", ")")};`;

/** Each shape, with the least depth that it must reach. */
const SHAPES: Record<string, [number, (depth: number) => string]> = {
  calls: [255, (depth) => shader("", calls(depth))],
  indices: [255, (depth) => shader("", `d[0] = ${nested(depth, "d[", "d[1]", "]")};`)],
  operators: [255, (depth) => shader("", `d[0] = ${nested(depth, "~", "d[1]", "")};`)],
  "short circuits": [120, (depth) => shader("", `d[0] = u32(${nested(depth, "(d[1] > 0 && ", "d[2] > 0", ")")});`)],
  ifs: [159, (depth) => shader("", nested(depth, "if d[1] > 0 { ", "d[0] = 1;", "}"))],
  loops: [159, (depth) => shader("", nested(depth, "for (; d[1] > 0;) { ", "d[0] = 1;", "}"))],
  switches: [79, (depth) => shader("", nested(depth, "switch d[1] { default { ", "d[0] = 1;", "} }"))],
  "else ifs": [795, (depth) => shader("", chain(depth, ""))],
  "calls in else ifs": [795, (depth) => shader("", chain(depth, calls(250)))],
  structs: [
    250,
    (depth) =>
      shader(
        `struct S0 { a: u32 } ${each(depth, (at) => `struct S${at + 1} { a: S${at} }`)}
    @group(0) @binding(1) var<storage, read_write> s: array<S${depth}, 2>;`,
        "s[0] = s[d[0]];",
      ),
  ],
  arrays: [
    250,
    (depth) => shader(`var<workgroup> a: ${nested(depth, "array<", "u32", ", 1>")}; `, "let b = a; a = b;"),
  ],
};

// A new process has not optimised any code yet, and so has the largest frames.
const SCRIPT = `
  import { readFileSync } from "node:fs";
  import { load } from "chiaro";
  import { minify, reflect } from "chiaro/small";
  const [text, compiler] = [readFileSync("deep.wgsl", "utf8"), await load()];
  const targets = ["spvasm", "msl", "hlsl", "glsl", "wgsl", "amdgpu"];
  const texts = targets.map((target) => compiler.compile(text, { target }).text);
  texts.push(compiler.minify({ files: { "deep.wesl": text } }).text, (await minify(text)).text);
  texts.push(compiler.bindings(text, { language: "typescript" }).text, JSON.stringify(await reflect(text)));
  texts.push(compiler.compile(readFileSync("deep.spv"), { target: "msl" }).text);
  console.log(String(texts.filter((it) => it.length > 100).length));`;

for (const [name, [least, make]] of Object.entries(SHAPES)) {
  test(`${name}, as deep as they may nest`, async () => {
    const compiler = await (await installed()).whole.load();
    let depth = least;
    expect(compiler.check(make(depth))).toEqual([]);
    while (compiler.check(make(depth + 1)).length === 0) depth++;
    expect(compiler.check(make(depth + 1))[0]?.message).toMatch(/nests? more than/);
    expect(compiler.check(make(20_000))[0]?.message).toMatch(/nests? more than/);

    // SPIR-V wraps a variable's type in a struct and a pointer, which count when it is read.
    const { words } = compiler.compile(make(depth - 2), { target: "spirv" });
    const cwd = project({ "deep.wgsl": make(depth), "deep.spv": new Uint8Array(words.buffer), "main.js": SCRIPT });
    expect(execFileSync(process.execPath, [path.join(cwd, "main.js")], { cwd, encoding: "utf8" })).toBe("11\n");
  });
}
