// Chessground renders the pieces and the arrows. Under it are 64 buttons, which show the zones and
// the mate map, receive taps on squares, and serve the keyboard and screen readers.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Config } from "@lichess-org/chessground/config";
import type { Key } from "@lichess-org/chessground/types";
import { h, type JSX, type TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cell, Diagram } from "engine";
import type { Dispatch } from "./controls";

const DISTANCE_BRUSH = { key: "m", color: "#10264f", opacity: 0.9, lineWidth: 4 };
const ARROW_DELTAS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function getPositionConfig(diagram: Diagram): Config {
  return { fen: diagram.fen, orientation: diagram.is_flipped ? "black" : "white" };
}

/** The square whose button is the target of `event`. */
function findSquare(event: Event): Key | undefined {
  return (event.target as Element).closest("button")?.dataset.square as Key | undefined;
}

export function Board({ diagram, dispatch }: { diagram: Diagram; dispatch: Dispatch }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const ground = useRef<Api | null>(null);
  const [selectedSquare, setSelectedSquare] = useState<Key | undefined>(undefined);
  const [cursor, setCursor] = useState<number | null>(null);

  useLayoutEffect(() => {
    if (!element.current) return;
    const api = (ground.current = Chessground(element.current, {
      ...getPositionConfig(diagram),
      coordinates: false,
      autoCastle: false,
      disableContextMenu: true,
      premovable: { enabled: false },
      drawable: { enabled: false },
      animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches },
      movable: {
        free: true,
        rookCastle: false,
        events: {
          after: (from, to) => {
            dispatch("board", from + to);
          },
        },
      },
    }));
    api.state.drawable.brushes.measure = DISTANCE_BRUSH;
    function cancelOnEscape(event: KeyboardEvent): void {
      if (event.key !== "Escape") return;
      api.cancelMove();
      setSelectedSquare(undefined);
    }
    addEventListener("keydown", cancelOnEscape);
    return () => {
      removeEventListener("keydown", cancelOnEscape);
      api.destroy();
    };
  }, [dispatch]);

  useLayoutEffect(() => {
    const targets = new Map<Key, Key[]>();
    for (const [from, to] of diagram.targets as [Key, Key][]) targets.set(from, [...(targets.get(from) ?? []), to]);
    ground.current?.set({
      ...getPositionConfig(diagram),
      turnColor: (diagram.movable === "both" ? null : diagram.movable) ?? "white",
      lastMove: (diagram.last_move ?? undefined) as Key[] | undefined,
      movable: { color: diagram.movable ?? undefined, dests: targets },
      drawable: {
        autoShapes: diagram.arrows.map(({ squares: [orig, dest], kind }) => ({
          orig: orig as Key,
          dest: dest as Key,
          brush: kind,
          below: true,
        })),
      },
    });
    ground.current?.cancelMove();
    setSelectedSquare(undefined);
  }, [diagram]);

  // A position that another control sets up starts the cursor again.
  useLayoutEffect(() => {
    if (!document.activeElement?.closest(".squares")) setCursor(null);
  }, [diagram.fen]);

  // Tab lands on a piece that can move, until the arrow keys have gone elsewhere.
  const focused =
    cursor ??
    Math.max(
      0,
      diagram.cells.findIndex((cell) => cell.piece?.startsWith(diagram.movable ?? "")),
    );

  function moveCursor(event: TargetedKeyboardEvent<HTMLDivElement>): void {
    const step = ARROW_DELTAS[event.key];
    if (!step) return;
    event.preventDefault();
    const clampToBoard = (line: number): number => Math.min(7, Math.max(0, line));
    const next = clampToBoard((focused % 8) + step[0]) + 8 * clampToBoard(Math.floor(focused / 8) + step[1]);
    (event.currentTarget.children[next] as HTMLElement).focus();
  }

  /** A press on another movable piece selects it, instead of moving the selected piece onto it. */
  function deselectFor(square: Key | undefined): void {
    const api = ground.current;
    const colour = square && api?.state.pieces.get(square)?.color;
    const isMovable = colour && [colour, "both"].includes(diagram.movable ?? "");
    if (isMovable && square !== api.state.selected) api.selectSquare(null);
  }

  function onSquareFocus(event: FocusEvent): void {
    setCursor(diagram.cells.findIndex((cell) => cell.square === findSquare(event)));
  }

  function onSquareClick(event: MouseEvent): void {
    const square = findSquare(event);
    if (!square) return;
    deselectFor(square);
    ground.current?.selectSquare(square === ground.current.state.selected ? null : square);
    setSelectedSquare(ground.current?.state.selected);
  }

  function onPiecePress(event: PointerEvent): void {
    // The page may have scrolled or been resized.
    ground.current?.state.dom.bounds.clear();
    deselectFor(ground.current?.getKeyAtDomPos([event.clientX, event.clientY]));
  }

  /** A click leaves the focus off the board, so that Left and Right go on stepping through a game. */
  function preventFocus(event: MouseEvent): void {
    event.preventDefault();
  }

  /** A focused text field would otherwise scroll the page away from each new message. */
  function blurField(): void {
    (document.activeElement as HTMLElement | null)?.blur();
  }

  return (
    <div class="board" onPointerDown={blurField}>
      <div
        class="squares"
        role="toolbar"
        aria-label={diagram.label}
        onKeyDown={moveCursor}
        onMouseDown={preventFocus}
        onFocusIn={onSquareFocus}
        onClick={onSquareClick}
      >
        {diagram.cells.map((cell, index) => (
          <button
            type="button"
            class={cell.classes.join(" ")}
            data-square={cell.square}
            aria-label={cell.label}
            aria-pressed={cell.square === selectedSquare || undefined}
            tabIndex={index === focused ? 0 : -1}
          >
            {renderCoordinates(cell, index)}
          </button>
        ))}
      </div>
      <MateMap cells={diagram.cells} />
      <u class="rank-name" data-text={diagram.line_names[0]} aria-hidden="true" />
      <u class="file-name" data-text={diagram.line_names[1]} aria-hidden="true" />
      <p class="visually-hidden" aria-live="polite">
        {diagram.description}
      </p>
      <div class={`pieces ${diagram.movable ?? ""}`} aria-hidden="true" onPointerDown={onPiecePress}>
        <div ref={element} />
      </div>
    </div>
  );
}

/** A board that only shows a position, for paper. */
export function StaticBoard({ diagram }: { diagram: Diagram }): JSX.Element {
  return (
    <div class="board picture" role="img" aria-label={diagram.label}>
      <div class="squares cg-wrap">
        {diagram.cells.map((cell, index) => (
          <span class={cell.classes.join(" ")}>
            {renderCoordinates(cell, index)}
            {cell.piece && h("piece", { class: cell.piece })}
          </span>
        ))}
      </div>
    </div>
  );
}

/** The margin coordinates next to a square. They are already in its accessible name. */
function renderCoordinates({ square }: Cell, index: number): (JSX.Element | false)[] | undefined {
  const [isBottom, isLeft] = [index >= 56, index % 8 === 0];
  if (!isBottom && !isLeft) return undefined;
  return [isBottom && <u class="edge" data-text={square[0]} />, isLeft && <u class="side" data-text={square[1]} />];
}

/** The map's values as one tabulated text, whose layout takes a fraction of the time of one element per square. */
function MateMap({ cells }: { cells: Cell[] }): JSX.Element {
  const text = cells.map((cell, index) => cell.map_value + (index % 8 === 7 ? "\n" : "\t")).join("");
  return (
    <div class="mate-map" aria-hidden="true">
      <pre>{text.trimEnd()}</pre>
    </div>
  );
}
