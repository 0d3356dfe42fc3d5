// From source to output: targets, options, variants, errors and origins.

import { load } from "chiaro";
import { keysOf } from "../src/option-sections.ts";
import { CHOICES, SAMPLES } from "../src/option-values.ts";
import { expect, storing, test } from "./fixture.ts";

test("the output follows typing, for every target", async ({ app }) => {
  await app.open(storing(1));
  await app.replaceSource(storing(4242));
  await expect(app.output).toContainText("4242");
  for (const [target, sign] of [
    ["SPIR-V", "OpEntryPoint GLCompute"],
    ["MSL", "kernel void"],
    ["HLSL", "[numthreads(1, 1, 1)]"],
    ["GLSL", "#version 310 es"],
    ["WGSL", "d[0] = 4242"],
    ["AMDGPU", "define amdgpu_cs"],
    ["TypeScript", "export"],
    ["Rust", "pub "],
    ["C", "#include"],
  ] as const) {
    await app.chooseTarget(target);
    await expect(app.output).toContainText(sign);
  }
});

test("saved and copied output is the package's, byte for byte", async ({ app, page }) => {
  const compiler = await load();
  await app.open(storing(7), { target: "spirv" });
  const { words } = compiler.compile(storing(7), { target: "spirv" });
  expect(await app.download("Save")).toEqual({ name: "a.spv", bytes: Buffer.from(words.buffer) });

  await app.chooseTarget("HLSL");
  const { text } = compiler.compile(storing(7), { target: "hlsl" });
  expect(await app.download("Save")).toEqual({ name: "a.hlsl", bytes: Buffer.from(text) });
  await app.button("Copy").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
});

test("options change the output, and a wrong one gets a message", async ({ app, page }) => {
  await app.open(storing("d[d[1]]"), { target: "glsl", showOptions: true });
  await app.option("version").selectOption("450");
  await expect(app.output).toContainText("#version 450");
  await expect(app.output).toContainText("min(");
  await app.option("bounds_checks").uncheck();
  await expect(app.output).not.toContainText("min(");

  await app.option("remap_bindings").fill("[{");
  await expect(app.problems).toContainText("shared.remap_bindings is not JSON");
  await app.option("remap_bindings").fill("7");
  await expect(app.problems).not.toContainText("JSON");
  await expect(app.problems).toContainText("remap_bindings");
  await app.option("remap_bindings").fill(JSON.stringify(SAMPLES.get("shared.remap_bindings")));
  await app.chooseTarget("HLSL");
  await expect(app.output).toContainText("register(u5");

  const keys = (["hlsl", "shared", "device"] as const).flatMap(keysOf).map(({ key }) => key);
  await expect(page.locator("#options label")).toHaveText(["dialect", "debug", ...keys]);
});

test("the compiler takes every value that the options offer", async () => {
  const compiler = await load();
  const choices = [...CHOICES].flatMap(([path, values]) => values.map((value) => [path, value] as const));
  for (const [path, value] of [...choices, ...SAMPLES]) {
    const [section = "", key = ""] = path.split(".");
    const target = (["spirv", "hlsl", "glsl", "amdgpu"] as const).find((name) => name === section) ?? "msl";
    const options = { [section]: { [key]: value } };
    const shader = "@fragment fn main() -> @location(0) vec4f { return vec4f(); }";
    expect.soft(() => compiler.compile(shader, { target, options }), path).not.toThrow();
  }
});

test("an entry point is chosen for a target that takes one", async ({ app, page }) => {
  await app.visit();
  await app.chooseTarget("GLSL");
  await expect(page.locator("#entry-point option")).toHaveText(["shade (fragment)", "place (vertex)"]);
  await expect(page.locator("#entry-point")).toHaveValue("shade");
  await page.locator("#entry-point").selectOption("place");
  await expect(app.output).toContainText("gl_Position");
});

test("features, constants and the dialect choose a variant", async ({ app }) => {
  await app.visit();
  await app.chooseExample("Imports and features");
  await expect(app.output).toContainText("add_fog");
  await app.option("FOG").uncheck();
  await expect(app.output).not.toContainText("add_fog");
  await app.option("TOON").check();
  await app.option("BANDS").pressSequentially("1");
  await expect(app.output).toContainText(/round\(facing \* (14|41)\.0\)/);

  await app.replaceSource(storing("u32(u64(d[1]))"));
  await expect(app.problems).toContainText("u64");
  await app.option("dialect").selectOption("wgpu");
  await expect(app.problems).toBeEmpty();
});

test("overrides take values, which are forgotten with the override", async ({ app }) => {
  await app.visit();
  await app.chooseExample("Overrides");
  await app.option("exposure").fill("2.75");
  await expect(app.output).toContainText("2.75f");
  await app.option("exposure").fill("bright");
  await expect(app.problems).toContainText("exposure needs a number");
  await app.option("exposure").fill("");
  await app.option("tile_size").fill("");
  await expect(app.problems).toContainText("tile_size");

  await app.option("use_reinhard").selectOption("false");
  await app.replaceSource(storing(99));
  await expect(app.output).toContainText("99u");
  await expect(app.problems).toBeEmpty();
});

test("an error shows in its file with its help, and the output goes stale", async ({ app, page }) => {
  const files = [
    { name: "main.wesl", text: storing("package::lib::five()") },
    { name: "lib.wesl", text: "fn five() -> u32 { let count = 5u;\r\n/* 😀 */ return count; }" },
  ];
  await app.open("", { files, open: "lib.wesl" });
  await app.source.press("ControlOrMeta+End");
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "s"]) await page.keyboard.press(key);
  await expect(page.getByText("Out of date: this is the last output")).toBeVisible();
  await expect(app.output).toContainText("kernel void");
  await expect(app.button("Save")).toBeDisabled();

  await app.tab("main.wesl").click();
  await expect(page.locator(".cm-lintRange")).toHaveCount(0);
  await app.button("lib.wesl:2:17").click();
  await expect(app.source).toBeFocused();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("counts");
  await page.locator(".cm-lintRange-error").hover();
  await expect(page.locator(".cm-tooltip-lint")).toContainText("Help: did you mean count?");

  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.button("Save")).toBeEnabled();
  await expect(page.getByText("Out of date: this is the last output")).toBeHidden();
});

test("a source line shows its lines in the output, and back", async ({ app, page }) => {
  await app.open(storing("111;\n  d[1] = 222"));
  await app.source.getByText("222").click();
  await expect(page.locator(".linked-line").filter({ hasText: "222" })).toHaveCount(1);
  await expect(page.locator(".linked-line").filter({ hasText: "111" })).toHaveCount(0);
  await app.output.getByText("111u").click();
  await expect(page.locator("#editor .cm-activeLine")).toContainText("111");
});
