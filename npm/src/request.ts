// The options of a call as JSON, with one form for each. The WebAssembly checks them.

import type { Options } from "./options.js";

export function requestOf(options: Options): string {
  const { features, constants, overrides, options: file } = options;
  return JSON.stringify({
    ...options,
    features: Array.isArray(features) ? Object.fromEntries(features.map((name) => [name, true])) : features,
    constants: constants && spelled(constants),
    overrides: overrides && spelled(overrides),
    options: file && JSON.stringify(file),
  });
}

/** Each value as text, as JSON has no −0, infinity, NaN or `bigint`. */
function spelled(values: Readonly<Record<string, string | number | bigint | boolean>>): Record<string, string> {
  const entries = Object.entries(values);
  return Object.fromEntries(entries.map(([key, value]) => [key, Object.is(value, -0) ? "-0.0" : String(value)]));
}
