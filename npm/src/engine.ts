// One instance of the WebAssembly, which answers calls in JSON. `crates/wasm` is the other side.

import { fetchBinary } from "#binary";

import type * as whole from "../wasm/whole.js";
import { type Diagnostic, ShaderError } from "./diagnostics.js";
import { aliasesOf, hostOf, modulesOf } from "./modules.js";
import type { Options } from "./options.js";
import { joined, requestOf } from "./request.js";
import type { Binary, Source } from "./sources.js";

/** What wasm-bindgen writes for either build. */
export type Glue = Pick<typeof whole, "answerText" | "answerBinary" | "answerModules" | "__wbg_reset_state"> & {
  default: (options: { module_or_path: Response | BufferSource | WebAssembly.Module }) => Promise<unknown>;
};

export interface LoadOptions {
  /** The WebAssembly, or its URL, if it does not lie where the package has it. Only the first `load` looks at this. */
  wasm?: URL | Response | BufferSource | WebAssembly.Module | undefined;
}

type Reply = { result: object } | { refused: Diagnostic[] } | { misuse: string };

export class Engine {
  readonly #glue: Glue;
  readonly #url: () => URL;
  #loading: Promise<unknown> | undefined;
  #isBusy = false;

  constructor(glue: Glue, url: () => URL) {
    this.#glue = glue;
    this.#url = url;
  }

  /** Starts the WebAssembly, once. After a failure, the next call tries again. */
  async load({ wasm }: LoadOptions = {}): Promise<void> {
    this.#loading ??= this.#start(wasm ?? this.#url()).catch((error: unknown) => {
      this.#loading = undefined;
      throw error;
    });
    await this.#loading;
  }

  async #start(wasm: NonNullable<LoadOptions["wasm"]>): Promise<unknown> {
    return this.#glue.default({ module_or_path: wasm instanceof URL ? await fetchBinary(wasm) : wasm });
  }

  ask(call: string, source: Source, options: Options = {}): unknown {
    const [json = "", text] = this.#guard(this.#prepare(call, source, requestOf(options)));
    const reply = JSON.parse(json) as Reply;
    if ("refused" in reply) throw new ShaderError(reply.refused);
    if ("misuse" in reply) throw new TypeError(reply.misuse);
    return text === undefined ? reply.result : { text, ...reply.result };
  }

  /** Checks the source, and returns the call into the WebAssembly. */
  #prepare(call: string, source: Source, request: string): () => string[] {
    if (typeof source === "string") return () => this.#glue.answerText(call, request, source);
    if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
      return () => this.#glue.answerBinary(call, request, bytesOf(source));
    }
    const modules = modulesOf(source);
    const aliases = joined(aliasesOf(modules));
    return () => this.#glue.answerModules(call, request, modules.root, aliases, hostOf(modules));
  }

  /** A trap leaves the instance's memory in any state, so the next call gets a new instance. */
  #guard(enter: () => string[]): string[] {
    if (this.#isBusy) throw new TypeError("`read` may not call the compiler");
    this.#isBusy = true;
    try {
      return enter();
    } catch (cause) {
      this.#glue.__wbg_reset_state();
      throw new Error(`Chiaro has run out of memory or stack, or has met a fault of its own: ${String(cause)}`, {
        cause,
      });
    } finally {
      this.#isBusy = false;
    }
  }
}

function bytesOf(binary: Binary): Uint8Array {
  return ArrayBuffer.isView(binary)
    ? new Uint8Array(binary.buffer, binary.byteOffset, binary.byteLength)
    : new Uint8Array(binary);
}
