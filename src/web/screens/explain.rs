//! The Explain screen: a position's longest game, the comparison of strategies, and the mate map.

use shakmaty::{Chess, Color, Position};

use crate::i18n::{Message, StyledText, TextStyle};
use crate::lesson::{
    Comparison, ExplainedGame, Explanation, MateMapEntry, PositionEdit, build_mate_map,
    edit_position, rook_side,
};
use crate::notation::read_krk;
use crate::pgn::{ReviewConfig, Scoresheet};
use crate::web::action::{Action, ExplainAction};
use crate::web::context::Context;
use crate::web::game_cursor::GameCursor;
use crate::web::route::Route;
use crate::web::url_state::UrlState;
use crate::web::view::{
    Button, Choice, Diagram, Field, ScreenBody, ScreenView, Setting, Side, Titled,
};
use crate::{Game, List, Strategy, fen};

/// The position of the example in Wikipedia's article on the machine.
const EXAMPLE_FEN: &str = "8/8/1k6/8/R7/8/5K2/8 w - - 0 1";

pub struct ExplainScreen {
    /// The strategy, if the link or the user has selected one.
    selected_strategy: Option<Strategy>,
    /// The custom list that replaces the strategy's own.
    rules: Option<List>,
    /// The strategy's game. It has no moves if the position is mate or stalemate.
    line: ExplainedGame,
    /// The game in which the bare list fails, if it does.
    refutation: Option<ExplainedGame>,
    shows_refutation: bool,
    hides_map: bool,
    pub cursor: GameCursor,
    /// `None` until `update` has run.
    analysis: Option<Analysis>,
    /// While the refutation of a custom list is shown, another start with the same flaw, if any.
    next_example: Option<Chess>,
}

/// The engine's results for the displayed position.
struct Analysis {
    comparison: Comparison,
    /// Empty unless the map is shown.
    mate_map: Vec<MateMapEntry>,
    /// Whether the strategy's line stops here although perfect play would mate.
    is_strategy_failure: bool,
}

impl ExplainScreen {
    pub fn open(state: &UrlState, context: &mut Context) -> Self {
        let start = state.start.clone().or_else(|| read_krk(EXAMPLE_FEN).ok()).unwrap_or_default();
        let strategy = state.strategy.unwrap_or_default().with_custom_list(state.rules);
        let mut screen = Self {
            selected_strategy: state.strategy,
            rules: state.rules,
            line: ExplainedGame { start: start.clone(), moves: Vec::new(), failure: None },
            refutation: None,
            shows_refutation: false,
            hides_map: state.hides_map,
            cursor: GameCursor::new(start.clone(), Vec::new()),
            analysis: None,
            next_example: None,
        };
        if let Ok(explanation) = Explanation::new(&mut context.engine, &Game::new(start), strategy)
        {
            screen.line = explanation.game;
            screen.refutation = explanation.refutation;
            // A 0.3.0 link may have a `ply` within the refutation but no `bare` key.
            let is_requested = state.shows_bare || state.ply > screen.line.moves.len();
            screen.shows_refutation = is_requested && screen.refutation.is_some();
            screen.reset_cursor(context);
        }
        screen
    }

    pub fn url_state(&self) -> UrlState {
        UrlState {
            strategy: self.selected_strategy,
            rules: self.rules,
            start: Some(self.line.start.clone()),
            ply: self.cursor.ply(),
            hides_map: self.hides_map,
            shows_bare: self.shows_refutation,
            ..UrlState::new(Route::Explain)
        }
    }

    fn strategy(&self) -> Strategy {
        self.selected_strategy.unwrap_or_default().with_custom_list(self.rules)
    }

    fn game(&self) -> &ExplainedGame {
        self.refutation.as_ref().filter(|_| self.shows_refutation).unwrap_or(&self.line)
    }

    fn reset_cursor(&mut self, context: &mut Context) {
        self.cursor = GameCursor::new(self.line.start.clone(), self.game().moves.clone());
        self.next_example = self.find_next_example(context);
    }

