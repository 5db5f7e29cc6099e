"""Validates the engine's options before the bot starts. In a game, an invalid one would lose on time."""

from __future__ import annotations

import subprocess
import threading
from collections.abc import Mapping
from pathlib import Path

import chess.engine
from executables import QUERY_TIMEOUT, UserError

ERROR_PREFIX = "info string error: "
# lichess-bot does not pass these entries of uci_options to the engine.
MANAGED_OPTIONS = ("go_commands", "multipv", "ponder", "uci_chess960", "uci_variant")


def normalize_options(options: Mapping[str, object], engine: Path) -> dict[str, object]:
    """Returns `options` in the engine's spelling. The engine accepts any letter case, but python-chess does not."""
    try:
        with chess.engine.SimpleEngine.popen_uci(str(engine)) as client:
            declarations = client.options
    except (chess.engine.EngineError, TimeoutError):
        raise UserError(f"{str(engine)!r} is not a UCI engine") from None
    normalized = {}
    for name, value in options.items():
        option = declarations.get(" ".join(str(name).split()))
        normalized[option.name if option else name] = normalize_value(option, value) if option else value
    return normalized


def normalize_value(option: chess.engine.Option, value: object) -> object:
    """An invalid `value` is returned unchanged, so that the engine reports it."""
    if option.type == "string":
        return " ".join(map(str, value)) if isinstance(value, list) else "<empty>" if value is None else value
    choices: list[object] = [True, False] if option.type == "check" else list(option.var or [])
    return next((choice for choice in choices if str(choice).lower() == str(value).strip().lower()), value)


def find_option_error(
    engine: Path, options: Mapping[str, object], working_directory: str | None, chess960: bool = False
) -> str | None:
    """Sets `options`, searches the initial position, and returns the first error of the engine or its partner."""
    sent_options = {name: value for name, value in options.items() if str(name).lower() not in MANAGED_OPTIONS}
    commands = []
    for name, value in (sent_options | {"UCI_Chess960": chess960}).items():
        commands.append(f"setoption name {name} value {'' if value is None else value}")
        if not commands[-1].isprintable():
            raise UserError(f"engine.uci_options: {name!r} must be one line of text")
    script = "\n".join(["uci", *commands, "ucinewgame", "isready", "position startpos", "go depth 1 movetime 1000", ""])
    lines = read_until_bestmove(script, engine, working_directory)
    return next((line.removeprefix(ERROR_PREFIX) for line in lines if line.startswith(ERROR_PREFIX)), None)


def read_until_bestmove(script: str, engine: Path, working_directory: str | None) -> list[str]:
    """Keeps stdin open until `bestmove`, because at EOF the engine would not wait for a slow partner to load."""
    lines = []
    pipe = subprocess.PIPE
    with subprocess.Popen([engine], stdin=pipe, stdout=pipe, cwd=working_directory, bufsize=0) as process:
        assert process.stdin and process.stdout
        watchdog = threading.Timer(QUERY_TIMEOUT, process.kill)
        watchdog.start()
        try:
            process.stdin.write(script.encode())
            for line in process.stdout:
                lines.append(line.decode(errors="replace").rstrip())
                if line.startswith(b"bestmove"):
                    process.communicate()
                    return lines
        finally:
            watchdog.cancel()
    raise UserError(f"{str(engine)!r} exited, or sent no bestmove within {QUERY_TIMEOUT} s")
