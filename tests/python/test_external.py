"""The engine against an external tablebase (Gaviota) and a real opponent (Stockfish)."""

import chess
import chess.engine
import chess.gaviota
from support import SEARCH_LIMIT, generate_positions, play_game


def test_dtm_matches_gaviota(binary, engine, gaviota):
    engine.configure({"Strategy": "Perfect"})
    with chess.gaviota.open_tablebase(gaviota) as tablebase:
        for board in generate_positions(binary, 3000, seed=1):
            root_dtm = tablebase.probe_dtm(board)
            for dtm in range(root_dtm, max(root_dtm - 2, 0), -1):
                result = engine.play(board, SEARCH_LIMIT, info=chess.engine.INFO_ALL)
                assert result.info["score"].relative.mate() == ((dtm + 1) // 2 if dtm % 2 else -dtm // 2)
                board.push(result.move)
                assert abs(tablebase.probe_dtm(board)) == dtm - 1
                assert dtm > 1 or board.is_checkmate()


def test_mates_stockfish_within_score(binary, engine, opponent):
    for board in generate_positions(binary, 60, seed=2):
        attacker = board.turn
        infos = play_game(board, engine, attacker, opponent)
        assert board.is_checkmate(), board.root().fen()
        for moves_left, info in enumerate(reversed(infos), 1):
            assert moves_left <= info["score"].relative.mate() <= 50
