// Starts the engine, forwards user input to it, and renders the views that it returns.

import { render } from "preact";
import start, { type Effect, Page, type View } from "engine";
import { updateFocus } from "./focus";
import { download, onDrop, readFiles } from "./files";
import { announce } from "./audio";
import { deferEntry, getEntryId, onNavigation, recordEntry } from "./history";
import { guardKiosk } from "./kiosk";
import { Screen } from "./screen";
import { getReplay } from "./screen_body";
import { storedProgress, storedSession } from "./storage";
import "./style.css";
import "./layout.css";
import "./board.css";
import "./worksheet.css";
import "./workshop.css";

const AUTOPLAY_INTERVAL_MS = 1500;
/** How long background work runs before it yields to the browser. */
const WORK_SLICE_MS = 10;

function getElement(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

async function startEngine(): Promise<Page> {
  const binary = atob(getElement("engine").textContent);
  const compressed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) compressed[index] = binary.charCodeAt(index);
  // A Blob would make a round trip to another process.
  const code = new Response(compressed).body?.pipeThrough(new DecompressionStream("gzip"));
  await start({ module_or_path: new Response(code, { headers: { "Content-Type": "application/wasm" } }) });
  return new Page(Math.random() * 2 ** 32, navigator.languages.join(), storedProgress.read(), storedSession.read());
}

// The message is visible if scripts are disabled, and is shown again if the engine fails to start.
getElement("load-error").hidden = true;
const page = await startEngine().catch((error: unknown) => {
  getElement("load-error").hidden = false;
  throw error;
});

let view: View;
let stepTimer = 0;
const handlers = { dispatch, load };
const restartIdleTimer = guardKiosk(() => view, dispatch);

/** `cause` is "navigation" when the browser has moved in its history, and "board" after a piece is moved. */
function draw(cause?: "navigation" | "board"): void {
  const isNavigation = cause === "navigation";
  const last = view as View | undefined;
  view = JSON.parse(page.render()) as View;
  if (view.progress) storedProgress.write(view.progress);
  if (view.session) storedSession.write(view.session);
  // Setting `lang` recomputes every element's style, even if the value is unchanged.
  if (view.lang !== last?.lang) document.documentElement.lang = view.lang;
  document.documentElement.classList.toggle("kiosk", Boolean(view.idle_seconds));
  document.title = view.title;
  const focused = document.activeElement;
  // A new key discards all component state between visitors, such as an open menu.
  render(<Screen key={view.is_idle} view={view} handlers={handlers} />, getElement("page"));
  updateFocus(view, last, focused);
  if (cause === "board" && view.entry_id !== last?.entry_id) deferEntry(view);
  else recordEntry(view, isNavigation);
  const isAutoplaying = getReplay(view.screen.body)?.is_autoplaying;
  // A visitor who watches a game is not idle.
  if (isNavigation || isAutoplaying || view.idle_seconds !== last?.idle_seconds) restartIdleTimer();
  clearTimeout(stepTimer);
  if (view.screen.is_busy) stepTimer = setTimeout(runBackgroundWork);
  else if (isAutoplaying) stepTimer = setTimeout(dispatch, AUTOPLAY_INTERVAL_MS, "tick");
}

function applyEffect(effect: Effect): void {
  if (effect === "Print") print();
  else if ("Download" in effect) download(effect.Download, (date) => page.export_pgn(date));
  else announce(effect.Announce, view.lang);
}

function dispatch(name: string, value?: string): void {
  page.load_progress(storedProgress.read());
  const effect = JSON.parse(page.dispatch(name, value)) as Effect | null;
  draw(name === "board" ? name : undefined);
  if (effect) applyEffect(effect);
}

function load(files: File[]): void {
  // One byte past the limit is enough for the engine to refuse them.
  void readFiles(files, view.max_file_size + 1).then((contents) => {
    for (const [index, { name }] of files.entries()) page.add_file(name, contents[index]);
    page.load_files();
    draw();
  });
}

/** Repeats `job` for `WORK_SLICE_MS`. Returns whether any work remains. */
function runSlice(job: () => boolean): boolean {
  const end = performance.now() + WORK_SLICE_MS;
  while (job()) if (performance.now() > end) return true;
  return false;
}

function runBackgroundWork(): void {
  // The workshop has nothing new to show until its work is done.
  if (runSlice(() => page.run_work_slice()) && view.screen.body.kind === "Workshop")
    stepTimer = setTimeout(runBackgroundWork);
  else draw();
}

/** Builds the strategies' tables while the page is idle. */
function runWarmup(): void {
  if (view.screen.is_busy || runSlice(() => page.run_warmup_slice())) setTimeout(runWarmup);
  else document.body.dataset.ready = "";
}

function openUrl(): void {
  page.open_url(location.hash, getEntryId(), storedProgress.read());
  draw("navigation");
}

function restoreEntry(entryId: number): void {
  page.load_progress(storedProgress.read());
  page.restore_entry(entryId, location.hash);
  draw("navigation");
}

/** Left and Right step through a game, unless the board or a text field handles them. A menu has Up and Down. */
function handleShortcut(event: KeyboardEvent): void {
  const isHandled = event.defaultPrevented || (event.target as Element).matches("input[name], textarea");
  const button = view.screen.actions.find(({ key }) => key === event.key);
  if (!button || isHandled || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!button.disabled) dispatch(button.name);
}

addEventListener("keydown", handleShortcut);
onDrop(load);
onNavigation(openUrl, restoreEntry);
openUrl();
performance.mark("first move");
setTimeout(runWarmup, 100);
