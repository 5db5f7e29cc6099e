"""The manual's recipes, run as printed from an unpacked archive, with no cargo on PATH."""

import os
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import chess
import chess.engine
import executables
import pytest
import yaml
from mock_lichess import Game, run_bot, serve_lichess
from support import CAPTURE_INTO_KRK_FEN, CENTRE_FEN, find_code_block, is_krk, read_games, run_captured

pytestmark = pytest.mark.skipif(os.name != "posix", reason="not run: the recipes are shell commands")
requires_cutechess = pytest.mark.parametrize("runner", ["cutechess-cli"], indirect=True)


@pytest.fixture(scope="module")
def archive_file(request, tmp_path_factory):
    """LINUX_ARCHIVE, or else an archive of the test build without the page."""
    if path := os.environ.get("LINUX_ARCHIVE"):
        return path
    create_archive = runpy.run_path(str(executables.ROOT / "scripts/release"))["create_archive"]
    binary = Path(request.getfixturevalue("binary"))
    return create_archive(tmp_path_factory.mktemp("dist") / "ajedrecista-test", "tar", [binary], "")


@pytest.fixture
def archive(archive_file, tmp_path):
    """The unpacked directory, which is a sibling of the `checkout` fixture."""
    shutil.unpack_archive(archive_file, tmp_path)
    (directory,) = tmp_path.glob("ajedrecista-*")
    return directory.rename(tmp_path / "ajedrecista")


def build_search_path(directory, *programs):
    """Returns a PATH that contains only `programs` and cp."""
    (directory := directory / "bin").mkdir()
    for program in [*programs, shutil.which("cp")]:
        # Unlike a symlink, a wrapper keeps Python in its virtual environment.
        wrapper = directory / ("python3" if program == sys.executable else Path(program).name)
        wrapper.write_text(f'#!/bin/sh\nexec {shlex.quote(program)} "$@"\n')
        wrapper.chmod(0o755)
    return str(directory)


def run_recipe(recipe, archive, *programs):
    environment = os.environ | {"PATH": build_search_path(archive.parent, *programs)}
    run = run_captured(["/bin/sh", "-ec", recipe], cwd=archive, env=environment)
    assert run.returncode == 0, run.stderr
    return run.stdout


def assert_accepts_only_krk(lichess):
    game = lichess.send_challenge(Game(CENTRE_FEN, chess.WHITE))
    assert game.get_status() == "mate" and any(line.startswith("Source: rule ") for line in game.chat)
    assert lichess.send_challenge(Game(CAPTURE_INTO_KRK_FEN, chess.WHITE)).decline_reason == "generic"
    assert lichess.send_challenge(Game(None, chess.WHITE, "standard")).decline_reason == "variant"


def test_start_positions_are_winnable(archive, engine):
    games = read_games(archive / "docs/positions.pgn")
    assert len(games) == 7
    for game in games:
        assert not game.errors and game.board().is_valid() and is_krk(game.board())
        assert engine.analyse(game.board(), chess.engine.Limit(depth=1))["score"].relative.mate() > 0


def test_comparison_recipe_prints_table(archive, stockfish, runner):
    recipe = find_code_block(archive / "docs/matches.md", "--rules")
    report = run_recipe(recipe, archive, sys.executable, stockfish, runner)
    assert report.count("\nTorres: ") == 2 and "\nPlayed:    40 of 40," in report


@requires_cutechess
def test_match_recipe_needs_no_python(archive, stockfish, runner):
    output = run_recipe(
        find_code_block(archive / "docs/matches.md", "ajedrecista positions"), archive, stockfish, runner
    )
    games = read_games(archive / "krk.pgn")
    assert "20 - 0 - 0" in output and len({game.headers["FEN"] for game in games}) == 20
    assert all(is_krk(game.board()) and game.end().board().is_checkmate() for game in games)


@requires_cutechess
def test_partner_recipe_plays_full_games(archive, stockfish, runner):
    # The time control does not affect the assertions.
    recipe = find_code_block(archive / "docs/matches.md", "option.Partner").replace("tc=10+0.1", "tc=1+0.02")
    run_recipe(recipe, archive, stockfish, runner)
    games = read_games(archive / "games.pgn")
    assert [game.end().board().is_game_over(claim_draw=True) for game in games] == [True, True]


def test_launcher_recipe_accepts_only_krk(archive, checkout, opponent, tmp_path):
    recipe = find_code_block(archive / "docs/lichess.md", "scripts/lichess-bot ../lichess-bot")
    with serve_lichess(opponent) as lichess:
        (tmp_path / "loopback.yml").write_text(yaml.safe_dump({"url": lichess.url}))
        command = [*shlex.split(recipe), "--config", tmp_path / "loopback.yml"]
        with run_bot(command, tmp_path, cwd=archive, PATH=build_search_path(tmp_path, sys.executable)):
            assert_accepts_only_krk(lichess)


def test_config_recipe_accepts_only_krk(archive, checkout, opponent, tmp_path):
    manual = archive / "docs/lichess.md"
    run_recipe(find_code_block(manual, "cp "), archive)
    config = yaml.safe_load((checkout / "config.yml.default").read_text())
    for section, settings in yaml.safe_load(find_code_block(manual, "fromPosition")).items():
        config[section].update(settings)
    with serve_lichess(opponent) as lichess:
        (checkout / "config.yml").write_text(yaml.safe_dump(config | {"url": lichess.url}))
        with run_bot([sys.executable, "lichess-bot.py"], tmp_path, cwd=checkout):
            assert_accepts_only_krk(lichess)
