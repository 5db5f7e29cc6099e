"""Fixtures for the external programs. A test whose program is missing is skipped."""

import os
import shutil
import signal
from pathlib import Path

import chess.engine
import executables
import pytest

pytest_plugins = ["page_driver"]


def require_in_ci(path, name):
    """Returns `path`. If it is missing, fails the test in CI and skips it elsewhere."""
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"not run: {name} is not installed")
    return path


@pytest.fixture(scope="session", autouse=True)
def default_signals_in_children():
    """A child inherits ignored signals, as under nohup or &, but not handlers. Tests send these to their children."""
    for name in ("SIGHUP", "SIGINT", "SIGQUIT"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture(scope="session")
def binary():
    return os.environ.get("ENGINE") or executables.build_engine("dev")


@pytest.fixture(scope="session")
def stockfish():
    return require_in_ci(executables.find_executable("stockfish"), "Stockfish")


@pytest.fixture(scope="session")
def gaviota():
    directory = Path(os.environ.get("GAVIOTA", "/usr/share/gaviotatb/gtb4"))
    return require_in_ci(directory.is_dir() and str(directory), "gaviotatb")


@pytest.fixture(params=["pgn-extract", "tkscid"])
def pgn_reader(request):
    return require_in_ci(executables.find_executable(request.param), request.param)


@pytest.fixture(scope="session")
def chromium():
    return require_in_ci(
        executables.find_executable("chromium") or executables.find_executable("chromium-browser"), "Chromium"
    )


@pytest.fixture(scope="session")
def page_file():
    require_in_ci(executables.find_executable("npm"), "Node")
    # scripts/test sets PAGE, because a worker that built the page could overwrite it while another reads it.
    return Path(os.environ.get("PAGE") or executables.build_page())


@pytest.fixture
def require_program():
    """A function that returns the absolute path of a required program."""
    return lambda name: require_in_ci(executables.find_executable(name), name)


@pytest.fixture
def engine(binary):
    with chess.engine.SimpleEngine.popen_uci(binary) as client:
        yield client


@pytest.fixture
def opponent(stockfish):
    with chess.engine.SimpleEngine.popen_uci(stockfish) as client:
        yield client


@pytest.fixture(params=["cutechess-cli", "fastchess"])
def runner(request):
    return executables.find_executable(request.param) or pytest.skip(f"not run: {request.param} is not on PATH")


@pytest.fixture
def checkout(tmp_path):
    """A copy of the lichess-bot checkout."""
    original = os.environ.get("LICHESS_BOT") or pytest.skip("not run: LICHESS_BOT names no lichess-bot checkout")
    return shutil.copytree(original, tmp_path / "lichess-bot", ignore=shutil.ignore_patterns(".*", "venv", "*_logs"))
