//! The columns that a roster needs, and what a header may call them.

use std::fmt;

use super::cells::fold;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Name,
    Element,
    Hp,
    Attack,
    Defense,
}

impl Column {
    pub const ALL: [Column; 5] = [Column::Name, Column::Element, Column::Hp, Column::Attack, Column::Defense];
    pub const STATS: [Column; 3] = [Column::Hp, Column::Attack, Column::Defense];

    pub fn with_heading(cell: &str) -> Option<Column> {
        let heading = fold(cell);
        Column::ALL.into_iter().find(|column| column.headings().contains(&heading.as_str()))
    }

    pub fn headings(self) -> &'static [&'static str] {
        match self {
            Column::Name => &["name", "nome"],
            Column::Element => &["element", "type", "tipo"],
            Column::Hp => &["hp", "vida"],
            Column::Attack => &["attack", "atk", "ataque"],
            Column::Defense => &["defense", "def", "defesa"],
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.headings()[0])
    }
}

/// A column's position, counted from 0 and shown as a spreadsheet letters it.
#[derive(Debug, Clone, Copy)]
pub struct Letter(pub usize);

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 >= 26 {
            Letter(self.0 / 26 - 1).fmt(f)?;
        }
        char::from(b'A' + (self.0 % 26) as u8).fmt(f)
    }
}
