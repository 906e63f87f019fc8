use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use batalha_protocol::Name;
use batalha_protocol::battle::Element::{self, Fire, Grass, Water};
use batalha_protocol::battle::{RosterKind, Species, TEAM_SIZE};

/// Name, element, HP, attack and defense: the course's teaching values, not those of the official games.
const SPECIES: [(&str, Element, u16, u16, u16); 12] = [
    ("Squirtle", Water, 105, 48, 65),
    ("Bulbasaur", Grass, 110, 49, 49),
    ("Charmander", Fire, 95, 52, 43),
    ("Psyduck", Water, 100, 52, 48),
    ("Vulpix", Fire, 98, 50, 45),
    ("Treecko", Grass, 95, 55, 40),
    ("Totodile", Water, 108, 55, 52),
    ("Chikorita", Grass, 112, 48, 55),
    ("Cyndaquil", Fire, 100, 52, 44),
    ("Mudkip", Water, 110, 50, 55),
    ("Torchic", Fire, 96, 55, 42),
    ("Turtwig", Grass, 115, 50, 60),
];

static CLASSIC: LazyLock<Roster> = LazyLock::new(|| Roster::of_first(TEAM_SIZE));
static FULL: LazyLock<Roster> = LazyLock::new(|| Roster::of_first(SPECIES.len()));

/// The species that both trainers choose from. Clones share one list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Roster(Arc<[Species]>);

impl Roster {
    /// The values that HP, attack and defense may take in a host's roster.
    pub const STATS: RangeInclusive<u16> = 1..=999;

    pub fn new(species: Vec<Species>) -> Roster {
        Roster(species.into())
    }

    /// The roster of this kind, unless it is a host's.
    pub fn built_in(kind: RosterKind) -> Option<Roster> {
        match kind {
            RosterKind::Classic => Some(CLASSIC.clone()),
            RosterKind::Full => Some(FULL.clone()),
            _ => None,
        }
    }

    /// The species at `position`, counted from 1.
    pub fn get(&self, position: i64) -> Option<&Species> {
        let index = usize::try_from(position).ok()?.checked_sub(1)?;
        self.0.get(index)
    }

    pub fn species(&self) -> &Arc<[Species]> {
        &self.0
    }

    /// The first `count` of the built-in species.
    fn of_first(count: usize) -> Roster {
        let species = SPECIES.into_iter().take(count).map(|(name, element, hp, attack, defense)| Species {
            name: Name::sanitized(name),
            element,
            hp,
            attack,
            defense,
        });
        Roster(species.collect())
    }
}
