//! The engine core: maps positions to decisions and reviews. It does no I/O and formats no text.

pub mod analysis;
pub mod decision;
pub mod position;
pub mod rules;
pub mod tablebase;

use shakmaty::{Chess, Move, Position};

use self::analysis::bare_game::BareGame;
use self::analysis::census::{self, Census};
use self::analysis::start_positions::shuffled_positions;
use self::decision::options::Options;
use self::decision::review::Review;
use self::decision::root_probe::RootProbe;
use self::decision::{Decision, Flaw};
use self::position::game::{Game, NoMove};
use self::position::history::History;
use self::position::krk::{Krk, Turn};
use self::rules::list::List;
use self::rules::strategy::{Policy, Strategy};
use self::tablebase::cache::TablebaseCache;
use self::tablebase::embedded::EMBEDDED_TABLEBASES;
use self::tablebase::move_selector::{
    MoveSelector, SEVENTY_FIVE_MOVE_PLIES, count_moves_until_draw,
};
use self::tablebase::tables::{EmbeddedTablebase, Tablebase, TablebaseBuilder};

/// Cache capacity. When it is full, the oldest custom list is evicted.
const MAX_CACHED_LISTS: usize = 8;

/// The engine. Results depend only on the arguments, but tables are cached, so reusing one
/// instance is faster than creating one per move.
pub struct Engine {
    embedded: &'static [EmbeddedTablebase],
    /// One cache per list, oldest first.
    caches: Vec<TablebaseCache>,
    /// The unfinished build of [`Self::advance_table_build`].
    builder: Option<TablebaseBuilder>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// Creates an engine that uses the tables embedded at build time.
    pub fn new() -> Self {
        Self { embedded: EMBEDDED_TABLEBASES, caches: Vec::new(), builder: None }
    }

    /// Creates an engine that computes its tables on demand, with the same results. A program that
    /// never calls [`Self::new`] is several megabytes smaller.
    pub fn without_tables() -> Self {
        Self { embedded: &[], caches: Vec::new(), builder: None }
    }

    /// Builds every table that `strategy` needs, so that no later move has to. This is a no-op for
    /// the built-in strategies of [`Engine::new`].
    pub fn prepare(&mut self, strategy: Strategy) {
        self.get_cache(strategy.list()).prepare(strategy.policy());
    }

    /// Runs a few milliseconds of the table build for `list`, and returns whether work remains.
    /// An event loop calls this until it returns `false`, and only then probes.
    pub fn advance_table_build(&mut self, list: List) -> bool {
        if self.caches.iter().any(|cache| cache.tablebase.list == list)
            || self.embedded.iter().any(|embedded| embedded.list == list)
        {
            return false;
        }
        let unfinished = self.builder.take().filter(|builder| builder.list == list);
        let mut builder = unfinished.unwrap_or_else(|| TablebaseBuilder::new(list));
        if builder.process_batch() {
            self.builder = Some(builder);
        } else {
            self.cache_tablebase(builder.finish()).build_dtm_tables(Policy::ShortestMate);
        }
        true
    }

    /// Runs a few milliseconds of [`Self::prepare`], and returns whether work remains. Decisions
    /// between calls are correct, only slower.
    pub fn advance_mate_score_build(&mut self, strategy: Strategy) -> bool {
        self.advance_table_build(strategy.list())
            || self.get_cache(strategy.list()).advance_mate_score_build(strategy.policy())
    }

    /// Selects the move for the side to move.
    ///
    /// # Errors
    ///
    /// If the game is over or is not king and rook against king.
    pub fn decide(&mut self, game: &Game, options: &Options) -> Result<Decision, NoMove> {
        self.probe_root(game, options, false)
    }

    /// [`Self::decide`] with the PV truncated to its first move. The mate score is unchanged.
    pub(crate) fn decide_without_pv(
        &mut self,
        game: &Game,
        options: &Options,
    ) -> Result<Decision, NoMove> {
        self.probe_root(game, options, true)
    }

    fn probe_root(
        &mut self,
        game: &Game,
        options: &Options,
        skip_pv: bool,
    ) -> Result<Decision, NoMove> {
        let (chess, position) = (game.position(), game.to_playable_krk()?);
        let root_moves: Vec<Move> =
            options.root_moves.iter().copied().filter(|&m| chess.is_legal(m)).collect();
        let strategy = match position.turn() {
            Turn::Attacker => options.strategy,
            Turn::LoneKing => options.opponent_strategy.unwrap_or(Strategy::Perfect),
        };
        let probe = self.create_root_probe(position, chess, game.history(), strategy);
        let probe = RootProbe { root_moves: &root_moves, skip_pv, ..probe };
        Ok(match position.turn() {
            Turn::Attacker => probe.decide_attacker_move(options),
            Turn::LoneKing => probe.decide_lone_king_move(strategy, options.alternative_count),
        })
    }

