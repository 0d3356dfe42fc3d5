// A compiler in a worker, which can be stopped whatever it is doing.

import type { Work } from "../state/work.ts";
import type { Jobs, Reply, Request } from "./worker.ts";
import workerPath from "./worker.ts?worker&url";

// A worker obeys the page's Content-Security-Policy only if it starts from a blob.
const loader = `import ${JSON.stringify(new URL(workerPath, location.href).href)};`;
const loaderUrl = URL.createObjectURL(new Blob([loader], { type: "text/javascript" }));

export class CompilerThread {
  readonly #limitSeconds: number;
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #fail: ((reason: string) => void) | undefined;

  /** A job that takes longer than the limit is stopped. */
  constructor(limitSeconds: number) {
    this.#limitSeconds = limitSeconds;
  }

  /** Jobs run one after another. The worker starts with the first, and again after one has been stopped. */
  ask<Job extends keyof Jobs>(job: Job, work: Work): Promise<ReturnType<Jobs[Job]>> {
    const answer = this.#queue.then(() => this.#send({ job, work }));
    this.#queue = answer.catch(() => undefined);
    return answer as Promise<ReturnType<Jobs[Job]>>;
  }

  /** Makes the job that is running fail with this message. */
  stop(reason: string): void {
    if (!this.#fail) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#fail(reason);
  }

  async #send(request: Request): Promise<unknown> {
    const worker = (this.#worker ??= new Worker(loaderUrl, { type: "module" }));
    let watchdog: number | undefined;
    try {
      return await new Promise((resolve, reject) => {
        this.#fail = (reason) => {
          reject(new Error(reason));
        };
        worker.onerror = () => {
          this.stop("The compiler could not be loaded. Check the connection, and reload the page.");
        };
        worker.onmessage = ({ data }: MessageEvent<Reply>) => {
          if (data.kind === "done") resolve(data.answer);
          else if (data.kind === "failed") this.stop(data.message);
          // The clock starts only now, so that a slow download does not count.
          else watchdog = this.#startWatchdog();
        };
        worker.postMessage(request);
      });
    } finally {
      clearTimeout(watchdog);
      this.#fail = undefined;
    }
  }

  #startWatchdog(): number {
    return window.setTimeout(() => {
      this.stop(`Stopped at the time limit of ${this.#limitSeconds} seconds.`);
    }, this.#limitSeconds * 1000);
  }
}

/** Gives a function that runs the task at once, or if it is running once more afterwards, however often it is called. */
export function latestOnly(task: () => Promise<void>): () => void {
  let isRunning = false;
  let isWanted = false;
  const run = () => {
    isWanted = isRunning;
    if (isRunning) return;
    isRunning = true;
    void task().finally(() => {
      isRunning = false;
      if (isWanted) run();
    });
  };
  return run;
}
