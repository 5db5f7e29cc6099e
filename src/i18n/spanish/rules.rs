//! The Spanish text of each rule. `english/rules.rs` documents the functions.

use crate::i18n::message::format_count;
use crate::{Axis, Order, Rule};

/// The display name of `rule`. Lists and labels keep the English names.
pub fn rule_name(rule: Rule) -> &'static str {
    match rule {
        Rule::Trap => "trampa",
        Rule::Shrink => "encoger",
        Rule::Guard => "escoltar",
        Rule::Approach => "acercarse",
        Rule::Gather => "reunir",
        Rule::One | Rule::Two | Rule::Three | Rule::FourA | Rule::FourB | Rule::FourC => {
            rule.name()
        }
        Rule::A | Rule::B | Rule::C | Rule::D | Rule::E | Rule::Mate => rule.name(),
    }
}

#[rustfmt::skip]
pub fn format_condition(rule: Rule, axis: Axis, lone: &str) -> String {
    let [rank, file] = axis_names(axis);
    let rook_is_adjacent = || format!("la torre está a una {rank} del rey {lone}");
    let [outer, middle] = if axis == Axis::Rank { ["a, b, g o h", "c, d, e o f"] } else { ["1, 2, 7 u 8", "3, 4, 5 o 6"] };
    match rule {
        Rule::One => format!("el rey {lone} está en la zona de la torre"),
        Rule::Two => format!("la torre está a más de una {rank} del rey {lone}"),
        Rule::Three => format!("{} y los reyes distan más de dos {rank}s", rook_is_adjacent()),
        Rule::FourA => format!("{} y en la {file} {outer}, y los reyes distan dos {rank}s y un número impar de {file}s", rook_is_adjacent()),
        Rule::FourB => format!("{} y los reyes distan dos {rank}s y 2, 4 o 6 {file}s", rook_is_adjacent()),
        Rule::FourC => format!("{} y los reyes distan dos {rank}s en la misma {file}", rook_is_adjacent()),
        Rule::A | Rule::Mate => "la torre puede dar mate".into(),
        Rule::B => format!("una jugada tranquila a la línea contigua al rey {lone} forma la primera barrera, o una en el otro sentido con menos espacio"),
        Rule::C => "falta la barrera".into(),
        Rule::D => format!("la torre está en la {file} {middle}"),
        Rule::E => format!("{} y los reyes distan dos {rank}s y 3, 5 o 7 {file}s", rook_is_adjacent()),
        Rule::Trap => format!("una jugada deja al rey {lone} solo casillas en las que recibe mate"),
        Rule::Shrink => "la torre puede encoger la caja y quedar a salvo, haciendo de barrera".into(),
        Rule::Guard => "el rey puede ponerse junto a la torre sin pisar el borde".into(),
        Rule::Approach => "el rey tiene una jugada que mantiene la torre como barrera".into(),
        Rule::Gather => "no se cumple ninguna regla anterior".into(),
    }
}

#[rustfmt::skip]
pub fn format_instruction(rule: Rule, axis: Axis) -> String {
    let [rank, file] = axis_names(axis);
    match rule {
        Rule::One => format!("la torre cruza por su {rank} al borde opuesto"),
        Rule::Two | Rule::FourC => format!("la torre se acerca una {rank}"),
        Rule::Three => format!("el rey se acerca una {rank}"),
        Rule::FourA => format!("jugada de espera: la torre pasa a la otra {file} exterior de su lado"),
        Rule::FourB | Rule::E => format!("el rey se acerca una {file}"),
        Rule::A | Rule::Mate => "da mate".into(),
        Rule::B => "haz la que deje menos espacio, y a igualdad la de la fila".into(),
        Rule::C => "la jugada tranquila que más aleja la torre del rey solitario, sumando filas y columnas".into(),
        Rule::D => format!("la torre va por su {rank} al borde más alejado del rey solitario"),
        Rule::Trap => "haz esa jugada".into(),
        Rule::Shrink => "hazlo (la máquina elige la caja más pequeña)".into(),
        Rule::Guard | Rule::Approach => "de esas casillas, ve a la más cercana al rey solitario en línea recta".into(),
        Rule::Gather => "la jugada que más junta al rey y la torre en línea recta".into(),
    }
}

