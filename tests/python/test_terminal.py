"""Behaviour that needs a terminal: the greeting, line editing, the end-of-game prompt, and terminal modes."""

import os
import re
import select
import signal
import subprocess

import pytest

pty = pytest.importorskip("pty", reason="not run: there are no pseudo-terminals here")
termios = pytest.importorskip("termios")


def read_until(master_fd, pattern):
    output = b""
    while not re.search(pattern, output):
        assert select.select([master_fd], [], [], 20)[0], output
        output += os.read(master_fd, 4096)
    return output


@pytest.fixture
def terminal(binary):
    """Starts the binary on a pseudo-terminal. Yields a function that types `keys` and waits for `expected`."""
    master_fd, slave_fd = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    process = subprocess.Popen([binary], stdin=slave_fd, stdout=slave_fd, stderr=slave_fd, env=environment)

    def send_keys(keys, expected):
        os.write(master_fd, keys.encode())
        return " ".join(read_until(master_fd, re.escape(expected.encode())).decode().split())

    yield send_keys
    os.write(master_fd, b"quit\r")
    assert process.wait(timeout=20) == 0
    os.close(master_fd)
    os.close(slave_fd)


def test_greets_terminal_and_accepts_uci(terminal):
    assert "play the machine here" in terminal("", "--help")
    assert "play the machine here" in terminal("hello\r", "--help")
    assert "id name Ajedrecista" in terminal("uci\r", "uciok")


def test_line_editing_and_end_prompt(terminal):
    terminal("", "--help")
    terminal("play --fen k7/6R1/1K6/8/8/8/8/8 b\r", "Your move>")
    assert "Checkmate! Type undo" in terminal("8\x1b[Db\r", "What next>")
    terminal("undo\r", "Your move>")
    assert "Checkmate!" in terminal("\x1b[A\x1b[A\r", "What next>")
    terminal("new\r", "Your move>")


@pytest.mark.parametrize("end", ["\r", "\n"])
def test_plays_all_pasted_moves(terminal, end):
    terminal("", "--help")
    terminal("practice --fen 8/8/8/4k3/8/8/8/R3K3\r", "Your move>")
    output = terminal(f"Ra4{end}Ke2{end}Ke3{end}", "3. Ke3")
    assert "1. Ra4" in output and "2. Ke2" in output


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("options", [[], ["--pgn=games.pgn"]])
def test_signal_restores_terminal_modes(binary, tmp_path, name, options):
    master_fd, slave_fd = pty.openpty()
    before = termios.tcgetattr(slave_fd)
    command, environment = [binary, "play", *options], os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdin=slave_fd, stdout=slave_fd, env=environment, cwd=tmp_path) as process:
        read_until(master_fd, b"Your move>")
        prompt_modes = termios.tcgetattr(slave_fd)
        process.send_signal(getattr(signal, name))
    assert process.returncode == 130 and termios.tcgetattr(slave_fd) == before != prompt_modes
    os.close(master_fd)
    os.close(slave_fd)


def test_ctrl_c_at_prompt_saves_and_exits_130(binary, tmp_path):
    master_fd, slave_fd = pty.openpty()
    command, environment = [binary, "play", "--pgn=games.pgn"], os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdin=slave_fd, stdout=slave_fd, env=environment, cwd=tmp_path) as process:
        for keys, expected in [(b"d2\r", rb"Your move>"), (b"\x03", rb"(?s)2\. .*Your move>")]:
            read_until(master_fd, expected)
            os.write(master_fd, keys)
        assert process.wait(timeout=20) == 130
    assert "1... Kd2 {" in (tmp_path / "games.pgn").read_text()
    os.close(master_fd)
    os.close(slave_fd)
