// The list of passes, their diffs, and the examples that show them.

import { expect, storing, test } from "./fixture.ts";

test("each named transform has an example in which it changes something", async ({ app, page }) => {
  await app.visit();
  for (const [example, pass, added] of [
    ["Packed vectors", "packed-vec3", "packed_vec3<f32>"],
    ["Array strides", "pad-array-elements", "@size(16) element"],
    ["Video frames", "multiplanar-external-texture", "struct "],
    ["Pixel local storage", "pixel-local", "var<private> pixel"],
  ] as const) {
    await app.chooseExample(example);
    await expect(page.locator("#pass-name")).toHaveText(pass);
    await expect(page.locator("#pass-list [aria-selected=true]")).not.toContainText("idle");
    await expect(page.locator(".cm-line.diff-added").filter({ hasText: added }).first()).toBeVisible();
    await expect(page.locator("#problem-count")).toHaveText("No problems");
  }
});

test("a pass says what it is for and what it changed, and idle ones are marked", async ({ app, page }) => {
  await app.open(storing("d[d[1]]"), { view: "passes" });
  const diff = page.getByRole("textbox", { name: "What the pass changed" });
  await expect(page.locator("#pass-name")).toHaveText("robustness");
  await expect(page.locator("#pass-summary")).toContainText(/\w+ \w+/);
  await expect(diff.locator(".diff-removed")).toHaveText(["d[0] = d[d[1]];"]);
  await expect(diff.locator(".diff-added").last()).toContainText("min(");

  await app.tab("robustness").press("ArrowDown");
  await expect(app.tab("loop-guard idle")).toBeFocused();
  await expect(page.locator("#pass-counts")).toContainText("Idle");
  await app.replaceSource(storing("1; while d[1] > 0 { d[2] = 1; }"));
  await expect(page.locator("#pass-counts")).toContainText("+");

  await page.getByLabel("Hide idle").check();
  await expect(page.locator("#pass-list .idle")).toHaveCount(0);
  await page.getByLabel("IR", { exact: true }).check();
  await expect(diff).toContainText("%");

  await app.append("?");
  await expect(page.getByText("Out of date: these are the passes")).toBeVisible();
});

test("the list is that of the chosen target", async ({ app, page }) => {
  await app.open(storing(1), { view: "passes" });
  await expect(app.tab("packed-vec3")).toHaveCount(1);
  await app.chooseTarget("SPIR-V");
  await expect(app.tab("std140")).toHaveCount(1);
  await expect(app.tab("packed-vec3")).toHaveCount(0);
  await app.chooseTarget("Rust");
  await expect(page.locator("#pass-summary")).toContainText("Choose a shader target");
});
