"""A loopback mock of the Lichess bot API endpoints that lichess-bot uses, with an engine as the challenger."""

import contextlib
import json
import os
import queue
import signal
import threading
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlparse

import chess
import chess.engine
from support import is_game_over, spawn_process_group

Json = dict[str, Any]

TOKEN = "lip_mockToken1912"
BOT = {"id": "bot", "name": "Bot", "username": "Bot", "title": "BOT", "rating": 1500, "perfs": {}}
CHALLENGER = {"id": "challenger", "name": "Challenger", "username": "Challenger", "rating": 1500}
VARIANTS = {"standard": "Standard", "fromPosition": "From Position", "chess960": "Chess960", "atomic": "Atomic"}


@dataclass
class Game:
    fen: str | None
    bot_colour: chess.Color
    variant: str = "fromPosition"
    speed: str = "blitz"
    # The bot's remaining time, and the network latency of each of its moves, in milliseconds.
    clock: int = 60_000
    latency: int = 0
    # Seconds before the challenger's first move.
    first_move_delay: float = 0

    def __post_init__(self) -> None:
        self.id = uuid.uuid4().hex[:8]
        self.board = chess.Board(self.fen or chess.STARTING_FEN, chess960=True)
        self.stream: queue.Queue[Json | None] = queue.Queue()
        self.chat: list[str] = []
        self.decline_reason: str | None = None
        self.is_aborted, self.finished = False, threading.Event()

    def to_common_json(self) -> Json:
        common = {"id": self.id, "rated": False, "speed": self.speed, "perf": {"name": self.speed.title()}}
        variant = {"key": self.variant, "name": VARIANTS[self.variant]}
        return common | {"variant": variant, "initialFen": self.fen or "startpos"}

    def to_challenge_json(self) -> Json:
        clock = {"daysPerTurn": 2} if self.speed == "correspondence" else {"limit": 180, "increment": 0}
        colour = chess.COLOR_NAMES[not self.bot_colour]
        return self.to_common_json() | {
            "challenger": CHALLENGER,
            "destUser": BOT,
            "color": colour,
            "timeControl": clock,
        }

    def to_full_json(self) -> Json:
        white, black = (BOT, CHALLENGER) if self.bot_colour else (CHALLENGER, BOT)
        players = {"white": white, "black": black, "clock": {"initial": 180_000, "increment": 0}}
        return self.to_common_json() | players | {"type": "gameFull", "createdAt": 0, "state": self.to_state_json()}

    def to_state_json(self) -> Json:
        white, black = (self.clock, 60_000) if self.bot_colour else (60_000, self.clock)
        state = {"type": "gameState", "wtime": white, "btime": black, "winc": 0, "binc": 0, "status": self.get_status()}
        state["moves"] = " ".join(move.uci() for move in self.board.move_stack)
        return state | ({"winner": chess.COLOR_NAMES[not self.board.turn]} if self.board.is_checkmate() else {})

    def get_status(self) -> str:
        conditions = {
            "aborted": self.is_aborted,
            "outoftime": self.clock <= 0,
            "mate": self.board.is_checkmate(),
            "draw": is_game_over(self.board),
        }
        return next((status for status, is_met in conditions.items() if is_met), "started")

    def publish_state(self) -> None:
        self.stream.put(self.to_state_json())
        if self.get_status() != "started":
            self.stream.put(None)


