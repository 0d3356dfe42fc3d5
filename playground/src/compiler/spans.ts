// Takes a struct apart into the stretches of bytes that hold data, and the padding between them.

import type { Struct } from "chiaro";
import { number, shorten } from "../wording.ts";

const MAX_SPANS = 150;
/** A longer array shows its first two elements, and the rest as one span. */
const MAX_ELEMENTS = 4;

export interface Span {
  offset: number;
  size: number;
  /** `rest` stands for the further elements of an array. */
  kind: "data" | "padding" | "rest";
  label: string;
  /** The index of the outermost member that it lies in. */
  member: number;
}

type Structs = ReadonlyMap<string, Struct>;

/** Reflection gives the sizes of members, but of what lies inside an array or a matrix only the spelling. */
type Shape = { size: number; align: number } & (
  | { kind: "plain" }
  | { kind: "struct"; struct: Struct }
  | { kind: "sequence"; element: Shape; stride: number; length: number | null }
);

/** The spans are in order and leave no gaps. */
export function spansOf(struct: Struct, structs: Structs): { spans: Span[]; isCut: boolean } {
  const spans: Span[] = [];
  let end = 0;

  const padTo = (offset: number) => {
    if (offset > end) spans.push({ offset: end, size: offset - end, kind: "padding", label: "", member: 0 });
  };
  /** These two say whether there was room for everything. */
  const add = (span: Span): boolean => {
    if (spans.length >= MAX_SPANS) return false;
    padTo(span.offset);
    spans.push({ ...span, label: shorten(span.label) });
    end = span.offset + span.size;
    return true;
  };
  const walk = (shape: Shape, offset: number, label: string, member: number | undefined): boolean => {
    if (shape.kind === "struct") {
      return shape.struct.members.every(({ name, type, offset: within, size, stride }, index) => {
        const inner = shapeOf(type, structs, stride) ?? { kind: "plain", size: size ?? 4, align: 1 };
        return walk(inner, offset + within, label ? `${label}.${shorten(name)}` : name, member ?? index);
      });
    }
    if (shape.kind === "plain") return add({ offset, size: shape.size, kind: "data", label, member: member ?? 0 });

    const { element, stride, length } = shape;
    const shown = length !== null && length <= MAX_ELEMENTS ? length : 2;
    for (let index = 0; index < shown; index++) {
      if (!walk(element, offset + index * stride, `${label}[${index}]`, member)) return false;
    }
    if (length === shown) return true;
    const start = offset + shown * stride;
    return add({
      offset: start,
      size: length === null ? roundUp(start + 8, 16) - start : (length - shown) * stride,
      kind: "rest",
      label: length === null ? `${label}[${shown}…]` : `${label}[${shown}…${number(length - 1)}]`,
      member: member ?? 0,
    });
  };

  const isWhole = walk({ kind: "struct", struct, size: struct.size ?? 0, align: struct.align }, 0, "", undefined);
  if (isWhole) padTo(struct.size ?? 0);
  return { spans, isCut: !isWhole };
}

/** Follows "Alignment and Size" in the WGSL specification. Gives `undefined` for a type that it does not know. */
function shapeOf(type: string, structs: Structs, knownStride: number | null = null): Shape | undefined {
  const struct = structs.get(type);
  if (struct) return { kind: "struct", struct, size: struct.size ?? 0, align: struct.align };

  // Only SPIR-V gives an array a stride of its own.
  const [, inArray, length, spelledStride] = /^array<(.+?)(?:, (\d+))?(?:, stride (\d+))?>$/.exec(type) ?? [];
  if (inArray) {
    const stride = knownStride ?? (spelledStride ? Number(spelledStride) : null);
    return sequence(shapeOf(inArray, structs), length ? Number(length) : null, stride);
  }

  const [, columns, rows, inMatrix] = /^mat(\d)x(\d)<(\w+)>$/.exec(type) ?? [];
  if (rows && inMatrix) return sequence(shapeOf(`vec${rows}<${inMatrix}>`, structs), Number(columns), knownStride);

  const [isPlain, width = "1", bits = "32"] = /^(?:atomic<)?(?:vec(\d)<)?(?:[fiu](\d+)|bool)>*$/.exec(type) ?? [];
  if (!isPlain) return undefined;
  const bytes = Number(bits) / 8;
  return { kind: "plain", size: Number(width) * bytes, align: (width === "3" ? 4 : Number(width)) * bytes };
}

function sequence(element: Shape | undefined, length: number | null, knownStride: number | null): Shape | undefined {
  if (!element) return undefined;
  const stride = knownStride ?? roundUp(element.size, element.align);
  return { kind: "sequence", element, stride, length, size: stride * (length ?? 1), align: element.align };
}

function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}
