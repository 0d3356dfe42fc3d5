// Turns a work into the arguments of the compiler's calls.
//
// A work remembers values for overrides, features and options that do not apply at present, so that they come back with
// an undo or another target. Only those that apply are passed on.

import type { Compiler, Options, Reflection, Source } from "chiaro";
import { keysOf, sectionsOf, type Section } from "../option-sections.ts";
import { fromBase64 } from "../state/base64.ts";
import { languageOf, rootFile, type Work } from "../state/work.ts";
import { takesOneEntryPoint } from "../targets.ts";
import { messageOf } from "../wording.ts";
import { findMentions } from "./mentions.ts";

export interface Shader {
  source: Source;
  /** Those that say how to read the source. */
  options: Options;
  reflection: Reflection;
}

/** Throws if the shader is invalid. */
export function readShader(compiler: Compiler, work: Work, mentions = findMentions(work)): Shader {
  const source = sourceOf(work);
  const enabled = new Set(work.features);
  const constants = new Set(mentions.constants);
  const options: Options = {
    name: rootFile(work).name,
    dialect: work.dialect,
    features: mentions.features.filter((name) => enabled.has(name)),
    constants: Object.fromEntries([...work.constants].filter(([name, text]) => constants.has(name) && text.trim())),
    options: optionsFile(work, (section) => section === "spirv_in"),
  };
  return { source, options, reflection: compiler.reflect(source, options) };
}

/** The options for the work's target. Throws if a value that the user has typed cannot be read. */
export function targetOptions(work: Work, shader: Shader): Options {
  return {
    ...shader.options,
    entryPoint: targetEntryPoint(work, shader),
    overrides: overridesOf(work, shader),
    options: optionsFile(work, () => true),
  };
}

export function targetEntryPoint(work: Work, { reflection }: Shader): string | undefined {
  const chosen = reflection.entryPoints.find(({ name }) => name === work.entryPoint);
  return (chosen ?? (takesOneEntryPoint(work.target) ? reflection.entryPoints[0] : undefined))?.name;
}

export function computeEntryPoint(work: Work, { reflection }: Shader): string | undefined {
  const candidates = reflection.entryPoints.filter(({ stage }) => stage === "compute");
  return (candidates.find(({ name }) => name === work.entryPoint) ?? candidates[0])?.name;
}

export function runOptions(work: Work, shader: Shader): Options {
  return { ...shader.options, entryPoint: computeEntryPoint(work, shader), overrides: overridesOf(work, shader) };
}

function sourceOf(work: Work): Source {
  const root = rootFile(work);
  if ("spirv" in root) return fromBase64(root.spirv);
  if (languageOf(root) === "WGSL") return root.text;
  const texts = work.files.flatMap((file) => ("text" in file ? [[file.name, file.text] as const] : []));
  return { files: Object.fromEntries(texts), root: root.name };
}

function overridesOf(work: Work, { reflection }: Shader): Options["overrides"] {
  const values = reflection.overrides.flatMap(({ name }): [string, number | boolean][] => {
    const text = work.overrides.get(name)?.trim();
    if (!text) return [];
    if (text === "true" || text === "false") return [[name, text === "true"]];
    if (!Number.isFinite(Number(text))) throw new Error(`the override \`${name}\` needs a number, not \`${text}\``);
    return [[name, Number(text)]];
  });
  return Object.fromEntries(values);
}

function optionsFile(work: Work, isWanted: (section: Section) => boolean): Options["options"] {
  const table = (section: Section) =>
    keysOf(section).flatMap(({ key }): [string, unknown][] => {
      const text = work.options.get(`${section}.${key}`)?.trim();
      try {
        return text ? [[key, JSON.parse(text)]] : [];
      } catch (error) {
        throw new Error(`the option \`${section}.${key}\` is not JSON: ${messageOf(error)}`);
      }
    });
  const sections = sectionsOf(work).filter(isWanted);
  return Object.fromEntries(sections.map((section) => [section, Object.fromEntries(table(section))]));
}
