"""A UCI proxy between a match runner and the opponent, which sets the opponent's options and enforces timeouts.

Neither runner times out a search that is limited by nodes or depth, or that keeps sending `info` lines,
and neither detects a crash while a child of the opponent holds its stdout open. When this proxy exits,
both record the game so far and restart the proxy for the next game.

The proxy sets the options because cutechess-cli drops those whose names start with UCI_, with only a warning.
"""

from __future__ import annotations

import contextlib
import itertools
import json
import os
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

# The environment variable that holds a ProxyConfig as JSON.
CONFIG_VARIABLE = "AJEDRECISTA_PROXY"

# Seconds past the opponent's time limit before `stop` is sent. By then the runners have scored a loss on time.
STOP_DELAY = 1.5
# Seconds from `stop` to `bestmove`. It is shorter than either runner's timeout.
STOP_TIMEOUT = 5
# Seconds for the opponent to exit after EOF, and for its remaining output to be forwarded.
EXIT_TIMEOUT = 1


@dataclass(frozen=True)
class ProxyConfig:
    opponent: str
    options: dict[str, str]
    # The parameter of `go` that holds the opponent's time: wtime or btime.
    clock_parameter: str
    # Seconds for a response that has no time limit of its own.
    timeout: int
    # The path of a file that is created if the opponent times out.
    timeout_marker: str


class UciProxy:
    def __init__(self, config: ProxyConfig) -> None:
        self.config = config
        self.opponent = subprocess.Popen(
            [config.opponent], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.responses = {token: threading.Event() for token in (b"uciok", b"readyok", b"bestmove")}

    def run(self) -> None:
        """Returns when the opponent has exited. The command thread kills it on a timeout or after EOF."""
        threading.Thread(target=self.forward_commands, daemon=True).start()
        response_thread = threading.Thread(target=self.forward_responses, daemon=True)
        response_thread.start()
        self.opponent.wait()
        response_thread.join(EXIT_TIMEOUT)

    def forward_commands(self) -> None:
        with contextlib.suppress(OSError):
            for line in sys.stdin.buffer:
                self.forward_command(line)
        self.shut_down_opponent()

    def forward_command(self, line: bytes) -> None:
        command, *arguments = line.split() or [b""]
        if command == b"stop":
            # It is stale, because no command is read during a search.
            return
        for response in self.responses.values():
            response.clear()
        self.send_command(line)
        if command == b"uci":
            self.require_response(b"uciok", self.config.timeout)
            for name, value in self.config.options.items():
                self.send_command(f"setoption name {name} value {value}\n".encode())
        elif command == b"isready":
            self.require_response(b"readyok", self.config.timeout)
        elif command == b"go":
            self.wait_for_bestmove(arguments)

    def wait_for_bestmove(self, arguments: list[bytes]) -> None:
        limits = dict(itertools.pairwise(arguments))
        milliseconds = limits.get(b"movetime") or limits.get(self.config.clock_parameter.encode())
        if milliseconds is None:
            self.require_response(b"bestmove", self.config.timeout)
        elif not self.responses[b"bestmove"].wait(int(milliseconds) / 1000 + STOP_DELAY):
            self.send_command(b"stop\n")
            self.require_response(b"bestmove", STOP_TIMEOUT)

    def forward_responses(self) -> None:
        assert self.opponent.stdout
        with contextlib.suppress(OSError):
            for line in self.opponent.stdout:
                token, *_ = line.split() or [b""]
                if token in self.responses:
                    self.responses[token].set()
                sys.stdout.buffer.write(line)
                sys.stdout.buffer.flush()
        self.shut_down_opponent()

    def send_command(self, line: bytes) -> None:
        assert self.opponent.stdin
        self.opponent.stdin.write(line)
        self.opponent.stdin.flush()

    def require_response(self, token: bytes, timeout: float) -> None:
        """Kills the opponent unless it sends `token` within `timeout` seconds."""
        if not self.responses[token].wait(timeout) and self.opponent.poll() is None:
            Path(self.config.timeout_marker).touch()
            self.opponent.kill()

    def shut_down_opponent(self) -> None:
        try:
            self.opponent.wait(EXIT_TIMEOUT)
        except subprocess.TimeoutExpired:
            self.opponent.kill()


if __name__ == "__main__":
    UciProxy(ProxyConfig(**json.loads(os.environ[CONFIG_VARIABLE]))).run()
    # A normal exit would block on the streams that the threads are still reading.
    os._exit(0)
