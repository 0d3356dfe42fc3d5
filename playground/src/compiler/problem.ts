// The compiler's diagnostics, and any other failure, in one form that is small enough to draw.

import type { Diagnostic, Label } from "chiaro";
import { messageOf, shorten } from "../wording.ts";

export type Problem = Pick<Diagnostic, "severity" | "help" | "notes" | "labels"> & Label;

const MAX_PROBLEMS = 100;
const MAX_REMARKS = 20;
const MAX_LENGTH = 1000;

export function problemsOf(diagnostics: readonly Diagnostic[]): Problem[] {
  return diagnostics.slice(0, MAX_PROBLEMS).map((diagnostic) => ({
    ...diagnostic,
    rendered: "",
    message: cut(diagnostic.message),
    help: diagnostic.help && cut(diagnostic.help),
    notes: diagnostic.notes.slice(0, MAX_REMARKS).map(cut),
    labels: diagnostic.labels.slice(0, MAX_REMARKS).map((label) => ({ ...label, message: cut(label.message) })),
  }));
}

export function problemsOfError(error: unknown): Problem[] {
  // The page also uses this module, and naming the class `ShaderError` would pull the package into its script.
  if (error instanceof Error && "diagnostics" in error) return problemsOf(error.diagnostics as Diagnostic[]);
  const nowhere = { file: "", line: 0, column: 0, endLine: 0, endColumn: 0, offset: 0, length: 0 };
  return [{ ...nowhere, severity: "error", message: cut(messageOf(error)), help: null, notes: [], labels: [] }];
}

function cut(text: string): string {
  return shorten(text, MAX_LENGTH);
}
