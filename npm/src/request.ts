// The options of a call as strings, in threes: a key, the name of an entry if the option has several, and a
// value. The WebAssembly checks them. JSON would cost it a parser, and has no −0, infinity or `bigint`.

export function requestOf(options: object): string {
  const strings: string[] = [];
  for (const [key, value] of Object.entries(options) as [string, unknown][]) {
    if (value === undefined) continue;
    if (key === "options") {
      strings.push(key, "", JSON.stringify(value));
    } else if (key === "features" && Array.isArray(value)) {
      for (const name of value) strings.push(key, spelled(key, name), "true");
    } else if (isPlain(value)) {
      for (const [name, entry] of Object.entries(value)) {
        strings.push(key === "inputs" && typeof entry === "number" ? "zeros" : key, name, spelled(key, entry));
      }
    } else {
      strings.push(key, "", spelled(key, value));
    }
  }
  return joined(strings);
}

/** Ends each with a null character. A list of strings would take a tenth of a link to cross into the WebAssembly. */
export function joined(strings: string[]): string {
  let text = "";
  for (const string of strings) {
    if (string.includes("\0")) throw new TypeError(`${JSON.stringify(string)} may not have a null character`);
    text += `${string}\0`;
  }
  return text;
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
