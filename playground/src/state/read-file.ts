// Turns a file from the user's disk into one of the work, or says why it cannot be one.

import { number } from "../wording.ts";
import { toBase64 } from "./base64.ts";
import { MAX_FILE_SIZE, MAX_NAME_LENGTH, withUnixLines, type ShaderFile } from "./work.ts";

/** The message of what it throws follows the file's name in a sentence. */
export async function readFile(file: File): Promise<ShaderFile> {
  const { name } = file;
  if (!/\.(wgsl|wesl|spv)$/i.test(name)) throw new Error("only .wgsl, .wesl and .spv files can be opened");
  if (name.length > MAX_NAME_LENGTH) throw new Error(`its name has more than ${MAX_NAME_LENGTH} characters`);
  if (file.size > MAX_FILE_SIZE) {
    throw new Error(`it has ${number(file.size)} bytes, and the limit is ${MAX_FILE_SIZE / 2 ** 20} MiB`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (startsWith(bytes, 0x03, 0x02, 0x23, 0x07) || startsWith(bytes, 0x07, 0x23, 0x02, 0x03)) {
    return { name, spirv: toBase64(bytes) };
  }
  if (/\.spv$/i.test(name)) throw new Error("it does not start with the magic number of SPIR-V");
  return { name, text: withUnixLines(decode(bytes)) };
}

function decode(bytes: Uint8Array): string {
  const encoding = startsWith(bytes, 0xff, 0xfe) ? "UTF-16LE" : startsWith(bytes, 0xfe, 0xff) ? "UTF-16BE" : "UTF-8";
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const lenient = new TextDecoder(encoding).decode(bytes);
    const line = lenient.slice(0, lenient.indexOf("\ufffd")).split("\n").length;
    throw new Error(`line ${line} is not valid ${encoding}. Save the file as UTF-8`);
  }
  if (text.includes("\0")) {
    throw new Error(
      "it has zero bytes, so it is binary, UTF-32, or UTF-16 without a byte order mark. Save it as UTF-8",
    );
  }
  return text;
}

function startsWith(bytes: Uint8Array, ...start: number[]): boolean {
  return start.every((byte, at) => bytes[at] === byte);
}
