// The start of a list that may be too long to draw.

export interface Capped<T> {
  items: T[];
  /** How many more there are. */
  omitted: number;
}

export function capped<T>(items: readonly T[], limit: number): Capped<T> {
  return { items: items.slice(0, limit), omitted: Math.max(0, items.length - limit) };
}
