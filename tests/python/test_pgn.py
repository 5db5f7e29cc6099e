"""Other PGN readers parse our output without loss, and their re-exports can be annotated again."""

import io
import random
import re
import shutil
import subprocess

import chess.gaviota
import chess.pgn
import executables
import pytest
from support import generate_positions

IRREGULAR_PGN = """[Event "Untidy"]
[Result "1/2-1/2"]
[SetUp "1"]
[FEN "k7/7R/2K5/8/8/8/8/8 w - - 0 1"]

1. Rh1 {+M3/1 0.1s} Ka7 \x20
2. Rh7+!? (2. Rh8 Ka6 3. Ra8#) 2... Ka8 $14 3. Rb7 {oops} 1/2-1/2

"""


@pytest.fixture
def pgn_path(binary, tmp_path):
    """A PGN file with a tags-only game, followed by each kind of saved or annotated game."""
    path = tmp_path / "games.pgn"
    path.write_text('[Event "Adjourned"]\n[Result "*"]\n')
    reference_games = (executables.ROOT / "tests/data/games.pgn").read_text()
    endgame_fen = "1k6/7R/4K3/8/8/8/8/8 w - - 0 16"
    with subprocess.Popen(
        [binary, "play", "--fen", endgame_fen, "--pgn", path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as play_process:
        assert any("a  b  c" in line for line in play_process.stdout)
        for arguments, stdin_text in [
            (["annotate"], IRREGULAR_PGN + reference_games),
            (["play", "--side", "rook", "--fen", endgame_fen], "Rg7\nRg1\n"),
            (["practice", "--lang", "es", "--fen", "K7/7r/2k5/8/8/8/8/8 b"], "Tb7\n"),
        ]:
            subprocess.run(
                [binary, *arguments, "--pgn", path], input=stdin_text, text=True, capture_output=True, check=True
            )
        play_process.communicate("a8\nb8\na8\nb8\n")
    return path


def get_comment_text(node):
    return " ".join(node.comments)


def parse_games(text):
    """Returns each game's result, moves, NAGs and comments, including variations."""

    def walk_nodes(node):
        for child in node.variations:
            yield child.move.uci(), child.nags, "".join(get_comment_text(child).split())
            yield from walk_nodes(child)

    file = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert not any(game.errors for game in games)
    return [(game.headers["Result"], list(walk_nodes(game))) for game in games]


def test_python_chess_reads_moves_and_comments(pgn_path):
    games = parse_games(pgn_path.read_text(encoding="utf-8"))
    assert [(result, len(moves)) for result, moves in games] == [
        ("*", 0),
        ("1/2-1/2", 8),
        ("1-0", 41),
        ("1-0", 39),
        ("*", 4),
        ("1/2-1/2", 1),
        ("1-0", 9),
    ]
    assert all(":" in comment for _, moves in games for _, _, comment in moves)
    assert games[1][1][0][2].startswith("+M3/10.1s") and games[1][1][4][1] == {chess.pgn.NAG_BLUNDER}


SCID_EXPORT_SCRIPT = """
fconfigure stdout -encoding utf-8
set base [sc_base create MEMORY copy]
puts stderr [lindex [sc_base import $base {%s}] 1]
for {set game 1} {$game <= [sc_base numGames $base]} {incr game} {
    sc_game load $game
    puts "[sc_game pgn -comments 1 -variations 1 -tags 1 -symbols 0 -width %d]\\n"
}
exit
"""


def export_with(reader, path, width):
    if "scid" in reader:
        (script := path.with_name("copy.tcl")).write_text(SCID_EXPORT_SCRIPT % (path.as_posix(), width))
        command = [reader, script]
    else:
        command = [reader, "--quiet", "-s", f"-w{width}", path]
    result = subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8", check=True)
    assert not result.stderr.strip()
    # pgn-extract writes a blank line after a leading comment, which python-chess treats as the end of the game.
    return result.stdout.replace("}\n\n1.", "}\n1.")


def test_reexport_preserves_moves_and_comments(pgn_path, pgn_reader):
    assert parse_games(export_with(pgn_reader, pgn_path, 9999)) == parse_games(pgn_path.read_text(encoding="utf-8"))


def run_annotate(binary, text, *options):
    command = [binary, "annotate", *options]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout


def test_replaces_rewrapped_annotations(binary, pgn_path, pgn_reader):
    exported, original = (export_with(pgn_reader, pgn_path, 60), pgn_path.read_text(encoding="utf-8"))
    assert parse_games(run_annotate(binary, exported, "--strategy=Perfect")) == parse_games(
        run_annotate(binary, original, "--strategy=Perfect")
    )


COMMENTED_PGN = """[Event "A lesson"]
[Result "1/2-1/2"]
[SetUp "1"]
[FEN "k7/7R/2K5/8/8/8/8/8 w - - 0 1"]

1. Rh1 {My plan} {[%clk 0:05:00]} Ka7 {Remember rule 1: the rook must be safe}
2. Rh7+ ; ¡olé!
Ka8 3. Rb7 {Black has no defence: the king is stuck} 1/2-1/2
"""


def simulate_lichess_study(text):
    """Merges comments and drops unknown commands and tags, as the source of Lichess studies does."""
    text = re.sub(r"\}\s*\{", " ", re.sub(r"\[%(?!clk|eval|csl|cal)[^]]*\]", "", text))
    return re.sub(r"^\[Ajedrecista.*\n", "", text, flags=re.MULTILINE)


@pytest.fixture(params=["python-chess", "pgn-extract", "chess.js", "kokopu", "lichess-study"])
def round_trip(request, require_program, tmp_path):
    """A function that imports a game into another program and returns its export."""
    if request.param == "python-chess":
        return lambda text: str(chess.pgn.read_game(io.StringIO(text)))
    if request.param == "lichess-study":
        return simulate_lichess_study
    if request.param == "pgn-extract":
        command = [require_program("pgn-extract"), "--quiet", "-s"]
    else:
        readers = shutil.copytree(executables.ROOT / "tests/readers", tmp_path / "readers")
        executables.run_command(
            require_program("npm"), "ci", "--prefer-offline", "--no-audit", "--no-fund", cwd=readers
        )
        command = [require_program("node"), readers / "copy.js", request.param]
    return lambda text: subprocess.check_output(command, input=text, encoding="utf-8")


def parse_comments(text):
    """Returns each move's clock and comment words separately, since some programs move [%clk] to the front."""
    nodes = chess.pgn.read_game(io.StringIO(text)).mainline()
    return [(node.clock(), re.sub(r"\[%.*?\]", "", get_comment_text(node), flags=re.DOTALL).split()) for node in nodes]


@pytest.mark.parametrize("options", [[], ["--strategy=Perfect", "--lang=es"]], ids=["same-options", "new-options"])
def test_round_trip_preserves_comments_and_verdicts(binary, round_trip, options):
    result = parse_comments(
        run_annotate(binary, round_trip(run_annotate(binary, COMMENTED_PGN, "--strategy=Box")), *options)
    )
    assert result == parse_comments(run_annotate(binary, COMMENTED_PGN, *options or ["--strategy=Box"]))
    user_comments = [
        "My plan",
        "Remember rule 1: the rook must be safe",
        "¡olé!",
        "",
        "Black has no defence: the king is stuck",
    ]
    for user_comment, (_, words) in zip(user_comments, result, strict=True):
        assert " ".join(words).startswith(user_comment) and len(words) > len(user_comment.split())
    assert result[0][0] == 300


def test_evals_match_gaviota(binary, gaviota):
    rng, games = random.Random(1912), []
    for board in generate_positions(binary, 300, seed=3):
        while len(board.move_stack) < 12 and not board.is_game_over() and not board.is_repetition(2):
            board.push(rng.choice(list(board.legal_moves)))
        if board.is_repetition(2):
            board.pop()
        games.append(str(chess.pgn.Game.from_board(board)))
    games.append((executables.ROOT / "tests/data/games.pgn").read_text())
    annotated, mate_count = io.StringIO(run_annotate(binary, "\n\n".join(games))), 0
    with chess.gaviota.open_tablebase(gaviota) as tablebase:
        for game in iter(lambda: chess.pgn.read_game(annotated), None):
            for node in game.mainline():
                board = node.board()
                if board.is_checkmate():
                    assert node.eval() is None
                elif plies := tablebase.probe_dtm(board):
                    assert node.eval().relative.mate() == ((plies + 1) // 2 if plies > 0 else plies // 2)
                    mate_count += 1
                else:
                    assert node.eval().relative.score() == 0
    assert mate_count > 2500
