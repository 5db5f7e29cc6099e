"""lichess-bot's hooks, which decline the challenges that Ajedrecista cannot play.

scripts/lichess-bot imports this file in place of lichess-bot's own. It is self-contained, so that it can
also be copied over that one.
"""

from __future__ import annotations

import argparse
import logging
import os
from collections.abc import Callable
from typing import Any, Protocol

import chess
import chess.engine
import yaml

logger = logging.getLogger(__name__)


class Challenge(Protocol):
    id: str
    initial_fen: str


class Game(Protocol):
    speed: str
    should_abort_now: Callable[[], bool]


def is_supported_extra(challenge: Challenge) -> bool:
    reason = get_decline_reason(challenge.initial_fen, read_engine_settings())
    if reason:
        # Lichess sends the challenger only a fixed message.
        logger.info("Declining challenge %s: %s", challenge.id, reason)
    return not reason


def read_engine_settings() -> dict[str, Any]:
    """Returns the `engine` section of the config file that lichess-bot was started with. No hook receives it."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--config", default="config.yml")
    # Given a stream, PyYAML does not quote the source in errors, where it could leak the token.
    with open(parser.parse_known_args()[0].config, "rb") as stream:
        return dict(yaml.safe_load(stream)["engine"])


def get_decline_reason(fen: str, settings: dict[str, Any]) -> str | None:
    """Asks the engine whether it can play from `fen`. Its placeholder move for other material does not count."""
    try:
        board = chess.Board(chess.STARTING_FEN if fen == "startpos" else fen, chess960=True)
    except ValueError as error:
        return str(error)
    with chess.engine.SimpleEngine.popen_uci(
        os.path.abspath(os.path.join(settings["dir"], settings["name"]))
    ) as engine:
        # python-chess applies its timeout only to a limit with `time`.
        result = engine.play(board, chess.engine.Limit(depth=1, time=1), info=chess.engine.INFO_BASIC)
    explanation = result.info.get("string", "the engine has no move")
    if explanation.startswith("not KRK:"):
        options = {str(name).lower(): value for name, value in (settings.get("uci_options") or {}).items()}
        has_partner = options.get("partner") not in (None, "", "<empty>")
        return None if has_partner else "it is not king and rook against king, and the engine has no Partner"
    return None if result.move else explanation


def game_specific_options(game: Game) -> dict[str, str]:
    """Disables abort_time in correspondence games, where the first move may take days. Only this hook gets `game`."""
    if game.speed == "correspondence":
        game.should_abort_now = lambda: False
    return {}
