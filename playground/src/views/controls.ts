// The labelled controls of the options pane.

import { h, prose } from "../dom.ts";
import { shorten } from "../wording.ts";

const MAX_VALUE_LENGTH = 20_000;

export interface Control<T> {
  name: string;
  /** A sentence under the control. */
  about?: string | undefined;
  value: T;
  set: (value: T) => void;
}

let nextId = 0;

export function checkbox({ value, set, ...labels }: Control<boolean>): HTMLElement {
  const box = h("input", { type: "checkbox", checked: value });
  box.onchange = () => {
    set(box.checked);
  };
  return labelled(box, labels);
}

/** With `unset`, the first choice has that label and an empty value. */
export function select(
  { value, set, ...labels }: Control<string>,
  choices: readonly string[],
  unset?: string,
): HTMLElement {
  // A link may hold a value that is not on offer, and it should be seen.
  const offered = value === "" || choices.includes(value) ? choices : [...choices, value];
  const list = h(
    "select",
    {},
    unset !== undefined && h("option", { value: "" }, unset),
    ...offered.map((choice) => h("option", { value: choice }, shorten(choice))),
  );
  list.value = value;
  list.onchange = () => {
    set(list.value);
  };
  return labelled(list, labels);
}

export function textField({ value, set, ...labels }: Control<string>, placeholder: string): HTMLElement {
  const field = h("input", {
    value: value.slice(0, MAX_VALUE_LENGTH),
    placeholder,
    maxLength: MAX_VALUE_LENGTH,
    spellcheck: false,
    autocapitalize: "off",
  });
  field.oninput = () => {
    set(field.value);
  };
  return labelled(field, labels);
}

export function group(title: string, ...controls: (HTMLElement | false)[]): HTMLElement {
  return h("fieldset", {}, h("legend", {}, title), ...controls);
}

function labelled(input: HTMLElement, { name, about }: Pick<Control<never>, "name" | "about">): HTMLElement {
  input.id = `control-${nextId++}`;
  const description = about && h("p", { id: `${input.id}-about`, className: "caption" }, ...prose(about));
  if (description) input.setAttribute("aria-describedby", description.id);
  return h("div", { className: "control" }, h("label", { htmlFor: input.id }, shorten(name)), input, description);
}
