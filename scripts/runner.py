"""Runs games under cutechess-cli or fastchess."""

from __future__ import annotations

import argparse
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import uci_proxy
from engine_config import EngineConfig
from executables import DETACH_KWARGS, kill_process_group, print_line, read_output, require_executable, resolve_engine
from positions import Position
from uci_handshake import read_handshake

DIAGNOSTIC = re.compile("warning|error|fatal|cannot|invalid|option", re.IGNORECASE)
COMPLETE_GAME = re.compile(rb"\[Event .*?\s(?:1-0|0-1|1/2-1/2|\*)\r?\n", re.DOTALL)
# Both runners write this when an engine's process exits, whatever the cause.
DISCONNECTION = re.compile(rb"(White|Black)\s+disconnects(?=\}\s*(\S+)\s*$)")
# In KRK this can only follow the capture of the rook.
INSUFFICIENT_MATERIAL = re.compile(rb"Draw\s+by\s+insufficient\s+mating\s+material")
LOSER_BY_RESULT = {b"0-1": b"White", b"1-0": b"Black"}
TIMEOUT_MARKER = "timeout"


class Runner:
    """A match runner and its two engines. Several threads may call `play_games` concurrently."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        names = [arguments.runner] if arguments.runner else ["cutechess-cli", "fastchess"]
        self.executable = require_executable(*names)
        self.is_fastchess = "fast" in Path(self.executable).name.lower()
        self.version = read_output(self.executable, "--version").partition("\n")[0].strip()
        self.opponent = require_executable(arguments.opponent)
        handshake = read_handshake(self.opponent, arguments.timeout)
        self.opponent_name = handshake.name
        self.opponent_options = handshake.normalize_options(arguments.option)
        self.engine = resolve_engine(arguments.engine)
        self.engine_name = read_handshake(self.engine, arguments.timeout).name
        self.processes: list[subprocess.Popen[str]] = []
        self.printed_diagnostics: set[str] = set()

    def kill_processes(self) -> None:
        """Kills every runner process. `play_games` still yields the games that have finished."""
        for process in self.processes:
            process.kill()

    def play_games(self, config: EngineConfig, starts: list[Position]) -> Iterator[bytes]:
        """Plays `starts` in order, and yields each game's PGN as it ends. Their rooks must all be of one colour."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            directory = Path(name)
            with (directory / "games.pgn").open("w+b") as pgn, self.spawn_runner(config, starts, directory) as process:
                self.processes.append(process)
                try:
                    buffer = b""
                    # The final empty line causes one more read of the PGN after the runner has exited.
                    for line in itertools.chain(process.stdout or (), [""]):
                        self.print_diagnostic(line)
                        buffer += pgn.read()
                        while game := COMPLETE_GAME.search(buffer):
                            buffer = buffer[game.end() :]
                            yield set_termination_reason(game[0], directory / TIMEOUT_MARKER)
                finally:
                    kill_process_group(process)

    def spawn_runner(self, config: EngineConfig, starts: list[Position], directory: Path) -> subprocess.Popen[str]:
        (directory / "starts.epd").write_text("".join(f"{start.to_epd()}\n" for start in starts), newline="\n")
        shutil.copy(uci_proxy.__file__, directory)
        proxy_config = uci_proxy.ProxyConfig(
            opponent=self.opponent,
            options=self.opponent_options,
            clock_parameter="btime" if self.is_engine_white(starts) else "wtime",
            timeout=self.arguments.timeout,
            timeout_marker=str(directory / TIMEOUT_MARKER),
        )
        return subprocess.Popen(
            self.build_command(config, starts, directory),
            cwd=directory,
            env=os.environ | {uci_proxy.CONFIG_VARIABLE: json.dumps(asdict(proxy_config))},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            **DETACH_KWARGS,
        )

    def build_command(self, config: EngineConfig, starts: list[Position], directory: Path) -> list[str]:
        arguments = self.arguments
        name = f"{self.engine_name} ({'defence' if arguments.defend else config})"
        engine = [f"cmd={self.engine}", f"name={name}", "tc=60+1", *config.to_runner_options()]
        opponent = [f"cmd={sys.executable}", f"name={self.opponent_name}", arguments.limit]
        if self.is_fastchess:
            opponent.append("args=uci_proxy.py")
        else:
            opponent += ["arg=uci_proxy.py", f"dir={directory}"]
            if arguments.limit.startswith(("nodes", "depth")):
                opponent.append("tc=inf")
        command = [self.executable]
        for player in (engine, opponent) if self.is_engine_white(starts) else (opponent, engine):
            command += ["-engine", *player, "proto=uci", "timemargin=1000"]
        command += ["-openings", "file=starts.epd", "format=epd", "order=sequential"]
        command += ["-games", "1", "-rounds", str(len(starts)), "-noswap", "-recover"]
        command += ["-event", "King and rook against king"]
        command += ["-pgnout", "file=games.pgn" if self.is_fastchess else "games.pgn"]
        return command

    def is_engine_white(self, starts: list[Position]) -> bool:
        return starts[0].is_rook_white != bool(self.arguments.defend)

    def print_diagnostic(self, line: str) -> None:
        """Prints a line of the runner's output if it is a warning or an error that has not been printed yet."""
        if DIAGNOSTIC.search(line) and line not in self.printed_diagnostics:
            self.printed_diagnostics.add(line)
            print_line(line.strip())


def set_termination_reason(game: bytes, timeout_marker: Path) -> bytes:
    """Replaces the runner's generic comment for a disconnection or insufficient material with the specific reason."""
    game = INSUFFICIENT_MATERIAL.sub(b"The rook was taken", game)
    if b'[Termination "abandoned"]' in game and b"{" not in game:
        # fastchess writes no comment for a game without moves.
        tags, result = game.rsplit(maxsplit=1)
        game = tags + b"\n\n{White disconnects} " + result + b"\n"
    disconnection = DISCONNECTION.search(game)
    if not disconnection:
        return game
    # fastchess names the side to move, which may not be the side that disconnected.
    side = LOSER_BY_RESULT.get(disconnection[2], disconnection[1])
    reason = b" stopped answering" if timeout_marker.exists() else b" crashed"
    timeout_marker.unlink(missing_ok=True)
    return game[: disconnection.start()] + side + reason + game[disconnection.end() :]