    /// Reviews the move `played` in the current position. Returns `None` if it is illegal, or the
    /// material is not KRK.
    ///
    /// ```
    /// use ajedrecista::shakmaty::{CastlingMode, san::San};
    /// use ajedrecista::{Engine, Game, Outlook, Strategy, Verdict};
    ///
    /// let game = Game::from_fen("k7/7R/2K5/8/8/8/8/8", CastlingMode::Standard)?;
    /// let played = "Rb7".parse::<San>()?.to_move(game.position())?;
    /// let review = Engine::new().review(&game, played, Strategy::Torres).unwrap();
    /// assert_eq!(review.verdict, Verdict::GivesUpWin(Outlook::Stalemate));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&mut self, game: &Game, played: Move, strategy: Strategy) -> Option<Review> {
        self.review_position(game.position(), game.history(), played, strategy)
    }

    pub(crate) fn review_position(
        &mut self,
        chess: &Chess,
        history: &History,
        played: Move,
        strategy: Strategy,
    ) -> Option<Review> {
        let position = Krk::from_chess(chess)?;
        if chess.halfmoves() >= SEVENTY_FIVE_MOVE_PLIES {
            let is_mate = chess.clone().play(played).ok()?.is_checkmate();
            return Some(Review::after_game_end(
                position.attacker(),
                position.turn(),
                played,
                is_mate,
            ));
        }
        let probe = self.create_root_probe(position, chess, history, strategy);
        match position.turn() {
            Turn::Attacker => probe.review_attacker_move(played, strategy),
            Turn::LoneKing => probe.review_lone_king_move(played),
        }
    }

    /// The mate score in attacker moves against `strategy`: 0 at checkmate, and `None` if there is
    /// no forced mate within the fifty-move rule.
    pub(crate) fn probe_mate_score(&mut self, game: &Game, strategy: Strategy) -> Option<u16> {
        match self.decide_without_pv(game, &Options::for_both_sides(strategy)) {
            Ok(decision) => decision.line.mate.map(i16::unsigned_abs),
            Err(no_move) => (no_move == NoMove::Checkmate).then_some(0),
        }
    }

    /// [`Self::probe_bare_list_dtm`] for the current position of `game`.
    pub(crate) fn probe_bare_list_game(&mut self, game: &Game, list: List) -> Option<u8> {
        self.probe_bare_list_dtm(list, Krk::from_chess(game.position())?)
    }

    /// The DTM of `list` with no off-list moves, if it forces mate. Like the automaton, this
    /// ignores the halfmove clock and repetitions.
    pub(crate) fn probe_bare_list_dtm(&mut self, list: List, position: Krk) -> Option<u8> {
        self.get_cache(list).tablebase.probe_bare_list_dtm(position)
    }

    /// Plays `list` from `position` with no off-list moves. If it forces mate, returns the longest
    /// game. Otherwise returns the shortest game in which the list loses the rook, stalemates or
    /// has no move or, if there is none, a game that repeats a position.
    ///
    /// `None` if the material is not king and rook against king.
    ///
    /// ```
    /// use ajedrecista::shakmaty::CastlingMode;
    /// use ajedrecista::{Engine, Flaw, Game, List};
    ///
    /// let game = Game::from_fen("8/8/8/3K4/5R2/3k4/8/8", CastlingMode::Standard)?;
    /// let refutation = Engine::new().bare_game(List::Original, game.position()).unwrap();
    /// assert_eq!((refutation.moves.len(), refutation.failure), (4, Some(Flaw::LosesRook.into())));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bare_game(&mut self, list: List, position: &Chess) -> Option<BareGame> {
        Some(BareGame::new(&self.get_cache(list).tablebase, Krk::from_chess(position)?))
    }

    /// Plays a bare list from every position against every defence.
    pub fn census(&mut self, list: List) -> Census {
        Census::compute(self.get_bare_list_selector(list))
    }

    /// The flaw under which a census counts `position`, if any.
    pub fn find_flaw(&mut self, list: List, position: &Chess) -> Option<Flaw> {
        census::find_flaw(Krk::from_attacker_to_move(position)?, self.get_bare_list_selector(list))
    }

    /// A sample of the positions in which `list` has `flaw`, shortest game first. If the 1912 list
    /// wins any such positions, only those are sampled, so that they show a regression.
    pub fn examples(&mut self, list: List, flaw: Flaw) -> Vec<Chess> {
        let flawed = census::find_flawed_positions(flaw, self.get_bare_list_selector(list));
        let flawed =
            census::prefer_regressions(flawed, self.get_bare_list_selector(List::Original));
        census::sample_examples(&flawed, &self.get_cache(list).tablebase)
    }

    /// Every position with White to move as the attacker, in an order determined by `seed`.
    /// `mate_in` keeps only the positions with that DTM.
    ///
    /// ```
    /// let mut engine = ajedrecista::Engine::new();
    /// assert_eq!(engine.positions(1912, Some(1)).count(), 1512);
    /// ```
    pub fn positions(&mut self, seed: u64, mate_in: Option<u8>) -> impl Iterator<Item = Chess> {
        self.filter_by_dtm(mate_in, shuffled_positions(seed))
    }

    pub(crate) fn filter_by_dtm(
        &mut self,
        mate_in: Option<u8>,
        positions: impl Iterator<Item = Krk>,
    ) -> impl Iterator<Item = Chess> {
        let selector = self.get_cache(List::Original).get_initial_selector(Policy::IgnoreList);
        positions
            .filter(move |&position| mate_in.is_none_or(|dtm| selector.probe_dtm(position) == dtm))
            .map(Krk::to_chess)
    }

    fn create_root_probe(
        &mut self,
        position: Krk,
        chess: &Chess,
        history: &History,
        strategy: Strategy,
    ) -> RootProbe<'_> {
        let moves_until_draw = count_moves_until_draw(position.turn(), chess.halfmoves());
        let cache = self.get_cache(strategy.list());
        let selector = cache.get_selector(strategy.policy(), history.repeated(), moves_until_draw);
        RootProbe::new(position, moves_until_draw, selector)
    }

    fn get_bare_list_selector(&mut self, list: List) -> MoveSelector<'_> {
        self.get_cache(list).get_initial_selector(Policy::AlwaysFollowList)
    }

    fn get_cache(&mut self, list: List) -> &mut TablebaseCache {
        if let Some(index) = self.caches.iter().position(|cache| cache.tablebase.list == list) {
            return &mut self.caches[index];
        }
        self.cache_tablebase(Tablebase::load(list, self.embedded))
    }

    fn cache_tablebase(&mut self, tablebase: Tablebase) -> &mut TablebaseCache {
        if self.caches.len() == MAX_CACHED_LISTS {
            let is_built_in = |list| Strategy::ALL.iter().any(|strategy| strategy.list() == list);
            let oldest = self.caches.iter().position(|cache| !is_built_in(cache.tablebase.list));
            self.caches.remove(oldest.unwrap_or(0));
        }
        self.caches.push_mut(TablebaseCache::new(tablebase))
    }
}

