// The worker's side of a `CompilerThread`.

import { load } from "chiaro";
import type { Work } from "../state/work.ts";
import { messageOf } from "../wording.ts";
import { build, origins, outputFile } from "./build.ts";
import { run } from "./run.ts";
import { trace } from "./trace.ts";

const jobs = { build, origins, outputFile, trace, run };

export type Jobs = typeof jobs;

export interface Request {
  job: keyof Jobs;
  work: Work;
}

export type Reply = { kind: "started" } | { kind: "done"; answer: unknown } | { kind: "failed"; message: string };

const loading = load().catch((error: unknown) => {
  throw new Error(`The compiler could not be loaded: ${messageOf(error)}`);
});

onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    const compiler = await loading;
    reply({ kind: "started" });
    reply({ kind: "done", answer: jobs[data.job](compiler, data.work) });
  } catch (error) {
    reply({ kind: "failed", message: messageOf(error) });
  }
};

function reply(message: Reply): void {
  postMessage(message);
}
