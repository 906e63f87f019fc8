//! Monsters, and each player's agenda of those that they have met.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use batalha_words::LabText as Text;
use serde::{Deserialize, Serialize};

use crate::file::Storable;
use crate::name::Name;
use crate::refusal::Result;
use crate::registry::{Id, Registry, are_unique, impl_entry};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Monster {
    pub name: Name,
    pub number: u64,
    pub description: Name,
}

impl_entry!(Monster, Player);

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub name: Name,
    /// How often each monster has been met. A monster that was never met is left out.
    agenda: BTreeMap<Id, NonZeroU64>,
}

impl Player {
    pub fn collection_size(&self) -> usize {
        self.agenda.len()
    }

    fn encounters(&self, monster: Id) -> u64 {
        self.agenda.get(&monster).map_or(0, |count| count.get())
    }

    fn with_encounters(&self, monster: Id, count: u64) -> Player {
        let mut player = self.clone();
        match NonZeroU64::new(count) {
            Some(count) => player.agenda.insert(monster, count),
            None => player.agenda.remove(&monster),
        };
        player
    }
}

/// A monster, and how often one player has met it.
#[derive(Clone, Copy)]
pub struct AgendaEntry<'a> {
    pub monster: &'a Monster,
    pub encounters: u64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bestiary {
    pub monsters: Registry<Monster>,
    pub players: Registry<Player>,
}

impl Bestiary {
    pub fn add_monster(&mut self, monster: Monster) -> Result<&Monster> {
        self.monsters.require_free_name(&monster.name, None)?;
        self.require_free_number(monster.number, None)?;
        self.monsters.add(monster)
    }

    pub fn correct_monster(&mut self, id: Id, monster: Monster) -> Result<&Monster> {
        self.require_free_number(monster.number, Some(id))?;
        self.monsters.put(id, monster)
    }

    pub fn remove_monster(&mut self, monster: &str) -> Result<Name> {
        let (id, found) = self.monsters.find(monster)?;
        self.players.require_unused(&found.name, |player| player.encounters(id) > 0)?;
        self.monsters.remove(monster)
    }

    pub fn require_free_number(&self, number: u64, except: Option<Id>) -> Result<()> {
        for (id, monster) in self.monsters.iter() {
            if monster.number == number && Some(id) != except {
                return Err(Text::NumberTaken(number, &monster.name).into());
            }
        }
        Ok(())
    }

    pub fn add_player(&mut self, name: Name) -> Result<&Player> {
        self.players.add(Player { name, agenda: BTreeMap::new() })
    }

    pub fn rename_player(&mut self, player: &str, name: Name) -> Result<&Player> {
        let (id, old) = self.players.find(player)?;
        self.players.put(id, Player { name, agenda: old.agenda.clone() })
    }

    /// Their agenda goes with them.
    pub fn remove_player(&mut self, player: &str) -> Result<Name> {
        self.players.remove(player)
    }

    pub fn meet(&mut self, player: &str, monster: &str) -> Result<AgendaEntry<'_>> {
        self.change_encounters(player, monster, |count| Some(count.saturating_add(1)))
    }

    /// Takes back one encounter.
    pub fn unmeet(&mut self, player: &str, monster: &str) -> Result<AgendaEntry<'_>> {
        self.change_encounters(player, monster, |count| count.checked_sub(1))
    }

    /// The monsters that a player has met, by number.
    pub fn agenda(&self, player: &str) -> Result<Vec<AgendaEntry<'_>>> {
        let (_, player) = self.players.find(player)?;
        let all = self
            .monsters
            .iter()
            .map(|(id, monster)| AgendaEntry { monster, encounters: player.encounters(id) });
        let mut met: Vec<_> = all.filter(|entry| entry.encounters > 0).collect();
        met.sort_by_key(|entry| entry.monster.number);
        Ok(met)
    }

    /// `change` gives the new count, or `None` if there is no encounter to take back.
    fn change_encounters(
        &mut self,
        player: &str,
        monster: &str,
        change: fn(u64) -> Option<u64>,
    ) -> Result<AgendaEntry<'_>> {
        let (player_id, player) = self.players.find(player)?;
        let (monster_id, monster) = self.monsters.find(monster)?;
        let encounters =
            change(player.encounters(monster_id)).ok_or(Text::NeverMet(&player.name, &monster.name))?;
        self.players.put(player_id, player.with_encounters(monster_id, encounters))?;
        Ok(AgendaEntry { monster, encounters })
    }
}

impl Storable for Bestiary {
    const NAME: &str = "monsters";

    fn keeps_rules(&self) -> bool {
        let mut met = self.players.values().flat_map(|player| player.agenda.keys());
        self.monsters.keeps_rules()
            && self.players.keeps_rules()
            && are_unique(self.monsters.values().map(|monster| monster.number))
            && met.all(|&id| self.monsters.get(id).is_some())
    }
}
