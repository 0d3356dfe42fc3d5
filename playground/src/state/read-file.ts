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
  const text = await textOf(file);
  const damage = /[\0\ufffd]/.exec(text);
  if (damage) {
    const line = text.slice(0, damage.index).split("\n").length;
    throw new Error(
      `line ${line} is not valid UTF-8. Older encodings, and UTF-16 without a byte order mark, cannot be read. ` +
        "Save the file as UTF-8",
    );
  }
  return { name, text: withUnixLines(text) };
}

/** Unlike `File.text`, a `FileReader` obeys a byte order mark. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve(reader.result as string);
    };
    reader.onerror = () => {
      reject(new Error("it cannot be read", { cause: reader.error }));
    };
    reader.readAsText(file);
  });
}

function startsWith(bytes: Uint8Array, ...start: number[]): boolean {
  return start.every((byte, at) => bytes[at] === byte);
}
