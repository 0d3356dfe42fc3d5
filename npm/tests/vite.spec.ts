// The package in a Vite app, in a real browser.

import { readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";

import { type Page, expect, test } from "@playwright/test";
import type { PluginOptions } from "chiaro/vite";
import type { InlineConfig } from "vite";

import { installed, project } from "./installed.js";

const PAGE = '<!doctype html><link rel="icon" href="data:,"><pre></pre><script type="module" src="main.js"></script>';
const SKY = "import package::fog::density;\n@fragment fn sky() -> @location(0) vec4f { return vec4f(density); }";
const SHOW_SKY = 'import code from "./shaders/sky.wesl"; document.querySelector("pre").textContent = code;';

async function configOf(root: string, options?: PluginOptions): Promise<InlineConfig> {
  const { plugin } = await installed();
  return {
    root,
    configFile: false,
    logLevel: "silent",
    cacheDir: ".vite",
    plugins: options ? [plugin.default(options)] : [],
  };
}

/** Opens the app in the development server, for as long as `work` takes. */
async function develop(page: Page, config: InlineConfig, work: () => Promise<void>): Promise<void> {
  const server = await (await (await installed()).vite.createServer({ ...config, server: { port: 0 } })).listen();
  try {
    const isConnected = page.waitForEvent("console", (message) => message.text() === "[vite] connected.");
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await isConnected;
    await work();
  } finally {
    await server.close();
  }
}

/** The script that a build of these files gives. */
async function built(root: string, options: PluginOptions): Promise<string> {
  await (await installed()).vite.build(await configOf(root, options));
  const assets = path.join(root, "dist/assets");
  return readdirSync(assets)
    .map((name) => readFileSync(path.join(assets, name), "utf8"))
    .join("");
}

test("both builds work in a browser without the plugin, in development and built", async ({ page }) => {
  const errors: string[] = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const main = `import { compile } from "chiaro"; import { minify } from "chiaro/small";
    const source = "@compute @workgroup_size(8) fn main() {}";
    document.querySelector("pre").textContent = (await compile(source, { target: "msl" })).text + (await minify(source)).text;`;
  const config = await configOf(project({ "index.html": PAGE, "main.js": main }));
  const both = /kernel void.*@compute@workgroup_size\(8\)/s;
  await develop(page, config, () => expect(page.locator("pre")).toHaveText(both));
  expect(errors).toEqual([]);

  const { vite } = await installed();
  await page.goto("about:blank");
  errors.length = 0;
  await vite.build(config);
  const server = await vite.preview({ ...config, preview: { port: 0 } });
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  await expect(page.locator("pre")).toHaveText(both);
  await server.close();
  expect(errors).toEqual([]);
});

test("an app that imports the small build does not get the whole", async () => {
  const root = project({ "index.html": PAGE, "main.js": 'import { check } from "chiaro/small"; check("");' });
  await built(root, {});
  const binaries = readdirSync(path.join(root, "dist/assets")).filter((name) => name.endsWith(".wasm"));
  expect(binaries).toEqual([expect.stringMatching(/^small/)]);
});

test("the page reloads when an import changes, and errors show in the overlay", async ({ page }) => {
  const files = { "shaders/sky.wesl": SKY, "shaders/fog.wgsl": "const density = 0.25;" };
  const root = project({ "index.html": PAGE, "main.js": SHOW_SKY, ...files });
  const save = (name: string, text: string): void => {
    writeFileSync(path.join(root, "shaders", name), text);
  };
  const [shown, overlay] = [page.locator("body > pre"), page.locator("vite-error-overlay")];
  await develop(page, await configOf(root, {}), async () => {
    await expect(shown).toContainText("0.25");
    save("fog.wgsl", "const density = 0.5;");
    await expect(shown).toContainText("0.5");
    // This new file hides the other.
    save("fog.wesl", "\nconst density = lenght(1.0); // <img src=x>");
    await expect(overlay.locator(".file")).toContainText("fog.wesl:2:17");
    await expect(overlay.locator(".frame")).toContainText(/<img src=x>.*did you mean `length`/s);
    save("fog.wesl", "const density = 0.75;");
    await expect(shown).toContainText("0.75");
    await expect(overlay).toHaveCount(0);
  });
});

test("a page that fails from the start recovers when the missing file is made, also outside the root", async ({
  page,
}) => {
  const sky = SKY.replace("package::", "engine::");
  const folder = project({
    "app/index.html": PAGE,
    "app/main.js": SHOW_SKY,
    "app/shaders/sky.wesl": sky,
    "engine/other.wesl": "",
  });
  await develop(page, await configOf(path.join(folder, "app"), { packages: { engine: "../engine" } }), async () => {
    await expect(page.locator("vite-error-overlay .file")).toContainText("sky.wesl:1");
    writeFileSync(path.join(folder, "engine/fog.wesl"), "const density = 0.25;");
    await expect(page.locator("body > pre")).toContainText("0.25");
  });
});

test("a build has variants, plain WGSL as it is, and reflection", async () => {
  const root = project({
    "index.html": PAGE,
    "main.js": `import thin from "./shaders/sky.wesl"; import thick from "./shaders/sky.wesl?features=THICK&lang.wesl";
      import plain, { reflection } from "./plain.wgsl"; import raw from "./shaders/sky.wesl?raw";
      console.log(thin, thick, plain, reflection, raw);`,
    "plain.wgsl": "\ufeff// As written\r\n@compute @workgroup_size(7) fn f() {}",
    "shaders/sky.wesl": SKY,
    "shaders/fog.wesl": "@if(THICK && ON) const density = constants::D; @else const density = 0.125;",
  });
  const options = { features: ["ON"], constants: { D: 0.875 } };
  const script = await built(root, options);
  for (const part of ["0.125", "0.875", "// As written", "workgroupSize:[7,1,1]", "import package::fog"])
    expect(script).toContain(part);
  expect(await built(root, { ...options, minify: true })).toContain("@compute@workgroup_size(7)");
});

test("packages come from wesl.toml and node_modules", async () => {
  const root = project({
    "index.html": PAGE,
    "main.js": 'import code from "./source/deep/sky.wesl"; console.log(code);',
    "wesl.toml": 'root = "source"\n[dependencies]\nweather = { package = "@acme/weather" }',
    "source/deep/sky.wesl": SKY,
    "source/fog.wesl": "const density = weather::base * 2;",
    "node_modules/@acme/weather/wesl.toml": '[dependencies]\nweather = { path = "inner" }',
    "node_modules/@acme/weather/shaders/package.wesl": "const base = weather::units::one / 16;",
    "node_modules/@acme/weather/inner/wesl.toml": "",
    "node_modules/@acme/weather/inner/shaders/units.wesl": "const one = 3.0;",
  });
  expect(await built(root, {})).toContain("0.375");
});

test("a build fails with the cause", async () => {
  const app = { "index.html": PAGE, "main.js": SHOW_SKY, "shaders/sky.wesl": SKY };
  const causes: [Record<string, string | Uint8Array>, RegExp][] = [
    [{ "shaders/fog.wesl": Buffer.from("\ufeffconst density = 1;", "utf16le") }, /fog.wesl is not valid UTF-8/],
    [{ "wesl.toml": "root = 3" }, /wesl.toml: `root` must be a string/],
    [{ "main.js": 'import "./a.wgsl"', "a.wgsl": "const a: u32 = -1;" }, /a.wgsl:1:16/],
  ];
  for (const [files, cause] of causes) await expect(built(project({ ...app, ...files }), {})).rejects.toThrow(cause);

  const root = project({ ...app, "secret.wesl": "const density = 1;" });
  symlinkSync(path.join(root, "secret.wesl"), path.join(root, "shaders/fog.wesl"));
  await expect(built(root, {})).rejects.toThrow(/leads out of its package's folder/);
});