    pub fn update(&mut self, context: &mut Context) {
        let (engine, strategy) = (&mut context.engine, self.strategy());
        let game = Game::new(self.cursor.position());
        let shows_map = !self.hides_map && self.cursor.ply() == 0;
        self.analysis = Some(Analysis {
            comparison: Comparison::new(engine, &game, strategy),
            mate_map: if shows_map {
                build_mate_map(engine, game.position(), strategy)
            } else {
                Vec::new()
            },
            is_strategy_failure: self.cursor.is_at_end()
                && !self.shows_refutation
                && !game.position().is_game_over()
                && engine.probe_mate_score(&game, Strategy::Perfect).is_some(),
        });
    }

    /// Returns the state of the screen to open next, if `action` requests a valid one.
    pub fn apply_action(
        &mut self,
        action: ExplainAction,
        context: &mut Context,
    ) -> Option<UrlState> {
        match action {
            ExplainAction::Fen(text) => return self.load_fen(&text, context),
            ExplainAction::SwapTurn => return self.edit_position(PositionEdit::SwapTurn, context),
            ExplainAction::SwapColours => {
                return self.edit_position(PositionEdit::SwapColours, context);
            }
            ExplainAction::NextExample => {
                return Some(UrlState {
                    start: Some(self.next_example.clone()?),
                    ply: 0,
                    ..self.url_state()
                });
            }
            ExplainAction::ToggleMap => self.hides_map.toggle(),
            ExplainAction::ToggleBare => {
                self.shows_refutation = !self.shows_refutation && self.refutation.is_some();
                self.reset_cursor(context);
            }
        }
        None
    }

    fn find_next_example(&self, context: &mut Context) -> Option<Chess> {
        let (list, start) = (self.rules.filter(|_| self.shows_refutation)?, &self.line.start);
        let flaw = context.engine.find_flaw(list, start)?;
        let examples = context.engine.examples(list, flaw);
        let later_examples = examples.iter().skip_while(|&example| example != start);
        later_examples.chain(&examples).find(|&example| example != start).cloned()
    }

    /// Returns the state for the displayed position after `edit`, or adds a notice if it is illegal.
    pub fn edit_position(&self, edit: PositionEdit, context: &mut Context) -> Option<UrlState> {
        match edit_position(&self.cursor.position(), edit) {
            Ok(start) => Some(UrlState { start: Some(start), ply: 0, ..self.url_state() }),
            Err(error) => {
                context.add_notice(Message::CannotPlace(error));
                None
            }
        }
    }

    fn load_fen(&self, text: &str, context: &mut Context) -> Option<UrlState> {
        match read_krk(text) {
            Ok(start) => Some(UrlState { start: Some(start), ply: 0, ..self.url_state() }),
            Err(error) => {
                context.notices.push(context.language.format_position_fault(text, &error));
                None
            }
        }
    }

    pub fn build_scoresheet(&self, context: &mut Context) -> Scoresheet {
        let Context { engine, language, .. } = context;
        let game = self.game().to_game();
        let config = match self.game().failure {
            Some(_) => ReviewConfig::for_bare_list(self.strategy().custom_list()),
            None => self.strategy().into(),
        };
        Scoresheet::from_game(engine, &game, config, *language)
    }

    pub fn render(&self, context: &Context) -> ScreenView {
        let (position, strategy, language) =
            (self.cursor.position(), self.strategy(), context.language);
        let analysis = self.analysis.as_ref().expect("`update` runs before `render`");
        let task = context.translate(match (self.shows_refutation, self.cursor.is_at_end()) {
            (false, _) => Message::ExplainTask,
            (true, false) => Message::RefutationTask,
            (true, true) => Message::RefutationEnd,
        });
        let list_text = language.format_custom_list(strategy, false);
        let ply_text = if analysis.is_strategy_failure {
            Some(StyledText::new(TextStyle::Plain, context.translate(Message::NoMateBy(strategy))))
        } else {
            language.format_ply(self.game(), self.cursor.ply())
        };
        let messages = [list_text.map(|text| StyledText::new(TextStyle::Detail, text)), ply_text];
        let mut replay = self.cursor.render(strategy, context);
        if let Some(rules) = &mut replay.rules {
            rules.is_primary = self.shows_refutation;
        }
        replay.board.movable = Some(Side::Both);
        draw_map(&mut replay.board, &analysis.mate_map, context);
        let comparison = Titled {
            title: context.translate(Message::MovesToMate),
            items: language.format_comparison(&analysis.comparison),
        };
        let legend = (!analysis.mate_map.is_empty()).then_some(Message::MapLegend(strategy));
        ScreenView {
            messages: messages.into_iter().flatten().map(Into::into).collect(),
            actions: self.build_actions(context),
            secondary_actions: self.build_secondary_actions(&position, context),
            settings: self.build_settings(&position, context),
            footnote: legend.map_or_default(|legend| context.translate(legend)),
            ..ScreenView::new(task, ScreenBody::Explain { replay, comparison })
        }
    }

