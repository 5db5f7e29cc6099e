"""Stockfish as the partner. tests/partner covers partner failures."""

import re

import chess
import chess.engine
import executables
import pytest
from support import CAPTURE_INTO_KRK_FEN, SEARCH_LIMIT, get_labels, play_game


@pytest.mark.parametrize(
    ("fen", "colour", "first_move", "expected_labels"),
    [
        (CAPTURE_INTO_KRK_FEN, chess.WHITE, "a1a2", {"rule", "off-list"}),
        # A queen would stalemate.
        ("8/k1P5/2K5/8/8/8/8/8 w - - 0 1", chess.WHITE, "c7c8r", {"rule", "off-list"}),
        ("7k/6R1/8/8/8/8/8/R3K3 b - - 0 1", chess.BLACK, "h8g7", {"defence"}),
    ],
)
def test_takes_over_when_krk_arises(engine, stockfish, opponent, fen, colour, first_move, expected_labels):
    engine.configure({"Partner": stockfish})
    board = chess.Board(fen)
    labels = get_labels(play_game(board, engine, colour, opponent, ponder=True))
    assert (board.move_stack[0].uci(), labels[0]) == (first_move, "partner")
    assert {label.split()[0] for label in labels[1:]} <= expected_labels
    assert board.is_checkmate() or expected_labels == {"defence"}


def test_forwards_chess960_castling(engine, stockfish):
    engine.configure({"Partner": stockfish})
    board = chess.Board("rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK3R1R w FAha - 0 1", chess960=True)
    board.remove_piece_at(chess.H1)
    castling = chess.Move.from_uci("b1f1")
    assert engine.play(board, SEARCH_LIMIT, root_moves=[castling]).move == castling
    board.push(castling)
    assert engine.play(board, SEARCH_LIMIT).move in board.legal_moves


def test_partner_options_reach_stockfish(engine, stockfish, tmp_path):
    log = tmp_path / "debug log.txt"
    engine.configure({"Partner": stockfish, "PartnerOptions": f"debug log file={log}; skill level=3; UCI_Elo=1500"})
    assert engine.play(chess.Board(), SEARCH_LIMIT).move
    engine.quit()
    assert ">> setoption name Skill Level value 3\n>> setoption name UCI_Elo value 1500\n" in log.read_text()


def test_documented_options_weaken_stockfish(engine, stockfish):
    manual = (executables.ROOT / "docs/uci.md").read_text()
    examples = re.findall(r"(?:as in `|PartnerOptions value )([^`\n]*UCI_Elo[^`\n]*)", manual)

    def sample_first_moves(options):
        engine.configure({"Partner": stockfish, "PartnerOptions": options})
        return {engine.play(chess.Board(), chess.engine.Limit(depth=4), game=object()).move for _ in range(40)}

    # Stockfish is deterministic at full strength, and randomises its move when weakened.
    assert len(sample_first_moves("UCI_Elo=1500")) == 1
    assert examples and all(len(sample_first_moves(example)) > 1 for example in examples)
