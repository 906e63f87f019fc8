use std::sync::Arc;

use batalha_protocol::ErrorCode;
use batalha_protocol::battle::{Slot, Species, TEAM_SIZE};

use super::pokemon::Pokemon;
use super::roster::Roster;

/// A team ("time" in Portuguese): exactly six different Pokémon, whose slots never change.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Time {
    /// Clones share them until one takes damage, since the computer copies a battle for each move that it tries.
    members: Arc<[Pokemon; TEAM_SIZE]>,
}

impl Time {
    /// The team of the species at these `positions` in the roster, counted from 1.
    #[doc(alias = "definirOrdem")]
    pub fn in_order(roster: &Roster, positions: &[i64]) -> Result<Time, ErrorCode> {
        let mut chosen = Vec::new();
        for &position in positions {
            chosen.push(roster.get(position).ok_or(ErrorCode::BadOrder)?.clone());
        }
        let six: [Species; TEAM_SIZE] = chosen.try_into().map_err(|_| ErrorCode::BadOrder)?;
        Time::new(six)
    }

    /// The team of these species, unless one is repeated.
    pub fn new(species: [Species; TEAM_SIZE]) -> Result<Time, ErrorCode> {
        for (index, member) in species.iter().enumerate() {
            if species[..index].iter().any(|earlier| earlier.name == member.name) {
                return Err(ErrorCode::BadOrder);
            }
        }
        Ok(Time { members: Arc::new(species.map(Pokemon::new)) })
    }

    pub fn get(&self, slot: Slot) -> &Pokemon {
        &self.members[slot.index()]
    }

    /// Every member with its slot, in order.
    pub fn members(&self) -> impl Iterator<Item = (Slot, &Pokemon)> {
        Slot::ALL.into_iter().zip(self.members.iter())
    }

    /// Whether any member has not fainted.
    #[doc(alias = "possuiPokemonDisponivel")]
    pub fn can_fight(&self) -> bool {
        self.standing() > 0
    }

    /// How many members have not fainted.
    pub fn standing(&self) -> usize {
        self.members.iter().filter(|pokemon| !pokemon.has_fainted()).count()
    }

    /// The percentage that is left of the whole team's HP, rounded up.
    pub fn health(&self) -> u8 {
        let sum = |figure: fn(&Pokemon) -> u16| self.members.iter().map(figure).map(u32::from).sum::<u32>();
        (sum(Pokemon::hp) * 100).div_ceil(sum(Pokemon::max_hp).max(1)) as u8
    }

    pub(super) fn species(&self) -> [Species; TEAM_SIZE] {
        self.members.each_ref().map(|pokemon| pokemon.species().clone())
    }

    pub(super) fn take_damage(&mut self, slot: Slot, damage: u32) -> u16 {
        Arc::make_mut(&mut self.members)[slot.index()].take_damage(damage)
    }
}
