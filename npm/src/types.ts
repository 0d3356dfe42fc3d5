// The types that both builds export.

export type { Diagnostic, Label, Place } from "./diagnostics.js";
export type { LoadOptions } from "./engine.js";
export type * from "./options.js";
export type * from "./options-file.js";
export type * from "./reflection.js";
export type * from "./requirements.js";
export type * from "./results.js";
export type * from "./sources.js";
