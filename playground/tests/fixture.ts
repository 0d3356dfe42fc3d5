// What all tests share: the page's parts by name, and a watch on its console and its requests.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { linkTo } from "../scripts/link.ts";
import type { StoredWork } from "../src/state/work.ts";

export { expect };

export const test = base.extend<{ complaints: string[]; app: App }>({
  /** A test fails if any is left at its end. */
  complaints: [
    async ({ context, baseURL }, use) => {
      const complaints: string[] = [];
      const { origin } = new URL(baseURL ?? "");
      context.on("console", (message) => {
        if (["error", "warning"].includes(message.type())) complaints.push(message.text());
      });
      context.on("weberror", (error) => complaints.push(String(error.error())));
      context.on("request", (request) => {
        if (new URL(request.url()).origin !== origin) complaints.push(`A request went to ${request.url()}`);
      });
      await use(complaints);
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],
  app: async ({ page }, use) => {
    await use(new App(page));
  },
});

/** A compute shader that stores a number, by which a test can tell it from others. */
export function storing(value: number | string, declarations = ""): string {
  return `@group(0) @binding(0) var<storage, read_write> d: array<u32>;${declarations}
@compute @workgroup_size(1) fn main() {
  d[0] = ${value};
}`;
}

export class App {
  readonly page: Page;
  readonly source: Locator;
  readonly output: Locator;
  readonly problems: Locator;
  readonly notices: Locator;
  readonly fileTabs: Locator;

  constructor(page: Page) {
    this.page = page;
    this.source = page.getByRole("textbox", { name: "Source", exact: true });
    this.output = page.getByRole("textbox", { name: "Output", exact: true });
    this.problems = page.locator("#problems");
    this.notices = page.locator("#notices");
    this.fileTabs = page.locator("#file-tabs .name");
  }

  async visit(address = "./"): Promise<void> {
    await this.page.goto(address);
    await this.built();
  }

  /** Opens a link to one file of WGSL. */
  async open(text: string, settings: Partial<StoredWork> = {}): Promise<void> {
    await this.visit(linkTo({ files: [{ name: "a.wgsl", text }], ...settings }));
  }

  async built(): Promise<void> {
    await expect(this.page.locator("#result-pane")).toHaveAttribute("aria-busy", "false");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  tab(name: string): Locator {
    return this.page.getByRole("tab", { name });
  }

  option(name: string): Locator {
    return this.page.locator("#options-pane").getByLabel(name, { exact: true });
  }

  async chooseTarget(label: string): Promise<void> {
    await this.page.locator("#target").selectOption({ label });
    await this.built();
  }

  async chooseExample(title: string): Promise<void> {
    await this.button("Examples").click();
    await this.page.getByRole("dialog").getByText(title, { exact: true }).click();
    await this.built();
  }

  async replaceSource(text: string): Promise<void> {
    await this.source.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** Puts the cursor at the end of the source, and types. */
  async append(text: string): Promise<void> {
    await this.source.press("ControlOrMeta+End");
    await this.page.keyboard.type(text);
  }

  async drop(files: Record<string, string | Buffer>): Promise<void> {
    const encoded = Object.entries(files).map(
      ([name, bytes]) => [name, Buffer.from(bytes).toString("base64")] as const,
    );
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of files) {
        transfer.items.add(new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name));
      }
      return transfer;
    }, encoded);
    await this.source.dispatchEvent("drop", { dataTransfer });
  }

  async download(button: string): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async copyLink(): Promise<string> {
    await this.button("Copy link").click();
    await expect(this.notices).toContainText("Link copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}
