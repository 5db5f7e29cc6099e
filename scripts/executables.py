"""Finds, builds and runs the executables that the scripts depend on."""

from __future__ import annotations

import contextlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, AnyStr, TextIO

# The root of a checkout or of an unpacked archive.
ROOT = Path(__file__).resolve().parent.parent

# Debian installs Stockfish here, which is often not on PATH.
GAMES_DIRECTORY = "/usr/games"

# Popen arguments that isolate a child from the terminal's signals. A killed engine would falsify its game's result.
DETACH_KWARGS: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}

INSTALL_HINTS = {
    "cargo": "https://rustup.rs",
    "rustc": "https://rustup.rs",
    "rustup": "https://rustup.rs",
    "npm": "https://nodejs.org",
    "stockfish": "'apt install stockfish', 'brew install stockfish' or https://stockfishchess.org",
    "cutechess-cli": "https://github.com/cutechess/cutechess/releases",
    "fastchess": "https://github.com/Disservin/fastchess/releases",
}

# Timeouts in seconds.
BUILD_TIMEOUT = 3600
QUERY_TIMEOUT = 120


class UserError(Exception):
    """An error that is reported without a traceback."""


def print_line(text: str, stream: TextIO = sys.stderr) -> None:
    """Prints `text` and ignores write errors, so that a closed terminal cannot prevent games from being saved."""
    with contextlib.suppress(OSError):
        os.write(stream.fileno(), f"{text}\n".encode(stream.encoding, "replace"))


def read_text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def find_executable(name: str) -> str | None:
    """Returns the absolute path for `name`, which is a command name or a path."""
    path = os.path.expanduser(name)
    executable = shutil.which(path) or shutil.which(name, path=GAMES_DIRECTORY)
    if not executable and sys.platform == "win32":
        # Before Python 3.12, shutil.which does not apply PATHEXT to a path with a directory.
        extensions = os.environ.get("PATHEXT", ".EXE").split(";")
        executable = next((path + extension for extension in extensions if os.path.isfile(path + extension)), None)
    return os.path.abspath(executable) if executable else None


def require_executable(*names: str) -> str:
    """Returns the absolute path of the first of `names` that is installed."""
    for name in names:
        if executable := find_executable(name):
            return executable
    hints = "".join(f"; get {name} from {INSTALL_HINTS[name]}" for name in names if name in INSTALL_HINTS)
    raise UserError(f"cannot find {' or '.join(map(repr, names))}{hints}")


def run_process(*command: str | Path, timeout: float, **options: Any) -> str:
    """Runs `command` with `options` for subprocess.run, and returns its captured stdout. Any failure is a UserError."""
    command_line = shlex.join(map(str, command))
    try:
        process = subprocess.run(command, timeout=timeout, check=False, encoding="utf-8", errors="replace", **options)
    except subprocess.TimeoutExpired:
        raise UserError(f"{command_line} timed out after {timeout} s") from None
    if process.returncode:
        message = (process.stderr or "").strip().removeprefix("error: ")
        raise UserError(message or f"{command_line} failed with exit status {process.returncode}")
    return process.stdout or ""


def run_command(*command: str | Path, cwd: Path = ROOT, environment: Mapping[str, str] | None = None) -> None:
    """Runs a build step. Its stdout goes to stderr, because a build script's stdout is the artifact's path."""
    run_process(*command, timeout=BUILD_TIMEOUT, cwd=cwd, env=environment, stdout=sys.stderr)


def read_output(*command: str | Path, cwd: Path | None = None, stdin_text: str = "") -> str:
    """Returns the stdout of a short-lived command. If it fails, its stderr is the error message."""
    return run_process(*command, timeout=QUERY_TIMEOUT, cwd=cwd, input=stdin_text, capture_output=True)


def kill_process_group(process: subprocess.Popen[AnyStr]) -> None:
    """Kills a detached process with its children, since a hung engine ignores EOF. On Windows, only `process`."""
    process.kill()
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)


def build_engine(profile: str) -> str:
    """Builds the checkout with a cargo profile, and returns the executable's path."""
    arguments = ["build", f"--profile={profile}", "--locked", "--message-format=json-render-diagnostics"]
    output = run_process(
        require_executable("cargo"), *arguments, timeout=BUILD_TIMEOUT, cwd=ROOT, stdout=subprocess.PIPE
    )
    messages = map(json.loads, output.splitlines())
    return next(str(message["executable"]) for message in messages if message.get("executable"))


def resolve_engine(requested: str | None) -> str:
    """Returns the path of `requested`, else of a release build of the checkout, else of the archive's executable."""
    if requested:
        return require_executable(requested)
    if (ROOT / "Cargo.toml").exists():
        return build_engine("release")
    return require_executable(str(ROOT / "ajedrecista"))


def build_page() -> Path:
    output = run_process(sys.executable, ROOT / "scripts" / "page", timeout=BUILD_TIMEOUT, stdout=subprocess.PIPE)
    return Path(output.splitlines()[-1])
