// The table of bindings, and each struct as a drawing and a table.

import { ROW_BYTES, type ByteRow, type Cell } from "../compiler/byte-rows.ts";
import type { BindingLine, Field, Layout, StructLayout } from "../compiler/layout.ts";
import { byId, drawOnChange, fill, h } from "../dom.ts";
import type { Store } from "../state/store.ts";
import { count, number } from "../wording.ts";
import { omission } from "./omission.ts";

const HUES = 6;

/** Gives the function that shows a layout, which is missing while the shader is invalid. */
export function mountLayout(store: Store): (layout: Layout | undefined) => void {
  const panel = byId("layout-view", HTMLElement);
  const sheet = byId("layout", HTMLElement);
  const redraw = drawOnChange();
  let shown: Layout | undefined;

  store.watch((_, previous) => {
    if (previous) return;
    shown = undefined;
    panel.classList.remove("stale");
    redraw("empty", () => {
      fill(sheet);
    });
  });
  return (layout) => {
    panel.classList.toggle("stale", !layout && shown !== undefined);
    shown = layout ?? shown;
    redraw(shown ?? "invalid", () => {
      fill(sheet, ...(shown ? sections(shown) : [caption("Fix the errors in the source to see its layout.")]));
    });
  };
}

function sections({ bindings, structs }: Layout) {
  return [
    h("h2", {}, "Bindings"),
    bindings.items.length > 0 ? bindingTable(bindings.items) : caption("No entry point uses a resource."),
    omission(bindings.omitted, "binding"),
    h("h2", {}, "Structs"),
    structs.items.length === 0 && caption("The shader declares no struct."),
    ...structs.items.map(structCard),
    omission(structs.omitted, "struct"),
  ];
}

function bindingTable(bindings: BindingLine[]): HTMLElement {
  const rows = bindings.map(({ group, binding, name, type, kind, minSize, stages }) =>
    h(
      "tr",
      {},
      figure(group),
      figure(binding),
      h("td", {}, declaration(name, type)),
      h("td", {}, kind, minSize !== undefined && aside(`at least ${count(minSize, "byte")}`)),
      h("td", {}, stages.join(", ")),
    ),
  );
  return table("Bindings", ["Group", "Binding", "Variable", "Kind", "Used in"], rows);
}

function structCard({ name, size, align, fields, omittedMembers, rows, isCut }: StructLayout): HTMLElement {
  const facts = `${size === null ? "runtime-sized" : count(size, "byte")}, aligned to ${number(align)}`;
  const label = `The bytes of ${name}, which the table also gives`;
  return h(
    "article",
    { className: "struct" },
    h("h3", {}, h("code", {}, name), " ", h("span", { className: "caption" }, facts)),
    h(
      "div",
      {},
      h("div", { className: "bytes", role: "img", "aria-label": label }, ruler(), ...rows.map(byteRow)),
      isCut && caption("The rest is not drawn."),
    ),
    h(
      "div",
      {},
      table(`Members of ${name}`, ["Offset", "Size", "Member"], fields.map(fieldRow)),
      omission(omittedMembers, "member"),
    ),
  );
}

function ruler(): HTMLElement {
  const marks = [0, 4, 8, 12].map((byte) => h("span", {}, `+${byte}`));
  return h("div", { className: "byte-row ruler" }, h("span"), ...marks);
}

function byteRow({ offset, cells }: ByteRow): HTMLElement {
  return h("div", { className: "byte-row" }, h("span", { className: "offset" }, String(offset)), ...cells.map(cell));
}

function cell({ kind, label, offset, size, member }: Cell): HTMLElement {
  const name = kind === "padding" ? "padding" : label;
  const text = size > ROW_BYTES ? `${name} · ${count(size, "byte")}` : name;
  const className = `cell ${kind} hue-${member % HUES}${size > ROW_BYTES ? " long" : ""}`;
  const element = h("span", { className, title: `${name}: from byte ${number(offset)}` }, h("span", {}, text));
  element.style.gridColumn = `span ${Math.min(size, ROW_BYTES)}`;
  return element;
}

function fieldRow({ offset, size, member }: Field): HTMLElement {
  const swatch = h("span", { className: `swatch ${member ? `hue-${member.index % HUES}` : "padding"}` });
  const what = member
    ? [declaration(member.name, member.type), member.stride !== null && aside(`stride ${number(member.stride)}`)]
    : [h("span", { className: "caption" }, "padding")];
  return h("tr", {}, figure(offset), figure(size), h("td", {}, swatch, ...what));
}

function table(label: string, headings: string[], rows: HTMLElement[]): HTMLElement {
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  return h("table", { "aria-label": label }, h("thead", {}, head), h("tbody", {}, ...rows));
}

function declaration(name: string, type: string): HTMLElement {
  return h("code", {}, `${name}: `, h("span", { className: "token-type" }, type));
}

function figure(value: number | null): HTMLElement {
  return h("td", { className: "figure" }, value === null ? "any" : number(value));
}

function aside(text: string): HTMLElement {
  return h("span", { className: "caption aside" }, ` ${text}`);
}

function caption(text: string): HTMLElement {
  return h("p", { className: "caption" }, text);
}
