// Links, reloads and drafts: no work is ever lost.

import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { linkTo, linkWith } from "../scripts/link.ts";
import { App, expect, storing, test } from "./fixture.ts";

/** A link as the first release wrote it. People keep such links, so the file must never be written again. */
const VERSION_1 = readFileSync(new URL("version-1.link", import.meta.url), "utf8").trim();

function stateIn(link: string): unknown {
  return JSON.parse(inflateSync(Buffer.from(link.replace(/^.*#v1\./, ""), "base64url")).toString());
}

test("a link of version 1 opens with all that it holds", async ({ app, page }) => {
  await app.visit(`./${VERSION_1}`);
  await expect(app.fileTabs).toHaveText(["lib.wesl", "main.wesl", "weights.spv"]);
  await expect(app.tab("lib.wesl")).toHaveAttribute("aria-selected", "true");
  await expect(app.source).toContainText("größe");
  await expect(app.option("DOUBLE")).toBeChecked();
  await expect(app.option("dialect")).toHaveValue("wgpu");
  await expect(app.option("shader_model")).toHaveValue("6.2");
  await expect(app.option("loop_guards")).not.toBeChecked();
  await expect(page.locator("#entry-point")).toHaveValue("scale");
  await expect(page.locator("#run-results")).toBeEmpty();
  expect(stateIn(await app.copyLink())).toMatchObject(stateIn(VERSION_1) as Record<string, unknown>);

  // Each of the two workgroups takes its input times 2 for the feature, times 10 for the constant, plus the override.
  await app.button("Run").click();
  await expect(page.getByRole("group", { name: "Result values" })).toHaveText("[25, 45, 3]");
  await app.tab("Passes").click();
  await expect(page.locator("#pass-name")).toHaveText("robustness");
  await app.tab("weights.spv").click();
  await app.button("Make root").click();
  await expect(app.source).toContainText("var<uniform> kernel");
});

test("the copied link and the address hold what was just changed", async ({ app, page }) => {
  await app.open(storing(1));
  await app.chooseTarget("HLSL");
  await app.append(" // latest");
  const link = await app.copyLink();
  expect(stateIn(link)).toMatchObject({ target: "hlsl", files: [{ text: `${storing(1)} // latest` }] });
  await expect(page).toHaveURL(link);
});

test("keys and choices of a later release are ignored", async ({ app }) => {
  const files = [{ name: "a.wgsl", text: storing(77), colour: "red" }];
  await app.visit(linkWith(JSON.stringify({ files, target: "ptx", options: [["msl.new", "1"]], later: true })));
  await expect(app.output).toContainText("77u");
});

test("a link that cannot be opened gets a message, and leaves the work alone", async ({ app, page }) => {
  await app.open(storing(1));
  await app.append(" // mine");
  const good = linkTo({ files: [{ name: "b.wgsl", text: storing(2) }] });
  for (const [link, message] of [
    [good.slice(0, -9), "cut short"],
    [good.replace("v1", "v2"), "newer release"],
    ["./#%zz<b>", "not one of the playground's"],
    [linkWith('{"files": []}'), "damaged"],
    [linkWith(" ".repeat(20_000_000)), "more than 8 MiB"],
  ] as const) {
    await page.goto(link);
    await expect(app.notices).toContainText(message);
    await expect(app.source).toContainText("// mine");
    await app.button("Dismiss").click();
  }

  await page.goto("about:blank");
  await app.visit(good.slice(0, -9));
  await expect(app.notices).toContainText("cut short");
  await expect(app.source).toContainText("// mine");
});

test("a reload right after a key press loses nothing", async ({ app, page }) => {
  await app.open(storing(1));
  await expect(page).toHaveURL(/#v1\./);
  // No timer may save the work. Playwright's own clock would also hide from the page that it has been reloaded.
  await page.evaluate(() => void Object.assign(window, { setTimeout: () => 0 }));
  await app.append("//x");
  await page.reload();
  await expect(app.source).toContainText("}//x");
});

test("work in progress outlasts an example and a link", async ({ app, page }) => {
  const drafts = page.getByRole("dialog", { name: "Drafts" }).getByRole("listitem");
  await app.visit();
  await app.replaceSource("// first");
  await app.chooseExample("Empty");
  await app.append("// second");
  await app.open("// linked");
  await expect(app.source).toHaveText("// linked");

  await app.button("Drafts").click();
  await expect(drafts).toHaveText([/linked/, /second/, /first/]);
  await drafts.getByRole("button", { name: "Delete shader.wgsl" }).click();
  await app.button("Delete").last().click();
  await expect(drafts).toHaveText([/linked/, /first/]);
  await drafts.getByText("// first").click();
  await expect(app.source).toHaveText("// first");
});

test("two tabs keep their own work", async ({ app, page, context }) => {
  await app.open("// shared");
  const other = new App(await context.newPage());
  await other.visit();
  await expect(other.source).toHaveText("// shared");
  await app.append(" one");
  await other.append(" two");
  await page.reload();
  await other.page.reload();
  await expect(app.source).toHaveText("// shared one");
  await expect(other.source).toHaveText("// shared two");

  await other.page.close();
  await app.button("Drafts").click();
  await expect(page.getByRole("dialog")).toContainText("// shared one");
  await expect(page.getByRole("dialog")).toContainText("// shared two");
});

test("a draft from a later release is kept", async ({ app, page }) => {
  await page.addInitScript(() => {
    localStorage.setItem("chiaro.draft.1", '{"version": 2}');
  });
  await app.visit();
  await app.button("Drafts").click();
  await expect(page.getByRole("dialog")).toContainText("from a newer release");
});

for (const storage of ["full", "blocked"]) {
  test(`the page says when storage is ${storage}, and keeps what it can`, async ({ app, page }) => {
    await page.addInitScript((storage) => {
      const refuse = () => {
        throw new DOMException("Refused");
      };
      if (storage === "full") Storage.prototype.setItem = refuse;
      else for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
    }, storage);
    await app.visit();
    await app.replaceSource("// precious");
    await app.chooseExample("Empty");
    await expect(app.notices).toContainText("storage is full or blocked");
    await app.button("Drafts").click();
    await page.getByText("// precious").click();
    await expect(app.source).toHaveText("// precious");
  });
}
