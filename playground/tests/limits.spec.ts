// Shaders that are deep, huge or never finish compiling.

import { diff } from "../src/compiler/diff.ts";
import { expect, storing, test } from "./fixture.ts";

function nested(depth: number, open: string, inside: string, close: string): string {
  return open.repeat(depth) + inside + close.repeat(depth);
}

function each(count: number, piece: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => piece(index)).join("");
}

test("nesting at the limits fits a worker's stack, for every target", async ({ app, page }) => {
  const statements = [
    `d[1] = ${nested(255, "abs(", "d[1]", ")")};`,
    `d[2] = ${nested(255, "d[", "0", "]")};`,
    nested(159, "if d[1] > 0 {\n", "d[0] = 1;", "}"),
    `${each(790, (i) => `if d[1] == ${i} { d[0] = ${i}; }\nelse `)} {}`,
  ];
  await app.open(storing(`0;\n${statements.join("\n")}`));
  for (const target of ["SPIR-V", "MSL", "HLSL", "GLSL", "WGSL", "AMDGPU"]) {
    await app.chooseTarget(target);
    expect(await app.problems.textContent(), target).toBe("");
    await expect(app.button("Save")).toBeEnabled();
  }
  await app.chooseTarget("MSL");
  await app.tab("Passes").click();
  await expect(page.locator("#passes-note")).toContainText("changed the shader");

  await app.replaceSource(storing(nested(5000, "(", "1", ")")));
  await expect(app.problems).toContainText("nests more than");
});

test("what is too large to draw is cut, and the page says so", async ({ app, page }) => {
  const declarations = `
    struct Sparse { @size(1000000000) a: u32, b: u32 }
    struct Wide { ${each(5000, (i) => `m${i}: u32,\n`)} }
    ${each(50, (i) => `struct S${i} { a: u32 }\n`)}
    ${each(1000, (i) => `override o${i} = 1;\n`)}`;
  await app.open(storing(1, declarations), { view: "layout", showOptions: true });
  await expect(page.getByText("padding · 999,999,984 bytes")).toBeVisible();
  await expect(page.getByText("4,900 more members not shown")).toBeAttached();
  await expect(page.getByText("12 more structs not shown")).toBeAttached();
  await expect(page.getByText("800 more overrides not shown")).toBeAttached();
  expect(await page.locator("*").count()).toBeLessThan(6000);
});

test("a huge output or result is shown in part and saved whole", async ({ app, page }) => {
  const name = "v".repeat(900);
  const shader = storing(`0; var ${name} = d[1];\n${`${name}++;\n`.repeat(1200)} d[2] = ${name}`);
  await app.open(shader, { target: "wgsl", inputs: [["d", "zeros:400000"]] });
  await expect(page.locator("#output-note")).toContainText("Cut at 1,000,000");
  expect((await app.download("Save")).bytes.length).toBeGreaterThan(1_000_000);

  await app.tab("Run").click();
  await app.button("Run").click();
  await expect(page.locator("#run-results")).toContainText("Cut at 20,000");
  expect(JSON.parse((await app.download("Save d")).bytes.toString())).toHaveLength(100_000);
});

test("a long diff is cut, but counted whole", () => {
  const before = each(10_500, (i) => `line ${i}\n`);
  const { lines, added } = diff(before, `${before}last`, true);
  expect(added).toBe(1);
  expect(lines.slice(10_000)).toEqual([{ kind: "gap", text: "501 more lines not shown" }]);
});

test("a paste that would make a file too large is refused", async ({ app }) => {
  await app.open("// kept");
  await app.source.evaluate((editor) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "x".repeat(2 ** 21));
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await expect(app.notices).toContainText("at most 2,097,152 characters");
  await expect(app.source).toHaveText("// kept");
});

test("a compiler that hangs is ended, and started again", async ({ app, page, context }) => {
  // No shader is known to hang the compiler, so the first worker is one that does.
  const body = `onmessage = () => { postMessage({ kind: "started" }); for (;;); };`;
  await context.route("**/worker-*.js", (route) => route.fulfill({ body, contentType: "text/javascript" }), {
    times: 1,
  });
  await page.clock.install();
  await page.goto("./");
  await expect(async () => {
    await page.clock.fastForward(10_000);
    expect(await app.problems.textContent()).toContain("time limit of 10 seconds");
  }).toPass();

  await app.replaceSource(storing(31));
  await expect(app.output).toContainText("31u");
});
