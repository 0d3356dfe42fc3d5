// Finds the features and constants that the files of WESL mention. It reads text, so it also works on a broken shader.

import { languageOf, rootFile, type Work } from "../state/work.ts";

export interface Mentions {
  features: string[];
  constants: string[];
}

const NAME = /[_\p{XID_Start}]\p{XID_Continue}*/gu;

export function findMentions(work: Work): Mentions {
  if (languageOf(rootFile(work)) !== "WESL") return { features: [], constants: [] };
  const code = work.files.map((file) => ("text" in file ? withoutComments(file.text) : "")).join("\n");
  const conditions = [...code.matchAll(/@\s*(?:if|elif)\s*\(/g)].map((start) =>
    upToClosing(code, start.index + start[0].length),
  );
  // `package::constants::X` is an item of the user's own module.
  const paths = [...code.matchAll(/\bconstants(?<!::\s*constants)\s*::\s*(\{[^{}]*\}|\p{XID_Continue}+)/gu)];
  return {
    features: namesIn(conditions).filter((name) => name !== "true" && name !== "false"),
    constants: namesIn(paths.map(([, items = ""]) => items.replace(/\bas\s+\p{XID_Continue}+/gu, ""))),
  };
}

function namesIn(texts: string[]): string[] {
  return [...new Set(texts.flatMap((text) => text.match(NAME) ?? []))].sort();
}

function withoutComments(text: string): string {
  return text.replace(/\/\/.*|\/\*[^]*?(?:\*\/|$)/g, " ");
}

function upToClosing(code: string, start: number): string {
  let end = start;
  for (let depth = 1; depth > 0 && end < code.length; end++) {
    const character = code.charAt(end);
    if (character === "(") depth += 1;
    else if (character === ")") depth -= 1;
    // No condition has one of these, so its bracket has not been typed yet.
    else if ("@;:{}=".includes(character)) return "";
  }
  return code.slice(start, end);
}
