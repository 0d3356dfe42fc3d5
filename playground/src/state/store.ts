// Holds the current work, and tells the views when it changes.

import type { Work } from "./work.ts";

/** `previous` is missing when the work has been replaced by another, as when a link is opened. */
type Listener = (work: Work, previous: Work | undefined) => void;

export class Store {
  #work: Work;
  #edition = 0;
  readonly #listeners: Listener[] = [];

  constructor(work: Work) {
    this.#work = work;
  }

  get work(): Work {
    return this.#work;
  }

  /** Rises when the work is replaced, so that a late answer about the earlier one can be told apart. */
  get edition(): number {
    return this.#edition;
  }

  update(change: Partial<Work>): void {
    const previous = this.#work;
    this.#work = { ...previous, ...change };
    for (const listener of this.#listeners) listener(this.#work, previous);
  }

  replace(work: Work): void {
    this.#work = work;
    this.#edition += 1;
    for (const listener of this.#listeners) listener(work, undefined);
  }

  /** Also calls the listener at once. */
  watch(listener: Listener): void {
    this.#listeners.push(listener);
    listener(this.#work, undefined);
  }
}

export function differs(work: Work, other: Work | undefined, ignoring: readonly (keyof Work)[]): boolean {
  const keys = Object.keys(work) as (keyof Work)[];
  return keys.some((key) => !ignoring.includes(key) && work[key] !== other?.[key]);
}
