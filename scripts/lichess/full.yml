# Overrides krk.yml for a bot that plays whole games.
engine:
  ponder: true
  uci_options:
    Partner: "stockfish"
    Hash: 256
    Threads: 1
    # Lower than in krk.yml, because the partner reserves it for each of many future moves.
    Move Overhead: 300

challenge:
  concurrency: 1
  variants: [standard, chess960, fromPosition]
  time_controls: [bullet, blitz, rapid, classical]

greeting:
  hello: &hello "Good luck. In king and rook against king, Torres Quevedo's automaton of 1912 takes over. {eval}"
  hello_spectators: *hello