class MockLichess(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, opponent: chess.engine.SimpleEngine) -> None:
        super().__init__(("127.0.0.1", 0), RequestHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.opponent = opponent
        self.games: dict[str, Game] = {}
        self.events: queue.Queue[Json | None] = queue.Queue()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def send_challenge(self, game: Game) -> Game:
        """Returns the game once it is over or declined."""
        self.games[game.id] = game
        self.events.put({"type": "challenge", "challenge": game.to_challenge_json()})
        assert game.finished.wait(120), f"timed out: the game at {game.board.fen()} did not finish"
        return game

    def start_game(self, game: Game) -> None:
        game.stream.put(game.to_full_json())
        self.events.put({"type": "gameStart", "game": {"id": game.id, "opponent": CHALLENGER}})
        if game.board.turn != game.bot_colour:
            threading.Timer(game.first_move_delay, self.play_reply, [game]).start()

    def apply_move(self, game: Game, move: str) -> None:
        time.sleep(game.latency / 1000)
        # Only the latency is charged, so that the result does not depend on system load.
        game.clock = max(game.clock - game.latency, 0)
        if game.clock:
            game.board.push_uci(move)
        game.stream.put({"type": "chatLine", "room": "spectator", "username": "Spectator", "text": "!eval"})
        self.play_reply(game)

    def play_reply(self, game: Game) -> None:
        if game.get_status() == "started":
            game.board.push(self.opponent.play(game.board, chess.engine.Limit(nodes=2000)).move)
        game.publish_state()


class RequestHandler(BaseHTTPRequestHandler):
    server: MockLichess
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        match urlparse(self.path).path.split("/")[2:]:
            case ["account"]:
                self.send_json(BOT)
            case ["account", "playing"]:
                self.send_json({"nowPlaying": []})
            case ["stream", "event"]:
                self.stream_events(self.server.events)
            case ["bot", "game", "stream", game_id]:
                self.stream_events(self.server.games[game_id].stream)
                self.server.games[game_id].finished.set()
            case _:
                self.send_error(404)

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        games = self.server.games
        match urlparse(self.path).path.split("/")[2:]:
            case ["token", "test"]:
                return self.send_json({TOKEN: {"scopes": "bot:play", "userId": "bot"}})
            case ["bot", "account", "upgrade"]:
                pass
            case ["challenge", game_id, "accept"]:
                self.server.start_game(games[game_id])
            case ["challenge", game_id, "decline"]:
                games[game_id].decline_reason = parse_qs(body)["reason"][0]
                games[game_id].finished.set()
            case ["bot", "game", game_id, "move", move]:
                self.server.apply_move(games[game_id], move)
            case ["bot", "game", game_id, "abort"]:
                games[game_id].is_aborted = True
                games[game_id].publish_state()
            case ["bot", "game", game_id, "chat"]:
                games[game_id].chat += parse_qs(body)["text"]
            case _:
                return self.send_error(404)
        return self.send_json({"ok": True})

    def send_json(self, data: Json) -> None:
        body = json.dumps(data).encode()
        self.send_response(200 if self.headers["Authorization"] == f"Bearer {TOKEN}" else 401)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def stream_events(self, events: queue.Queue[Json | None]) -> None:
        """Sends `events` until None, with empty keep-alive lines as Lichess does."""
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self.close_connection = True
        with contextlib.suppress(ConnectionError):
            chunk = b"\n"
            while chunk:
                try:
                    event = events.get(timeout=0.5)
                    chunk = json.dumps(event).encode() + b"\n" if event else b""
                except queue.Empty:
                    chunk = b"\n"
                self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))

    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def serve_lichess(opponent: chess.engine.SimpleEngine) -> Iterator[MockLichess]:
    with MockLichess(opponent) as lichess:
        try:
            yield lichess
        finally:
            lichess.shutdown()


@contextlib.contextmanager
def run_bot(command: list[Any], log_directory: Path, cwd: Path | None = None, **variables: str) -> Iterator[None]:
    """Runs lichess-bot during the block. Asserts that it then exits on SIGINT, and wrote the token to no file."""
    log = log_directory / "console.log"
    environment = os.environ | {"LICHESS_BOT_TOKEN": TOKEN, "TMPDIR": str(log_directory), "NO_PROXY": "*"} | variables
    # lichess-bot wraps its log to this width, which could split the token.
    environment["COLUMNS"] = "1000"
    with log.open("w") as file, spawn_process_group(command, cwd=cwd, env=environment, stdout=file, stderr=file) as bot:
        yield
        # A terminal sends Ctrl-C to the whole process group.
        os.killpg(bot.pid, signal.SIGINT)
        assert bot.wait(60) == 0 and "KeyboardInterrupt" not in log.read_text()
    files = [*log_directory.rglob("*.log"), *log_directory.rglob("*.yml")]
    assert not [path for path in files if TOKEN.encode() in path.read_bytes()]
