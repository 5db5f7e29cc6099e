"""Reads an engine's name and options, and validates the options of a match against them."""

from __future__ import annotations

import contextlib
import difflib
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from executables import DETACH_KWARGS, UserError, kill_process_group

POLL_INTERVAL = 0.01
OPTION_LINE = re.compile(r"^option name (.+?) type (check|spin|combo|button|string|filename)\b(.*)", re.MULTILINE)
# A runner would overwrite these before each game.
RUNNER_OPTIONS = ("ponder", "uci_chess960", "uci_opponent", "uci_variant")


@dataclass(frozen=True)
class OptionDeclaration:
    name: str
    type: str
    # The rest of the `option` line: default, min, max and var.
    attributes: str

    def normalize_value(self, value: str) -> str:
        """Returns the engine's spelling of `value`, or raises UserError if the option does not take it."""
        if self.type in ("string", "filename"):
            return value
        if self.type == "spin":
            bounds = dict(re.findall(r"\b(min|max) (-?\d+)", self.attributes))
            minimum, maximum = int(bounds.get("min", -(2**63))), int(bounds.get("max", 2**63 - 1))
            if re.fullmatch(r"[-+]?[0-9]{1,20}", value) and minimum <= int(value) <= maximum:
                return str(int(value))
            raise UserError(f"--option: {self.name} takes an integer from {minimum} to {maximum}, not {value!r}")
        choices = {"check": ["true", "false"], "button": ["true"], "combo": self.attributes.split(" var ")[1:]}
        for choice in choices[self.type]:
            if choice.lower() == value.lower():
                return choice
        raise UserError(f"--option: {self.name} takes {' or '.join(choices[self.type])}, not {value!r}")


@dataclass(frozen=True)
class Handshake:
    """An engine's response to `uci`."""

    # Restricted to characters that are safe in a PGN tag and in a runner's arguments.
    name: str
    # By lower-case name.
    options: dict[str, OptionDeclaration]

    def normalize_options(self, requested: list[tuple[str, str]]) -> dict[str, str]:
        """Validates `requested` (name, value) pairs, and returns them in the engine's spelling."""
        values = {}
        for name, value in requested:
            key = " ".join(name.lower().split())
            if key not in self.options:
                similar = difflib.get_close_matches(key, self.options, n=1)
                hint = f"; did you mean {self.options[similar[0]].name!r}?" if similar else ""
                raise UserError(f"--option: {self.name} has no option {name!r}{hint}")
            option = self.options[key]
            if key in RUNNER_OPTIONS:
                raise UserError(f"--option: {option.name} is set by the runner")
            values[option.name] = option.normalize_value(value)
        if "UCI_Elo" in values and (limit_strength := self.options.get("uci_limitstrength")):
            default = "true" if "default true" in limit_strength.attributes else "false"
            if values.get(limit_strength.name, default) != "true":
                raise UserError("--option: UCI_Elo has no effect without --option UCI_LimitStrength=true")
        return values


def parse_handshake(output: str, fallback_name: str) -> Handshake:
    output = "\n".join(" ".join(line.split()) for line in output.splitlines())
    id_line = re.search(r"^id name (.+)", output, re.MULTILINE)
    name = re.sub(r"[^\w.,:+()/-]+", " ", id_line[1] if id_line else fallback_name, flags=re.ASCII).strip()
    options = [OptionDeclaration(*fields) for fields in OPTION_LINE.findall(output)]
    return Handshake(name or "Opponent", {option.name.lower(): option for option in options})


def read_handshake(engine: str, timeout: float) -> Handshake:
    deadline = time.monotonic() + timeout
    # Unlike a pipe, a file can be read without blocking on every system, even if a child of the engine holds it open.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        path = Path(directory, "stdout")
        with (
            path.open("wb") as stdout,
            subprocess.Popen(
                [engine], stdin=subprocess.PIPE, stdout=stdout, stderr=subprocess.DEVNULL, bufsize=0, **DETACH_KWARGS
            ) as process,
        ):
            assert process.stdin
            try:
                with contextlib.suppress(OSError):
                    process.stdin.write(b"uci\n")
                while True:
                    exit_status = process.poll()
                    output = path.read_text(encoding="utf-8", errors="replace")
                    if "uciok" in output.split():
                        return parse_handshake(output, Path(engine).name)
                    if exit_status is not None:
                        raise UserError(f"{engine!r} exited with status {exit_status} before it sent uciok")
                    if time.monotonic() > deadline:
                        raise UserError(f"{engine!r} timed out: no uciok within {timeout} s (see --patience)")
                    time.sleep(POLL_INTERVAL)
            finally:
                kill_process_group(process)
