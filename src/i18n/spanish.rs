//! Spanish. It is model-written, and no native speaker has read it.

mod rules;

use shakmaty::fen::ParseFenError;
use shakmaty::{Color, KnownOutcome, Outcome, Piece, PositionErrorKinds as Kinds, Role};

use self::rules::axis_names;
use super::command::Command;
use super::message::{Message as M, format_count, format_help_counts, group_digits};
use crate::lesson::{
    AttemptRecord, Challenge, Goal, IllegalMoveReason, Mode, PositionEditError, RuleViolation,
    Score, Step, Termination, WON_IN_1912,
};
use crate::{
    Axis, Flaw, GlossaryTerm, Label, NoMove, OffListGoal, Outlook, Policy, Preset, Rule, Strategy,
    Summary,
};

#[rustfmt::skip]
#[expect(clippy::too_many_lines, clippy::match_same_arms, reason = "it is a table")]
pub fn translate(message: M) -> String {
    match message {
        // The rules
        M::Heading(Label::Rule(rule)) if rule.name().len() > 2 => format!("regla «{}»", rules::rule_name(rule)),
        M::Heading(Label::Rule(rule)) => format!("regla {}", rules::rule_name(rule)),
        M::Heading(Label::OffList) => "excepción".into(),
        M::Heading(Label::Perfect) => "la más rápida".into(),
        M::Heading(Label::Defence) => "defensa".into(),
        M::Heading(Label::GameOver) => "fin de la partida".into(),
        M::Heading(Label::NotKrk) => "otro final".into(),
        M::PlainHeading(label) => translate(M::Heading(label)),
        M::RuleName(rule) => rules::rule_name(rule).into(),
        M::Condition { rule, axis, lone } => rules::format_condition(rule, axis, lone.map_or("solitario", |side| side.fold_wb("blanco", "negro"))),
        M::Action { rule, role } => [piece_with_article(role), " ", rules::move_verb(rule)].concat(),
        M::RulePurpose(order) => rules::format_purpose(order),
        M::RuleMove { rule, axis } => rules::format_instruction(rule, axis),
        M::RuleHint { rule, axis } => rules::format_hint(rule, axis),
        M::CauseAndEffect { cause, effect } => [cause, ", así que ", effect].concat(),
        M::StrategyName(Preset::Torres) => "Torres".into(),
        M::StrategyName(Preset::Strict) => "Estricta".into(),
        M::StrategyName(Preset::Complete) => "Completa".into(),
        M::StrategyName(Preset::Box) => "Caja".into(),
        M::StrategyName(Preset::Perfect) => "Perfecta".into(),
        M::FirstRuleDecides => "Decide la primera regla que se cumple.".into(),
        M::Definition(GlossaryTerm::Lines) => {
            "Las filas son horizontales, de la 1 a la 8, y las columnas verticales, de la «a» a la «h». La 3 y la 5 están a dos filas de distancia.".into()
        }
        M::Definition(GlossaryTerm::Zone) => "Una zona va de la columna «a» a la «c», y la otra de la «f» a la «h».".into(),
        M::ZonesAreDotted => "En la página, unos puntos marcan las zonas.".into(),
        M::Definition(GlossaryTerm::Fence) => "La torre hace de barrera cuando su fila o su columna pasa entre los reyes.".into(),
        M::Definition(GlossaryTerm::Room) => {
            "El espacio son las filas o columnas que quedan tras la barrera. Si hay dos barreras cuenta la que deja menos espacio, y a igualdad la fila.".into()
        }
        M::Definition(GlossaryTerm::Turning) => {
            "Con la barrera en una columna, las reglas siguientes leen el tablero girado: filas y columnas se intercambian, y las zonas también giran.".into()
        }
        M::Definition(GlossaryTerm::Quiet) => "Una jugada tranquila no da jaque, no ahoga y no deja capturar la torre.".into(),
        M::Definition(GlossaryTerm::Box) => {
            "La caja es el rectángulo en el que la torre encierra al rey solitario. La torre está segura si su rey no necesita más pasos \
                que el otro para llegar a ella.".into()
        }
        M::Definition(GlossaryTerm::Ruler) => "Las distancias se miden en línea recta.".into(),
        M::Definition(GlossaryTerm::NoDraw) => "Nunca vale una jugada que ahogue o que deje capturar la torre.".into(),
        M::RuleAttribution => "Solo las reglas con número son de Torres. Las demás son de este proyecto.".into(),
        M::LineName(Axis::Rank) => "fila".into(),
        M::LineName(Axis::File) => "col.".into(),

        // The trace
        M::RuleEvaluation { rule, condition, holds } => format!("{rule}, ¿{condition}? {}", if holds { "sí" } else { "no" }),
        M::Zones { rook, king } => format!("torre {}, rey {}", format_zone(rook), format_zone(king)),
        M::RookDistance { ranks, axis } => format!("torre a {}", format_count(ranks, axis_names(axis)[0])),
        M::CannotWait(axis) => format!(" y fuera de las {}s exteriores", axis_names(axis)[1]),
        M::KingDistance { ranks, files: None, axis } => format!("reyes a {}", format_count(ranks, axis_names(axis)[0])),
        M::KingDistance { ranks, files: Some(files), axis } => format!("reyes a {} y {}", format_count(ranks, axis_names(axis)[0]), format_count(files, axis_names(axis)[1])),
        M::RookOn { axis, name } => format!("torre en la {} {name}", axis_names(axis)[0]),
        M::FenceOn { fence, name } => format!("barrera en la {} {name}, espacio de {}", axis_names(fence.axis)[0], format_count(fence.room, axis_names(fence.axis)[0])),
        M::NoFence => "sin barrera".into(),
        M::BoxSize(squares) => format!("caja de {}", format_count(squares, "casilla")),
        M::NoBox => "sin caja".into(),

        // Decisions
        M::MoveDescription(played) if played.is_castle() => "el rey se enroca".into(),
        M::MoveDescription(played) => format!("{} va a {}", piece_with_article(played.role()), played.to()),
        // This text can end up in a PGN comment, where R means the rook and not el rey.
        M::Move { role, to, .. } => format!("{} a {to}", piece_name(role)),
        M::WouldPlay { rule, list_move } => format!("la {rule} jugaría {list_move}"),
        M::Flaw { flaw: Flaw::NoRuleMatches, .. } => "no se cumple ninguna regla".into(),
        M::Flaw { flaw: Flaw::Illegal, .. } => "que es ilegal".into(),
        M::Flaw { flaw: Flaw::LosesRook, .. } => "que regala la torre".into(),
        M::Flaw { flaw: Flaw::Stalemates, .. } => "que ahoga al rey".into(),
        M::Flaw { flaw: Flaw::NoMate, .. } => "pero desde ahí las reglas no pueden forzar el mate".into(),
        M::Flaw { flaw: Flaw::TooSlow, length } => format!("pero las reglas necesitan {}, más de las que deja la regla de las cincuenta jugadas", format_move_count(length)),
        M::Flaw { flaw: Flaw::Repeats, .. } => "pero las reglas permitirían tablas por repetición".into(),
        M::Flaw { flaw: Flaw::LowOnTime, .. } => "pero no queda tiempo en el reloj para seguir las reglas".into(),
        M::Flaw { flaw: Flaw::Excluded, .. } => "que searchmoves excluye".into(),
        M::Purpose(OffListGoal::Checkmate) => " y da mate".into(),
        M::Purpose(OffListGoal::ResumeList(0)) => ", y desde ahí bastan las reglas".into(),
        M::Purpose(OffListGoal::ResumeList(more)) => {
            format!(", y las reglas bastarán tras {more} {} más como mucho", if more == 1 { "excepción" } else { "excepciones" })
        }
        M::Purpose(OffListGoal::ShortestMate) => ", camino del mate más corto".into(),
        M::Outlook(Outlook::Mate(length)) => format!("es mate en {length}"),
        M::Outlook(Outlook::Escapes) => "la estrategia Estricta no puede forzar el mate a tiempo".into(),
        M::Outlook(Outlook::TooLate(length)) => format!("el mate en {length} llega tarde y son tablas por la regla de las cincuenta jugadas"),
        M::Outlook(Outlook::Repetition) => "el rey solitario hace tablas por repetición".into(),
        M::Outlook(Outlook::Stalemate) => "son tablas por ahogado".into(),
        M::Outlook(Outlook::RookCaptured) => "el rey solitario captura la torre y hace tablas".into(),
        M::DefenceLength { length, against } => format!(" y resiste {} contra {}", format_move_count(length), describe_strategy(against)),
        M::NoMove(NoMove::Checkmate) => "jaque mate".into(),
        M::NoMove(NoMove::Stalemate) => "rey ahogado".into(),
        M::NoMove(NoMove::BareKings) => "solo quedan los reyes".into(),
        M::PlaceholderMove => format!("la jugada es de relleno, porque {}", translate(M::NoMove(NoMove::NotKrk))),
        M::ShortestMateSuffix(length) => format!("; el mate más corto es en {length}"),
        M::NoMove(NoMove::NotKrk) => "este motor juega rey y torre contra rey".into(),
        M::RefutationTitle(Flaw::TooSlow) => "Por sí solas, las reglas dan mate demasiado tarde:".into(),
        M::RefutationTitle(_) => "Por sí solas, las reglas no fuerzan el mate. Esta partida muestra por qué:".into(),
        M::BareGameEnd { flaw: Flaw::TooSlow, length, .. } => {
            format!("Es mate, pero ha costado {}, más de las que deja la regla de las cincuenta jugadas.", format_move_count(length))
        }
        M::BareGameEnd { flaw: Flaw::LosesRook, .. } => "Las reglas han regalado la torre, así que la partida acaba en tablas.".into(),
        M::BareGameEnd { flaw: Flaw::Stalemates, .. } => "Las reglas han dejado al rey sin jugadas y sin jaque. Es rey ahogado: tablas.".into(),
        M::BareGameEnd { flaw: Flaw::NoRuleMatches, .. } => "Aquí no se cumple ninguna regla, así que las reglas no indican ninguna jugada.".into(),
        M::BareGameEnd { flaw: Flaw::Illegal, order_text, .. } => format!("Aquí {order_text}, que es ilegal, así que las reglas no indican ninguna jugada."),
        M::BareGameEnd { flaw: Flaw::Repeats | Flaw::NoMate | Flaw::LowOnTime | Flaw::Excluded, .. } => "Esta posición ya se ha dado. El rey solitario puede dar vueltas así para siempre.".into(),

        // Reviews
        M::SeventyFiveMoveRule => "la regla de las setenta y cinco jugadas ya ha terminado la partida".into(),
        M::PerfectPlay(length) => format!("juego perfecto, mate en {length}"),
        M::PerfectPlayPrefers(best) => format!("lo más rápido es {best}"),
        M::Lengthens { from, to } => format!("esta jugada alarga la victoria de mate en {from} a mate en {to}"),
        M::IsFaster(best) => format!("{best} es más rápida"),
        M::GivesUpWin(draw) => format!("esta jugada deja escapar la victoria: {draw}"),
        M::KeepsWin(best) => format!("con {best} se ganaba"),
        M::MissesMate(best) => format!("había mate en una con {best}"),
        M::NoWinLeft => "ya no se puede ganar".into(),
        M::BestDefence { length, best } => format!("la mejor defensa resiste {}, con {best}", format_move_count(length)),
        M::MissesDraw { draw, best } => format!("esta jugada desaprovecha unas tablas: {draw}, con {best}"),
        M::Summary(Summary { move_count, optimal_move_count, initial_dtm, mated }) => {
            let outcome = if mated { "Has dado mate en" } else { "Sin mate tras" };
            let fewest = initial_dtm.map_or("No se podía forzar el mate".into(), |fewest| format!("El mínimo posible era {fewest}"));
            format!("{outcome} {}. {fewest}. Jugadas más rápidas: {optimal_move_count} de {move_count}.", format_count(move_count, "jugada"))
        }
        M::SummaryComment(Summary { move_count, optimal_move_count, initial_dtm, mated }) => {
            let fewest = initial_dtm.map_or("sin mate forzado".into(), |fewest| format!("mínimo posible \
                {fewest}{}", if mated && move_count < fewest.into() { " ante la mejor defensa" } else { "" }));
            format!("resumen: {} {}, {fewest}, {optimal_move_count} de {move_count} fueron las más rápidas", if mated { "mate en" } else { "sin mate \
                tras" }, format_count(move_count, "jugada"))
        }
        M::JudgedBy { strategy, rules: None } => format!("según la estrategia {strategy}"),
        M::JudgedBy { strategy, rules: Some(rules) } => format!("según la estrategia {strategy} con las reglas ({rules})"),
        M::WithNoFiftyMoves => "sin la regla de las cincuenta jugadas".into(),
        M::GuessComment { guess, is_correct } => {
            format!("predicción: {guess}, {}", is_correct.map_or("no puntúa", |is_right| if is_right { "acierto" } else { "fallo" }))
        }
        M::ScoreComment(Score { correct_count, total_count }) => format!("aciertos: {correct_count} de {total_count}"),

        // Lessons
        M::About => "La máquina de 1912 daba mate a sus visitantes con rey y torre, con seis reglas fijas y sin nadie escondido dentro.".into(),
        M::Task { mode: Mode::Defend, side } => format!("Juegas con {}: el rey solitario. Resiste todo lo que puedas.", color_name(side)),
        M::Task { mode: Mode::Predict, side } => format!("Adivina cada jugada de la máquina, que juega con {}: rey y torre.", color_name(side)),
        M::Task { mode: Mode::Practise(_), side } => format!("Juegas con {}: rey y torre. Da mate al rey solitario.", color_name(side)),
        M::PerfectNeeds(length) => format!("Se puede dar mate en {}.", format_count(length, "jugada")),
        M::PlaysCustomList("") => "No tiene ninguna regla.".into(),
        M::PlaysCustomList(rows) => format!("Juega con tus reglas: {rows}."),
        M::CustomListInForce("") => "Rige tu lista, que no tiene ninguna regla.".into(),
        M::CustomListInForce(rows) => format!("Rigen tus reglas: {rows}."),
        M::CustomListUnused => "El juego perfecto da el mate más corto, y no usa tus reglas.".into(),
        M::Check => "¡Jaque al rey!".into(),
        M::Lamp { number, reason } => format!("Se enciende la luz {number} por una jugada ilegal: {reason}."),
        M::IllegalMove(obstacle) => format!("Esa jugada es ilegal: {obstacle}."),
        M::IllegalMoveReason(IllegalMoveReason::NoSuchPiece(role)) => format!("no tienes {}", piece_name(role)),
        M::IllegalMoveReason(IllegalMoveReason::NoPieceOn(square)) => format!("no tienes ninguna pieza en {square}"),
        M::IllegalMoveReason(IllegalMoveReason::WrongOrigin(role)) => format!("tu {} no está ahí", piece_name(role)),
        M::IllegalMoveReason(IllegalMoveReason::Castling) => "no puedes enrocar".into(),
        M::IllegalMoveReason(IllegalMoveReason::NullMove) => "tienes que mover".into(),
        M::IllegalMoveReason(IllegalMoveReason::SameSquare(square)) => format!("ya estás en {square} y tienes que mover"),
        M::IllegalMoveReason(IllegalMoveReason::OwnPiece(square)) => format!("en {square} hay una pieza tuya"),
        M::IllegalMoveReason(IllegalMoveReason::RookPath) => "la torre se mueve por filas y columnas, y no puede saltar".into(),
        M::IllegalMoveReason(IllegalMoveReason::KingStep(from)) => format!("el rey se mueve de casilla en casilla, y el tuyo está en {from}"),
        M::IllegalMoveReason(IllegalMoveReason::Guarded(square)) => format!("el otro rey defiende la torre de {square}"),
        M::IllegalMoveReason(IllegalMoveReason::NextToKing(square)) => format!("{square} está junto al otro rey"),
        M::IllegalMoveReason(IllegalMoveReason::Attacked(square)) => format!("la torre ataca {square}"),
        M::KingLetter => "La letra del rey es la R.".into(),
        M::Correct => "Correcto.".into(),
        M::CorrectEqualMove => "Correcto. La máquina elige otra jugada equivalente.".into(),
        M::Incorrect => "No, la máquina hace otra jugada.".into(),
        M::NotScored => "Aquí ninguna regla predice la jugada de la máquina, así que no puntúa.".into(),
        M::SeenBefore => "Ya has visto esta jugada, así que no puntúa.".into(),
        M::GuessMates => "¡Eso es mate, bien visto! Pero la máquina no busca el mate y hace otra jugada.".into(),
        M::GuessDraws(draw) => format!("Tu jugada dejaría escapar la victoria: {draw}."),
        M::IsMate => "Eso es mate.".into(),
        M::FollowsMethod(rule) => format!("¡Bien! Es la {rule}."),
        M::LeavesMethod(rule) => format!("Aún puedes ganar, pero la {rule} pide otra jugada."),
        M::CanStillWin => "Aún puedes ganar.".into(),
        M::FastestToo => "¡Bien visto! Ninguna jugada lleva a un mate más rápido.".into(),
        M::CorrectOffListMove => "¡Bien! Aquí las reglas fallan, así que esta jugada es una excepción.".into(),
        M::OtherOffListMove(best) => format!("Aún puedes ganar. Aquí las reglas fallan, y la máquina haría una excepción con {best}."),
        M::OffListHint => "haz una excepción. Otra pista te dice cuál.".into(),
        M::OnlySomeMovesAreFast => "Solo algunas de esas jugadas son lo bastante rápidas.".into(),
        M::FollowTheRules => "Sigue las reglas, o busca la jugada más rápida.".into(),
        M::LoneKingMoves => "Mueve el rey rival.".into(),
        M::RulesFollowed(Score { correct_count, total_count }) => format!("Jugadas que siguieron las reglas o fueron las más rápidas: {correct_count} de {total_count}."),
        M::Fastest(length) => format!("¡La más rápida! Mate en {length}."),
        M::Slower { from, to, best } => format!("Retrasa el mate {}: es mate en {to}, y con {best} era mate en {from}.", format_move_count(to - from)),
        M::MoveLosesWin { draw, best } => format!("Eso deja escapar la victoria: {draw}. Con {best} se ganaba."),
        M::NothingToWin => "Ya no se puede ganar.".into(),
        M::MissedMateInOne(best) => format!("Había mate en una con {best}."),
        M::OfferUndo => "Puedes deshacer la jugada.".into(),
        M::Hint => "Pista:".into(),
        M::PieceMoves(role) => format!("mueve {}", piece_with_article(role)),
        M::PieceMovesTo { role, axis, line } => format!("{} va a una casilla de la {} {line}", piece_with_article(role), rules::axis_names(axis)[0]),
        M::MateSquareHint { length, square } => format!("hay mate en {length}. El rey rival resiste más si acaba en {square}, así que piensa cómo darle mate allí."),
        M::Plays { player, played } => format!("{player} juega {played}"),
        M::LoneKing => "El rey solitario".into(),
        M::NothingToExplain => "El bando de la torre aún no ha movido.".into(),
        M::MoveUndone => "Jugada deshecha.".into(),
        M::NothingToUndo => "No hay ninguna jugada que deshacer.".into(),
        M::GameOver(Termination::Mate) => "¡Jaque mate!".into(),
        M::GameOver(Termination::Stalemate) => "Rey ahogado: no está en jaque y no puede mover. La partida acaba en tablas.".into(),
        M::GameOver(Termination::RookTaken) => "Cae la torre. La partida acaba en tablas.".into(),
        M::GameOver(Termination::FiftyMoves) => "Tablas por la regla de las cincuenta jugadas.".into(),
        M::GameOver(Termination::Repetition) => "Tablas por repetición.".into(),
        M::GameOver(Termination::IllegalMoves) => "Hay tres luces encendidas y la máquina deja de jugar.".into(),
        M::GameOver(Termination::Resigned) => "Has abandonado.".into(),
        M::GameOver(Termination::DrillComplete) => "Aquí termina este ejercicio.".into(),
        M::GameOver(Termination::ListFailed(_)) => "La máquina se detiene.".into(),
        M::Outlasted => "Has aguantado más que la máquina. ¡Para un rey solitario, es una victoria!".into(),
        M::Drew => "Le has sacado tablas a la máquina. ¡Para un rey solitario, es una victoria!".into(),
        M::BeatTheRules => "Has vencido a estas reglas. ¡Has ganado!".into(),
        M::AlreadyOver => "La partida ha terminado.".into(),
        M::Score(Score { correct_count, total_count }) => format!("Aciertos: {correct_count} de {total_count}."),
        M::Visitor => "Visitante".into(),
        M::LongestDefence => "Mejor defensa".into(),
        M::GameOf1912(length) => {
            format!("La máquina de 1912 no conocía la regla de las cincuenta jugadas. Desde su posición inicial, su partida más larga dura {length} jugadas.")
        }
        M::NoMateFollows => "Desde aquí no se puede forzar el mate.".into(),

        // The course
        M::StepTitle { number, total, name } => format!("Paso {number} de {total}: {name}"),
        M::StepName(Step::Mate) => "El jaque mate".into(),
        M::StepName(Step::Trap) => "Tiende una trampa".into(),
        M::StepName(Step::Shrink) => "Encoge la caja".into(),
        M::StepName(Step::Guard) => "Escolta a la torre".into(),
        M::StepName(Step::Approach) => "Acerca tu rey".into(),
        M::StepName(Step::Gather) => "Reúne tus piezas".into(),
        M::StepName(Step::Test) => "El examen".into(),
        M::StepIntroduction(Step::Mate) => "El rey rival está en el borde, y el tuyo le cierra la salida. Atácalo con la torre de modo que no tenga adónde ir.".into(),
        M::StepIntroduction(Step::Trap) => "¿Aún no hay mate? Busca una jugada que deje al rey rival solo casillas en las que luego le des mate.".into(),
        M::StepIntroduction(Step::Shrink) => format!("Tu torre encierra al rey rival en una caja: {}.", rules::format_hint(Rule::Shrink, Axis::Rank)),
        M::StepIntroduction(Step::Guard) => format!("Si ya no puedes encoger la caja sin riesgo, {}.", rules::format_hint(Rule::Guard, Axis::Rank)),
        M::StepIntroduction(Step::Approach) => format!("Si no puedes encoger la caja ni escoltar a la torre, {}.", rules::format_hint(Rule::Approach, Axis::Rank)),
        M::StepIntroduction(Step::Gather) => format!("Si no se cumple ninguna otra regla, {}.", rules::format_hint(Rule::Gather, Axis::Rank)),
        M::StepIntroduction(Step::Test) => "Da mate en cincuenta jugadas o menos, sin ayuda. Vale cualquier jugada, y con las seis reglas siempre se llega.".into(),
        M::RuleViolation(RuleViolation::Draws(Outlook::Stalemate)) => "Así el rey rival queda sin jugadas y sin jaque: rey ahogado, tablas.".into(),
        M::RuleViolation(RuleViolation::Draws(_)) => "Así el rey rival puede capturar tu torre, y son tablas.".into(),
        M::RuleViolation(RuleViolation::NoCheck) => "Eso no ataca al rey rival, así que no es mate.".into(),
        M::RuleViolation(RuleViolation::Escapes(square)) => format!("Es jaque, pero el rey rival puede ir a {square}."),
        M::RuleViolation(RuleViolation::NotTrapped(square)) => format!("El rey rival puede ir a {square}, y allí no tienes mate."),
        M::RuleViolation(RuleViolation::NoBox) => "Con la torre en la misma línea que el rey rival, no hay caja.".into(),
        M::RuleViolation(RuleViolation::BoxNotSmaller(squares)) => format!("Eso no encoge la caja: tiene {}.", format_count(squares, "casilla")),
        M::RuleViolation(RuleViolation::NoFence) => "Así ni la fila ni la columna de la torre pasan entre los reyes.".into(),
        M::RuleViolation(RuleViolation::UnsafeRook { own_distance, lone_distance }) => format!("El rey rival puede perseguir la torre: está a {} de ella, y el tuyo a {own_distance}.", format_count(lone_distance, "paso")),
        M::RuleViolation(RuleViolation::NotBesideRook) => "Esa casilla no está junto a tu torre.".into(),
        M::RuleViolation(RuleViolation::OnEdge) => "Esa casilla está en el borde.".into(),
        M::RuleViolation(RuleViolation::NotNearest) => "Otra casilla que también sirve queda más cerca del rey rival en línea recta.".into(),
        M::RuleViolation(RuleViolation::NotClosest) => "Tu rey y tu torre pueden quedar más juntos en línea recta.".into(),
        M::LookForRule(rule) => format!("Ahora busca la jugada de la {rule}."),
        M::TryIsFree => "Este intento no te penaliza.".into(),
        M::DrillContinues => "Sigue: prueba tus reglas desde arriba y aplica la primera que se cumpla.".into(),
        M::DrawWarning(Outlook::Stalemate) => "Cuidado: deja alguna jugada al rey rival, o lo ahogarás.".into(),
        M::DrawWarning(_) => "Cuidado: que el rey rival no pueda capturar tu torre.".into(),
        M::PassingRules => "Tres partidas seguidas superan un paso. Pedir una pista, deshacer, fallar una jugada o mirar Explicar es buena práctica, pero corta la racha. También la corta una partida sin resolver.".into(),
        M::HintWarning => "Una partida con pista es buena práctica, pero no cuenta y corta tu racha. Si quieres la pista, pídela otra vez.".into(),
        M::ExplainVisited => "Has mirado Explicar, y eso cuenta como ayuda.".into(),
        M::StepPassed => "superado".into(),
        M::CannotCount => "Esta partida es de práctica y no cuenta: en este dispositivo su posición ya se ha jugado o ha tenido ayuda.".into(),
        M::StreakEnded(games) => format!("Eso corta tu racha de {}.", format_count(games, "partida")),
        M::Practised => "¡Buena práctica! Esta partida no cuenta. Para que cuente, resuelve la siguiente a la primera y sin ayuda.".into(),
        M::GamesLeft(0) => "¡Resuelta!".into(),
        M::GamesLeft(1) => "¡Resuelta! Una más y superas este paso.".into(),
        M::GamesLeft(games) => format!("¡Resuelta! Con {games} más seguidas superas este paso."),
        M::Passed(Step::Test) => "¡Has superado el examen! Has dado mate desde el centro del tablero, sin ayuda y contra la mejor defensa.".into(),
        M::Passed(_) => "¡Has superado este paso!".into(),
        M::NextStep(name) => format!("Siguiente paso: {name}."),
        M::CourseFinished => "Con esto terminas el curso.".into(),
        M::PersonalBest(games) => format!("Tu récord sin ayuda: {} sin fallar.", format_count(games, "partida")),
        M::HowToChooseStep => "Escribe paso y un número para ir a ese paso.".into(),
        M::TaskName { task: Mode::Defend, .. } => "Defensa contra la máquina".into(),
        M::TaskName { task: Mode::Predict, .. } => "Adivinar las jugadas de la máquina".into(),
        M::TaskName { task: Mode::Practise(Goal::Method), .. } => "Mate según las reglas".into(),
        M::TaskName { task: Mode::Practise(Goal::Fastest), target } => target.map_or("El mate más rápido".into(), |length| translate(M::MateIn(length))),
        M::TaskName { task: Mode::Practise(Goal::Step(step)), .. } => format!("Paso {} ({})", step.number(), translate(M::StepName(step))),
        M::AttemptResult(attempt) => describe_result(attempt),
        M::HelpCounts(help) => format_help_counts(help, ["pista", "retroceso", "rechazo", "visita"], " a «Explicar»").unwrap_or("no consta ayuda".into()),
        M::AttemptsTitle => "Quién hizo qué".into(),
        M::NoRules => "El juego perfecto no sigue reglas.".into(),

        // Positions
        M::NotAFen { text, error } => format!("{text} no es un FEN ({})", match error {
            ParseFenError::InvalidBoard | ParseFenError::InvalidPocket => "el tablero está mal escrito",
            ParseFenError::InvalidTurn => "el turno debe ser w o b",
            ParseFenError::InvalidCastling => "los enroques están mal escritos",
            ParseFenError::InvalidEpSquare => "la casilla al paso está mal escrita",
            ParseFenError::InvalidFen => "un ejemplo es 8/8/8/4k3/8/8/8/R3K3 w - - 0 1",
            _ => "un contador de jugadas está mal escrito",
        }),
        M::IllegalPosition { text, kinds } => format!("{text} es una posición ilegal: {}", match kinds {
            _ if kinds.intersects(Kinds::EMPTY_BOARD | Kinds::MISSING_KING | Kinds::TOO_MANY_KINGS) => "cada bando necesita un rey",
            _ if kinds.contains(Kinds::OPPOSITE_CHECK) => "los reyes se tocan, o está en jaque el bando que no mueve",
            _ if kinds.contains(Kinds::PAWNS_ON_BACKRANK) => "hay un peón en la primera o la última fila",
            _ => "no puede darse en el ajedrez normal",
        }),
        M::NotKrk(text) => format!("{text} no es rey y torre contra rey"),
        M::NoMoveIn { text, why } => format!("en {text} no hay nada que jugar ({why})"),
        M::NotAUciMove(text) => format!("{text} no es una jugada UCI como a1a2"),
        M::IllegalUciMove { text, fen } => format!("{text} no es una jugada legal en {fen}"),
        M::UnknownRow { name, rows } => format!("{name} no es el nombre de una regla; una lista admite {rows}"),
        M::RepeatedRow { name, rows } => format!("{name} está dos veces en la lista, que admite una vez cada una de estas: {rows}"),

        // PGN
        M::GameLocation { game, line, white, black } => format!("partida {game}, línea {line}, {white} contra {black}"),
        M::InvalidMoveToken { token, number } => format!("{token}, en la jugada {number}, no es una jugada"),
        M::IllegalMoveToken { token, number } => format!("{token}, en la jugada {number}, es ilegal"),
        M::AmbiguousMoveToken { token, number } => format!("{token}, en la jugada {number}, es ambigua"),
        M::ForeignLetters(word) => format!("{word} no usa las letras inglesas del PGN, donde R es la torre; guarda la partida con K, Q, R, B y N"),
        M::UnclosedBracket(bracket) => format!("hay un '{bracket}' sin cerrar"),
        M::UnmatchedParenthesis => "hay un ')' que no cierra ninguna variante".into(),
        M::NestedTooDeep(depth) => format!("hay más de {depth} variantes anidadas"),
        M::TooManyPlies(limit) => format!("la partida tiene más de {limit} medias jugadas, que es el límite aquí, y se copia sin comentarios"),
        M::TooManyTokens(limit) => format!("la partida tiene más de {limit} jugadas, comentarios y paréntesis, y se copia sin comentar"),
        M::UnsupportedVariant(name) => format!("la variante {name} puede tener otras reglas que el ajedrez, y la partida se copia sin comentarios"),
        M::GameTooLarge(line) => format!("la lectura se ha detenido en la línea {line}, donde una partida ocupa más de 16 MiB; no se han leído ni esa ni las siguientes"),
        M::NotText => "este archivo no se puede leer, porque es binario o es UTF-16 sin marca de orden de bytes; guárdalo como texto UTF-8".into(),
        M::AssumedCodePage(name) => format!("hay texto que no está en UTF-8 y se ha leído como {name}; si las letras salen mal, elige otra codificación (--encoding)"),
        M::InvalidConfigTag { tag, cause, is_replaced } => format!("se {} la etiqueta {tag}: {cause}", if is_replaced { "sustituye" } else { "ignora" }),
        M::ReplacedBytes(name) => format!("hay bytes que no son válidos en {name} y se han sustituido por U+FFFD; elige otra codificación"),
        M::EmptyInput => "no hay ninguna partida que comentar: la entrada está vacía".into(),
        M::NoSuchStrategy => "no existe esa estrategia".into(),
        M::TextOutsideGames { line, text } => {
            format!("línea {line}: {text} no es una etiqueta ni una jugada, así que el texto hasta la siguiente partida queda en líneas %")
        }
        M::BrokenGames { games: 1, .. } => "no se ha podido leer entera la partida".into(),
        M::BrokenGames { broken, games } => format!("partidas que no se han podido leer enteras: {broken} de {games}"),
        M::TextButNoGame => "hay texto, pero ninguna partida en PGN".into(),

        // The terminal
        M::Greeting => include_str!("spanish/greeting.txt").trim_end().into(),
        M::Prompt(Mode::Predict) => "Tu predicción".into(),
        M::Prompt(_) => "Tu jugada".into(),
        M::NextPrompt => "Y ahora".into(),
        M::InputHelp(Mode::Defend) => "Escribe la casilla de tu rey, o pista, por qué, reglas, ver, deshacer, ayuda o salir.".into(),
        M::InputHelp(_) => "Escribe una jugada como Th4 o Rd2, o pista, por qué, reglas, deshacer, ayuda o salir.".into(),
        M::MoveSyntaxHelp(Mode::Defend) => "Escribe la jugada como Rd4, como e5d4, o solo con la casilla del rey, d4.".into(),
        M::MoveSyntaxHelp(_) => "Escribe la jugada como Th4, como a4h4 o, si es del rey, solo con su casilla, d2.".into(),
        M::CommandNames(Command::Hint) => "pista".into(),
        M::CommandNames(Command::Why) => "por qué, porque".into(),
        M::CommandNames(Command::Rules) => "reglas".into(),
        M::CommandNames(Command::Undo) => "deshacer".into(),
        M::CommandNames(Command::Resign) => "abandonar, abandono, rendirse".into(),
        M::CommandNames(Command::New) => "nueva, nuevo, otra, siguiente".into(),
        M::CommandNames(Command::Step) => "paso, pasos".into(),
        M::CommandNames(Command::Watch) => "ver".into(),
        M::CommandNames(Command::Help) => "ayuda".into(),
        M::CommandNames(Command::Quit) => "salir, fin".into(),
        M::CommandHelp(Command::Hint) => "pedir una pista, o una más clara".into(),
        M::CommandHelp(Command::Why) => "ver cómo se decide la última jugada del bando de la torre".into(),
        M::CommandHelp(Command::Rules) => "mostrar las reglas".into(),
        M::CommandHelp(Command::Undo) => "deshacer tu última jugada".into(),
        M::CommandHelp(Command::Resign) => "abandonar esta partida".into(),
        M::CommandHelp(Command::New) => "empezar otra".into(),
        M::CommandHelp(Command::Step) => "ver los pasos del curso o, con un número, ir a uno".into(),
        M::CommandHelp(Command::Watch) => "ver la partida más larga de la máquina".into(),
        M::CommandHelp(Command::Help) => "mostrar esto otra vez".into(),
        M::CommandHelp(Command::Quit) => "salir del programa".into(),
        M::TryStrict(square) => format!("A la máquina original se le pueden sacar tablas: play --lang es --strategy Strict --king {square}"),
        M::TryHardest(square) => {
            format!("No conocía la regla de las cincuenta jugadas, y desde la casilla adecuada puedes aguantar más que ella: prueba --king {square}.")
        }
        M::GameOverHelp => "Escribe deshacer para volver atrás, nueva para otra partida, o salir.".into(),
        M::NotAMove(text) => format!("{text} no es una jugada. Prueba con ayuda."),
        M::Zone => "zona".into(),
        M::LongestGame { length, against } => format!("Contra {}, la partida más larga desde aquí acaba con mate en {length}:", describe_strategy(against)),
        M::MovesToMate => "Hasta el mate".into(),
        M::BareList => "Solo las reglas".into(),
        M::NoMate => "sin mate".into(),
        M::InvalidStartSquare(square) => {
            format!("en la posición de la máquina el rey solitario no puede empezar en {square}; elige una casilla de las filas 1 a 6, fuera de la columna b")
        }
        M::TooFewPositions(positions) => format!("solo existen {positions} posiciones así"),

        // Files and arguments
        M::Error => "error".into(),
        M::InvalidArgument { argument: "", .. } => "los argumentos no son válidos (prueba --help)".into(),
        M::InvalidArgument { argument, value: "", .. } => format!("{argument} falta, sobra o no se reconoce (prueba --help)"),
        M::InvalidArgument { argument, value, .. } => format!("{value} no es un valor válido para {argument} (prueba --help)"),
        M::CannotRead(file) => format!("no se puede leer {file}"),
        M::CannotWrite(file) => format!("no se puede escribir en {file}"),
        M::InFile(file) => format!("en {file}"),
        M::AtLine { file, line } => format!("{file}, línea {line}"),
        M::NoPosition(file) => format!("{file} no contiene ninguna posición"),
        M::InvalidLineCount(lines) => format!("líneas sin una posición que se pueda jugar: {lines}"),
        M::LineTooLong => "la línea ocupa más de 1 MiB".into(),
        M::ReadingTerminal => "Leyendo PGN del terminal. Pégalo y cierra la entrada.".into(),
        M::OutputIsInput(file) => format!("{file} es a la vez la entrada y la salida; escribe en otro archivo"),
        M::OutputIsStdout(file) => format!("{file} es a la vez el archivo de --pgn y la salida estándar, que borraría sus partidas; imprime en otro archivo"),
        M::CannotSpool { file, directory } => format!("no se puede copiar la tubería {file} a un archivo temporal en {directory}; indica el archivo de entrada"),
        M::InputEmptied(file) => format!("{file} es a la vez la entrada y la salida, y está vacío: '>' vacía el archivo antes de que se pueda leer"),
        M::GameCount(1) => "1 partida".into(),
        M::GameCount(games) => format!("{games} partidas"),
        M::TotalGameCount(games) => format!("{games} partidas en total"),
        M::NotUtf8 => "es UTF-16 o binario, y una partida en UTF-8 lo estropearía; elige otro archivo".into(),
        M::DraftNotWritten { draft, cause } => format!("No se puede guardar la partida en curso en {draft}: {cause}. Se guardará cuando termine."),
        M::DraftFound { draft, file } => format!("{draft} contiene una partida que no está en {file}. Otra sesión la está jugando, o se interrumpió."),
        M::DraftSaved { draft, file } => format!("La partida de {draft} ya está en {file}, así que puedes borrar ese borrador."),
        M::Unsaved { file, cause } => format!("la partida de arriba no se ha guardado en {file}: {cause}"),
        M::GamesNotAdded { first, file, cause } => format!("la partida {first} y las siguientes no se han añadido a {file}: {cause}"),

        // The proof
        M::LegalPositions(positions) => format!("{positions} posiciones legales en las que mueve el bando de la torre"),
        M::CensusColumns => "    casos   máximo  ejemplo".into(),
        M::WonInTime => "dan mate en 50 jugadas o menos".into(),
        M::InCensus(Flaw::TooSlow) => "dan mate, pero en más de 50 jugadas".into(),
        M::InCensus(Flaw::NoMate | Flaw::Repeats | Flaw::LowOnTime | Flaw::Excluded) => "no fallan de inmediato, pero no fuerzan el mate".into(),
        M::InCensus(Flaw::NoRuleMatches) => "no se cumple ninguna regla".into(),
        M::InCensus(Flaw::LosesRook) => "regalan la torre en el acto".into(),
        M::InCensus(Flaw::Illegal) => "indican una jugada ilegal".into(),
        M::InCensus(Flaw::Stalemates) => "ahogan en el acto".into(),
        M::IntendedSetupResult { won, total: all } => {
            format!("Fuerzan el mate en {won} de las {all} posiciones con la torre\nen la columna a, b, g o h y en una fila entre los reyes.")
        }
        M::WonWithinFifty => "Ganadas en 50 jugadas o menos".into(),
        M::OffListMovesAllowed(departures) => format!("excepciones permitidas: {departures}"),
        M::FirstMoveUnder(strategy) => format!("La primera jugada con la estrategia {}", translate(M::StrategyName(strategy.preset()))),
        M::AgainstEveryDefence => "Mate contra toda defensa".into(),
        M::FromHistoricalStart => "Jugadas hasta el mate desde Ra8 y Tb7, según la casilla del rey negro".into(),
        M::GuaranteeHolds => {
            "La garantía se cumple: todas las estrategias salvo la Estricta dan siempre mate en\n50 jugadas o menos sin repetir posición, y \
                todos los mates anunciados son exactos.".into()
        }
        M::ListVerdict { rows, won, total: all } => format!("Por sí solas, tus reglas ({rows}) fuerzan el mate\nen 50 jugadas o menos desde {won} de las {all} posiciones."),
        M::GuaranteeFails => "la garantía no se cumple".into(),
        M::ThousandsSeparator => "\u{a0}".into(),

        // The page
        M::PageTitle => "El Ajedrecista: el autómata de 1912".into(),
        M::Tagline => "Esta máquina de 1912 da mate con rey y torre, con seis reglas fijas.".into(),
        M::LanguageName => "Español".into(),
        M::NavigationLabel => "Qué hacer".into(),
        M::MoreTitle => "Más".into(),
        M::PlayTab => "Jugar".into(),
        M::PredictTab => "Adivinar".into(),
        M::PractiseTab => "Practicar".into(),
        M::ExplainTab => "Explicar".into(),
        M::WorkshopTab => "Taller".into(),
        M::ReviewTab => "Revisar".into(),
        M::WorksheetTab => "Ficha".into(),
        M::StoryTab => "Historia".into(),
        M::Sound => "Sonido".into(),
        M::SpokenCheck => "¡Jaque al rey!".into(),
        M::SpokenMate => "¡Mate!".into(),
        M::BoardLabel => "Tablero. Las flechas van de casilla en casilla. Intro levanta una pieza y la pone, y Escape la suelta.".into(),
        M::HintButton => "Pista".into(),
        M::UndoButton => "Deshacer".into(),
        M::ResignButton => "Abandonar".into(),
        M::NewButton => "Nueva partida".into(),
        M::AnotherButton => "Otra posición".into(),
        M::NextGameButton => "Siguiente".into(),
        M::NextStepButton => "Paso siguiente".into(),
        M::StartOverButton => "Empezar el curso de cero".into(),
        M::EraseButton => "Sí, borrar todo el progreso".into(),
        M::NameLabel => "Tu nombre, para las partidas guardadas".into(),
        M::SaveButton => "Guardar PGN".into(),
        M::SaveLastButton => "Guardar la partida anterior".into(),
        M::FlipBoardButton => "Girar el tablero".into(),
        M::PlayFromHere => "Jugar desde aquí".into(),
        M::PractiseFromHere => "Practicar desde aquí".into(),
        M::ExplainFromHere => "Explicar esta posición".into(),
        M::StrategyLabel => "Estrategia".into(),
        M::StartLabel => "Inicio".into(),
        M::LevelLabel => "Dificultad".into(),
        M::GoalLabel => "Paso u objetivo".into(),
        M::AnyLevel => "Cualquier posición".into(),
        M::HistoricalStart => "La original".into(),
        M::HardestStart => "La más difícil para la máquina".into(),
        M::RandomStart => "Al azar".into(),
        M::GivenStart => "Esta posición".into(),
        M::FailingStart => "Donde fallan tus reglas".into(),
        M::TryFailingStart => "¿Dan mate siempre? En Más, elige el inicio donde fallan tus reglas.".into(),
        M::NoFailure => "Estas reglas nunca fallan: dan mate desde todas las posiciones en 50 jugadas o menos.".into(),
        M::DragTheKing(side) => format!("Eres el rey {}. Resiste: arrástralo, o tócalo y toca una casilla.", side.fold_wb("blanco", "negro")),
        M::DragAPiece => "Arrastra una pieza, o tócala y toca después una casilla.".into(),
        M::CanOutlast => "A la máquina original se le pueden sacar tablas. En Más, elige la estrategia Estricta y el inicio más difícil para ella.".into(),
        M::UndoBringsBack => "Deshacer recupera la partida anterior.".into(),
        M::EarlierGame => "No quedaban jugadas que deshacer, así que esta es tu partida anterior.".into(),
        M::ListTitle => "Las reglas".into(),
        M::RuleFails => "no".into(),
        M::RuleFires => "sí".into(),
        M::RuleOverruled => "sí, pero no se juega".into(),
        M::ExplainTask => "Mueve cualquier pieza, o recorre la partida más larga.".into(),
        M::FenLabel => "Posición (FEN)".into(),
        M::ShowButton => "Mostrar".into(),
        M::TurnLabel => "Mueven las".into(),
        M::RookLabel => "La torre es de las".into(),
        M::SideName(side) => color_name(side).into(),
        M::CannotPlace(PositionEditError::Occupied(square)) => format!("En {square} ya hay otra pieza."),
        M::CannotPlace(PositionEditError::AdjacentKings) => "Los reyes no pueden estar uno junto al otro.".into(),
        M::CannotPlace(PositionEditError::InCheck) => "El rey solitario está en jaque, así que le toca mover a él.".into(),
        M::CannotPlace(PositionEditError::NoRook) => "La torre ya está capturada. Retrocede para cambiar la posición.".into(),
        M::MapButton => "Mapa".into(),
        M::RefutationButton => "Solo reglas".into(),
        M::RefutationTask => "Desde aquí las reglas solas fallan. Avanza para ver por qué.".into(),
        M::RefutationEnd => "Aquí es donde fallan las reglas solas.".into(),
        M::NoMateBy(strategy) => format!("El juego perfecto daría mate desde aquí, pero {} no puede forzarlo a tiempo.", describe_strategy(strategy)),
        M::AnotherExample => "Otro ejemplo".into(),
        M::BuiltInRulesButton => "Usar las reglas de la máquina".into(),
        M::FirstButton => "Primera jugada".into(),
        M::BackButton => "Anterior".into(),
        M::NextButton => "Siguiente".into(),
        M::LastButton => "El final".into(),
        M::MovesTitle => "Las jugadas".into(),
        M::ListOf1912 => "Reglas de 1912".into(),
        M::CustomList => "Tus reglas".into(),
        M::WithHelp => "Con ayuda".into(),
        M::ListFails => "las reglas solas fallan".into(),
        M::ReviewTask => "Abre tus partidas, suelta aquí sus archivos o pégalas. No salen de tu dispositivo.".into(),
        M::OpenButton => "Abrir archivos PGN".into(),
        M::PasteLabel => "O pega el PGN".into(),
        M::GameLabel => "Partida".into(),
        M::EncodingLabel => "Codificación".into(),
        M::PerGameStrategy => "La de cada partida".into(),
        M::DownloadButton => "Descargar con comentarios".into(),
        M::NoEndgame => "Ninguna de estas partidas llega a rey y torre contra rey.".into(),
        M::SampleButton => "Probar con una partida de ejemplo".into(),
        M::SamplePupil => "Alumno".into(),
        M::AssumedEncoding(name) => format!("Hay partidas que no están en UTF-8 y se han leído como {name}. Si las letras salen mal, elige otra en Codificación."),
        M::UserNote => "Nota:".into(),
        M::NothingToRead => "No hay nada que revisar: el archivo o el recuadro está vacío.".into(),
        M::Unreadable => "Eso no se puede leer. Si es una carpeta, elige un archivo PGN de dentro.".into(),
        M::OnlyEndgameRestored => "Un enlace o una recarga solo guarda este final. Para el resto, abre el archivo otra vez.".into(),
        M::EmptyEndgame => "La partida acaba justo al llegar a rey y torre contra rey.".into(),
        M::MoreNotices(notices) => format!("y {notices} más como estos"),
        M::SomeGamesLabel { shown, total } => format!("Partida (las {shown} más cercanas de {total}; elige la última para ver más)"),
        M::WorksheetTitle => "El mate de rey y torre".into(),
        M::WorksheetTask => "Juegan las blancas. Encuentra el mate más rápido contra la mejor defensa.".into(),
        M::PupilName => "Nombre".into(),
        M::SheetNumber(seed) => format!("Ficha {seed}"),
        M::Answers => "Soluciones".into(),
        M::PrintButton => "Imprimir".into(),
        M::OthersButton => "Otras posiciones".into(),
        M::StoryTitle => "Una máquina sin nadie dentro".into(),
        M::Story => include_str!("spanish/story.txt").trim_end().into(),
        M::Credits => {
            "Software libre bajo la GPL, versión 3 o posterior. El tablero es Chessground, de Lichess, con piezas de Colin M. L. Burnett. \
                El texto en español lo ha escrito un modelo de lenguaje y no lo ha leído un hablante nativo.".into()
        }
        M::WatchButton => "Ver su partida más larga".into(),
        M::KioskButton => "Modo exposición".into(),
        M::KioskWarning => {
            "Para un museo o una sala. Cada visitante empieza de cero, y no puede guardar, imprimir ni abrir archivos. Lo que esté abierto \
                se cierra, y solo se sale cambiando la dirección.".into()
        }
        M::StartKioskButton => "Activarlo".into(),
        M::CancelButton => "Cancelar".into(),
        M::TouchToPlay => "Toca la pantalla para jugar contra la máquina.".into(),
        M::RunButton => "Reproducir".into(),
        M::LinkTooLong => "El enlace es demasiado largo.".into(),
        M::PieceName(Piece { color, role }) => {
            format!("{} {}", piece_name(role), if role == Role::Rook { color.fold_wb("blanca", "negra") } else { color.fold_wb("blanco", "negro") })
        }
        M::PositionDescription { pieces, turn } => format!("Posición: {pieces}. Mueven las {}.", color_name(turn)),
        M::LampsLit(lit) => format!("Luces encendidas: {lit} de 3"),
        M::MateIn(0) => "Jaque mate".into(),
        M::MateIn(length) => format!("Mate en {length}"),
        M::TraceTitle(played) => format!("Las reglas aplicadas a {played}"),
        M::ListOnBoard => "Las reglas, probadas en este tablero".into(),
        M::PolicyDescription(Policy::AlwaysFollowList) => "Tus reglas, aunque fallen".into(),
        M::PolicyDescription(Policy::FewestOffListMoves) => "Tus reglas, con el mínimo de excepciones".into(),
        M::PolicyDescription(_) => "Tus reglas o, si fallan, el mate más corto".into(),
        M::StrategyDescription(Preset::Torres) => "sus reglas, salvo donde fallan".into(),
        M::StrategyDescription(Preset::Strict) => "la máquina de 1912".into(),
        M::StrategyDescription(Preset::Complete) => "sus reglas y cinco más".into(),
        M::StrategyDescription(Preset::Box) => "seis reglas para aprender el mate".into(),
        M::StrategyDescription(Preset::Perfect) => "el mate más corto".into(),
        M::MapLegend(strategy) => {
            format!("Cada número indica cuántas jugadas necesita {} para dar mate con el rey solitario en esa casilla. En las rayadas, {} \
                no bastan para dar mate en cincuenta jugadas.", describe_strategy(strategy), strategy.custom_list().map_or("las reglas de 1912", |_| "tus reglas"))
        }
        M::EquallyFast(format_move_count) => format!("Igual de rápido: {format_move_count}"),
        M::UnknownLinkKey(key) => format!("El enlace contiene {key}, que no es un ajuste de esta página."),
        M::UnusedLinkKey(key) => format!("El enlace contiene {key}, que aquí no sirve."),
        M::LinkConflict { dropped, kept } => format!("En el enlace, {dropped} no encaja con {kept}, así que se omite."),
        M::UnavailableInKiosk(tab) => format!("El modo exposición no tiene «{tab}», así que empieza en «Jugar»."),
        M::PlyOutOfRange => "El enlace apunta más allá del final de la partida.".into(),
        M::InvalidLinkValue { key, value } => format!("En el enlace, {value} no es un valor válido para {key}."),
        M::FileTooLarge(megabytes) => format!("Esta página lee como mucho {megabytes} MB de PGN. 'ajedrecista annotate' lee cualquier tamaño."),

        // The workshop
        M::WorkshopTask => "Cambia las reglas de la máquina. Cada cambio se prueba desde todas las posiciones y contra todas las defensas.".into(),
        M::MatesFrom(all) => format!("de {all} posiciones acaban en mate en 50 jugadas o menos."),
        M::LongestMate(length) => format!("El más largo de tus mates lleva {}.", format_move_count(length)),
        M::ChangeWon(positions) => format!("El último cambio suma {positions}."),
        M::ChangeLost(positions) => format!("El último cambio resta {positions}."),
        M::ChangeNeutral => "El último cambio no suma ni resta.".into(),
        M::YourRules => "Tus reglas. Se prueban desde arriba, y decide la primera que se cumple.".into(),
        M::SpareRules => "Reglas de repuesto. Para usar una, elige su lugar.".into(),
        M::PositionOfRule(name) => format!("Lugar de la regla {name}"),
        M::AtTheTop => "La primera".into(),
        M::BelowRule(name) => format!("Tras {name}"),
        M::NotInUse => "Sin usar".into(),
        M::TurnName => "girar".into(),
        M::TurnCondition => "la barrera está en una columna".into(),
        M::TurnAction => "las reglas de abajo leen filas por columnas y columnas por filas".into(),
        M::SameAsMate => "igual que la regla «mate»".into(),
        M::NeverFires => "nunca le llega el turno".into(),
        M::FiresIn(positions) => format!("decide en {positions} posiciones"),
        M::FailuresTitle => "Dónde fallan tus reglas. Elige un caso para ver un ejemplo.".into(),
        M::FailsIn { positions, flaw: Flaw::TooSlow } => format!("En {positions} posiciones necesitan más de 50 jugadas, y para entonces ya son tablas"),
        M::FailsIn { positions, flaw } => format!("En {positions} posiciones {}", translate(M::InCensus(flaw))),
        M::ChallengeLabel => "Reto".into(),
        M::NoChallenge => "Ninguno: prueba lo que quieras".into(),
        M::FirstChallenge => "Primer reto".into(),
        M::NextChallenge => "Siguiente reto".into(),
        M::ChallengeName(Challenge::Repair) => "Repara la máquina".into(),
        M::ChallengeName(Challenge::Build) => "Construye una máquina".into(),
        M::ChallengeName(Challenge::Half) => "Más de la mitad".into(),
        M::ChallengeName(Challenge::Mend) => "Termina la obra de Torres".into(),
        M::ChallengeName(Challenge::Fewest) => "Solo seis reglas".into(),
        M::ChallengeTask(Challenge::Repair) => {
            format!("Dos reglas de 1912 están intercambiadas. Mira cómo fallan, y haz que la cifra vuelva a {}.", group_digits(WON_IN_1912, &translate(M::ThousandsSeparator)))
        }
        M::ChallengeTask(Challenge::Build) => {
            "Construye una máquina que dé mate desde todas las posiciones. Añade las reglas de una en una, desde el mate hacia atrás. La \
                correcta puede sumar poco al principio.".into()
        }
        M::ChallengeTask(Challenge::Half) => "Mejora la máquina de 1912 para que dé mate desde más de la mitad de las posiciones.".into(),
        M::ChallengeTask(Challenge::Mend) => "Da mate desde todas las posiciones en 50 jugadas o menos, y que cada regla de 1912 siga decidiendo en alguna.".into(),
        M::ChallengeTask(Challenge::Fewest) => "Da mate desde todas las posiciones con solo seis reglas, sin contar «girar». No sabemos hacerlo con menos.".into(),
        M::FirstHint(Challenge::Repair) => "Debajo de tus reglas, abre el ejemplo en el que regalan la torre. ¿Qué regla mueve la torre?".into(),
        M::SecondHint(Challenge::Repair) => "La torre se acerca demasiado al rey solitario. ¿Qué regla la habría alejado, y por qué no se llegó a probar?".into(),
        M::FirstHint(Challenge::Build) => "Piensa desde el final de la partida. ¿Qué regla la termina? ¿Y qué regla prepara esa jugada?".into(),
        M::SecondHint(Challenge::Build) => {
            "Antes, la torre estrecha el cerco. Si no puede, le toca al rey: junto a su torre o, si no, más cerca del rey solitario. Una \
                regla que siempre se cumple va la última.".into()
        }
        M::FirstHint(Challenge::Half) => {
            "Las reglas de 1912 funcionan cuando la torre hace de barrera desde un lado del tablero. ¿Qué reglas de repuesto la llevan allí?".into()
        }
        M::SecondHint(Challenge::Half) => {
            "B y C forman la barrera, y D lleva la torre a su extremo. La cifra baja hasta que añades «girar», porque la barrera puede ir \
                por una columna.".into()
        }
        M::FirstHint(Challenge::Mend) => "Abre el ejemplo que necesita más de 50 jugadas. ¿Qué jugadas no acercan el mate?".into(),
        M::SecondHint(Challenge::Mend) => "La regla 4a espera aunque el rey pueda acercarse. Una regla de repuesto mueve el rey, si se prueba antes.".into(),
        M::FirstHint(Challenge::Fewest) => "Una barrera encierra al rey solitario por un lado. ¿Qué regla de repuesto lo encierra por dos?".into(),
        M::SecondHint(Challenge::Fewest) => "Las reglas cuyo nombre es una palabra valen en cualquier dirección, así que no necesitan a las demás.".into(),
        M::LastHint(rules) => format!("Prueba estas, desde arriba: {rules}."),
        M::ChallengeMet => "¡Reto superado!".into(),
        M::ForbiddenRow(name) => format!("Este reto no permite «{name}»."),
        M::MisplacedRow(name) => format!("La regla «{name}» llega demasiado pronto. Prueba otra en su lugar, aunque de momento sume menos."),
        M::UnusedRule(name) => format!("La regla {name} de 1912 nunca decide, y tienen que hacerlo las seis."),
        M::TooManyRules(count) => format!("Eso son {count} reglas, y solo se permiten seis."),
        M::TurnIsNoRule => "no es una regla, así que no cuenta".into(),
        M::PlayAgainstRules => "Jugar contra estas reglas".into(),
        M::ResetRules => "Empezar de nuevo".into(),
        M::BackToWorkshop => "Volver al Taller".into(),
    }
}

