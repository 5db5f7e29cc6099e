// The browser side of kiosk mode: the idle timer, waking, and blocking the browser's own controls.

import type { View } from "engine";
import type { Dispatch } from "./controls";
import { DOUBLE_TAP_MS } from "./double_tap";

/** The events that start a gesture, and those that may follow in it. */
const GESTURE_START_EVENTS = ["pointerdown", "keydown"];
const GESTURE_EVENTS = ["touchstart", "touchend", "mousedown", "mouseup", "pointerup", "click", "dblclick", "keyup"];
/** The keys that the page handles. Most others, and these with Ctrl, Alt or Cmd, are browser shortcuts. */
const PAGE_KEYS = /^(Tab|Shift|Enter| |Escape|Home|End|Arrow.+|Page.+)$/;
/** The events by which the browser zooms, opens a menu or leaves the page. A pinch is stopped in style.css. */
const BROWSER_EVENTS = ["keydown", "wheel", "gesturestart", "contextmenu", "mousedown", "mouseup", "auxclick"];

function isForBrowser(event: Event): boolean {
  if (!(event instanceof KeyboardEvent || event instanceof MouseEvent) || event.type === "contextmenu") return true;
  const isPlain = event instanceof KeyboardEvent ? PAGE_KEYS.test(event.key) : event.button === 0;
  return !isPlain || event.ctrlKey || event.altKey || event.metaKey;
}

/** Installs the listeners, which act only in kiosk mode. Returns the function that restarts the idle timer. */
export function guardKiosk(currentView: () => View, dispatch: Dispatch): () => void {
  let idleTimer = 0;
  let wokenAt = -Infinity;
  let isWakingGesture = false;

  function restartIdleTimer(): void {
    clearTimeout(idleTimer);
    const seconds = currentView().idle_seconds;
    if (seconds && !currentView().is_idle) idleTimer = setTimeout(dispatch, seconds * 1000, "idle");
  }

  function suppressEvent(event: Event): void {
    event.stopImmediatePropagation();
    if (event.cancelable) event.preventDefault();
  }

  function onGestureStart(event: Event): void {
    if (currentView().is_idle) {
      wokenAt = performance.now();
      dispatch("wake");
    }
    isWakingGesture = performance.now() - wokenAt < DOUBLE_TAP_MS;
    if (isWakingGesture) suppressEvent(event);
    restartIdleTimer();
  }

  function onGestureEvent(event: Event): void {
    if (isWakingGesture) suppressEvent(event);
  }

  function blockBrowserAction(event: Event): void {
    if (currentView().idle_seconds && isForBrowser(event)) event.preventDefault();
  }

  const options = { capture: true, passive: false };
  for (const type of GESTURE_START_EVENTS) addEventListener(type, onGestureStart, options);
  for (const type of GESTURE_EVENTS) addEventListener(type, onGestureEvent, options);
  addEventListener("wheel", restartIdleTimer, { passive: true });
  for (const type of BROWSER_EVENTS) addEventListener(type, blockBrowserAction, options);
  return restartIdleTimer;
}
