"""Constants and helpers that several test modules share."""

import contextlib
import re
import subprocess

import chess
import chess.engine
import chess.pgn
import executables
import positions

CENTRE_FEN = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"
# White's only winning move captures the knight, which leaves KRK.
CAPTURE_INTO_KRK_FEN = "8/8/8/4k3/8/8/n7/R3K3 w - - 0 1"
SEARCH_LIMIT = chess.engine.Limit(nodes=50_000, white_clock=600, black_clock=600, white_inc=0, black_inc=0)
# In seconds.
PROCESS_TIMEOUT = 300


def run_captured(command, check=False, **options):
    return subprocess.run(command, capture_output=True, text=True, check=check, timeout=PROCESS_TIMEOUT, **options)


@contextlib.contextmanager
def spawn_process_group(command, **options):
    """Starts `command` in a new process group, and kills the group on exit."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            executables.kill_process_group(process)


def read_games(path):
    with path.open(encoding="utf-8") as file:
        return list(iter(lambda: chess.pgn.read_game(file), None))


def find_code_block(document, text):
    """Returns the only fenced code block of the Markdown file `document` that contains `text`."""
    blocks = re.findall(r"```\w+\n(.*?)```", executables.read_text(document), re.DOTALL)
    (block,) = (block for block in blocks if text in block)
    return block


def generate_positions(binary, count, seed):
    """Returns boards with the rook's side to move, which alternates between White and Black."""
    return [chess.Board(position.fen) for position in positions.generate_positions(binary, count, seed)]


def is_krk(board):
    return chess.popcount(board.occupied) == 3 and bool(board.rooks)


def is_game_over(board):
    return board.is_game_over() or board.is_repetition() or board.halfmove_clock >= 100


def play_game(board, engine, colour, opponent, ponder=False):
    """Plays until the game is over, checks each move's legality, and returns `engine`'s info for each move."""
    infos, game = [], object()
    while not is_game_over(board):
        if board.turn == colour:
            result = engine.play(board, SEARCH_LIMIT, info=chess.engine.INFO_ALL, ponder=ponder, game=game)
            infos.append(result.info)
        else:
            result = opponent.play(board, chess.engine.Limit(nodes=2000), game=game)
        assert result.move in board.legal_moves
        board.push(result.move)
    return infos


def get_labels(infos):
    return [info["string"].partition(":")[0] for info in infos]
