"""scripts/match, and the engine under real match runners."""

import argparse
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import chess
import executables
import positions
import pytest
from engine_config import EngineConfig, create_configs
from match_arguments import parse_limit
from report import Row, format_accuracy, format_perfect_play, format_win_rate
from results import Endgame, GameResult
from support import (
    CAPTURE_INTO_KRK_FEN,
    CENTRE_FEN,
    PROCESS_TIMEOUT,
    generate_positions,
    is_krk,
    read_games,
    run_captured,
    spawn_process_group,
)
from uci_handshake import parse_handshake

requires_posix = pytest.mark.skipif(os.name != "posix", reason="not run: it needs a POSIX shell and signals")


def build_command(binary, *arguments):
    return [sys.executable, executables.ROOT / "scripts/match", "--engine", binary, *arguments]


def run_match(binary, directory, *arguments):
    return run_captured(build_command(binary, *arguments), cwd=directory)


def parse_table(report):
    """Returns the cells of the report's table, by row name and column heading."""
    headings, *rows = (re.split("  +", line) for line in report.split("\n\n")[1].splitlines())
    return {row[0]: dict(zip(headings, row, strict=True)) for row in rows}


def get_mates_cell(report):
    (row,) = parse_table(report).values()
    return row["Mates"]


def get_comment(node):
    return " ".join(" ".join(node.comments).split())


def is_mate(game):
    return game.end().board().is_checkmate()


