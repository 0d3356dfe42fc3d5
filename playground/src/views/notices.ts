// Messages over the page. News goes away by itself, and a warning stays until it is dismissed.

import { byId, h } from "../dom.ts";

const NEWS_MS = 4000;
const MAX_NOTICES = 5;

export function tell(message: string): void {
  const notice = show(message, "notice");
  setTimeout(() => {
    notice.remove();
  }, NEWS_MS);
}

export function warn(message: string): void {
  const notice = show(message, "notice warning");
  const onclick = () => {
    notice.remove();
  };
  notice.append(h("button", { className: "quiet", onclick }, "Dismiss"));
}

function show(message: string, className: string): HTMLElement {
  const notices = byId("notices", HTMLElement);
  const others = [...notices.children].filter((notice) => notice.firstChild?.textContent !== message);
  const notice = h("div", { className }, h("p", {}, message));
  for (const old of [...notices.children]) if (!others.slice(1 - MAX_NOTICES).includes(old)) old.remove();
  notices.append(notice);
  return notice;
}
