// A work as the fragment of a link: `#v1.`, and then its JSON, compressed with zlib and written in base64.

import { fromBase64, toBase64 } from "./base64.ts";
import { readWork, toJson, VERSION, type Work } from "./work.ts";

/** Browsers refuse addresses of about twice this length. */
const MAX_LINK_LENGTH = 1_000_000;
const MAX_JSON_MIB = 8;
const MAX_JSON_BYTES = MAX_JSON_MIB * 1024 * 1024;

/** A link cannot be opened. The message is for the user. */
class LinkError extends Error {}

/** Gives `undefined` for a work that is too large for a link. */
export async function toFragment(work: Work): Promise<string | undefined> {
  const json = new TextEncoder().encode(toJson(work));
  if (json.length > MAX_JSON_BYTES) return undefined;
  const packed = await new Response(streamOf(json).pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const fragment = `#v${VERSION}.${toBase64(new Uint8Array(packed))}`;
  return fragment.length > MAX_LINK_LENGTH ? undefined : fragment;
}

/** Throws an error whose message says what is wrong with the link. */
export async function fromFragment(fragment: string): Promise<Work> {
  const [, version, data] = /^#v([1-9]\d{0,8})\.(.*)$/s.exec(fragment) ?? [];
  if (data === undefined) throw new LinkError("This link is damaged, or is not one of the playground's.");
  if (Number(version) > VERSION) {
    throw new LinkError(`This link is of version ${Number(version)}, and needs a newer release of the playground.`);
  }
  try {
    return readWork(JSON.parse(await inflate(fromBase64(data))));
  } catch (error) {
    if (error instanceof LinkError) throw error;
    throw new LinkError("This link is damaged. It may have been cut short when it was copied.", { cause: error });
  }
}

function inflate(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  return readText(streamOf(packed).pipeThrough(new DecompressionStream("deflate")).getReader());
}

async function readText(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MAX_JSON_BYTES) {
      await reader.cancel();
      throw new LinkError(`This link unpacks to more than ${MAX_JSON_MIB} MiB, which the playground does not open.`);
    }
    text += decoder.decode(part.value, { stream: true });
  }
  return text + decoder.decode();
}

/** A decompressor unpacks a whole chunk at once, to as much as a thousand times its size, so the chunks are small. */
function streamOf(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  let at = 0;
  return new ReadableStream({
    pull(stream) {
      if (at >= bytes.length) stream.close();
      else stream.enqueue(bytes.subarray(at, (at += 4096)));
    },
  });
}
