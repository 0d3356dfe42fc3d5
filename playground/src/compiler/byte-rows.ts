// Wraps the spans of a struct into rows of 16 bytes.

import type { Span } from "./spans.ts";

export const ROW_BYTES = 16;

export interface ByteRow {
  offset: number;
  cells: Cell[];
}

/** The part of a span that lies in one row. Its `size` exceeds a row's if it stands for many whole rows. */
export type Cell = Span;

export function byteRows(spans: readonly Span[]): ByteRow[] {
  const rows: ByteRow[] = [];
  for (const span of spans) {
    const end = span.offset + span.size;
    for (let offset = span.offset; offset < end;) {
      const column = offset % ROW_BYTES;
      const left = end - offset;
      const size = column === 0 && left >= ROW_BYTES ? left - (left % ROW_BYTES) : Math.min(left, ROW_BYTES - column);
      if (column === 0) rows.push({ offset, cells: [] });
      rows.at(-1)?.cells.push({ ...span, offset, size });
      offset += size;
    }
  }
  return rows;
}
