// The bindings and structs of a shader, cut down to what can be drawn.

import type { Reflection, Resource, Struct } from "chiaro";
import { shorten } from "../wording.ts";
import { byteRows, type ByteRow } from "./byte-rows.ts";
import { capped, type Capped } from "./capped.ts";
import { spansOf } from "./spans.ts";

const MAX_BINDINGS = 200;
const MAX_STRUCTS = 40;
const MAX_MEMBERS = 100;

export interface Layout {
  bindings: Capped<BindingLine>;
  structs: Capped<StructLayout>;
}

export interface BindingLine extends Pick<Resource, "group" | "binding" | "name" | "type"> {
  kind: string;
  minSize: number | undefined;
  stages: string[];
}

export interface StructLayout extends Omit<Struct, "members"> {
  /** The members, and the padding after each. */
  fields: Field[];
  omittedMembers: number;
  rows: ByteRow[];
  /** Whether the rows stop before the struct does. */
  isCut: boolean;
}

export interface Field {
  offset: number;
  size: number | null;
  /** Missing for padding. */
  member?: { index: number; name: string; type: string; stride: number | null };
}

export function describeLayout(reflection: Reflection): Layout {
  const byName = new Map(reflection.structs.map((struct) => [struct.name, struct]));
  const { items, omitted } = capped(reflection.structs, MAX_STRUCTS);
  return {
    bindings: capped(bindingsOf(reflection), MAX_BINDINGS),
    structs: { items: items.map((struct) => describeStruct(struct, byName)), omitted },
  };
}

function describeStruct(struct: Struct, structs: ReadonlyMap<string, Struct>): StructLayout {
  const members = capped(struct.members, MAX_MEMBERS);
  const fields = members.items.flatMap(({ name, type, offset, size, stride }, index): Field[] => {
    const field = { offset, size, member: { index, name: shorten(name), type: shorten(type), stride } };
    const end = offset + (size ?? 0);
    const next = struct.members[index + 1]?.offset ?? struct.size ?? end;
    return next > end ? [field, { offset: end, size: next - end }] : [field];
  });
  const { spans, isCut } = spansOf(struct, structs);
  const { size, align } = struct;
  return {
    name: shorten(struct.name),
    size,
    align,
    fields,
    omittedMembers: members.omitted,
    rows: byteRows(spans),
    isCut,
  };
}

function bindingsOf({ entryPoints }: Reflection): BindingLine[] {
  // Entry points may use one binding for different variables.
  const lines = new Map<string, BindingLine>();
  for (const { stage, bindings } of entryPoints) {
    for (const { group, binding, name, type, layout } of bindings) {
      const line = lines.get(name) ?? {
        group,
        binding,
        name: shorten(name),
        type: shorten(type),
        kind: kindOf(layout),
        minSize: layout.buffer?.minBindingSize,
        stages: [],
      };
      if (!line.stages.includes(stage)) line.stages.push(stage);
      lines.set(name, line);
    }
  }
  return [...lines.values()].sort((a, b) => a.group - b.group || a.binding - b.binding);
}

function kindOf({ buffer, sampler, texture, storageTexture, externalTexture }: Resource["layout"]): string {
  if (buffer) return buffer.type;
  if (sampler) return `${sampler.type} sampler`;
  if (texture) return `${texture.sampleType} texture`;
  if (storageTexture) return `${storageTexture.access} texture`;
  return externalTexture ? "external texture" : "acceleration structure";
}
