// The controls that choose a variant of the shader: its features, constants and overrides.

import type { Override } from "chiaro";
import type { Build } from "../compiler/build.ts";
import type { Capped } from "../compiler/capped.ts";
import { byId, drawOnChange, fill, h } from "../dom.ts";
import type { Store } from "../state/store.ts";
import { withText } from "../state/work.ts";
import { checkbox, group, select, textField } from "./controls.ts";
import { omission } from "./omission.ts";

/** Gives the function that offers what a build has found. */
export function mountVariant(store: Store): (build: Build) => void {
  const showFeatures = mountGroup(store, "Features", "feature", featureControl);
  const showConstants = mountGroup(store, "Constants", "constant", constantControl);
  const showOverrides = mountGroup(store, "Overrides", "override", overrideControl);
  return ({ features, constants, outline }) => {
    showFeatures(features);
    showConstants(constants);
    showOverrides(outline?.overrides);
  };
}

/** A group keeps its controls while a build cannot say what they are. */
function mountGroup<T>(store: Store, title: string, noun: string, control: (store: Store, item: T) => HTMLElement) {
  const holder = byId("variant", HTMLElement).appendChild(h("div"));
  const redraw = drawOnChange();
  const draw = ({ items, omitted }: Capped<T>) => {
    redraw([items, omitted], () => {
      const controls = items.map((item) => control(store, item));
      fill(holder, items.length > 0 && group(title, ...controls, omission(omitted, noun)));
    });
  };
  store.watch((_, previous) => {
    if (!previous) draw({ items: [], omitted: 0 });
  });
  return (list: Capped<T> | undefined) => {
    if (list) draw(list);
  };
}

function featureControl(store: Store, name: string): HTMLElement {
  const set = (isOn: boolean) => {
    const others = store.work.features.filter((other) => other !== name);
    store.update({ features: isOn ? [...others, name] : others });
  };
  return checkbox({ name, value: store.work.features.includes(name), set });
}

function constantControl(store: Store, name: string): HTMLElement {
  const set = (text: string) => {
    store.update({ constants: withText(store.work.constants, name, text) });
  };
  return textField({ name, value: store.work.constants.get(name) ?? "", set }, "a const-expression");
}

function overrideControl(store: Store, { name, id, type, required, default: initial }: Override): HTMLElement {
  const set = (text: string) => {
    store.update({ overrides: withText(store.work.overrides, name, text) });
  };
  const about = `\`${type}\`${id === null ? "" : `, id ${id}`}`;
  const control = { name, about, value: store.work.overrides.get(name) ?? "", set };
  // Seven digits are all that an `f32` has, and the rest would be noise.
  const spelled =
    type === "bool" ? String(initial === 1) : String(type === "f32" ? Number(initial?.toPrecision(7)) : initial);
  const unset = required ? "required" : initial === null ? "default" : `default: ${spelled}`;
  return type === "bool" ? select(control, ["true", "false"], unset) : textField(control, unset);
}
