// Keeps the work in the address, in this tab's storage and as a draft, and swaps it for another without losing it.

import { messageOf } from "../wording.ts";
import * as drafts from "./drafts.ts";
import { fromFragment, toFragment } from "./link.ts";
import { differs, Store } from "./store.ts";
import { toJson, VIEW_KEYS, type Work } from "./work.ts";

/** The state of a history entry whose address the page has written. One that comes from a link has none. */
const OWN_ADDRESS = "chiaro";
/** Writing waits for a pause in the typing, but a crash should not cost more than a few seconds of it. */
const PAUSE_MS = 400;
const LONGEST_WAIT_MS = 5000;

export class Keeper {
  readonly store: Store;
  readonly #warn: (message: string) => void;
  /** The draft as this tab last read or wrote it. */
  #draft: drafts.Draft;
  #changed = false;
  #hasWarned = false;
  #timer: number | undefined;
  #waitingSince: number | undefined;

  /** Starts from a link if one was followed, or else from this tab's work, the newest draft, or `firstVisit`. */
  static async start(firstVisit: Work, warn: (message: string) => void): Promise<Keeper> {
    const ofTab = drafts.readTabDraft();
    // The page's own address may be a few keys behind, so the tab's copy wins over it.
    const linked = ofTab && isOwnAddress() ? undefined : await draftOfLink(warn);
    const draft = linked ?? ofTab ?? drafts.listDrafts().drafts[0] ?? drafts.exampleDraft(firstVisit);
    const keeper = new Keeper(draft, warn);
    keeper.open(draft);
    return keeper;
  }

  private constructor(draft: drafts.Draft, warn: (message: string) => void) {
    this.store = new Store(draft.work);
    this.#draft = draft;
    this.#warn = warn;

    this.store.watch((work, previous) => {
      if (!previous) return;
      this.#changed ||= differs(work, previous, VIEW_KEYS);
      this.#saveSoon();
    });
    addEventListener("hashchange", () => void this.#followLink());
    addEventListener("pagehide", () => {
      this.flush();
    });
    // A phone may end a hidden page without any further event.
    document.addEventListener("visibilitychange", () => {
      this.flush();
    });
    addEventListener("beforeunload", (event) => {
      this.flush();
      if (drafts.hasUnstoredDrafts()) event.preventDefault();
    });
    drafts.onDraftWritten((id) => {
      if (id !== this.#draft.id) return;
      this.#changed = true;
      this.#save();
    });
  }

  get draftId(): string {
    return this.#draft.id;
  }

  /** Writes what is waiting to be written. */
  flush(): void {
    if (this.#waitingSince !== undefined) this.#save();
  }

  /** Shows another work. The one before it stays among the drafts. */
  open(draft: drafts.Draft): void {
    this.flush();
    this.#draft = draft;
    this.#changed = drafts.needsWriting(draft);
    this.store.replace(draft.work);
    this.#save();
  }

  async #followLink(): Promise<void> {
    const draft = await draftOfLink(this.#warn);
    if (draft) this.open(draft);
    else this.#save();
  }

  #saveSoon(): void {
    this.#waitingSince ??= Date.now();
    clearTimeout(this.#timer);
    const delay = Math.min(PAUSE_MS, this.#waitingSince + LONGEST_WAIT_MS - Date.now());
    this.#timer = window.setTimeout(() => {
      this.#save();
    }, delay);
  }

  #save(): void {
    clearTimeout(this.#timer);
    this.#waitingSince = undefined;
    if (this.#changed) this.#writeDraft();
    drafts.writeTabDraft({ ...this.#draft, work: this.store.work });
    if (history.state !== OWN_ADDRESS) history.replaceState(OWN_ADDRESS, "");
    void this.#writeAddress();
  }

  #writeDraft(): void {
    // If another tab has written this draft since, each goes on with a draft of its own.
    const stored = drafts.readDraft(this.#draft.id);
    const isOurs = !stored || stored.revision === this.#draft.revision;
    this.#draft = drafts.newDraft(this.store.work, isOurs ? this.#draft.id : undefined);
    this.#changed = false;

    const isStored = drafts.writeDraft(this.#draft);
    if (!isStored && !this.#hasWarned) {
      this.#warn(
        "The browser's storage is full or blocked, so this work will be gone when the tab closes. " +
          "Copy its link, download its files, or delete some drafts.",
      );
    }
    this.#hasWarned = !isStored;
  }

  async #writeAddress(): Promise<void> {
    const { work } = this.store;
    const before = location.hash;
    const fragment = (await toFragment(work)) ?? "";
    // While that was compressed, the work may have changed or a link may have been pasted.
    if (work !== this.store.work || location.hash !== before) return;
    history.replaceState(history.state, "", location.pathname + location.search + fragment);
  }
}

/** Chromium drops the history's state if the address is written while a reload is under way, so both signs count. */
function isOwnAddress(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" || history.state === OWN_ADDRESS;
}

/** The work in the address, if there is one. A link that is opened twice makes one draft. */
async function draftOfLink(warn: (message: string) => void): Promise<drafts.Draft | undefined> {
  if (!location.hash) return undefined;
  try {
    const work = await fromFragment(location.hash);
    const json = toJson(work);
    return drafts.listDrafts().drafts.find((draft) => toJson(draft.work) === json) ?? drafts.newDraft(work);
  } catch (error) {
    warn(`${messageOf(error)} Your own work is unchanged.`);
    return undefined;
  }
}
