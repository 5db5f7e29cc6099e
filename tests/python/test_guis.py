"""Our output as parsed by PolyGlot (XBoard) and python-chess. tests/rust/protocol.rs covers the other clients."""

import contextlib
import subprocess
import threading

import chess
import chess.engine
import pytest

RULE_1_FEN = "8/8/1k6/8/R7/8/5K2/8 w - - 0 1"
DEFENCE_FEN = "8/8/1k6/8/7R/8/5K2/8 b - - 1 1"
MATE_IN_ONE_FEN = "k7/8/1K6/8/8/8/8/7R w - - 98 70"
TIMEOUT_SECONDS = 60


def read_polyglot_analysis(polyglot, binary, directory, fen):
    """Returns (depth, score, text) for each line that XBoard receives in a MultiPV 3 analysis."""
    command = [polyglot, "-noini", "-ec", binary, "-uci", "MultiPV=3", "-pg", f"SettingsDir={directory}"]
    lines, pipe = [], subprocess.PIPE
    with subprocess.Popen(command, cwd=directory, stdin=pipe, stdout=pipe, text=True, bufsize=1) as process:
        watchdog = threading.Timer(TIMEOUT_SECONDS, process.kill)
        watchdog.start()
        process.stdin.write(f"xboard\nprotover 2\nnew\nforce\nsetboard {fen}\npost\nanalyze\n")
        for line in process.stdout:
            with contextlib.suppress(ValueError):
                depth, score, _time, _nodes, text = line.split(maxsplit=4)
                lines.append((int(depth), int(score), text.strip()))
            if len(lines) == 4:
                break
        process.communicate("quit\n")
        watchdog.cancel()
    return lines


@pytest.mark.parametrize("fen", [RULE_1_FEN, DEFENCE_FEN, MATE_IN_ONE_FEN])
def test_polyglot_forwards_label_and_pvs(require_program, binary, engine, tmp_path, fen):
    board = chess.Board(fen)
    expected = engine.analyse(board, chess.engine.Limit(depth=1), multipv=3)
    polyglot = require_program("polyglot")
    (first_depth, _, sentence), *lines = read_polyglot_analysis(polyglot, binary, tmp_path, fen)
    assert sentence == expected[0]["string"]
    # XBoard clears its window whenever depth 1 comes again.
    assert first_depth == 1 and all(depth > 1 for depth, _, _ in lines)
    for (_, score, text), info in zip(lines, expected, strict=True):
        assert text.split()[0] == board.san(info["pv"][0]) and len(text.split()) == len(info["pv"])
        mate = info["score"].relative.mate()
        assert (score > 0, score < 0) == (bool(mate) and mate > 0, bool(mate) and mate < 0)


def test_python_chess_parses_info_fields(engine):
    with engine.analysis(chess.Board(RULE_1_FEN)) as analysis:
        sentence, line = analysis.get(), analysis.get()
    assert sentence["string"].startswith("rule 1: ") and line["score"].relative.mate() == 38
    assert (line["depth"], line["seldepth"], line["nodes"], len(line["pv"])) == (100, 75, 76, 75) and line["time"] > 0
