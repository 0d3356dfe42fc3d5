// Serves the built page, and opens it in a browser for a script.

import { chromium, type BrowserContextOptions, type Page } from "@playwright/test";
import { fileURLToPath } from "node:url";
import { preview } from "vite";
import { launchOptions } from "./browser.ts";

export async function withBuiltPage(options: BrowserContextOptions, use: (page: Page) => Promise<void>): Promise<void> {
  const server = await preview({ root: fileURLToPath(new URL("..", import.meta.url)), logLevel: "warn" });
  try {
    const browser = await chromium.launch(launchOptions());
    try {
      await use(await browser.newPage({ ...options, baseURL: server.resolvedUrls?.local[0] }));
    } finally {
      await browser.close();
    }
  } finally {
    await server.close();
  }
}
