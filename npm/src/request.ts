// The options of a call as strings, in threes: a key, the name of an entry if the option has several, and a
// value. The WebAssembly checks them. JSON would cost it a parser, and has no −0, infinity or `bigint`.

import type { RunOptions } from "./options.js";

export function requestOf({ features, inputs, options: file, ...others }: RunOptions): string[] {
  const given = Object.entries(inputs ?? {});
  return entriesOf({
    ...others,
    features: Array.isArray(features) ? Object.fromEntries(features.map((name) => [name, true])) : features,
    inputs: Object.fromEntries(given.filter(([, value]) => typeof value !== "number")),
    zeros: Object.fromEntries(given.filter(([, value]) => typeof value === "number")),
    options: file && JSON.stringify(file),
  });
}

export function entriesOf(record: object): string[] {
  const strings: string[] = [];
  for (const [key, value] of Object.entries(record) as [string, unknown][]) {
    const entries: [string, unknown][] = isPlain(value) ? Object.entries(value) : [["", value]];
    for (const [name, entry] of entries) {
      if (entry !== undefined) strings.push(key, name, spelled(key, entry));
    }
  }
  return strings;
}

/** A `Map` or a `Set` is not plain: it would seem to have no entries. */
function isPlain(value: unknown): value is object {
  return typeof value === "object" && value !== null && (Array.isArray(value) || !(Symbol.iterator in value));
}

function spelled(key: string, value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "number" || typeof value === "bigint" || typeof value === "boolean") {
    return Object.is(value, -0) ? "-0.0" : String(value);
  }
  throw new TypeError(`the option \`${key}\` takes only strings, numbers and booleans, or a plain object of those`);
}
