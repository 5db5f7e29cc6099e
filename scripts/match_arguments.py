"""Parses the command line of scripts/match, and formats the one that repeats a run."""

from __future__ import annotations

import argparse
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

DEFAULT_GAME_COUNT = 200
DEFAULT_TIMEOUT = 30
# cutechess-cli stores counts, and times in milliseconds, as 32-bit integers.
MAX_INTEGER = 2**31 - 1
SECONDS = r"\d+\.?\d*|\.\d+"
TIME_LIMIT = re.compile(
    rf"st=(?P<move_time>{SECONDS})"
    rf"|tc=(?:[1-9]\d{{0,3}}/)?(?:(?P<minutes>\d+):)?(?P<seconds>{SECONDS})(?:\+(?P<increment>{SECONDS}))?",
    re.ASCII,
)


def parse_positive_integer(text: str) -> int:
    if not re.fullmatch("[0-9]+", text) or not 1 <= int(text) <= MAX_INTEGER:
        raise argparse.ArgumentTypeError(f"{text!r} is not an integer from 1 to {MAX_INTEGER}")
    return int(text)


def parse_limit(text: str) -> str:
    name, _, value = text.partition("=")
    if name in ("nodes", "depth"):
        return f"{name}={parse_positive_integer(value)}"
    match = TIME_LIMIT.fullmatch(text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is none of nodes=N, depth=N, st=SECONDS, tc=SECONDS+INCREMENT")
    fields = {field: float(number or 0) for field, number in match.groupdict().items()}
    seconds, max_seconds = fields["move_time"] + 60 * fields["minutes"] + fields["seconds"], MAX_INTEGER // 1000
    if seconds < 0.001 or seconds + fields["increment"] > max_seconds:
        raise argparse.ArgumentTypeError(f"the time in {text!r} must be from 0.001 to {max_seconds} seconds")
    return text


def parse_option(text: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in text.partition("="))
    if not (name and value and text.isprintable()):
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name, value


def parse_arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=description, epilog="Example: scripts/match --games 20 --limit depth=8"
    )
    add, positive = parser.add_argument, parse_positive_integer
    add("--games", type=positive, help=f"for each row (default: {DEFAULT_GAME_COUNT}, or one for each of --positions)")
    add("--seed", type=int, default=1912, help="for the random positions (default: %(default)s)")
    add("--positions", type=Path, metavar="FILE", help="start from these FEN or EPD lines instead")
    add("--strategy", action="append", default=[], metavar="NAME", help="how Ajedrecista plays the rook; repeatable")
    add("--rules", action="append", default=[], metavar="LIST", help="a list, under the first --strategy; repeatable")
    add("--concurrency", type=positive, default=os.cpu_count() or 1, help="games at once (default: %(default)s)")
    add("--opponent", default="stockfish", metavar="PROGRAM", help="a UCI engine (default: %(default)s)")
    add(
        "--limit",
        type=parse_limit,
        default="nodes=10000",
        help="the opponent's nodes=, depth=, st= or tc= (%(default)s)",
    )
    add(
        "--option",
        type=parse_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="the opponent's; repeatable",
    )
    add(
        "--patience",
        dest="timeout",
        type=positive,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="the opponent's timeout for a move under nodes= or depth= (default: %(default)s)",
    )
    add("--defend", action="store_true", help="give the opponent the rook, against our longest defence")
    add("--pgn", type=Path, metavar="FILE", help="append the games to this file (default: match-DATE-TIME.pgn)")
    add("--runner", metavar="PROGRAM", help="cutechess-cli or fastchess (default: the first one found)")
    add("--engine", metavar="PROGRAM", help="an ajedrecista executable (default: the archive's, or build the checkout)")
    arguments = parser.parse_args()
    if arguments.defend and (arguments.rules or len(arguments.strategy) > 1):
        parser.error("with --defend the opponent has the rook, so there are no strategies or lists to compare")
    return arguments


def format_command_line(arguments: argparse.Namespace, game_count: int, runner: str) -> str:
    """Returns a command that repeats the run. It omits --pgn, so that the new games go to a new file."""
    flags = [
        ("games", game_count),
        ("positions", arguments.positions) if arguments.positions else ("seed", arguments.seed),
        *(("strategy", strategy) for strategy in arguments.strategy),
        *(("rules", rules) for rules in arguments.rules),
        ("opponent", arguments.opponent),
        *(("option", f"{name}={value}") for name, value in arguments.option),
        ("limit", arguments.limit),
        # Concurrency affects the results only under a time limit.
        ("concurrency", arguments.concurrency if TIME_LIMIT.fullmatch(arguments.limit) else None),
        ("patience", None if arguments.timeout == DEFAULT_TIMEOUT else arguments.timeout),
        ("runner", arguments.runner or Path(runner).name),
        ("engine", arguments.engine),
    ]
    words = [sys.argv[0], *(["--defend"] if arguments.defend else [])]
    for name, value in flags:
        if value is not None:
            # argparse would take a separate value that starts with a dash for a flag.
            words += [f"--{name}={value}"] if str(value).startswith("-") else [f"--{name}", str(value)]
    return subprocess.list2cmdline(["python", *words]) if sys.platform == "win32" else shlex.join(words)
