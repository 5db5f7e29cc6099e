"""Lichess integration, through python-chess and, if LICHESS_BOT names a checkout, through lichess-bot."""

import contextlib
import logging
import os
import shlex
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import chess
import chess.engine
import executables
import pytest
import yaml
from lichess import extra_game_handlers as hooks
from lichess.option_check import normalize_options
from mock_lichess import TOKEN, Game, Json, MockLichess, run_bot, serve_lichess
from support import CAPTURE_INTO_KRK_FEN, CENTRE_FEN, get_labels, is_krk, play_game, run_captured

Engine = chess.engine.SimpleEngine
Bot = Callable[..., contextlib.AbstractContextManager[MockLichess]]

BLACK_ROOK_FEN = chess.Board(CENTRE_FEN).mirror().fen()
CHESS960_CASTLING_FEN = "4k3/8/8/8/8/8/8/R2K4 w Q - 0 1"
EXTRA_QUEEN_FEN = chess.STARTING_FEN.replace("RNBQKBNR w KQ", "QNBQKBNR w K")
MAX_CHAT_LENGTH = 140
LAUNCHER = [sys.executable, executables.ROOT / "scripts/lichess-bot"]
LICHESS_BOT_DEFAULTS = {"Move Overhead": 100, "Threads": 4, "Hash": 512, "SyzygyPath": "./syzygy/", "UCI_ShowWDL": True}


def load_default_options(name: str) -> Any:
    return yaml.safe_load((executables.ROOT / "scripts/lichess" / name).read_text())["engine"]["uci_options"]


@pytest.mark.parametrize(("fen", "colour"), [(CENTRE_FEN, chess.WHITE), (BLACK_ROOK_FEN, chess.BLACK)])
def test_mates_with_default_bot_options(engine: Engine, opponent: Engine, fen: str, colour: chess.Color) -> None:
    engine.configure(LICHESS_BOT_DEFAULTS | load_default_options("krk.yml"))
    board = chess.Board(fen)
    infos = play_game(board, engine, colour, opponent, ponder=True)
    assert board.is_checkmate() and all(info["wdl"].relative.wins == 1000 for info in infos)


def test_defends_through_python_chess(engine: Engine, opponent: Engine) -> None:
    infos = play_game(chess.Board(CENTRE_FEN), engine, chess.BLACK, opponent, ponder=True)
    assert set(get_labels(infos)) == {"defence"}


def test_reports_chat_source_across_handover(engine: Engine, stockfish: str, opponent: Engine) -> None:
    engine.configure(
        load_default_options("full.yml") | LICHESS_BOT_DEFAULTS | {"Partner": stockfish, "LichessChat": True}
    )
    board = chess.Board(CAPTURE_INTO_KRK_FEN)
    strings = [info["string"] for info in play_game(board, engine, chess.WHITE, opponent, ponder=True)]
    assert board.is_checkmate() and strings[0] == "lichess-bot-source:partner"
    assert any(text.startswith("lichess-bot-source:rule ") for text in strings)


@pytest.mark.parametrize(
    ("fen", "reason_without_partner", "reason_with_partner"),
    [
        (CENTRE_FEN, None, None),
        (BLACK_ROOK_FEN, None, None),
        (CENTRE_FEN.replace("w - -", "b KQkq e3"), None, None),
        (CHESS960_CASTLING_FEN, None, None),
        ("startpos", "not king and rook", None),
        (CAPTURE_INTO_KRK_FEN, "not king and rook", None),
        (CENTRE_FEN.replace("R3", "1Q2"), "not king and rook", None),
        (EXTRA_QUEEN_FEN, "cannot reach it", "cannot reach it"),
        (CENTRE_FEN.replace("k", "r"), "needs one king", "needs one king"),
        ("R1k5/8/2K5/8/8/8/8/8 b - - 0 1", "checkmate", "checkmate"),
        ("8/8 w\nquit", "fen", "fen"),
    ],
)
def test_hook_declines_unplayable_positions(
    binary: str,
    monkeypatch: pytest.MonkeyPatch,
    tmp_path: Path,
    caplog: pytest.LogCaptureFixture,
    fen: str,
    reason_without_partner: str | None,
    reason_with_partner: str | None,
) -> None:
    caplog.set_level(logging.INFO, hooks.__name__)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["lichess-bot.py", "-v"])
    for partner, reason in [("<empty>", reason_without_partner), ("stockfish", reason_with_partner)]:
        caplog.clear()
        settings = {
            "dir": os.path.dirname(binary),
            "name": os.path.basename(binary),
            "uci_options": {"Partner": partner},
        }
        (tmp_path / "config.yml").write_text(yaml.safe_dump({"engine": settings}))
        assert hooks.is_supported_extra(SimpleNamespace(id="c", initial_fen=fen)) is (reason is None)
        assert reason in caplog.text if reason else not caplog.text


