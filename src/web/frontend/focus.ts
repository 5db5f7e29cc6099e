// Scrolls the focused control, the last message and any notice into view.

import type { View } from "engine";
import { getNotices, getReplay } from "./screen_body";

function scrollToSelector(selector: string): void {
  document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
}

/** If rendering removed the focused element, focuses the control of the same name, or else the heading. */
function restoreFocus(old: Element | null): void {
  if (!old || old === document.body || old === document.activeElement) return;
  const name = CSS.escape(old.getAttribute("name") ?? "");
  const focusTarget = document.querySelector<HTMLElement>(`main [name="${name}"]`) ?? document.querySelector("main h2");
  focusTarget?.focus({ preventScroll: true });
}

/** Call after rendering `view` in place of `last`. `focused` had the focus before that. */
export function updateFocus(view: View, last: View | undefined, focused: Element | null): void {
  const { screen } = view;
  restoreFocus(focused);
  const isNewEntry = view.entry_id !== last?.entry_id;
  const isSameEditor = screen.body.kind === "Workshop" && screen.task === last?.screen.task;
  // The controls that open a new screen are below the board, and its content starts at the top.
  if (isNewEntry && !isSameEditor) scrollTo(0, 0);
  // Autoplay and background work must not scroll the page.
  if (!isNewEntry && (getReplay(screen.body)?.is_autoplaying || (screen.is_busy && last.screen.is_busy))) return;
  const hasNewMessages = JSON.stringify(screen.messages) !== JSON.stringify(last?.screen.messages);
  if (hasNewMessages && !focused?.closest(".moves")) {
    scrollToSelector(".with-board .task");
    scrollToSelector(".messages:not(:empty)");

    scrollToSelector(".messages > :last-child");
  }
  // Follow a moved rule even after a touch, which does not match :focus-visible.
  if (isNewEntry || hasNewMessages) scrollToSelector("main :focus-visible:not(h2), .rule-rows :focus");
  // A screen's lasting notices are scrolled to once, and not at every step through its game.
  const hasNewNotices =
    last?.screen.is_busy || getNotices(screen.body).join() !== (last && getNotices(last.screen.body).join());
  if (view.notices.length > 0 || hasNewNotices) scrollToSelector("[role=alert]:not(:empty)");
}
