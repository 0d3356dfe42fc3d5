// A control for every key of the options file that applies to the target.

import { byId, drawOnChange, fill } from "../dom.ts";
import type { OptionKey } from "../option-keys.ts";
import { keysOf, sectionsOf, type Section } from "../option-sections.ts";
import { CHOICES, SAMPLES, TEXT_KEYS } from "../option-values.ts";
import type { Store } from "../state/store.ts";
import { withText } from "../state/work.ts";
import { checkbox, group, select, textField } from "./controls.ts";

const TITLES: Record<Section, string> = {
  spirv_in: "Reading SPIR-V",
  shared: "All targets",
  device: "Device",
  spirv: "SPIR-V",
  msl: "MSL",
  hlsl: "HLSL",
  glsl: "GLSL",
  wgsl: "WGSL",
  amdgpu: "AMDGPU",
};

export function mountOptions(store: Store): void {
  const redraw = drawOnChange();
  store.watch((work) => {
    const sections = sectionsOf(work);
    redraw([store.edition, sections], () => {
      const groups = sections.map((section) =>
        group(TITLES[section], ...keysOf(section).map((key) => optionControl(store, section, key))),
      );
      fill(byId("options", HTMLElement), generalGroup(store), ...groups);
    });
  });
}

function generalGroup(store: Store): HTMLElement {
  const setDialect = (dialect: string) => {
    store.update({ dialect: dialect === "wgpu" ? "wgpu" : "webgpu" });
  };
  const setDebug = (debug: boolean) => {
    store.update({ debug });
  };
  const { dialect, debug } = store.work;
  return group(
    "General",
    select(
      {
        name: "dialect",
        about: "`webgpu` is the standard. `wgpu` also takes wgpu's extensions.",
        value: dialect,
        set: setDialect,
      },
      ["webgpu", "wgpu"],
    ),
    checkbox({
      name: "debug",
      about: "Keeps source lines in the code, for GPU debuggers.",
      value: debug,
      set: setDebug,
    }),
  );
}

function optionControl(store: Store, section: Section, option: OptionKey): HTMLElement {
  const path = `${section}.${option.key}`;
  const labels = { name: option.key, about: option.meaning };
  const json = store.work.options.get(path) ?? "";
  const setJson = (text: string) => {
    store.update({ options: withText(store.work.options, path, text) });
  };

  if (option.type === "bool") {
    const set = (isOn: boolean) => {
      setJson(isOn === option.default ? "" : String(isOn));
    };
    return checkbox({ ...labels, value: json === "" ? option.default === true : json === "true", set });
  }

  const choices = CHOICES.get(path);
  if (!choices && !TEXT_KEYS.has(path)) {
    const sample = SAMPLES.get(path);
    const about =
      sample === undefined ? option.meaning : `${option.meaning} For example: \`${JSON.stringify(sample)}\``;
    return textField(
      { ...labels, about, value: json, set: setJson },
      /^(Option<)?u32>?$/.test(option.type) ? "a number" : "JSON",
    );
  }
  const set = (text: string) => {
    setJson(text && JSON.stringify(text));
  };
  const control = { ...labels, value: unquoted(json), set };
  return choices ? select(control, choices, "default") : textField(control, "");
}

function unquoted(json: string): string {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === "string" ? value : json;
  } catch {
    return json;
  }
}
