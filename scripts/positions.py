"""Start positions for a match. The engine generates, parses and sanitises them."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from pathlib import Path

from executables import UserError, read_output

# fastchess stores the halfmove clock in a byte, so a larger value would wrap around.
MAX_HALFMOVE_CLOCK = 255
# Fits every runner's integers. The move number has no effect on play.
MAX_MOVE_NUMBER = 9999


@dataclass(frozen=True)
class Position:
    """A FEN without stale castling rights, which would make cutechess-cli play from the initial position."""

    fen: str

    @property
    def is_rook_white(self) -> bool:
        return "R" in self.fen.split()[0]

    @property
    def halfmove_clock(self) -> int:
        return int(self.fen.split()[4])

    def swap_colours(self) -> Position:
        board, turn, *other_fields = self.fen.split()
        return Position(" ".join([board.swapcase(), "b" if turn == "w" else "w", *other_fields]))

    def to_epd(self) -> str:
        """Writes the counters as operations, because cutechess-cli ignores them otherwise."""
        *fields, halfmove_clock, move_number = self.fen.split()
        return f"{' '.join(fields)} hmvc {halfmove_clock}; fmvn {min(int(move_number), MAX_MOVE_NUMBER)};"


def query_positions(engine: str, *arguments: str) -> dict[int, Position]:
    """Returns the output of `ajedrecista positions`, by line number."""
    lines = read_output(engine, "positions", "--json", *arguments).splitlines()
    return {entry["line"]: Position(entry["fen"]) for entry in map(json.loads, lines)}


def generate_positions(engine: str, count: int, seed: int) -> list[Position]:
    """Returns random positions with the rook's side to move, which alternates between White and Black."""
    positions = query_positions(engine, f"--count={count}", f"--seed={seed % 2**64}")
    return [position if line % 2 else position.swap_colours() for line, position in positions.items()]


def read_positions(engine: str, path: Path) -> list[Position]:
    positions = query_positions(engine, f"--file={path}")
    errors = [
        f"{str(path)!r}, line {line}: the halfmove clock {position.halfmove_clock} exceeds {MAX_HALFMOVE_CLOCK}, "
        "the maximum that fastchess supports"
        for line, position in positions.items()
        if position.halfmove_clock > MAX_HALFMOVE_CLOCK
    ]
    if errors:
        raise UserError("\n".join(errors))
    return list(positions.values())


def probe_dtm(engine: str, positions: list[Position]) -> dict[Position, int]:
    """Returns the rook side's moves to mate under perfect play. Drawn and finished positions are omitted."""
    commands = "".join(f"position fen {position.fen}\ngo depth 1\n" for position in positions)
    output = read_output(engine, stdin_text=f"setoption name Strategy value Perfect\n{commands}")
    scores = [re.search(r" score mate -?([1-9]\d*)", response) for response in output.split("\nbestmove ")[:-1]]
    return {position: int(score[1]) for position, score in zip(positions, scores, strict=True) if score}
