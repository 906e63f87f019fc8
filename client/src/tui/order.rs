//! Choosing a team.

use std::sync::Arc;

use batalha_computer::order;
use batalha_protocol::Move;
use batalha_protocol::battle::{Species, TEAM_SIZE};
use ratatui::Frame;
use ratatui::layout::Rect;

use crate::games::battle::order::OrderScreen;
use crate::games::battle::search::search;
use crate::games::battle::text::BattleText;
use crate::text::{Lang, Text};
use crate::widgets::keys::Key;
use crate::widgets::{self, Field};

/// In a roster up to this long, a digit picks at once.
const ONE_DIGIT: usize = 9;

#[derive(Clone)]
pub struct OrderForm {
    roster: Arc<[Species]>,
    /// Indices of the roster.
    picked: Vec<usize>,
    query: Field,
    cursor: usize,
}

impl OrderForm {
    pub fn new(roster: Arc<[Species]>) -> OrderForm {
        OrderForm { roster, picked: Vec::new(), query: Field::default(), cursor: 0 }
    }

    pub fn keys(&self) -> Vec<(&'static str, Text<'static>)> {
        let undo_and_leave = [
            ("Backspace", Text::KeyUndo),
            ("Esc", if self.is_searching() { Text::KeyBack } else { Text::KeyLeave }),
        ];
        let keys: &[_] = match self.is_complete() {
            true => &[("Enter", Text::KeyConfirm)],
            false => &[("↑↓", Text::KeyMove), ("Enter", Text::KeyChoose), ("a-z", Text::KeySearch)],
        };
        [keys, &undo_and_leave].concat()
    }

    pub fn is_searching(&self) -> bool {
        !self.query.0.is_empty()
    }

    pub fn clear_search(&mut self) {
        self.query.0.clear();
    }

    /// Gives the move once the team is confirmed, or the reason for refusing a pick.
    pub fn press(&mut self, key: Key) -> Result<Option<Move>, BattleText<'static>> {
        let found = search(&self.roster, &self.query.0);
        match key {
            Key::Backspace if self.query.0.is_empty() => {
                self.cursor = self.picked.pop().unwrap_or(self.cursor)
            }
            Key::Enter if self.is_complete() => return Ok(Some(order(self.picked.iter().copied()))),
            _ if self.is_complete() => {}
            Key::Char(' ') if self.query.0.is_empty() => {}
            Key::Char(digit @ '0'..='9') if self.roster.len() <= ONE_DIGIT && self.query.0.is_empty() => {
                self.pick(search(&self.roster, &digit.to_string()).first().copied())?;
            }
            Key::Char(' ') if self.query.0.parse::<usize>().is_ok() => self.pick(found.first().copied())?,
            Key::Enter => self.pick(found.get(self.cursor).copied())?,
            Key::Char(_) | Key::Backspace => {
                self.query.edit(key);
                self.cursor = 0;
            }
            key => self.cursor = widgets::moved(self.cursor, found.len(), key),
        }
        Ok(None)
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, lang: Lang, title: &str) {
        OrderScreen { roster: &self.roster, picked: &self.picked, query: &self.query, cursor: self.cursor }
            .draw(frame, area, lang, title);
    }

    fn is_complete(&self) -> bool {
        self.picked.len() == TEAM_SIZE
    }

    fn pick(&mut self, index: Option<usize>) -> Result<(), BattleText<'static>> {
        self.clear_search();
        let index = index.ok_or(BattleText::NoSuchPokemon(self.roster.len()))?;
        if self.picked.contains(&index) {
            return Err(BattleText::AlreadyPicked);
        }
        self.picked.push(index);
        self.cursor = (index..self.roster.len())
            .chain(0..index)
            .find(|next| !self.picked.contains(next))
            .unwrap_or(index);
        Ok(())
    }
}
