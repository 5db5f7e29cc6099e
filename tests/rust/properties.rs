//! Seeded property tests of the UCI loop.

use ajedrecista::Game;
use ajedrecista::shakmaty::EnPassantMode;
use ajedrecista::shakmaty::Position;
use ajedrecista::shakmaty::fen::Fen;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::protocol::run_uci_untimed;
use crate::support::{
    CENTRE_FEN, apply_move, build_proptest_config, format_uci, generate_krk_game, parse_best_moves,
};

/// Protocol tokens that are not commands.
fn arbitrary_argument() -> impl Strategy<Value = String> {
    let keywords = "fen startpos moves name value searchmoves infinite ponder wtime btime winc depth nodes mate movetime \
                 movestogo on off Strategy Perfect MultiPV UCI_Chess960 true w b - KQkq Ah e3 0000 a7a8q";
    prop_oneof![
        4 => select(keywords.split(' ').chain([CENTRE_FEN]).map(String::from).collect::<Vec<_>>()),
        2 => "[a-hA-H][1-8][a-h][1-8][kqp]?",
        2 => "[-+]?[0-9]{1,22}(\\.[0-9])?",
        1 => "[^\n a-zA-Z]{0,4}",
    ]
}

fn arbitrary_arguments() -> impl Strategy<Value = String> {
    vec(arbitrary_argument(), 0..9).prop_map(|words| words.join(" "))
}

#[derive(Clone, Debug)]
enum Step {
    Position(u64),
    InvalidPosition,
    Go(String),
    Other(String),
}

fn step() -> impl Strategy<Value = Step> {
    let other = select(
        &[
            "uci",
            "isready",
            "ucinewgame",
            "stop",
            "ponderhit",
            "debug",
            "setoption name",
            "register",
            "",
        ][..],
    );
    let strategy = select(ajedrecista::Strategy::ALL.map(ajedrecista::Strategy::name).to_vec());
    prop_oneof![
        3 => any::<u64>().prop_map(Step::Position),
        1 => Just(Step::InvalidPosition),
        5 => arbitrary_arguments().prop_map(Step::Go),
        3 => (other, arbitrary_arguments()).prop_map(|(command, rest)| Step::Other(format!("{command} {rest}"))),
        1 => strategy.prop_map(|name| Step::Other(format!("setoption name Strategy value {name}"))),
    ]
}

fn random_game(seed: u64) -> Game {
    let mut rng = fastrand::Rng::with_seed(seed);
    let clock = rng.u32(..110);
    let mut game = generate_krk_game(&mut rng, clock);
    for _ in 0..rng.u32(..12) {
        if let Some(played) = rng.choice(game.position().legal_moves()) {
            game = apply_move(&game, played);
        }
    }
    game
}

proptest! {
    #![proptest_config(build_proptest_config(500))]

    #[test]
    fn survives_arbitrary_bytes(
        lines in vec((select(&["", "position ", "position fen ", "setoption name ", "debug "][..]), arbitrary_arguments(), vec(any::<u8>(), 0..40)), 0..8),
    ) {
        let mut input = Vec::new();
        for (command, words, bytes) in lines {
            input.extend([command.as_bytes(), words.as_bytes(), &bytes, b"\n"].concat());
        }
        input.extend(format!("position fen {CENTRE_FEN} w - - 0 1\ngo searchmoves a1a2\n").bytes());
        let output = run_uci_untimed(input);
        prop_assert_eq!(parse_best_moves(&output), ["a1a2"]);
        prop_assert!(output.bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
    }

    #[test]
    fn each_go_returns_legal_move(steps in vec(step(), 0..25)) {
        let (mut lines, mut searched_games, mut current) = (Vec::new(), Vec::new(), Some(Game::default()));
        for step in steps {
            lines.push(match step {
                Step::Position(seed) => {
                    let game = current.insert(random_game(seed));
                    let moves: Vec<String> = game.moves().iter().copied().map(format_uci).collect();
                    format!("position fen {} moves {}", Fen::from_position(game.start(), EnPassantMode::Legal), moves.join(" "))
                }
                Step::InvalidPosition => {
                    current = None;
                    format!("position fen {CENTRE_FEN} w - - 0 1 moves a1b2")
                }
                Step::Go(rest) => {
                    searched_games.push(current.clone().filter(|game| !game.position().is_game_over()));
                    format!("go {rest}")
                }
                Step::Other(line) => line,
            });
        }
        let output = run_uci_untimed(lines.join("\n"));
        let responses = parse_best_moves(&output);
        prop_assert_eq!(responses.len(), searched_games.len());
        for (game, response) in searched_games.into_iter().zip(responses) {
            prop_assert!(game.map_or(response == "0000", |mut game| game.play_uci(response).is_ok()), "{}", output);
        }
    }
}
