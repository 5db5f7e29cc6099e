# lichess-bot settings for a bot that plays only king and rook against king.
# scripts/lichess-bot adds the engine's path and the variants. Never put a token in this file.
token: ""
url: "https://lichess.org/"

engine:
  protocol: "uci"
  ponder: false
  uci_options:
    Strategy: "Torres"
    LichessChat: true
    UCI_ShowWDL: true
    # Network latency per move, in milliseconds. When low on time, the bot plays the shortest mate.
    Move Overhead: 500
  draw_or_resign:
    offer_draw_enabled: false
    resign_enabled: false

# Seconds to wait for a first move, except in a correspondence game.
abort_time: 60

challenge:
  concurrency: 2
  accept_bot: true
  time_controls: [bullet, blitz, rapid, classical, correspondence]
  modes: [casual, rated]

greeting:
  hello: &hello "I play king and rook against king by rules, in the manner of Torres Quevedo's automaton of 1912. {eval}"
  hello_spectators: *hello
  goodbye: "Thank you for the game."
