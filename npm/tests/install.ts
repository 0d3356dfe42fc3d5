// Installs the package's file in a new folder outside the checkout, as a user would. All tests use it from there.

import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { version } from "vite";

import { setting } from "./installed.js";

export default function install(): () => void {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "chiaro-")));
  writeFileSync(path.join(folder, "package.json"), '{ "type": "module" }');
  const entries = { whole: "chiaro", small: "chiaro/small", plugin: "chiaro/vite", vite: "vite" };
  const lines = Object.entries(entries).map(([name, entry]) => `export * as ${name} from "${entry}";\n`);
  writeFileSync(path.join(folder, "entries.js"), lines.join(""));

  // npm passes its own settings down, and among them the workspace.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !/^npm_config_(workspace|local_prefix)/.test(key)),
  );
  const args = ["install", "--silent", "--prefer-offline", setting("CHIARO_TARBALL"), `vite@${version}`];
  execFileSync("npm", args, { cwd: folder, env, stdio: "inherit" });
  process.env.CHIARO_INSTALLED = folder;
  return () => {
    rmSync(folder, { recursive: true });
  };
}
