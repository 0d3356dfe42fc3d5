// Starts the page: restores the work, mounts the views, and builds after each change.

import type { Build } from "./compiler/build.ts";
import { problemsOfError } from "./compiler/problem.ts";
import { CompilerThread, latestOnly } from "./compiler/thread.ts";
import { byId } from "./dom.ts";
import { SourceEditor } from "./editor/source-editor.ts";
import { FIRST_VISIT } from "./examples/index.ts";
import { Keeper } from "./state/keeper.ts";
import { differs } from "./state/store.ts";
import { VIEW_KEYS, type Work } from "./state/work.ts";
import { mountFiles } from "./views/files.ts";
import { mountEntryPoints, mountFrame } from "./views/frame.ts";
import { mountLayout } from "./views/layout.ts";
import { mountMasthead } from "./views/masthead.ts";
import { warn } from "./views/notices.ts";
import { mountOpening } from "./views/open-files.ts";
import { mountOptions } from "./views/options.ts";
import { OutputView } from "./views/output.ts";
import { mountPasses } from "./views/passes.ts";
import { mountProblems } from "./views/problems.ts";
import { RunView } from "./views/run.ts";
import { mountTheme } from "./views/theme.ts";
import { mountVariant } from "./views/variant.ts";

const TIME_LIMIT_SECONDS = 10;

mountTheme();
const keeper = await Keeper.start(FIRST_VISIT.work, warn);
const { store } = keeper;
const thread = new CompilerThread(TIME_LIMIT_SECONDS);
const results = byId("result-pane", HTMLElement);

mountFrame(store);
mountMasthead(keeper);
mountFiles(store);
mountOpening(store);
mountOptions(store);
mountPasses(store);
const editor = new SourceEditor(store);
const output = new OutputView(store, editor, thread);
const run = new RunView(store, editor);
const showProblems = mountProblems(editor);
const showEntryPoints = mountEntryPoints(store);
const showVariant = mountVariant(store);
const showLayout = mountLayout(store);

const rebuild = latestOnly(async () => {
  const { work, edition } = store;
  const build = await thread
    .ask("build", work)
    .catch((error: unknown): Build => ({ problems: problemsOfError(error) }));
  if (edition !== store.edition) return;

  output.showBuild(work, build);
  editor.showBuild(work, build);
  showProblems(build);
  showVariant(build);
  if (build.outline) showEntryPoints(build.outline);
  if (work.view === "layout") showLayout(build.layout);
  if (work.view === "run") run.show(build.runnable);
  results.ariaBusy = String(needsBuild(store.work, work));
});

store.watch((work, previous) => {
  if (!previous) showEntryPoints(undefined);
  if (!needsBuild(work, previous)) return;
  results.ariaBusy = "true";
  rebuild();
});

function needsBuild(work: Work, built: Work | undefined): boolean {
  return work.view !== built?.view || differs(work, built, [...VIEW_KEYS, "inputs", "workgroups"]);
}
