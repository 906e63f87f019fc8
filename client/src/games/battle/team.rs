//! Choosing a team from a roster.

use std::sync::Arc;

use batalha_protocol::Move;
use batalha_protocol::battle::{Species, TEAM_SIZE};
use deunicode::deunicode;

use crate::text::{BattleText, ElementName, Lang};

pub struct TeamPicker {
    pub roster: Arc<[Species]>,
    /// Indices of the roster.
    pub picked: Vec<usize>,
}

impl TeamPicker {
    pub fn new(roster: Arc<[Species]>) -> TeamPicker {
        TeamPicker { roster, picked: Vec::new() }
    }

    /// Takes one Pokémon, all that are left, or the whole order afresh. A refusal picks nothing.
    pub fn pick(&mut self, indices: &[usize]) -> Result<(), BattleText<'static>> {
        let left = TEAM_SIZE - self.picked.len();
        let mut team = match indices.len() {
            TEAM_SIZE => Vec::new(),
            count if count == left || (count == 1 && left > 0) => self.picked.clone(),
            _ => return Err(BattleText::WrongCount(left)),
        };
        for &index in indices {
            if team.contains(&index) {
                return Err(BattleText::AlreadyPicked);
            }
            team.push(index);
        }
        self.picked = team;
        Ok(())
    }

    pub fn is_complete(&self) -> bool {
        self.picked.len() == TEAM_SIZE
    }

    pub fn to_move(&self) -> Move {
        batalha_computer::order(self.picked.iter().copied())
    }

    /// The index of the species that has the number `typed`.
    pub fn numbered(&self, typed: &str) -> Option<usize> {
        let number: usize = typed.parse().ok()?;
        if (1..=self.roster.len()).contains(&number) { Some(number - 1) } else { None }
    }

    /// The indices of the species that `typed` may mean: the one with that number, then those with it in their name or
    /// as their element.
    pub fn search(&self, typed: &str) -> Vec<usize> {
        let numbered = self.numbered(typed);
        let typed = deunicode(typed.trim()).to_lowercase();
        let is_named = |index: usize| {
            let Species { name, element, .. } = &self.roster[index];
            let is_its_element = [Lang::Pt, Lang::En]
                .iter()
                .any(|lang| deunicode(&lang.text(ElementName(*element))).to_lowercase() == typed);
            is_its_element || deunicode(name.as_str()).to_lowercase().contains(&typed)
        };
        let named = (0..self.roster.len()).filter(|&index| Some(index) != numbered && is_named(index));
        numbered.into_iter().chain(named).collect()
    }
}
