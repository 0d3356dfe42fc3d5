// Compute shaders in the interpreter.

import { expect, storing, test } from "./fixture.ts";

const ENDLESS = storing("0; while d[0] == 0 {}");

test("a shader runs on typed values, and only when asked", async ({ app, page }) => {
  await app.visit();
  await app.chooseExample("Prefix sum");
  const sums = page.getByRole("group", { name: "Result sums" });
  await expect(app.button("Run")).toBeEnabled();
  await expect(page.locator("#run-results")).toBeEmpty();
  await app.button("Run").click();
  await expect(sums).toHaveText("[3, 4, 8, 9, 14, 23, 25, 31]");

  await page.getByLabel("numbers").fill("[1, 1, 1, 1, 1, 1, 1, 1]");
  await expect(page.getByText("Out of date: run again")).toBeVisible();
  await app.button("Run").click();
  await expect(sums).toHaveText("[1, 2, 3, 4, 5, 6, 7, 8]");
  expect(JSON.parse((await app.download("Save sums")).bytes.toString())).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);

  await page.getByLabel("numbers").fill("[1, 2]");
  await app.button("Run").click();
  await expect(page.locator("#run-results .error")).toContainText("8 elements");

  await page.getByLabel("numbers").fill("zeros:32");
  await page.getByLabel("Workgroups in x").fill("2");
  await app.button("Run").click();
  await expect(page.locator("#run-results .warning").first()).toContainText("data race");
});

test("a shader that cannot run says why", async ({ app, page }) => {
  await app.open("@fragment fn main() {}", { view: "run" });
  await expect(page.locator("#run-status")).toContainText("Only a compute shader");
  await expect(app.button("Run")).toBeDisabled();
  await app.replaceSource(storing("textureDimensions(t).x", "@group(0) @binding(1) var t: texture_2d<f32>;"));
  await expect(page.locator("#run-status")).toContainText("t is not a buffer");
});

test("an endless run leaves the page alive, and ends by Stop or at the time limit", async ({ app, page }) => {
  await page.clock.install();
  await app.open(ENDLESS, { view: "run" });
  const status = page.locator("#run-status");
  await app.button("Run").click();
  await expect(app.button("Stop")).toBeFocused();
  await app.button("Stop").click();
  await expect(status).toHaveText("Stopped.");

  await app.button("Run").click();
  await app.append("?");
  await expect(app.problems).toContainText("error");
  await expect(async () => {
    await page.clock.fastForward(30_000);
    expect(await status.textContent()).toContain("time limit of 30 seconds");
  }).toPass();

  await app.replaceSource(storing(5));
  await app.button("Run").click();
  await expect(page.getByRole("group", { name: "Result d" })).toContainText("[5");
});
