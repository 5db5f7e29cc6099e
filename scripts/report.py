"""Formats the statistics of a match as plain text."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from statistics import mean

from results import Endgame, GameResult

MAX_WORST_STARTS = 5
LIST_COLUMNS = ("By list alone", "List forces mate", "List's moves")
LENGTH_LEGEND = "Mean and Longest count the moves of the rook's side in the games that it mated."
LIST_LEGEND = [
    "Mates, Mean and Longest include the games that the strategy rescued with off-list moves.",
    "By list alone: games mated with no off-list move.",
    "List forces mate: the share of all positions from which the list alone mates any defence within 50 moves.",
    "List's moves: the share of the moves played that were the list's.",
]


@dataclass(frozen=True)
class Row:
    name: str
    # The fraction of all positions from which the row's list forces mate, or None if it plays no list.
    list_win_rate: float | None
    games: list[GameResult]

    @property
    def endgames(self) -> list[Endgame]:
        return [game.endgame for game in self.games if game.endgame]

    def format_cells(self) -> dict[str, str]:
        """Returns the cells by column heading. A figure that does not apply is a dash."""
        mates = [endgame for endgame in self.endgames if endgame.is_mate]
        lengths = [mate.move_count for mate in mates]
        unaided_mate_count = sum(mate.list_move_count == mate.move_count for mate in mates)
        list_move_count = sum(endgame.list_move_count for endgame in self.endgames)
        move_count = sum(endgame.move_count for endgame in self.endgames)
        other_endings = Counter(game.termination_reason for game in self.games if not game.is_mate).most_common()
        cells = {
            "Rook's side": self.name,
            "Mates": f"{len(mates)} of {len(self.games)}",
            "By list alone": f"{unaided_mate_count} of {len(self.games)}",
            "List forces mate": format_win_rate(self.list_win_rate or 0),
            "Mean": f"{mean(lengths):.1f}" if lengths else "-",
            "Longest": str(max(lengths, default="-")),
            "List's moves": format_percentage(list_move_count, move_count),
            "Other endings": ", ".join(f"{reason} ({count})" for reason, count in other_endings) or "none",
        }
        if not self.games:
            cells |= {"Mates": "-", "By list alone": "-", "Other endings": "not played"}
        if self.list_win_rate is None:
            cells |= dict.fromkeys(LIST_COLUMNS, "-")
        return cells


def format_percentage(count: int, total: int) -> str:
    """Rounds down, so that 100% means `count == total`."""
    return f"{100 * count // total}%" if total else "-"


def format_win_rate(rate: float) -> str:
    """Rounds to one decimal, but never to 0% or 100%."""
    return f"{rate:.0%}" if rate in (0, 1) else f"{min(max(rate, 0.001), 0.999):.1%}"


def format_count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def has_list(rows: list[Row]) -> bool:
    return any(row.list_win_rate is not None for row in rows)


def format_table(rows: list[Row]) -> list[str]:
    """Right-aligns the numbers. The list columns are omitted if no row plays a list."""
    row_cells = [row.format_cells() for row in rows]
    headings = [heading for heading in row_cells[0] if has_list(rows) or heading not in LIST_COLUMNS]
    table = [headings, *([cells[heading] for heading in headings] for cells in row_cells)]
    name_width, *widths, _ = (max(map(len, column)) for column in zip(*table, strict=True))
    return [
        "  ".join([name.ljust(name_width), *map(str.rjust, numbers, widths), endings])
        for name, *numbers, endings in table
    ]


def format_legend(rows: list[Row]) -> list[str]:
    return [LENGTH_LEGEND, *(LIST_LEGEND if has_list(rows) else [])]


def format_perfect_play(dtms: list[int | None]) -> str:
    """Summarises `dtms`, which has an entry per start: its moves to mate, or None if it cannot be won."""
    lengths = [dtm for dtm in dtms if dtm]
    summary = f"Perfect play against the longest defence mates from {len(lengths)} of the {format_count(len(dtms), 'start')} played"
    return f"{summary}: mean {mean(lengths):.1f}, longest {max(lengths)}." if lengths else f"{summary}."


def format_accuracy(row: Row) -> list[str]:
    """Compares the winnable games of `row` with perfect play."""
    winnable = [endgame for endgame in row.endgames if endgame.dtm]
    lines = []
    if mates := [endgame for endgame in winnable if endgame.is_mate]:
        optimal_length = mean(mate.move_count - mate.excess_move_count for mate in mates)
        excess = mean(mate.excess_move_count for mate in mates)
        lines.append(
            f"In the {len(mates)} of {format_count(len(row.games), 'game')} that it mated, "
            f"perfect play needs a mean of {optimal_length:.1f} moves, so {excess:.1f} more were taken."
        )
    if move_count := sum(endgame.move_count for endgame in winnable):
        optimal_count = sum(endgame.optimal_move_count for endgame in winnable)
        lines.append(
            f"Fastest moves: {optimal_count} of {move_count} ({format_percentage(optimal_count, move_count)}), "
            f"in {format_count(len(winnable), 'winnable game')}."
        )
    # Missed wins first, then the slowest mates.
    games = sorted(row.games, key=lambda game: (game.is_mate, -game.endgame.excess_move_count if game.endgame else 0))
    shortfalls = [
        f"  {game.start.fen}: {text} (round {game.round})" for game in games if (text := describe_shortfall(game))
    ]
    if shortfalls:
        lines += ["Worst starts:", *shortfalls[:MAX_WORST_STARTS]]
    if len(shortfalls) > MAX_WORST_STARTS:
        lines.append(f"  and {len(shortfalls) - MAX_WORST_STARTS} more")
    return lines


def describe_shortfall(game: GameResult) -> str | None:
    """Describes a forfeit, a missed win or a slow mate. Returns None for any other game."""
    endgame = game.endgame
    if not endgame:
        is_forfeit = game.get_tag("Termination") not in (None, "normal")
        return f"{game.termination_reason} before the rook's side had moved" if is_forfeit else None
    if endgame.is_mate:
        return f"mate in {endgame.move_count}, where {endgame.dtm} will do" if endgame.excess_move_count > 0 else None
    if not endgame.dtm:
        return None
    return f"{game.termination_reason} after {format_count(endgame.move_count, 'move')}, where {endgame.dtm} will do"
