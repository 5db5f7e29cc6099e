"""Saves a match's games as they finish. `ajedrecista annotate` annotates each one and appends it to the file."""

from __future__ import annotations

import json
import re
import subprocess
from pathlib import Path

from engine_config import EngineConfig
from executables import DETACH_KWARGS, QUERY_TIMEOUT, UserError
from results import Endgame

ROUND_TAG = re.compile(rb'^\[Round "(\d{0,18})[^"]*"\]', re.MULTILINE)
MAX_ATTEMPTS = 3


class PgnWriter:
    def __init__(self, engine: str, path: Path) -> None:
        self.engine = engine
        self.output_argument = f"--pgn={path}"
        # The games that could not be appended, and the last error message.
        self.unsaved_games: list[str] = []
        self.write_error = ""
        dry_run = self.run_annotate(b"", self.output_argument)
        if dry_run.returncode:
            raise UserError(get_error_message(dry_run))
        self.last_round = read_last_round(path)

    def append_game(self, game: bytes, config: EngineConfig) -> Endgame | None:
        """Saves `game` as the next round, and returns its summary, or None if the rook's side never moved."""
        self.last_round += 1
        game = ROUND_TAG.sub(b'[Round "%d"]' % self.last_round, game, count=1)
        process = self.run_annotate(game, *config.to_arguments(), self.output_argument)
        # annotate prints a game's summary only after it has written the game.
        if not process.stdout:
            self.unsaved_games.append(game.decode(errors="replace"))
            self.write_error = get_error_message(process)
            process = self.run_annotate(game, *config.to_arguments())
        summary = json.loads(process.stdout or "{}").get("endgame")
        return Endgame.from_json(summary) if summary else None

    def run_annotate(self, game: bytes, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        command = [self.engine, "annotate", "--json", *arguments]
        # A signal for the match's process group can still kill the child before it has detached.
        for _ in range(MAX_ATTEMPTS):
            try:
                process = subprocess.run(
                    command, input=game, capture_output=True, check=False, timeout=QUERY_TIMEOUT, **DETACH_KWARGS
                )
            except subprocess.TimeoutExpired:
                return subprocess.CompletedProcess(command, 1, b"", b"annotate timed out after %d s" % QUERY_TIMEOUT)
            if process.stdout or process.returncode >= 0:
                break
        return process


def read_last_round(path: Path) -> int:
    """Returns the highest round number in `path`, so that appended games get unique ones."""
    if not path.is_file():
        return 0
    with path.open("rb") as file:
        return max((int(tag[1] or 0) for tag in map(ROUND_TAG.match, file) if tag), default=0)


def get_error_message(process: subprocess.CompletedProcess[bytes]) -> str:
    return process.stderr.decode(errors="replace").strip().removeprefix("error: ")
