// The browser's history.

import type { View } from "engine";

/** Longer than a frame at 60 Hz. */
const DEFERRAL_MS = 20;

let pendingTimer = 0;

/** The id of the screen that the current history entry refers to. A typed address has none. */
export function getEntryId(): number | undefined {
  return (history.state as Partial<Pick<View, "entry_id">> | null)?.entry_id;
}

/** Calls `onAddress` when an address is typed or followed, and `onEntry` for Back and Forward. */
export function onNavigation(onAddress: () => void, onEntry: (entryId: number) => void): void {
  addEventListener("popstate", () => {
    const entryId = getEntryId();
    if (entryId === undefined) onAddress();
    else onEntry(entryId);
  });
}

/** Calls `recordEntry` after the next frame. Adding an entry takes up to a quarter of one on a slow device. */
export function deferEntry(view: View): void {
  clearTimeout(pendingTimer);
  pendingTimer = setTimeout(recordEntry, DEFERRAL_MS, view, false);
}

/** Puts the view's link in the address. Another screen gets a new entry, except after Undo and in a kiosk. */
export function recordEntry(view: View, isNavigation: boolean): void {
  clearTimeout(pendingTimer);
  const [entryId, state] = [getEntryId(), { entry_id: view.entry_id }];
  const replacesEntry = entryId === view.entry_id || entryId === view.undone_id || isNavigation || view.idle_seconds;
  try {
    if (!replacesEntry) history.pushState(state, "", view.url_fragment);
    else if (view.url_fragment !== location.hash || entryId !== view.entry_id) {
      history.replaceState(state, "", view.url_fragment);
    }
  } catch {
    // WebKit refuses after a hundred changes in a few seconds.
    pendingTimer = setTimeout(recordEntry, 1000, view, isNavigation);
  }
}