fn describe_result(attempt: &AttemptRecord) -> String {
    let moves = format_count(attempt.move_count, "jugada");
    let score = attempt
        .score
        .map(|score| format!("aciertos: {} de {}", score.correct_count, score.total_count));
    let result = match (attempt.task, attempt.outcome) {
        (Mode::Predict, _) => {
            let suffix = if attempt.is_finished() { "" } else { ", sin terminar" };
            return score.unwrap_or("no constan los aciertos".into()) + suffix;
        }
        (Mode::Defend, _) if attempt.is_mate => format!("mate recibido en {moves}"),
        (Mode::Defend, Outcome::Known(KnownOutcome::Draw)) => format!("tablas tras {moves}"),
        (Mode::Defend, Outcome::Known(_)) => format!("abandono tras {moves}"),
        (Mode::Defend, Outcome::Unknown) => format!("interrumpida tras {moves}"),
        _ if attempt.task.drill().is_some() && attempt.is_met => {
            format!("ejercicio resuelto en {moves}")
        }
        _ if attempt.task.drill().is_some() => format!("ejercicio sin resolver, con {moves}"),
        _ if attempt.is_met => format!("logrado, en {moves}"),
        _ if attempt.is_mate => format!("no logrado, hicieron falta {moves}"),
        _ if attempt.is_finished() => format!("no logrado, sin mate tras {moves}"),
        _ => format!("no logrado, sin terminar tras {moves}"),
    };
    [Some(result), score].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn format_move_count(number: u8) -> String {
    format_count(number, "jugada")
}

fn color_name(side: Color) -> &'static str {
    side.fold_wb("blancas", "negras")
}

fn piece_name(role: Role) -> &'static str {
    match role {
        Role::Pawn => "peón",
        Role::Knight => "caballo",
        Role::Bishop => "alfil",
        Role::Rook => "torre",
        Role::Queen => "dama",
        Role::King => "rey",
    }
}

fn piece_with_article(role: Role) -> &'static str {
    if role == Role::King { "el rey" } else { "la torre" }
}

fn format_zone(zone: Option<&str>) -> String {
    zone.map_or("fuera de las zonas".into(), |lines| format!("en {lines}"))
}

fn describe_strategy(strategy: Strategy) -> String {
    match strategy.custom_list() {
        _ if !strategy.follows_list() => "el juego perfecto".into(),
        Some(_) => "la máquina con tus reglas".into(),
        None => format!("la estrategia {}", translate(M::StrategyName(strategy.preset()))),
    }
}
