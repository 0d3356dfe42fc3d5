// Which tables of the options file apply to a work.

import { optionKeys, type OptionKey } from "./option-keys.ts";
import { languageOf, rootFile, type Work } from "./state/work.ts";
import { isHostLanguage } from "./targets.ts";

export type Section = keyof typeof optionKeys;

export function sectionsOf(work: Work): Section[] {
  const reader: Section[] = languageOf(rootFile(work)) === "SPIR-V" ? ["spirv_in"] : [];
  return isHostLanguage(work.target) ? [...reader, "shared"] : [...reader, work.target, "shared", "device"];
}

/** The entry point and the overrides are left out, as they have controls of their own. */
export function keysOf(section: Section): OptionKey[] {
  return optionKeys[section].filter(({ key }) => section !== "shared" || !["entry_point", "overrides"].includes(key));
}
