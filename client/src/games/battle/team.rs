//! Choosing a team from a roster.

use std::sync::Arc;

use batalha_protocol::battle::{Species, TEAM_SIZE};
use batalha_protocol::{Move, Name};
use deunicode::deunicode;
use rand::seq::SliceRandom;

use crate::text::{BattleText, ElementName, Lang, SeriesText};

/// The keys that pick a whole team. Letters search, and digits pick one Pokémon.
pub const SAME_TEAM: &str = "=";
pub const RANDOM_TEAM: &str = "?";

pub struct TeamPicker {
    pub roster: Arc<[Species]>,
    /// Indices of the roster.
    pub picked: Vec<usize>,
    /// The player's last team, likewise, if this roster has all of it.
    pub last: Option<Vec<usize>>,
}

impl TeamPicker {
    pub fn new(roster: Arc<[Species]>, last_team: &[Name]) -> TeamPicker {
        let index_of = |name| roster.iter().position(|species| &species.name == name);
        let last: Option<Vec<_>> = last_team.iter().map(index_of).collect();
        TeamPicker { last: last.filter(|team| team.len() == TEAM_SIZE), roster, picked: Vec::new() }
    }

    /// If `typed` is the key for a whole team: that team, or why there is none.
    pub fn quick_team(&self, typed: &str) -> Option<Result<Vec<usize>, SeriesText<'static>>> {
        match typed {
            SAME_TEAM => Some(self.last.clone().ok_or(SeriesText::NoLastTeam)),
            RANDOM_TEAM => {
                let mut all: Vec<usize> = (0..self.roster.len()).collect();
                all.shuffle(&mut rand::rng());
                all.truncate(TEAM_SIZE);
                Some(Ok(all))
            }
            _ => None,
        }
    }

    pub fn names(&self, indices: &[usize]) -> Vec<Name> {
        indices.iter().map(|&index| self.roster[index].name.clone()).collect()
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
