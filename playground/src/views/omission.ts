// The line under a list that was too long to draw.

import { h } from "../dom.ts";
import { count } from "../wording.ts";

export function omission(omitted: number, noun: string): HTMLElement | false {
  return omitted > 0 && h("p", { className: "caption" }, `${count(omitted, `more ${noun}`)} not shown.`);
}
