// Accessors for the parts that several kinds of screen have.

import type { Diagram, ReplayView, RuleList, ScreenBody } from "engine";

export function getReplay(body: ScreenBody): ReplayView | null | undefined {
  return "replay" in body ? body.replay : undefined;
}

export function getBoard(body: ScreenBody): Diagram | undefined {
  return body.kind === "Lesson" ? body.board : getReplay(body)?.board;
}

export function getRules(body: ScreenBody): RuleList | null | undefined {
  return body.kind === "Lesson" ? body.rules : getReplay(body)?.rules;
}

/** The screen's lasting notices. */
export function getNotices(body: ScreenBody): string[] {
  return body.kind === "Review" ? body.notices : [];
}
