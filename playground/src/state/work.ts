// The whole state of the page, as links and drafts hold it.
//
// Old links must keep opening. So a key may be added, with a default, but none may be renamed or change its meaning
// unless VERSION rises and `readWork` converts the older form.

import * as v from "valibot";
import { TARGET_NAMES } from "../targets.ts";

export const VERSION = 1;
export const MAX_FILES = 100;
export const MAX_NAME_LENGTH = 200;
/** In bytes for a file that is opened, and in characters for one that is typed. */
export const MAX_FILE_SIZE = 2 * 1024 * 1024;

const Name = v.pipe(v.string(), v.minLength(1), v.maxLength(MAX_NAME_LENGTH));

const ShaderFile = v.union([
  v.object({ name: Name, text: v.pipe(v.string(), v.maxLength(MAX_FILE_SIZE), v.transform(withUnixLines)) }),
  v.object({ name: Name, spirv: v.pipe(v.string(), v.regex(/^[\w-]*$/), v.check(hasWholeBytes)) }),
]);

/** Texts by name. They are stored as pairs, since an object cannot safely hold a name like `__proto__`. */
const Texts = v.pipe(
  v.optional(v.array(v.tuple([v.string(), v.string()])), []),
  v.transform((pairs): ReadonlyMap<string, string> => new Map(pairs)),
);

const Flag = v.optional(v.boolean(), false);
const Count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(0xffff_ffff));

/** A later release may add a choice. An earlier one then still opens the link, with its first choice. */
function choice<const T extends string>(choices: readonly T[], initial: T) {
  return v.fallback(v.optional(v.picklist(choices), initial), initial);
}

const Work = v.object({
  files: v.pipe(
    v.array(ShaderFile),
    v.minLength(1),
    v.maxLength(MAX_FILES),
    v.check((files) => new Set(files.map((file) => file.name)).size === files.length),
  ),
  /** The names of the file that is compiled and of the one in the editor. The first file stands in for a wrong name. */
  root: v.optional(v.string(), ""),
  open: v.optional(v.string(), ""),
  dialect: choice(["webgpu", "wgpu"], "webgpu"),
  features: v.optional(v.array(v.string()), []),
  constants: Texts,
  overrides: Texts,
  /** Empty for all entry points. */
  entryPoint: v.optional(v.string(), ""),
  target: choice(TARGET_NAMES, "msl"),
  debug: Flag,
  /** JSON texts, by keys such as `msl.version`. */
  options: Texts,
  workgroups: v.optional(v.tuple([Count, Count, Count]), [1, 1, 1]),
  inputs: Texts,
  view: choice(["output", "passes", "layout", "run"], "output"),
  showOptions: Flag,
  /** A pass's name, followed by `#2` for its second run. */
  pass: v.optional(v.string(), ""),
  hideIdle: Flag,
  wholeShader: Flag,
  showIr: Flag,
});

export type Work = Readonly<v.InferOutput<typeof Work>>;
export type StoredWork = v.InferInput<typeof Work>;
export type ShaderFile = v.InferOutput<typeof ShaderFile>;

/** The keys that only say what is on screen. Changing one is no work that needs a draft. */
export const VIEW_KEYS: readonly (keyof Work)[] = [
  "open",
  "view",
  "showOptions",
  "pass",
  "hideIdle",
  "wholeShader",
  "showIr",
];

/** Drops unknown keys, and throws if the rest is no work. */
export function readWork(stored: unknown): Work {
  return v.parse(Work, stored);
}

/** As `JSON.stringify`, for a value that is or holds a `Work`. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => (part instanceof Map ? [...part] : part));
}

export function rootFile(work: Work): ShaderFile {
  return fileOrFirst(work, work.root);
}

export function openFile(work: Work): ShaderFile {
  return fileOrFirst(work, work.open || work.root);
}

function fileOrFirst(work: Work, name: string): ShaderFile {
  const file = work.files.find((file) => file.name === name) ?? work.files[0];
  if (!file) throw new Error("A work has at least one file.");
  return file;
}

export function languageOf(file: ShaderFile): "SPIR-V" | "WESL" | "WGSL" {
  if ("spirv" in file) return "SPIR-V";
  return /\.wesl$/i.test(file.name) ? "WESL" : "WGSL";
}

/** An empty text removes the entry. */
export function withText(texts: ReadonlyMap<string, string>, name: string, text: string): Map<string, string> {
  const changed = new Map(texts);
  if (text === "") changed.delete(name);
  else changed.set(name, text);
  return changed;
}

/** The editor counts a line break as one character, so the compiler's offsets fit only a text in which it is one. */
export function withUnixLines(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

function hasWholeBytes(base64: string): boolean {
  return base64.length % 4 !== 1;
}
