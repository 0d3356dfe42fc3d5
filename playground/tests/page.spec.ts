// The page as a whole: themes, the keyboard, a phone, and its privacy.

import AxeBuilder from "@axe-core/playwright";
import { expect, storing, test } from "./fixture.ts";

for (const [name, colorScheme, width] of [
  ["light", "light", 1280],
  ["dark", "dark", 1280],
  ["on a phone", "light", 390],
] as const) {
  test(`every view passes axe and fits the screen, ${name}`, async ({ app, page }) => {
    const check = async () => {
      await app.built();
      // The legacy mode saves a new page for each run, and differs only for frames.
      const { violations } = await new AxeBuilder({ page })
        .setLegacyMode()
        .options({ resultTypes: ["violations"] })
        .analyze();
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary ?? ""}`)),
      ).toEqual([]);
      const tooWide = await page.evaluate(() =>
        [...document.querySelectorAll("html, .bar, .sheet, dialog")]
          .filter((part) => part.scrollWidth > part.clientWidth)
          .map((part) => `${part.tagName}.${part.className}`),
      );
      expect(tooWide).toEqual([]);
    };
    const showPane = async (pane: string) => {
      if (width < 900) await page.getByRole("navigation").getByRole("button", { name: pane }).click();
    };
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const shader = storing(
      "s.v[d[77]]",
      "\nstruct S { a: f32, v: vec3u } // Padded.\n@group(0) @binding(1) var<uniform> s: S;\noverride o = 1.5;",
    );
    await app.open(shader, { showOptions: true, pass: "packed-vec3" });
    await app.source.getByText("77", { exact: true }).click();
    await showPane("Options");
    await check();
    if (width < 900) {
      await showPane("Result");
      await check();
    } else await app.button("Options").click();

    await app.tab("Passes").click();
    await expect(page.locator(".diff-word").first()).toBeVisible();
    await check();
    await app.tab("Layout").click();
    await check();
    await app.tab("Run").click();
    await app.button("Run").click();
    await expect(page.locator("#run-results .warning")).toBeVisible();
    await check();

    await app.tab("Output").click();
    await showPane("Source");
    await app.append(" const c = SS;");
    await app.drop({ "photo.png": "" });
    await expect(app.button("Dismiss")).toBeVisible();
    await check();
    for (const dialog of ["Examples", "Drafts"]) {
      await app.button(dialog).click();
      await check();
      await page.keyboard.press("Escape");
    }
  });
}

test("the theme follows the system until it is switched, and is remembered", async ({ app, page }) => {
  const [light, dark] = ["rgb(245, 245, 242)", "rgb(21, 22, 27)"];
  await app.visit();
  await expect(page.locator("body")).toHaveCSS("background-color", light);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", dark);
  await page.getByLabel("Theme").selectOption("light");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", light);
});

test("the keyboard goes through the editor to the views", async ({ app, page }) => {
  await app.open(storing(1));
  await app.source.focus();
  await page.keyboard.press("Tab");
  await expect(app.tab("Output")).toBeFocused();
  await expect(app.tab("Output")).toHaveCSS("outline-style", "solid");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("tabpanel", { name: "Run" })).toBeVisible();
  await expect(app.button("Run")).toBeEnabled();
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("group", { name: "Result d" })).toContainText("[1");
});

test("neither the page nor its worker may reach another origin", async ({ app, page, complaints }) => {
  const [worker] = await Promise.all([page.waitForEvent("worker"), app.visit()]);
  // This is the tests' own server under another name, so nothing leaves the machine if the policy fails.
  const elsewhere = page.url().replace("localhost", "127.0.0.1").replace(/#.*/, "");
  const blockedBy = (address: string) =>
    new Promise<string>((resolve) => {
      addEventListener("securitypolicyviolation", (event) => {
        resolve(event.effectiveDirective);
      });
      fetch(address).catch(() => undefined);
    });
  expect(await worker.evaluate(blockedBy, elsewhere)).toBe("connect-src");
  expect(await page.evaluate(blockedBy, elsewhere)).toBe("connect-src");
  await expect.poll(() => complaints.length).toBeGreaterThan(0);
  await page.close();
  expect(complaints.splice(0).filter((complaint) => !complaint.includes("Content Security Policy"))).toEqual([]);
});
