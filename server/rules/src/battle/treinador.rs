use batalha_protocol::battle::Slot;
use batalha_protocol::{ErrorCode, Name};

use super::pokemon::Pokemon;
use super::time::Time;

/// A trainer: a name, a team, and which of its Pokémon is fighting.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Treinador {
    name: Name,
    team: Time,
    active: Slot,
}

impl Treinador {
    /// A trainer whose first slot is active.
    pub fn new(name: Name, team: Time) -> Treinador {
        Treinador { name, team, active: Slot::FIRST }
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn team(&self) -> &Time {
        &self.team
    }

    pub fn active_slot(&self) -> Slot {
        self.active
    }

    #[doc(alias = "getPokemonAtivo")]
    pub fn active(&self) -> &Pokemon {
        self.team.get(self.active)
    }

    /// Says why the Pokémon in `slot` cannot come in, if it cannot.
    pub fn check_switch(&self, slot: Slot) -> Result<(), ErrorCode> {
        if self.team.get(slot).has_fainted() {
            Err(ErrorCode::Fainted)
        } else if slot == self.active {
            Err(ErrorCode::AlreadyActive)
        } else {
            Ok(())
        }
    }

    /// Brings in the Pokémon in `slot`. A refused switch changes nothing.
    #[doc(alias = "trocarPokemon")]
    pub fn switch_to(&mut self, slot: Slot) -> Result<(), ErrorCode> {
        self.check_switch(slot)?;
        self.active = slot;
        Ok(())
    }

    /// Has the active Pokémon take damage, and returns how much HP that removed.
    pub(super) fn take_damage(&mut self, damage: u32) -> u16 {
        self.team.take_damage(self.active, damage)
    }
}