def test_normalizes_option_spelling(binary: str, engine: Engine) -> None:
    yaml_text = (
        "{Strategy: Torres, strategy: box, uci_showwdl: 'False', move  overhead: 5, Rules: [2, 1, 4a], Partner: }"
    )
    options = normalize_options(yaml.safe_load(yaml_text), Path(binary))
    assert options == {
        "Strategy": "Box",
        "UCI_ShowWDL": False,
        "Move Overhead": 5,
        "Rules": "2 1 4a",
        "Partner": "<empty>",
    }
    engine.configure(options)


TOKEN_CONFIG = f"token: {TOKEN}\n"
MATCHMAKING_CONFIG = (
    TOKEN_CONFIG + "matchmaking: {allow_matchmaking: true, overrides: {a: {challenge_variant: atomic}}}"
)


@pytest.mark.parametrize(
    ("config", "arguments", "expected_error"),
    [
        ("", [], "LICHESS_BOT_TOKEN"),
        (f'token: "{TOKEN}\\nx"', [], "LICHESS_BOT_TOKEN"),
        (f'token: "{TOKEN}', [], "not valid YAML"),
        (TOKEN_CONFIG, ["--partner", "true"], "exited"),
        (TOKEN_CONFIG, ["--engine", "true"], "is not a UCI engine"),
        (TOKEN_CONFIG, ["--rules", "1 4d"], "'4d' is not the name of a rule"),
        (TOKEN_CONFIG + "engine: {uci_options: {Strategy: boxes}}", [], "engine.uci_options: Strategy takes"),
        (TOKEN_CONFIG + "engine: fast", [], "engine must be a mapping"),
        (TOKEN_CONFIG + "engine: {uci_options: {Colour: blue}}", [], "engine.uci_options: there is no option 'Colour'"),
        (TOKEN_CONFIG + "engine: {uci_options: {Hash: lots}}", [], "engine.uci_options: Hash takes"),
        (TOKEN_CONFIG + 'engine: {uci_options: {SyzygyPath: "a\\nquit"}}', [], "'SyzygyPath' must be one line"),
        (TOKEN_CONFIG + "engine: {uci_options: {PartnerOptions: Colour=blue}}", ["--full"], "has no option 'Colour'"),
        (TOKEN_CONFIG + "challenge: {variants: [atomic]}", ["--full"], "challenge.variants must list"),
        (MATCHMAKING_CONFIG, [], "matchmaking.allow_matchmaking"),
        (MATCHMAKING_CONFIG, ["--full"], "matchmaking.challenge_variant"),
    ],
)
@pytest.mark.usefixtures("stockfish")
def test_rejects_config_without_leaking_token(
    binary: str, tmp_path: Path, config: str, arguments: list[str], expected_error: str
) -> None:
    (tmp_path / "lichess-bot.py").touch()
    (tmp_path / "own.yml").write_text(config)
    command = [*LAUNCHER, tmp_path, "--engine", binary, "--config", tmp_path / "own.yml", *arguments]
    run = run_captured(command, env=os.environ | {"LICHESS_BOT_TOKEN": ""})
    assert run.returncode == 2 and expected_error in run.stderr and TOKEN not in run.stdout + run.stderr


@pytest.fixture
def bot(binary: str, checkout: Path, opponent: Engine, tmp_path: Path) -> Bot:
    @contextlib.contextmanager
    def launch_bot(*arguments: str, config: Json | None = None, challenger: Engine = opponent) -> Iterator[MockLichess]:
        with serve_lichess(challenger) as lichess:
            (tmp_path / "own.yml").write_text(yaml.safe_dump((config or {}) | {"url": lichess.url}))
            command = [*LAUNCHER, checkout, "--engine", binary, "--config", tmp_path / "own.yml", "-v", *arguments]
            with run_bot(command, tmp_path, LICHESS_BOT_TOKEN=f"{TOKEN}\r\n"):
                yield lichess

    return launch_bot


def get_sources(game: Game) -> list[str]:
    return [line.removeprefix("Source: ") for line in game.chat if line.startswith("Source: ")]