pub fn move_verb(rule: Rule) -> &'static str {
    match rule {
        Rule::One => "cruza a",
        Rule::Two | Rule::Three | Rule::FourC => "avanza a",
        Rule::FourA => "espera en",
        Rule::FourB | Rule::E => "se desplaza a",
        Rule::C => "se retira a",
        Rule::D => "se desliza a",
        Rule::Guard | Rule::Approach => "pasa a",
        Rule::A | Rule::B | Rule::Mate | Rule::Trap | Rule::Shrink | Rule::Gather => "va a",
    }
}

pub fn format_purpose(Order { rule, fence, axis, box_size, .. }: Order) -> String {
    let [rank, _] = axis_names(axis);
    match rule {
        Rule::One => "para quedar fuera de su alcance".into(),
        Rule::Two => format!("para dejarle una {rank} menos"),
        Rule::Three => "para ayudar a la torre".into(),
        Rule::FourA => "para obligar a mover al rey solitario".into(),
        Rule::FourB | Rule::E => "en busca de la oposición".into(),
        Rule::FourC => format!("y con el jaque hace retroceder una {rank} al rey solitario"),
        Rule::A | Rule::Mate => "y termina la partida".into(),
        Rule::B => {
            let room = fence.map_or(0, |fence| fence.room);
            format!("y le deja {}", format_count(room, axis_names(Axis::of(fence))[0]))
        }
        Rule::C => "para poder cortarle el paso desde lejos".into(),
        Rule::D => format!("para mantener esa {rank} desde el extremo más lejano"),
        Rule::Trap => "y tiende la trampa".into(),
        Rule::Shrink => {
            format!("y deja una caja de {}", format_count(box_size.unwrap_or(0), "casilla"))
        }
        Rule::Guard => "para escoltar a la torre".into(),
        Rule::Approach => "para acercarse al rey solitario".into(),
        Rule::Gather => "para reunir al rey y la torre".into(),
    }
}

#[rustfmt::skip]
pub fn format_hint(rule: Rule, axis: Axis) -> String {
    let [rank, file] = axis_names(axis);
    match rule {
        Rule::One => format!("el rey rival está en el lado de tu torre: llévala por su {rank} al borde opuesto"),
        Rule::Two => format!("acerca tu torre una {rank} al rey rival"),
        Rule::Three => format!("el rey rival está cortado: acerca tu rey una {rank}"),
        Rule::FourA => format!("haz una jugada de espera: mueve la torre una casilla por su {rank}, sin salir de las dos {file}s exteriores"),
        Rule::FourB | Rule::E => format!("busca la oposición, tu rey frente al suyo: acércate una {file}"),
        Rule::FourC => "tienes la oposición: da jaque con la torre y haz retroceder al rey rival".into(),
        Rule::A | Rule::Mate => "puedes dar mate: da jaque con la torre de modo que el rey rival no tenga adónde ir".into(),
        Rule::B => "forma otra barrera: pon la torre en la línea entre los reyes que está pegada al suyo, donde deje menos espacio y no se pueda capturar".into(),
        Rule::C => "aún no hay barrera: aleja la torre todo lo posible del rey rival, sumando filas y columnas, sin dar jaque ni ahogar".into(),
        Rule::D => format!("mantén la barrera: lleva la torre por su {rank} al borde más alejado del rey rival"),
        Rule::Trap => "tiende una trampa: deja al rey rival solo casillas en las que luego le des mate. Puede bastar una jugada de espera".into(),
        Rule::Shrink => "encoge la caja, con la línea de la torre entre los reyes. Tu rey no debe necesitar más pasos que el rival para llegar a ella".into(),
        Rule::Guard => "pon tu rey junto a tu torre, sin pisar el borde. Elige la casilla más cercana al rey rival en línea recta".into(),
        Rule::Approach => "mueve tu rey, con la línea de la torre entre los reyes. Elige la casilla más cercana al rey rival en línea recta".into(),
        Rule::Gather => "haz la jugada que deje más juntos tu rey y tu torre en línea recta".into(),
    }
}

pub fn axis_names(axis: Axis) -> [&'static str; 2] {
    if axis == Axis::Rank { ["fila", "columna"] } else { ["columna", "fila"] }
}
