/** Where values are read or written. An offset counts from the start of a view. */
export type $Bytes = ArrayBufferLike | ArrayBufferView;

/** A value to write. A typed array may stand for any list of numbers. */
export type $Input<T> = T extends readonly number[]
  ? Readonly<T> | Float32Array | Float64Array | Int32Array | Uint32Array | Int16Array | Uint16Array
  : T extends object
    ? { readonly [K in keyof T]: $Input<T[K]> }
    : T;

/** How values of a type lie in a buffer. A value that does not fit throws a `RangeError`. */
export interface $Layout<T> {
  /** The bytes of a value, or of all but its runtime-sized array. */
  readonly size: number;
  /** A runtime-sized array gets as many elements as the rest of the bytes hold. */
  read(source: $Bytes, byteOffset?: number): T;
  /** Leaves the padding as it is. */
  write(target: $Bytes, value: $Input<T>, byteOffset?: number): void;
  /** A new buffer with the value. */
  encode(value: $Input<T>): ArrayBuffer;
  readonly codec: $Codec;
}

/** The layout of a type that is, or ends in, a runtime-sized array. */
export interface $RuntimeLayout<T> extends $Layout<T> {
  /** The bytes from one element to the next. */
  readonly stride: number;
  /** The bytes of a buffer with so many elements. It is never too small to bind. */
  sizeOf(count: number): number;
}

export interface $Codec {
  readonly size: number;
  get(view: DataView, at: number): unknown;
  set(view: DataView, at: number, value: unknown): void;
}

function $layout<T>(codec: $Codec, sizeFor: (value: $Input<T>) => number = () => codec.size): $Layout<T> {
  const view = (bytes: $Bytes): DataView =>
    ArrayBuffer.isView(bytes) ? new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new DataView(bytes);
  return {
    size: codec.size,
    read: (source, byteOffset = 0) => codec.get(view(source), byteOffset) as T,
    write: (target, value, byteOffset = 0) => codec.set(view(target), byteOffset, value),
    encode(value) {
      const buffer = new ArrayBuffer(Math.ceil(sizeFor(value) / 4) * 4);
      codec.set(new DataView(buffer), 0, value);
      return buffer;
    },
    codec,
  };
}

function $runtimeLayout<T>(codec: $Codec, stride: number, least: number, count: (value: $Input<T>) => number): $RuntimeLayout<T> {
  const sizeOf = (elements: number): number => Math.max(least, Math.ceil((codec.size + elements * stride) / 4) * 4);
  return { ...$layout<T>(codec, (value) => sizeOf(count(value))), stride, sizeOf };
}

function $struct(size: number, members: readonly (readonly [string, number, $Codec])[]): $Codec {
  return {
    size,
    get(view, at) {
      const value: Record<string, unknown> = {};
      for (const [name, offset, codec] of members) value[name] = codec.get(view, at + offset);
      return value;
    },
    set(view, at, value) {
      for (const [name, offset, codec] of members) $setPart(name, codec, view, at + offset, (value as Record<string, unknown>)[name]);
    },
  };
}

/** A vector or an array. Without a count it is runtime-sized. */
function $list(element: $Codec, stride: number, count?: number): $Codec {
  return {
    size: stride * (count ?? 0),
    get(view, at) {
      const [list, length] = [[] as unknown[], count ?? Math.floor((view.byteLength - at) / stride)];
      for (let index = 0; index < length; index++) list.push(element.get(view, at + index * stride));
      return list;
    },
    set(view, at, value) {
      const list = $elements(value, count);
      for (let index = 0; index < list.length; index++) $setPart(index, element, view, at + index * stride, list[index]);
    },
  };
}