def test_saves_and_annotates_won_match(binary, stockfish, runner, tmp_path):
    opponent = shutil.copy(stockfish, tmp_path / "stock fish")
    run = run_match(binary, tmp_path, "--runner", runner, "--games", "6", "--opponent", opponent, "--limit", "depth=3")
    assert run.returncode == 0 and get_mates_cell(run.stdout) == "6 of 6" and "6/6" in run.stderr, run.stderr
    games = read_games(next(tmp_path.glob("match-*.pgn")))
    assert sorted(game.headers["Result"] for game in games) == ["0-1"] * 3 + ["1-0"] * 3
    assert all(
        re.search("(rule ..?|off-list|defence):", get_comment(node)) for game in games for node in game.mainline()
    )
    max_length = max((game.end().ply() - game.ply() + 1) // 2 for game in games)
    assert parse_table(run.stdout)["Torres"]["Longest"] == str(max_length)


def test_compares_configs_on_same_positions(binary, engine, opponent, runner, tmp_path):
    arguments = ["--runner", runner, "--games=4", "--seed=7", "--limit=depth=3", "--option=Hash=1", "--pgn=out"]
    arguments += ["--strategy=torres", "--strategy=Strict", "--strategy=Box", "--strategy=Perfect", "--strategy=BOX"]
    run = run_match(
        binary, tmp_path, *arguments, "--rules=2,1,3,4A,4b,4c", "--rules", "mate  trap shrink approach gather"
    )
    names = ["Torres", "Strict", "Box", "Perfect", "Torres: 2 1 3 4a 4b 4c", "Torres: mate trap shrink approach gather"]
    assert run.returncode == 0 and list(parse_table(run.stdout)) == names and run.stdout.isascii(), run.stderr
    engine_name, opponent_name = engine.id["name"], opponent.id["name"]
    assert run.stdout.startswith(
        f"Engine:    {engine_name}\nOpponent:  {opponent_name}, Hash=1\nRunner:    {Path(runner).name} "
    )
    assert "\nLimit:     depth=3\nPositions: 4 random, seed 7\n" in run.stdout
    saved, boards = read_games(tmp_path / "out"), generate_positions(binary, 4, seed=7)
    for name, row in parse_table(run.stdout).items():
        players = {f"{engine_name} ({name})", opponent_name}
        games = [game for game in saved if {game.headers["White"], game.headers["Black"]} == players]
        assert {game.board().fen() for game in games} == {board.fen() for board in boards}
        assert {game.headers.get("AjedrecistaRules", "") for game in games} == {name.partition(": ")[2]}
        # For each game, whether each move of the rook's side was the list's.
        list_moves = [
            [bool(re.search(r"rule \w+:", get_comment(node))) for node in game.mainline()][::2] for game in games
        ]
        mates = [moves for game, moves in zip(games, list_moves, strict=True) if is_mate(game)]
        lengths = list(map(len, mates))
        assert row["Mates"] == f"{len(mates)} of 4" and (row["Other endings"] == "none") == (len(mates) == 4)
        assert row["Mean"] == (f"{sum(lengths) / len(lengths):.1f}" if lengths else "-")
        assert row["Longest"] == str(max(lengths, default="-"))
        percentage = 100 * sum(map(sum, list_moves)) // sum(map(len, list_moves))
        expected = ["-", "-"] if name == "Perfect" else [f"{sum(map(all, mates))} of 4", f"{percentage}%"]
        assert [row["By list alone"], row["List's moves"]] == expected
    win_rates = [row["List forces mate"] for row in parse_table(run.stdout).values()]
    assert win_rates == ["20.4%", "20.4%", "100%", "-", "4.4%", "15.1%"] and "rescued with off-list moves" in run.stdout
    assert [game.headers["Round"] for game in saved] == [str(number) for number in range(1, 25)]
    explanations = [run_captured([binary, "explain", "--json", board.fen()]).stdout for board in boards]
    dtms = [json.loads(explanation)["lengths"]["perfect"] for explanation in explanations]
    assert f"from 4 of the 4 starts played: mean {sum(dtms) / 4:.1f}, longest {max(dtms)}." in run.stdout


@requires_posix
def test_printed_command_repeats_match(binary, stockfish, runner, tmp_path):
    (tmp_path / "-my $set's.epd").write_text(f"{CENTRE_FEN}\n")
    arguments = [
        "--positions=-my $set's.epd",
        "--games=2",
        "--rules=mate  shrink",
        "--option=hash=1",
        "--limit=depth=2",
    ]
    first = run_match(binary, tmp_path, "--runner", runner, *arguments, "--pgn=out")
    assert "Positions: 1 from -my $set's.epd, repeated to make 2 starts\n" in first.stdout, first.stderr
    (command,) = re.findall("^Repeat: +(.*)", first.stdout, re.MULTILINE)
    assert run_captured(command, shell=True, cwd=tmp_path).stdout == first.stdout
    assert len(read_games(tmp_path / "out")) == 2


def test_single_strategy_applies_to_lists(binary):
    assert create_configs(binary, ["strict"], ["mate", "A_B"]) == [
        EngineConfig("Strict", "mate"),
        EngineConfig("Strict", "A B"),
    ]
    assert create_configs(binary, [], ["mate"]) == [EngineConfig("Torres", "mate")]


def test_reports_draws_as_failures(binary, stockfish, runner, tmp_path):
    (tmp_path / "in.epd").write_text("8/3k4/K7/4R3/8/8/8/8 w - -\n8/8/8/4k3/8/8/8/R3K3 w KQkq - 98 70\n")
    run = run_match(binary, tmp_path, "--runner", runner, "--positions", "in.epd", "--strategy=strict", "--pgn=out")
    row = parse_table(run.stdout)["Strict"]
    assert run.returncode == 1 and row["Mates"] == "0 of 2" and "Positions: 2 from in.epd" in run.stdout
    assert sorted(row["Other endings"].split(", ")) == ["Draw by fifty moves rule (1)", "The rook was taken (1)"]
    assert "mates from 1 of the 2 starts played: mean 12.0" in run.stdout
    assert "insufficient" not in (tmp_path / "out").read_text()


def test_defend_compares_with_perfect_play(binary, runner, tmp_path):
    arguments = ["--runner", runner, "--games", "4", "--defend", "--opponent", binary]
    torres = run_match(binary, tmp_path, *arguments, "--pgn", "out")
    assert torres.returncode == 0 and "Worst starts:\n  " in torres.stdout, torres.stderr
    for game in read_games(tmp_path / "out"):
        assert game.headers["Black" if game.headers["Result"] == "1-0" else "White"].endswith(" (defence)")
    assert re.search(r"this\s+move\s+lengthens", (tmp_path / "out").read_text())
    perfect = run_match(binary, tmp_path, *arguments, "--option", "Strategy=Perfect", "--option", "Move Overhead = 5")
    assert "so 0.0 more were taken" in perfect.stdout and "(100%)" in perfect.stdout and "Worst" not in perfect.stdout


def run_faulty_match(fault, binary, runner, directory, *arguments):
    """Plays two games under one runner process, against an opponent that has the rook and injects `fault`."""
    opponent = directory / "faulty"
    command = [sys.executable, str(Path(__file__).with_name("faulty_engine.py")), binary, fault, str(directory)]
    opponent.write_text(f"#!/bin/sh\nexec {shlex.join(command)}\n")
    opponent.chmod(0o755)
    (directory / "in.epd").write_text(CENTRE_FEN)
    arguments += ("--positions=in.epd", "--games=2", "--concurrency=1", "--pgn=out", "--patience=10")
    return run_match(binary, directory, "--runner", runner, "--defend", "--opponent", opponent, *arguments)


@requires_posix
@pytest.mark.parametrize(
    ("fault", "limit", "reason"),
    [
        ("hangs", "nodes=10", "stopped answering"),
        ("streams info", "st=1", "stopped answering"),
        ("ignores go", "tc=2+0.5", "stopped answering"),
        ("ignores isready", "depth=1", "stopped answering"),
        ("crashes", "nodes=10", "crashed"),
        ("crashes with child", "nodes=10", "crashed"),
    ],
)
def test_match_continues_after_opponent_fault(binary, runner, tmp_path, fault, limit, reason):
    run = run_faulty_match(fault, binary, runner, tmp_path, "--limit", limit)
    assert run.returncode == 1 and get_mates_cell(run.stdout) == "1 of 2", run.stderr
    assert f"  White {reason} (1)\n" in run.stdout
    assert f"Worst starts:\n  {CENTRE_FEN}: White {reason} after " in run.stdout
    forfeited, completed = read_games(tmp_path / "out")
    assert f"White {reason}" in get_comment(forfeited.end()) and is_mate(completed)
    if (tmp_path / "pid").exists():
        status = run_captured(["ps", "-ostat=", (tmp_path / "pid").read_text()])
        assert status.stdout[:1] in ("", "Z")


@requires_posix
def test_options_reach_opponent(binary, runner, tmp_path):
    run = run_faulty_match("none", binary, runner, tmp_path, "--option=uci_showwdl=TRUE", "--option=SyzygyPath=a b=c")
    assert run.returncode == 0 and ", UCI_ShowWDL=true, SyzygyPath=a b=c\n" in run.stdout, run.stderr
    expected = "setoption name UCI_ShowWDL value true\nsetoption name SyzygyPath value a b=c\n"
    assert (tmp_path / "options").read_text().startswith(expected)


@requires_posix
def test_worst_starts_include_immediate_crash(binary, runner, tmp_path):
    run = run_faulty_match("crashes at first go", binary, runner, tmp_path)
    assert run.stdout.count(f"  {CENTRE_FEN}: White crashed before") == 2, run.stdout + run.stderr


@requires_posix
def test_match_continues_after_launch_failure(binary, runner, tmp_path):
    run = run_faulty_match("crashes at launch", binary, runner, tmp_path)
    assert "Played:    2 of 2," in run.stdout and is_mate(read_games(tmp_path / "out")[1]), run.stderr


def test_complete_plays_only_list_moves(binary, stockfish, runner, tmp_path):
    arguments = ["--runner", runner, "--games", "20", "--limit", "depth=3", "--strategy", "complete", "--pgn", "out"]
    assert run_match(binary, tmp_path, *arguments).returncode == 0
    assert "off-list" not in (saved := (tmp_path / "out").read_text()) and len(re.findall(r"rule\s+A:", saved)) == 20


def test_appends_games_with_unique_rounds(binary, runner, tmp_path):
    (tmp_path / "out").write_text('[Round "41.2"]\n\n1. e4 *')
    run = run_match(binary, tmp_path, "--runner", runner, "--games=2", "--opponent", binary, "--pgn=out")
    games = read_games(tmp_path / "out")
    assert run.returncode == 0 and list(map(is_mate, games)) == [False, True, True]
    assert [game.headers["Round"] for game in games] == ["41.2", "42", "43"]


@requires_posix
@pytest.mark.parametrize("signal_name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_signal_keeps_finished_games(binary, stockfish, runner, tmp_path, signal_name):
    (temporary_directory := tmp_path / "tmp").mkdir()
    command = build_command(
        binary, "--runner", runner, "--games", "2000", "--limit", "depth=6", "--pgn", tmp_path / "out"
    )
    command += ["--strategy=Torres", "--strategy=Perfect"]
    environment, pipe = os.environ | {"TMPDIR": str(temporary_directory)}, subprocess.PIPE
    with spawn_process_group(command, env=environment, stdout=pipe, stderr=pipe, text=True) as run:
        assert any(line.startswith("7/4000") for line in run.stderr)
        if signal_name == "SIGHUP":
            run.stderr.close()
        os.killpg(run.pid, getattr(signal, signal_name))
        assert run.wait(PROCESS_TIMEOUT) == 1
        report = run.stdout.read()
    saved, table = read_games(tmp_path / "out"), parse_table(report)
    count = len(saved)
    assert count >= 7 and all(map(is_mate, saved)) and not list(temporary_directory.iterdir())
    assert [table["Torres"]["Mates"], table["Torres"]["Other endings"]] == [f"{count} of {count}", "none"]
    assert [table["Perfect"]["Mates"], table["Perfect"]["Other endings"]] == ["-", "not played"]
    assert f"Played:    {count} of 4000, rounds 1 to {count}. The match is incomplete" in report
    assert f" of the {count} starts played" in report


@requires_posix
def test_write_error_prints_unsaved_games(binary, runner, tmp_path):
    (tmp_path / "out").write_text("1. e4 *\n\n" + "\n" * 200_000)
    command = build_command(binary, "--runner", runner, "--games", "400", "--opponent", binary, "--pgn", "out")
    limited_command = ["bash", "-c", 'ulimit -f 230; exec "$@"', "bash", *command]
    run = run_captured(limited_command, cwd=tmp_path)
    saved, printed_count = read_games(tmp_path / "out")[1:], run.stderr.count("[Event ")
    count = len(saved) + printed_count
    assert run.returncode == 3 and printed_count and get_mates_cell(run.stdout) == f"{count} of {count}"
    assert saved and all(map(is_mate, saved)) and f"Played:    {count} of 400" in run.stdout


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        (["--positions", "in.epd"], "line 2: the halfmove clock 256 exceeds 255"),
        (["--defend", "--strategy", "quick"], "--strategy takes Torres or Strict"),
        (["--rules", "1 4d"], "'4d' is not the name of a rule"),
        (["--rules", ", "], "names no rule"),
        (["--defend", "--rules", "mate"], "no strategies or lists to compare"),
        (["--option", "Hash"], "'Hash' is not NAME=VALUE"),
        (["--option", "Hash=1\nquit"], "is not NAME=VALUE"),
        (["--option", "Has=1"], "has no option 'Has'"),
        (["--option", "Hash=0"], "Hash takes an integer from 1 to"),
        (["--limit", "st=0"], "must be from 0.001"),
        (["--strategy", "Perfect", "--rules", "mate"], "Perfect plays no list"),
        (["--opponent", "true"], "exited with status 0 before it sent uciok"),
        (["--opponent", "cat", "--patience", "1"], "no uciok within 1 s"),
        (["--strategy", "Perfect", "--games", "1"], "exited without playing a game"),
        (["--pgn", "utf-16.pgn"], "it is UTF-16"),
    ],
)
def test_rejects_input_before_any_game(binary, tmp_path, arguments, expected_error):
    (tmp_path / "in.epd").write_text(f"{CENTRE_FEN}\n{CENTRE_FEN.replace(' 0 ', ' 256 ')}\n")
    (tmp_path / "utf-16.pgn").write_text("1. e4 *", encoding="utf-16")
    run = run_match(binary, tmp_path, "--runner", binary, "--opponent", binary, *arguments)
    assert run.returncode == 2 and expected_error in run.stderr