    fn build_actions(&self, context: &Context) -> Vec<Button> {
        let mut buttons = self.cursor.build_seek_buttons(context);
        if self.next_example.is_some() {
            let action = Action::Explain(ExplainAction::NextExample);
            buttons.push(context.build_button("another", Message::AnotherExample, action));
        }
        buttons.push(match self.rules {
            Some(_) => context.build_button(
                "back to workshop",
                Message::BackToWorkshop,
                Action::Navigate(Route::Workshop),
            ),
            None => self.cursor.build_autoplay_button(context),
        });
        buttons
    }

    fn build_settings(&self, position: &Chess, context: &Context) -> Vec<Setting> {
        vec![
            context.build_strategy_menu(self.strategy()),
            build_side_menu(
                "turn",
                Message::TurnLabel,
                position.turn(),
                &ExplainAction::SwapTurn,
                context,
            ),
            build_side_menu(
                "rook",
                Message::RookLabel,
                rook_side(position),
                &ExplainAction::SwapColours,
                context,
            ),
            Setting::Fen(Field {
                label: context.translate(Message::FenLabel),
                text: fen(position),
                button: context.translate(Message::ShowButton),
            }),
        ]
    }

    fn build_secondary_actions(&self, position: &Chess, context: &Context) -> Vec<Button> {
        let button =
            |name, label, action| context.build_button(name, label, Action::Explain(action));
        let build_open_button = |route: Route, label| {
            context
                .build_button(
                    &format!("{} from here", route.name()),
                    label,
                    Action::OpenPosition(route),
                )
                .with_enabled(!position.is_game_over())
        };
        let mut buttons = vec![
            button("bare", Message::RefutationButton, ExplainAction::ToggleBare)
                .with_pressed(self.shows_refutation)
                .with_enabled(self.refutation.is_some()),
            button("map", Message::MapButton, ExplainAction::ToggleMap)
                .with_pressed(!self.hides_map)
                .with_enabled(self.cursor.ply() == 0),
            build_open_button(Route::Play, Message::PlayFromHere),
            build_open_button(Route::Practice, Message::PractiseFromHere),
            context.build_button("save", Message::SaveButton, Action::Save),
        ];
        buttons.extend(self.rules.map(|_| {
            context.build_button("own", Message::BuiltInRulesButton, Action::ClearCustomList)
        }));
        buttons
    }
}

fn draw_map(board: &mut Diagram, mate_map: &[MateMapEntry], context: &Context) {
    for entry in mate_map {
        let Some(cell) = board.cell_mut(entry.lone_king) else { continue };
        cell.map_value = entry.moves_to_mate.map_or("–".into(), |moves| moves.to_string());
        let mate = context.translate(entry.moves_to_mate.map_or(Message::NoMate, Message::MateIn));
        cell.label = format!("{}, {mate}", cell.label);
        if entry.is_list_failure() {
            cell.classes.push("fails");
            cell.label = format!("{}, {}", cell.label, context.translate(Message::ListFails));
        }
    }
}

/// A menu of White and Black. Any change selects the other choice, so both share one action.
fn build_side_menu(
    name: &'static str,
    label: Message,
    selected: Color,
    swap: &ExplainAction,
    context: &Context,
) -> Setting {
    let choice = |side: Color| Choice {
        value: side.to_string(),
        label: context.translate(Message::SideName(side)),
        action: Action::Explain(swap.clone()),
    };
    context.build_menu(name, label, Color::ALL.map(choice), selected.to_string())
}
