//! The columns that a roster needs, and what a header may call them.

use batalha_words::{Entry, Lang, RosterText};
use deunicode::deunicode;

use crate::csv_file::header::{start_of, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Name,
    Element,
    Hp,
    Attack,
    Defense,
}

/// A heading of the second rank counts only where its column has none of the first: beside `Name`, `Pokémon` is
/// some other column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    First,
    Second,
}

impl Column {
    pub const ALL: [Column; 5] = [Column::Name, Column::Element, Column::Hp, Column::Attack, Column::Defense];
    pub const STATS: [Column; 3] = [Column::Hp, Column::Attack, Column::Defense];

    pub fn with_heading(cell: &str) -> Option<(Column, Rank)> {
        let column = match words(cell).concat().as_str() {
            // As in UTF-16 that is read as UTF-8.
            _ if cell.contains('\0') => return None,
            "name" | "nome" => Column::Name,
            "element" | "type" | "tipo" => Column::Element,
            "hp" | "vida" => Column::Hp,
            "attack" | "atk" | "ataque" => Column::Attack,
            "defense" | "def" | "defesa" => Column::Defense,
            "pokemon" | "pokemonname" => return Some((Column::Name, Rank::Second)),
            "type1" | "tipo1" | "elemento" | "typei" | "types" | "tipos" | "primarytype" => {
                return Some((Column::Element, Rank::Second));
            }
            "ps" | "pv" | "pontosdevida" | "health" | "basehp" => return Some((Column::Hp, Rank::Second)),
            "baseattack" => return Some((Column::Attack, Rank::Second)),
            "defence" | "basedefense" => return Some((Column::Defense, Rank::Second)),
            _ => return None,
        };
        // Beside `HP`, `HP %` is some other column too.
        let is_bare = deunicode(start_of(cell)).chars().all(|c| c.is_ascii_alphabetic());
        Some((column, if is_bare { Rank::First } else { Rank::Second }))
    }
}

impl Entry for Column {
    fn translate(self, lang: Lang) -> String {
        lang.text(match self {
            Column::Name => RosterText::NameColumn,
            Column::Element => RosterText::ElementColumn,
            Column::Hp => RosterText::HpColumn,
            Column::Attack => RosterText::AttackColumn,
            Column::Defense => RosterText::DefenseColumn,
        })
    }
}
