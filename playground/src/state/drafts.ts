// Earlier work in the browser's storage. Each draft has a key of its own, and only the user removes one.

import * as v from "valibot";
import { readWork, toJson, VERSION, type Work } from "./work.ts";

const PREFIX = "chiaro.draft.";
const TAB_KEY = "chiaro.tab";

const Stored = v.object({
  version: v.literal(VERSION),
  id: v.string(),
  /** New at each write, so that a tab can tell whether another has written since. */
  revision: v.string(),
  savedAt: v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15)),
  work: v.pipe(v.unknown(), v.transform(readWork)),
});

export type Draft = v.InferOutput<typeof Stored>;

/** The drafts that storage has refused. They stay within reach for as long as the page is open. */
const unstored = new Map<string, Draft>();

function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

export function newDraft(work: Work, id = newId()): Draft {
  return { version: VERSION, id, revision: newId(), savedAt: Date.now(), work };
}

/** An example can be had again, so its draft has no revision, and is not stored until it is changed. */
export function exampleDraft(work: Work): Draft {
  return { ...newDraft(work), revision: "" };
}

export function needsWriting(draft: Draft): boolean {
  return draft.revision !== "" && readDraft(draft.id)?.revision !== draft.revision;
}

/** Gives `undefined` for what is missing, damaged, or of a later version. */
function parseDraft(read: () => string | null): Draft | undefined {
  try {
    return v.parse(Stored, JSON.parse(read() ?? ""));
  } catch {
    return undefined;
  }
}

export function readDraft(id: string): Draft | undefined {
  return unstored.get(id) ?? parseDraft(() => localStorage.getItem(PREFIX + id));
}

/** Says whether storage took the draft. */
export function writeDraft(draft: Draft): boolean {
  try {
    localStorage.setItem(PREFIX + draft.id, toJson(draft));
    unstored.delete(draft.id);
    return true;
  } catch {
    unstored.set(draft.id, draft);
    return false;
  }
}

/** This tab's own copy of its work, which outlasts a reload and which no other tab can change. */
export function readTabDraft(): Draft | undefined {
  return parseDraft(() => sessionStorage.getItem(TAB_KEY));
}

export function writeTabDraft(draft: Draft): void {
  try {
    // If the new copy does not fit, a reload must not find an older one.
    sessionStorage.removeItem(TAB_KEY);
    sessionStorage.setItem(TAB_KEY, toJson(draft));
  } catch {
    // A reload then reads the address.
  }
}

export function deleteDraft(id: string): void {
  unstored.delete(id);
  if (storedIds().includes(id)) localStorage.removeItem(PREFIX + id);
}

/** The drafts, newest first, and the ids of those that this release cannot read. */
export function listDrafts(): { drafts: Draft[]; unreadable: string[] } {
  const entries = [...new Set([...unstored.keys(), ...storedIds()])].map((id) => ({ id, draft: readDraft(id) }));
  return {
    drafts: entries.flatMap(({ draft }) => draft ?? []).sort((a, b) => b.savedAt - a.savedAt),
    unreadable: entries.filter(({ draft }) => !draft).map(({ id }) => id),
  };
}

export function hasUnstoredDrafts(): boolean {
  return unstored.size > 0;
}

/** Calls the listener when another tab writes a draft. */
export function onDraftWritten(listener: (id: string) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX) && newValue !== null) listener(key.slice(PREFIX.length));
  });
}

function storedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    // Where storage is blocked, even naming it throws.
    return [];
  }
}
