// Errors and warnings.

/** A stretch of a file. Columns and offsets count UTF-16 code units, as JavaScript and its editors do, and no byte order mark. */
export interface Place {
  file: string;
  /** From 1. A line ends at `\n`, `\r\n` or `\r`. All six numbers are 0 if only the file is known. */
  line: number;
  /** From 1. */
  column: number;
  /** The line just past the last character. */
  endLine: number;
  /** The column just past the last character. */
  endColumn: number;
  /** From 0, so that the stretch is `text.slice(offset, offset + length)`. */
  offset: number;
  length: number;
}

/** A remark about one more place, such as an earlier declaration. */
export interface Label extends Place {
  message: string;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning" | "info";
  /** What is wrong, in one line. */
  message: string;
  /** Related places, in the order in which to read them. */
  labels: Label[];
  /** Background that has no place. */
  notes: string[];
  /** What would fix the problem. */
  help: string | null;
  /** All of the above with the source lines, as the command line shows it. The small build has only its first line. */
  rendered: string;
}

/** A shader was refused. A wrong argument gives a `TypeError` instead. */
export class ShaderError extends Error {
  override name = "ShaderError";
  /** The errors, and any warnings among them. */
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(diagnostics.map((diagnostic) => diagnostic.rendered).join("\n"));
    this.diagnostics = diagnostics;
  }
}