/// Runs [`Engine::decide`] on a new engine.
///
/// # Errors
///
/// If the game is over or is not king and rook against king.
pub fn decide(game: &Game, options: &Options) -> Result<Decision, NoMove> {
    Engine::new().decide(game, options)
}

#[cfg(test)]
mod tests {
    use super::tablebase::move_selector::MAX_MOVES_UNTIL_DRAW;
    use super::tablebase::retrograde::NO_MATE;
    use super::*;

    /// A cycle of list moves never terminates, so a repetition on the way to mate has to pass
    /// through a position with no list move.
    #[test]
    fn strict_mate_never_repeats_position() {
        let (mut engine, list) = (Engine::new(), List::Original);
        let strict = engine.get_bare_list_selector(list);
        let without_list_move =
            Krk::all_canonical(Turn::Attacker).filter(|&start| list.play_move(start).is_none());
        for start in without_list_move {
            for moves_until_draw in (1..=MAX_MOVES_UNTIL_DRAW)
                .filter(|&moves| strict.probe_mate_score(start, moves) != NO_MATE)
            {
                let mut reached = rustc_hash::FxHashSet::from_iter([start]);
                for moves_left in (1..=moves_until_draw).rev() {
                    reached = reached
                        .iter()
                        .flat_map(|&position| {
                            strict.select_move(position, moves_left).next.replies()
                        })
                        .collect();
                    assert!(!reached.contains(&start), "{list} {start:?} {moves_until_draw}");
                }
            }
        }
    }
}
