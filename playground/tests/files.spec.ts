// Adding, renaming, deleting and opening files.

import { readFileSync } from "node:fs";
import { expect, storing, test } from "./fixture.ts";

test("files are added, renamed, made the root and deleted", async ({ app, page }) => {
  await app.open(storing("package::lib::N"));
  const name = async (button: string, text: string) => {
    await app.button(button).click();
    await page.getByLabel("Name", { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  };
  await name("Rename", "main.wesl");
  await name("New file", "main.wesl");
  await expect(page.getByLabel("Name", { exact: true })).toHaveJSProperty(
    "validationMessage",
    "Another file has this name.",
  );
  await page.keyboard.press("Escape");
  await name("New file", "lib.wesl");
  await expect(app.source).toBeFocused();
  await page.keyboard.insertText("const N = 808u;");
  await expect(app.output).toContainText("808u");
  expect(await app.download("Download")).toEqual({ name: "lib.wesl", bytes: Buffer.from("const N = 808u;") });

  await app.button("Make root").click();
  await expect(app.output).not.toContainText("kernel");
  await app.button("Delete").click();
  await app.button("Cancel").click();
  await expect(app.fileTabs).toHaveText(["main.wesl", "lib.wesl"]);
  await app.button("Delete").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(app.fileTabs).toHaveText(["main.wesl"]);
  await expect(app.problems).toContainText("lib");
});

test("files open as people save them, and SPIR-V too", async ({ app, page }) => {
  await app.visit();
  const windows = (value: number) => `\ufeff// é\n${storing(value)}`.replaceAll("\n", "\r\n");
  await app.drop({ "bom.wgsl": windows(101) });
  await expect(app.output).toContainText("101u");
  await app.drop({ "little.wgsl": Buffer.from(windows(102), "utf16le") });
  await expect(app.output).toContainText("102u");
  await app.drop({ "big.wgsl": Buffer.from(windows(103), "utf16le").swap16() });
  await expect(app.output).toContainText("103u");
  await app.drop({ "lib.wesl": "const N = 104u;", "main.wesl": storing("package::lib::N") });
  await expect(app.output).toContainText("104u");

  const buffer = readFileSync(new URL("../src/examples/weights.spv", import.meta.url));
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), app.button("Open…").click()]);
  await picker.setFiles({ name: "picked.spv", mimeType: "", buffer });
  await expect(app.source).toContainText("var<uniform> kernel");
  await expect(app.output).toContainText("padded_16");
  expect((await app.download("Download")).bytes).toEqual(buffer);

  await app.drop({ "cut.spv": buffer.subarray(0, 200) });
  await expect(app.problems).toContainText("cut.spv");
});

test("a file that cannot be opened gets a message with the cause", async ({ app, page }) => {
  await app.open(storing(1));
  await app.drop({
    "latin.wgsl": Buffer.from("\n// café\n", "latin1"),
    "wide.wgsl": Buffer.from("fn f() {}", "utf16le"),
    "text.spv": "fn f() {}",
  });
  await expect(app.notices).toContainText("latin.wgsl was not opened: line 2 is not valid UTF-8");
  await expect(app.notices).toContainText(/wide.wgsl was not opened: line 1 .*UTF-16 without a byte order mark/);
  await expect(app.notices).toContainText("magic number of SPIR-V");
  await app.drop({ "photo.png": "" });
  await expect(app.notices).toContainText("only .wgsl, .wesl and .spv");
  await page
    .locator("#file-picker")
    .setInputFiles({ name: "huge.wgsl", mimeType: "", buffer: Buffer.alloc(2 ** 21 + 1, " ") });
  await expect(app.notices).toContainText("the limit is 2 MiB");
  await expect(app.fileTabs).toHaveText(["a.wgsl"]);
});

test("a dropped file replaces its namesake only if the user says so", async ({ app }) => {
  await app.open(storing(201));
  await app.drop({ "a.wgsl": storing(202) });
  await app.button("Keep both").click();
  await expect(app.fileTabs).toHaveText(["a.wgsl", "a_2.wgsl"]);
  await app.tab("a.wgsl").click();
  await expect(app.source).toContainText("201");
  await app.drop({ "a.wgsl": storing(203) });
  await app.button("Replace").click();
  await expect(app.output).toContainText("203u");
});

test("names and shader text stay text", async ({ app, page }) => {
  const markup = `<img src=x onerror="console.error('ran')">`;
  const names = ["main.wesl", "__proto__", `${markup}.wesl`, "../x.wesl", "constructor.wesl"];
  const files = names.map((name) => ({
    name,
    text: `// ${markup}\n${storing("constructor", "override constructor = 3u;")}`,
  }));
  await app.open("", { files, showOptions: true });
  await expect(app.fileTabs).toHaveText(names);
  await app.option("constructor").fill("606");
  await expect(app.output).toContainText("606u");

  await app.tab(markup).click();
  await app.button("Make root").click();
  await app.append(markup);
  await expect(app.problems).toContainText(markup);
  await app.button("Drafts").click();
  await expect(page.getByRole("dialog")).toContainText(markup);
  await expect(page.locator("img[onerror]")).toHaveCount(0);

  await page.reload();
  await expect(app.fileTabs).toHaveText(names);
});
