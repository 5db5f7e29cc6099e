"""The results of a match's games.

Mates are counted explicitly, because cutechess-cli scores an illegal move by the rook's side as a draw,
and exits with status 0 after a crash.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from positions import Position


@dataclass(frozen=True)
class Endgame:
    """A game's summary from `ajedrecista annotate --json`. Only the moves of the rook's side are counted."""

    is_mate: bool
    move_count: int
    # Moves to mate under perfect play, or None for a draw.
    dtm: int | None
    optimal_move_count: int
    list_move_count: int

    @classmethod
    def from_json(cls, summary: dict[str, Any]) -> Endgame:
        return cls(summary["mated"], summary["moves"], summary["fewest"], summary["fastest"], summary["listed"])

    @property
    def excess_move_count(self) -> int:
        return self.move_count - self.dtm if self.dtm else 0


@dataclass(frozen=True)
class GameResult:
    start: Position
    round: int
    pgn: str
    # None if the rook's side never moved.
    endgame: Endgame | None

    @property
    def is_mate(self) -> bool:
        return self.endgame is not None and self.endgame.is_mate

    @property
    def termination_reason(self) -> str:
        """The end of the runner's last comment, after the score and the time."""
        comments = re.findall(r"\{([^}]*)\}", self.pgn) or [self.get_tag("Termination") or "no move was played"]
        return " ".join(comments[-1].split()).rpartition(", ")[2]

    def get_tag(self, name: str) -> str | None:
        tag = re.search(rf'^\[{name} "(.*)"\]', self.pgn, re.MULTILINE)
        return tag[1] if tag else None
