// The bindings, and the drawings of structs.

import type { Locator } from "@playwright/test";
import { expect, test } from "./fixture.ts";

/** Each row of a drawing, as its offset and then each cell's label and width in bytes. */
function drawing(struct: Locator): Promise<string[]> {
  return struct
    .locator(".byte-row:not(.ruler)")
    .evaluateAll((rows) =>
      rows.map((row) =>
        [...row.querySelectorAll<HTMLElement>(":scope > *")]
          .map((cell) => cell.textContent + cell.style.gridColumn.replace("span ", ":"))
          .join(" "),
      ),
    );
}

test("a struct is drawn with its offsets and all of its padding", async ({ app, page }) => {
  const shader = `struct Inner { a: u32, b: vec2f }
    struct Outer { x: f32, inner: Inner, m: mat2x3f, list: array<vec3f, 100>, tail: array<Inner> }
    @group(1) @binding(2) var<storage> data: Outer;
    @compute @workgroup_size(1) fn main() { _ = data.x; }`;
  await app.open(shader, { view: "layout" });
  const binding = page.getByRole("table", { name: "Bindings" }).getByRole("cell");
  await expect(binding).toHaveText(["1", "2", "data: Outer", "read-only-storage at least 1,680 bytes", "compute"]);

  const outer = page.getByRole("article").filter({ hasText: "runtime-sized" });
  expect(await drawing(outer)).toEqual([
    "0 x:4 padding:4 inner.a:4 padding:4",
    "16 inner.b:8 padding:8",
    "32 m[0]:12 padding:4",
    "48 m[1]:12 padding:4",
    "64 list[0]:12 padding:4",
    "80 list[1]:12 padding:4",
    "96 list[2…99] · 1,568 bytes:16",
    "1664 tail[0].a:4 padding:4 tail[0].b:8",
    "1680 tail[1].a:4 padding:4 tail[1].b:8",
    "1696 tail[2…]:16",
  ]);
  const table = page.getByRole("table", { name: "Members of Inner" }).getByRole("cell");
  await expect(table).toHaveText(["0", "4", "a: u32", "4", "4", "padding", "8", "8", "b: vec2<f32>"]);

  await app.append("?");
  await expect(page.getByText("Out of date: this is the layout")).toBeVisible();
});

test("a stride from SPIR-V is drawn as padding", async ({ app, page }) => {
  await app.visit();
  await app.chooseExample("Array strides");
  await app.tab("Layout").click();
  const kernel = page.getByRole("article").filter({ hasText: "Kernel" });
  await expect.poll(() => drawing(kernel)).toEqual([0, 1, 2, 3].map((i) => `${16 * i} weights[${i}]:4 padding:12`));
});
