use batalha_protocol::Name;
use batalha_protocol::battle::{Element, Species};

/// A Pokémon in a battle. Only damage changes its HP, which never goes below 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pokemon {
    species: Species,
    hp: u16,
}

impl Pokemon {
    /// A Pokémon at full HP.
    pub fn new(species: Species) -> Pokemon {
        Pokemon { hp: species.hp, species }
    }

    pub fn species(&self) -> &Species {
        &self.species
    }

    pub fn name(&self) -> &Name {
        &self.species.name
    }

    pub fn element(&self) -> Element {
        self.species.element
    }

    pub fn hp(&self) -> u16 {
        self.hp
    }

    pub fn max_hp(&self) -> u16 {
        self.species.hp
    }

    /// The HP that `damage` would leave.
    pub fn hp_after(&self, damage: u32) -> u16 {
        self.hp.saturating_sub(damage.try_into().unwrap_or(u16::MAX))
    }

    /// Takes damage, and returns how much HP that removed.
    #[doc(alias = "receberDano")]
    pub fn take_damage(&mut self, damage: u32) -> u16 {
        let removed = self.hp - self.hp_after(damage);
        self.hp -= removed;
        removed
    }

    #[doc(alias = "estaDerrotado")]
    pub fn has_fainted(&self) -> bool {
        self.hp == 0
    }
}
