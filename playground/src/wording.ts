// Numbers and long texts, as the page words them.

const digits = new Intl.NumberFormat("en");

export function number(value: number): string {
  return digits.format(value);
}

export function count(value: number, noun: string, plural = `${noun}s`): string {
  return `${number(value)} ${value === 1 ? noun : plural}`;
}

/** A name in a shader may be megabytes long, which a browser takes seconds to lay out. */
export function shorten(text: string, limit = 120): string {
  return text.length > limit ? `${text.slice(0, limit)}…` : text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
