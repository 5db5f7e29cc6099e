//! The values of the `Variant` tag that name a game with the rules of chess.

use shakmaty::CastlingMode;

/// Returns the castling mode of the variant `name`, or `None` if it may have other rules.
pub fn parse_variant(name: &str) -> Option<CastlingMode> {
    let name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    match name.trim_prefix("chess").trim_suffix("chess") {
        "" | "standard" | "normal" | "regular" | "orthodox" | "classic" | "classical" | "odds"
        | "handicap" | "thematic" | "theme" | "nocastle" | "bullet" | "blitz" | "rapid"
        | "correspondence" => Some(CastlingMode::Standard),
        // Lichess allows Chess960 castling in a game from a position.
        "fromposition" | "setup" | "shuffle" | "frc" | "freestyle" => Some(CastlingMode::Chess960),
        // On the chess servers these differ only in the start position. Other numbers change the rules.
        name if let Some(number) = name.strip_prefix("wild") => {
            ["0", "1", "2", "3", "4", "5", "7", "8", "8a", "fr", "castle"]
                .contains(&number)
                .then_some(CastlingMode::Chess960)
        }
        name => {
            (name.contains("960") || name.starts_with("fischer")).then_some(CastlingMode::Chess960)
        }
    }
}
