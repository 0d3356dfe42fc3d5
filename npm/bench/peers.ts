// `npm run bench --workspace npm -- CORPUS`: the package beside `wesl` and `wgsl_reflect`, and its sizes.
// docs/performance.md has the method.

import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { type ModuleFile, type Modules, load } from "chiaro";
import { load as loadSmall } from "chiaro/small";
import * as wesl from "wesl";
import { WgslReflect } from "wgsl_reflect/wgsl_reflect.module.js";

import { bevyPackages, bevyVariants, shadersIn } from "../tests/corpus.js";

const WARM_ROUNDS = 3;
const TIMED_ROUNDS = 9;

/** One input, as each contestant does it, by their names. The first is the peer. */
type Case = Record<string, () => unknown>;

const corpus = path.resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? "../shared/corpus");
const builds = { whole: await load(), small: await loadSmall() };

/** The cases from cold are apart, as they fill Chiaro's cache and so have it emptied. */
function linking(): { warm: Case; cold: Case }[] {
  const packages = bevyPackages(corpus);
  const libs = Object.entries(packages).map(([name, modules]) => ({ name, modules, edition: "2026_pre" }));
  const parsedLibs = wesl.createLibraryResolvers(libs);
  return bevyVariants(corpus).map(({ root, features, constants }) => {
    const [packageName = "", ...steps] = root.split("::");
    const weslSrc = packages[packageName] ?? {};
    const conditions = Object.fromEntries(features.map((name) => [name, true]));
    const variant = { rootModuleName: `${steps.join("/")}.wesl`, packageName, conditions, constants };
    const params = { ...variant, weslSrc, libs };
    const resolver = wesl.composeResolvers(new wesl.RecordResolver(weslSrc, { packageName }), ...parsedLibs);
    const peer = async () => (await wesl.link(params)).dest;
    const options = { features, constants, dialect: "wgpu" } as const;
    return {
      warm: {
        wesl: peer,
        "wesl, with no comments or source map": async () =>
          (await wesl.link({ ...params, keepComments: false, sourceMap: false })).dest,
        "wesl, with a resolver that keeps its parsed files": async () =>
          (await wesl.link({ ...variant, resolver })).dest,
        chiaro: () => builds.whole.link({ files: {}, packages, root }, options).text,
        "chiaro/small": () => builds.small.link({ files: {}, packages, root }, options).text,
      },
      cold: { wesl: peer, chiaro: () => builds.whole.link(unseen(packages, root), options).text },
    };
  });
}

let lastName = 0;

/** The files under names that Chiaro has never seen, so that it parses each anew. */
function unseen(packages: ReturnType<typeof bevyPackages>, root: string): Modules {
  const read = (module: string): ModuleFile | undefined => {
    const [name = "", ...steps] = module.split("::");
    const text = packages[name]?.[`${steps.join("/") || "package"}.wesl`];
    return text === undefined ? undefined : { name: String(++lastName), text };
  };
  return { root, read };
}

function reflecting(): Case[] {
  const shaders = ["samples", "engines", "bench/real"].flatMap((folder) => shadersIn(path.join(corpus, folder)));
  return shaders.map(({ text }) => ({
    wgsl_reflect: () => new WgslReflect(text),
    chiaro: () => builds.whole.reflect(text, { dialect: "wgpu" }),
    "chiaro/small": () => builds.small.reflect(text, { dialect: "wgpu" }),
  }));
}

async function isTakenByAll(contestants: Case): Promise<boolean> {
  try {
    for (const contestant of Object.values(contestants)) await contestant();
    return true;
  } catch {
    return false;
  }
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

async function compare(title: string, all: Case[]): Promise<void> {
  const cases: { call: () => unknown; times: number[] }[][] = [];
  for (const contestants of all) {
    if (await isTakenByAll(contestants)) cases.push(Object.values(contestants).map((call) => ({ call, times: [] })));
  }
  // In a round, each contestant takes all inputs in a row, as a build would.
  const names = Object.keys(all[0] ?? {});
  const turns = names.flatMap((_, at) => cases.flatMap((contestants) => contestants[at] ?? []));
  for (let round = -WARM_ROUNDS; round < TIMED_ROUNDS; round++) {
    for (const { call, times } of turns) {
      const start = performance.now();
      await call();
      if (round >= 0) times.push(performance.now() - start);
    }
  }
  const medians = cases.map((contestants) => contestants.map(({ times }) => median(times)));
  console.log(`\n${title}, on the ${cases.length} of ${all.length} inputs that all take`);
  console.log("| | µs | Times as fast | The worst |\n|---|--:|--:|--:|");
  names.forEach((name, at) => {
    const microseconds = geometricMean(medians.map((row) => 1000 * (row[at] ?? NaN)));
    const gains = medians.map((row) => (row[0] ?? NaN) / (row[at] ?? NaN));
    const cells = [microseconds.toFixed(0), geometricMean(gains).toFixed(1), Math.min(...gains).toFixed(1)];
    console.log(`| ${name} | ${cells.join(" | ")} |`);
  });
}

for (const name of Object.keys(builds)) {
  const bytes = readFileSync(new URL(`../wasm/${name}_bg.wasm`, import.meta.resolve("chiaro")));
  console.log(`${name}: ${bytes.length} bytes, and ${gzipSync(bytes, { level: 9 }).length} with gzip`);
}
const links = linking();
await compare(
  "Linking",
  links.map(({ warm }) => warm),
);
await compare(
  "Linking, with every file parsed anew",
  links.map(({ cold }) => cold),
);
await compare("Reflection", reflecting());
