// Modal dialogs, on the browser's own, which keeps the focus inside and gives it back.

import { h } from "../dom.ts";

export interface Dialog {
  close: (answer?: string) => void;
  /** The value of the button that closed it. It is empty after Escape or Cancel. */
  answer: Promise<string>;
}

let nextId = 0;

/** Enter gives the first of the answers. */
export function openDialog(title: string, body: Node | string, answers: readonly string[] = []): Dialog {
  const id = `dialog-${nextId++}`;
  const close = (answer = "") => {
    dialog.close(answer);
  };
  const cancel = () => {
    close();
  };
  const buttons = h(
    "div",
    { className: "answers" },
    ...answers.map((value, index) => h("button", { value, className: index === 0 ? "primary" : "" }, value)),
    h("button", { type: "button", onclick: cancel }, answers.length > 0 ? "Cancel" : "Close"),
  );
  const form = h("form", { method: "dialog" }, h("h2", { id }, title), h("div", { className: "body" }, body), buttons);
  const dialog = h("dialog", { "aria-labelledby": id }, form);
  dialog.addEventListener("mousedown", ({ target }) => {
    // Only the backdrop lies outside the form.
    if (target === dialog) close();
  });
  document.body.append(dialog);
  dialog.showModal();
  const answer = new Promise<string>((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
  return { close, answer };
}