/** A matrix is one list of its numbers, column after column. */
function $matrix(scalar: $Codec, columns: number, rows: number, stride: number): $Codec {
  const offset = (index: number): number => Math.floor(index / rows) * stride + (index % rows) * scalar.size;
  return {
    size: columns * stride,
    get(view, at) {
      const list: unknown[] = [];
      for (let index = 0; index < columns * rows; index++) list.push(scalar.get(view, at + offset(index)));
      return list;
    },
    set(view, at, value) {
      const list = $elements(value, columns * rows);
      for (let index = 0; index < list.length; index++) $setPart(index, scalar, view, at + offset(index), list[index]);
    },
  };
}

function $elements(value: unknown, count: number | undefined): ArrayLike<unknown> {
  const list = value as ArrayLike<unknown> | undefined;
  if (typeof list?.length !== "number") throw new RangeError(": this is no list");
  if (list.length !== (count ?? list.length)) throw new RangeError(`: ${list.length} elements are given for ${count}`);
  return list;
}

/** Sets a member or an element, and puts its place before the message of an error. */
function $setPart(place: string | number, codec: $Codec, view: DataView, at: number, value: unknown): void {
  try {
    codec.set(view, at, value);
  } catch (error) {
    const problem = (error as Error).message.replace(/^(?![.[:])/, ": ");
    throw new RangeError((typeof place === "number" ? `[${place}]` : `.${place}`) + problem);
  }
}

function $float(size: number, get: (view: DataView, at: number) => number, set: (view: DataView, at: number, value: number) => void): $Codec {
  return {
    size,
    get,
    set(view, at, value) {
      if (typeof value !== "number") throw new RangeError(`: ${String(value)} is no number`);
      set(view, at, value);
    },
  };
}

function $integer<N>(size: number, get: (view: DataView, at: number) => N, set: (view: DataView, at: number, value: N) => void): $Codec {
  return {
    size,
    get,
    set(view, at, value) {
      set(view, at, value as N);
      if (get(view, at) !== value) throw new RangeError(`: ${String(value)} does not fit this integer`);
    },
  };
}

const $f32 = $float(4, (view, at) => view.getFloat32(at, true), (view, at, value) => view.setFloat32(at, value, true));

const $f64 = $float(8, (view, at) => view.getFloat64(at, true), (view, at, value) => view.setFloat64(at, value, true));

const $f16 = $float(2, (view, at) => $fromHalf(view.getUint16(at, true)), (view, at, value) => view.setUint16(at, $toHalf(value), true));

const $i16 = $integer(2, (view, at) => view.getInt16(at, true), (view, at, value) => view.setInt16(at, value, true));

const $u16 = $integer(2, (view, at) => view.getUint16(at, true), (view, at, value) => view.setUint16(at, value, true));

const $i32 = $integer(4, (view, at) => view.getInt32(at, true), (view, at, value) => view.setInt32(at, value, true));

const $u32 = $integer(4, (view, at) => view.getUint32(at, true), (view, at, value) => view.setUint32(at, value, true));

const $i64 = $integer(8, (view, at) => view.getBigInt64(at, true), (view, at, value) => view.setBigInt64(at, value, true));

const $u64 = $integer(8, (view, at) => view.getBigUint64(at, true), (view, at, value) => view.setBigUint64(at, value, true));

function $fromHalf(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? fraction + 1024 : fraction) * 2 ** (Math.max(exponent, 1) - 25);
}

/** Rounds to the nearest, and a tie to even. */
function $toHalf(value: number): number {
  const [sign, size] = [value < 0 || 1 / value < 0 ? 0x8000 : 0, Math.abs(value)];
  if (!(size < 65520)) return isNaN(size) ? 0x7e00 : sign | 0x7c00;
  let exponent = -14;
  while (size >= 2 ** (exponent + 1)) exponent++;
  const steps = size * 2 ** (10 - exponent);
  const rounded = steps % 1 === 0.5 ? 2 * Math.round(steps / 2) : Math.round(steps);
  return sign | (((exponent + 14) << 10) + rounded);
}

// No generated file takes this line. It tells this file's linter that the rest is used.
export { $f16, $f32, $f64, $i16, $i32, $i64, $layout, $list, $matrix, $runtimeLayout, $struct, $u16, $u32, $u64 };