def test_bot_accepts_only_krk(bot: Bot) -> None:
    # Without --full, a partner in the config has no effect.
    with bot(config={"engine": {"uci_options": {"Partner": "stockfish"}}}) as lichess:
        for fen, colour in [
            (CENTRE_FEN, chess.WHITE),
            (BLACK_ROOK_FEN, chess.BLACK),
            (CHESS960_CASTLING_FEN, chess.WHITE),
        ]:
            game = lichess.send_challenge(Game(fen, colour))
            assert game.get_status() == "mate" and game.board.turn != colour
            assert [line.endswith("type !eval to see the rule.") for line in game.chat[:3]] == [True, True, False]
            assert any(source.startswith("rule ") for source in get_sources(game))
            assert max(map(len, game.chat)) <= MAX_CHAT_LENGTH
        assert len(lichess.send_challenge(Game(CENTRE_FEN, chess.BLACK)).board.move_stack) >= 27
        assert lichess.send_challenge(Game(CAPTURE_INTO_KRK_FEN, chess.WHITE)).decline_reason == "generic"
        assert lichess.send_challenge(Game(None, chess.WHITE, "chess960")).decline_reason == "generic"
        assert lichess.send_challenge(Game(None, chess.WHITE, "standard")).decline_reason == "variant"


def test_bot_sets_strategy_and_hides_rule(bot: Bot) -> None:
    with bot("--strategy", "perfect", "--no-show-rule") as lichess:
        game = lichess.send_challenge(Game(CENTRE_FEN, chess.WHITE))
        assert game.get_status() == "mate" and "Evaluation: #14," in get_sources(game)[0]
        assert all(source.startswith("Engine") for source in get_sources(game)) and "!eval" not in game.chat[0]


def test_bot_options_are_case_insensitive(bot: Bot) -> None:
    config = {"engine": {"uci_options": {"Strategy": "box"}}}
    with bot("--rules", "Mate,trap,shrink,guard,approach,gather,1", config=config) as lichess:
        game = lichess.send_challenge(Game(CENTRE_FEN, chess.WHITE))
        assert game.get_status() == "mate" and get_sources(game)[0].startswith("rule shrink:")


def test_bot_takes_over_from_partner(bot: Bot) -> None:
    with bot("--full", "--show-rule", config={"challenge": {"variants": ["fromPosition", "atomic"]}}) as lichess:
        game = lichess.send_challenge(Game(CAPTURE_INTO_KRK_FEN, chess.WHITE))
        assert is_krk(game.board) and game.get_status() == "mate"
        sources = get_sources(game)
        assert sources[0].startswith("partner") and any(source.startswith("rule 4b: the king") for source in sources)
        assert len(sources) >= len(game.board.move_stack) // 2
        assert "!eval" in game.chat[0] and max(map(len, game.chat)) <= MAX_CHAT_LENGTH
        assert lichess.send_challenge(Game(EXTRA_QUEEN_FEN, chess.WHITE)).decline_reason == "generic"
        assert lichess.send_challenge(Game(None, chess.WHITE, "atomic")).decline_reason == "variant"


def test_bot_declines_unsupported_chess960(bot: Bot, checkout: Path, stockfish: str) -> None:
    partner = checkout / "no_chess960"
    partner.write_text(f"#!/bin/sh\n{shlex.quote(stockfish)} | grep --line-buffered -v UCI_Chess960\n")
    partner.chmod(0o755)
    with bot("--full", config={"engine": {"uci_options": {"Partner": "./no_chess960"}}}) as lichess:
        assert lichess.send_challenge(Game(None, chess.WHITE, "chess960")).decline_reason == "variant"
        assert (
            lichess.send_challenge(Game(CHESS960_CASTLING_FEN.replace("R2K4", "R2K3R"), chess.WHITE)).decline_reason
            == "variant"
        )
        assert lichess.send_challenge(Game(CENTRE_FEN, chess.WHITE)).get_status() == "mate"


def test_bot_accepts_stock_config(bot: Bot, checkout: Path) -> None:
    with bot(config=yaml.safe_load((checkout / "config.yml.default").read_text())) as lichess:
        assert lichess.send_challenge(Game(CENTRE_FEN, chess.WHITE)).get_status() == "mate"
        assert lichess.send_challenge(Game(None, chess.WHITE, "standard")).decline_reason == "variant"


def test_bot_aborts_except_in_correspondence(bot: Bot) -> None:
    with bot(config={"abort_time": 1}) as lichess:
        assert lichess.send_challenge(Game(CENTRE_FEN, chess.BLACK, first_move_delay=10)).get_status() == "aborted"
        assert (
            lichess.send_challenge(
                Game(BLACK_ROOK_FEN.replace(" b ", " w "), chess.BLACK, speed="correspondence", first_move_delay=6)
            ).get_status()
            == "mate"
        )


@pytest.mark.parametrize(("options", "status"), [({"Move Overhead": 0}, "outoftime"), ({}, "mate")])
def test_move_overhead_prevents_time_loss(bot: Bot, engine: Engine, options: Json, status: str) -> None:
    with bot(config={"engine": {"uci_options": options}}, challenger=engine) as lichess:
        assert lichess.send_challenge(Game(CENTRE_FEN, chess.WHITE, clock=6000, latency=300)).get_status() == status
