// Takes docs/playground.png.

import { fileURLToPath } from "node:url";
import { withBuiltPage } from "./built-page.ts";

await withBuiltPage({ viewport: { width: 1320, height: 700 }, colorScheme: "light" }, async (page) => {
  await page.goto("./");
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("button", { name: "Packed vectors" }).click();
  await page.locator("#diff .diff-word").first().waitFor();
  await page.getByText("No problems").waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: fileURLToPath(new URL("../../docs/playground.png", import.meta.url)) });
});