def test_reports_invalid_position_lines(binary, tmp_path):
    (tmp_path / "in.epd").write_text(f"{CENTRE_FEN}\n\nnonsense\n{CAPTURE_INTO_KRK_FEN}\n")
    run = run_match(binary, tmp_path, "--runner", binary, "--opponent", binary, "--positions", "in.epd")
    assert run.returncode == 2 and not list(tmp_path.glob("*.pgn"))
    assert re.findall(r"line (\d+): '", run.stderr) == ["3", "4"]


def test_missing_executable_has_install_hint(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(executables, "GAMES_DIRECTORY", "")
    with pytest.raises(executables.UserError, match=r"github\.com/cutechess.*github\.com/Disservin"):
        executables.require_executable("cutechess-cli", "fastchess")


def test_writes_counters_as_epd_operations(binary, tmp_path):
    (tmp_path / "in").write_text("# my set\r\n8/8/8/4k3/8/8/R7/4K3 w Kkq e6 98 70000\r\n", encoding="utf-16")
    starts = positions.read_positions(binary, tmp_path / "in")
    assert [start.to_epd() for start in starts] == ["8/8/8/4k3/8/8/R7/4K3 w - - hmvc 98; fmvn 9999;"]


def create_result(pgn, endgame=None):
    return GameResult(positions.Position(CENTRE_FEN), 7, pgn, endgame)


def test_forfeit_is_not_mate():
    endgame = Endgame(is_mate=False, move_count=1, dtm=14, optimal_move_count=0, list_move_count=1)
    games = [
        create_result("{White makes an illegal move: 0000} 1/2-1/2"),
        create_result("1. Ra2 {0s, Black\nstalls} 1-0", endgame),
    ]
    endings = "White makes an illegal move: 0000 (1), Black stalls (1)"
    assert not any(game.is_mate for game in games)
    assert list(Row("A", 1, games).format_cells().values()) == [
        "A",
        "0 of 2",
        "0 of 2",
        "100%",
        "-",
        "-",
        "100%",
        endings,
    ]


def test_accuracy_states_its_sample_size():
    mate = Endgame(is_mate=True, move_count=14, dtm=14, optimal_move_count=14, list_move_count=0)
    draw = Endgame(is_mate=False, move_count=50, dtm=14, optimal_move_count=20, list_move_count=0)
    row = Row("A", None, [create_result("{White mates} 1-0", mate), *[create_result("{Draw} 1/2-1/2", draw)] * 19])
    assert format_accuracy(row) == [
        "In the 1 of 20 games that it mated, perfect play needs a mean of 14.0 moves, so 0.0 more were taken.",
        "Fastest moves: 394 of 964 (40%), in 20 winnable games.",
        "Worst starts:",
        *[f"  {CENTRE_FEN}: Draw after 50 moves, where 14 will do (round 7)"] * 5,
        "  and 14 more",
    ]


def test_win_rate_never_rounds_to_extremes():
    assert [format_win_rate(count / 175_168) for count in (0, 1, 175_152, 175_168)] == ["0%", "0.1%", "99.9%", "100%"]


def test_perfect_play_skips_drawn_starts(binary):
    fens = [
        CENTRE_FEN,
        CENTRE_FEN.replace(" w ", " b "),
        CENTRE_FEN.replace(" 0 ", " 90 "),
        "8/8/8/8/8/8/1k6/R3K3 b - - 0 1",
        "R1k5/8/2K5/8/8/8/8/8 b - - 0 1",
    ]
    starts = [positions.Position(fen) for fen in fens]
    assert list(map(positions.probe_dtm(binary, starts).get, starts)) == [14, 14, None, None, None]
    assert format_perfect_play([None]).endswith("mates from 0 of the 1 start played.")


HANDSHAKE = parse_handshake(
    "id name Mock\r\noption name Skill Level type spin default 20 min -5 max 20\r\n"
    "option  name Book Type type combo default Solid var Solid var Varied var Very Risky\n"
    "option name Seed type spin default 0 min 0 max 9223372036854775807\noption name Clear Hash type button\n"
    "option name Path type string default <empty>\noption name Ponder type check default false\n"
    "option name UCI_LimitStrength type check default false\noption name UCI_Elo type spin default 1 min 1 max 9\n",
    "file",
)


def test_normalizes_opponent_options():
    requested = {"skill  level": "-05", "BOOK TYPE": "very risky", "Seed": "1700000000000", "path": "a  B=c"}
    requested |= {"uci_elo": "9", "uci_limitstrength": "True"}
    expected = {"Skill Level": "-5", "Book Type": "Very Risky", "Seed": "1700000000000", "Path": "a  B=c"}
    expected |= {"UCI_Elo": "9", "UCI_LimitStrength": "true"}
    assert HANDSHAKE.normalize_options(list(requested.items())) == expected


@pytest.mark.parametrize(
    ("name", "value", "expected_error"),
    [
        ("Skil Level", "0", "Mock has no option 'Skil Level'; did you mean 'Skill Level'?"),
        *(("Skill Level", value, "an integer from -5 to 20") for value in ["21", "-6", "1.5", "1_0", "low", "\u0663"]),
        ("Book Type", "Risky", "takes Solid or Varied or Very Risky"),
        ("UCI_LimitStrength", "1", "takes true or false"),
        ("Clear Hash", "false", "takes true"),
        ("Ponder", "true", "is set by the runner"),
        ("UCI_Elo", "5", "has no effect without --option UCI_LimitStrength=true"),
    ],
)
def test_rejects_invalid_opponent_option(name, value, expected_error):
    with pytest.raises(executables.UserError, match=re.escape(expected_error)):
        HANDSHAKE.normalize_options([(name, value)])


@pytest.mark.parametrize("limit", ["nodes=1", "depth=245", "st=.5", "st=0.001", "tc=60", "tc=10+0.1", "tc=40/1:30+0"])
def test_accepts_valid_limit(limit):
    assert parse_limit(limit) == limit


@pytest.mark.parametrize(
    "limit",
    [
        "st=0",
        "st=0.0001",
        "st=.",
        "st=1.2.3",
        "st=1e9",
        "st=9999999",
        "tc=0",
        "tc=0+1",
        "tc=40/0:00",
        "tc=0/10",
        "tc=1//",
        "tc=1+",
        "nodes=0",
        "nodes=4294967296",
        "depth=-1",
        "depth",
    ],
)
def test_rejects_invalid_limit(limit):
    with pytest.raises(argparse.ArgumentTypeError):
        parse_limit(limit)


@pytest.mark.parametrize("runner", ["fastchess"], indirect=True)
def test_passes_fastchess_strict_checks(binary, runner, tmp_path):
    compliance = run_captured([runner, "--compliance", binary], check=True)
    assert "passed all compliance checks" in compliance.stdout
    (tmp_path / "in.epd").write_text("".join(f"{board.epd()}\n" for board in generate_positions(binary, 100, seed=3)))
    command = [runner, "-engine", "name=one", "-engine", "name=two", "-each", f"cmd={binary}", "tc=60"]
    command += ["-openings", "file=in.epd", "format=epd", "-rounds", "100", "-strict", "-check-mate-pvs"]
    run = run_captured(command, cwd=tmp_path, check=True)
    assert run.stdout.count(" mates}") == 200 and "Warning" not in run.stdout


def test_plays_full_games_with_partner(binary, stockfish, runner, tmp_path):
    (tmp_path / "in.epd").write_text(f"{chess.Board().epd()}\n{chess.Board(CAPTURE_INTO_KRK_FEN).epd()}\n")
    command = [runner, "-engine", f"cmd={binary}", "name=engine", f"option.Partner={stockfish}", "nodes=5000"]
    command += ["-engine", f"cmd={stockfish}", "name=opponent", "nodes=200", "-each", "proto=uci", "tc=60+1"]
    command += ["-openings", "file=in.epd", "format=epd", "-rounds", "2", "-games", "2", "-repeat"]
    command += ["-pgnout", "file=out.pgn" if "fastchess" in runner else "out.pgn"]
    run_captured(command, cwd=tmp_path, check=True)
    games = read_games(tmp_path / "out.pgn")
    assert [game.end().board().is_game_over(claim_draw=True) for game in games] == [True] * 4
    final_board = games[2].end().board()
    assert is_krk(final_board) and final_board.is_checkmate()
