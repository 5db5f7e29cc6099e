// Detects the second tap of a double tap, which may land on a button that the first one put there.

export const DOUBLE_TAP_MS = 700;
const DOUBLE_TAP_RADIUS_PX = 40;

let previousClick: MouseEvent | undefined;

// A button's own handler runs before the event bubbles here. A click by keyboard has a `detail` of 0.
addEventListener("click", (event) => {
  previousClick = event.detail > 0 ? event : undefined;
});

export function isDoubleTap({ detail, timeStamp, clientX, clientY }: MouseEvent): boolean {
  if (!previousClick || detail === 0) return false;
  const distance = Math.hypot(clientX - previousClick.clientX, clientY - previousClick.clientY);
  return timeStamp - previousClick.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_RADIUS_PX;
}
