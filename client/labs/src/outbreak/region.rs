//! A region. Neither its bulletins nor its subregions ever add up to more people than it has.

use batalha_words::LabText as Text;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::name::Name;
use crate::refusal::{Result, require_unused};
use crate::registry::are_unique;

/// From the smallest to the largest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RegionKind {
    City,
    State,
    Country,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bulletin {
    pub date: Date,
    pub cases: u64,
    pub deaths: u64,
}

impl Bulletin {
    fn victims(&self) -> u64 {
        self.cases.saturating_add(self.deaths)
    }
}

/// A region's people on some day. The last three add up to the first.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Census {
    pub population: u64,
    pub healthy: u64,
    pub zombies: u64,
    pub deaths: u64,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    name: Name,
    kind: RegionKind,
    population: u64,
    subregions: Vec<Region>,
    /// In the order in which they were entered.
    bulletins: Vec<Bulletin>,
}

impl Region {
    pub fn new(name: Name, kind: RegionKind, population: u64) -> Result<Region> {
        let name = without_slash(name)?;
        Ok(Region { name, kind, population, subregions: Vec::new(), bulletins: Vec::new() })
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn kind(&self) -> RegionKind {
        self.kind
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    pub fn subregions(&self) -> &[Region] {
        &self.subregions
    }

    pub fn bulletins(&self) -> &[Bulletin] {
        &self.bulletins
    }

    /// How many of its people live in none of its subregions.
    pub fn uncovered(&self) -> u64 {
        self.population - self.subregions.iter().map(|region| region.population).sum::<u64>()
    }

    /// Its people at the end of the day `until`, or else after every bulletin.
    pub fn census(&self, until: Option<Date>) -> Census {
        let mut zombies = 0;
        let mut deaths = 0;
        for bulletin in &self.bulletins {
            if until.is_none_or(|day| bulletin.date <= day) {
                zombies += bulletin.cases;
                deaths += bulletin.deaths;
            }
        }
        for subregion in &self.subregions {
            let census = subregion.census(until);
            zombies += census.zombies;
            deaths += census.deaths;
        }
        Census { population: self.population, healthy: self.population - zombies - deaths, zombies, deaths }
    }

    /// Only a region with no subregions takes bulletins.
    pub fn require_no_subregions(&self) -> Result<()> {
        if self.subregions.is_empty() { Ok(()) } else { Err(Text::HasSubregions(&self.name).into()) }
    }

    pub fn add_bulletin(&mut self, bulletin: Bulletin) -> Result<()> {
        self.require_no_subregions()?;
        self.require_healthy(&bulletin, 0)?;
        self.bulletins.push(bulletin);
        Ok(())
    }

    pub fn correct_bulletin(&mut self, index: usize, bulletin: Bulletin) -> Result<()> {
        self.require_healthy(&bulletin, self.bulletins[index].victims())?;
        self.bulletins[index] = bulletin;
        Ok(())
    }

    pub fn remove_bulletin(&mut self, index: usize) -> Bulletin {
        self.bulletins.remove(index)
    }

    /// Checks that a subregion of this kind and size fits. `replaced` is its old population, if it is being
    /// corrected.
    pub(super) fn require_room(&self, kind: RegionKind, population: u64, replaced: u64) -> Result<()> {
        if kind >= self.kind {
            Err(Text::KindNotSmaller(&self.name).into())
        } else if !self.bulletins.is_empty() {
            Err(Text::HasBulletins(&self.name).into())
        } else if population > self.uncovered() + replaced {
            Err(Text::TooManyPeople(&self.name, self.uncovered() + replaced).into())
        } else {
            Ok(())
        }
    }

    /// Checks only that its own bulletins or subregions still fit. The caller checks that it fits its parent.
    pub(super) fn correct(&mut self, name: Name, kind: RegionKind, population: u64) -> Result<()> {
        let spare = if self.subregions.is_empty() { self.census(None).healthy } else { self.uncovered() };
        let least = self.population - spare;
        if self.subregions.iter().any(|region| region.kind >= kind) {
            return Err(Text::KindNotSmaller(&self.name).into());
        }
        if population < least {
            return Err(Text::TooFewPeople(&self.name, least).into());
        }
        self.name = without_slash(name)?;
        self.kind = kind;
        self.population = population;
        Ok(())
    }

    pub(super) fn require_empty(&self) -> Result<()> {
        require_unused(&self.name, Text::Region, self.subregions.iter().map(Region::name))?;
        if self.bulletins.is_empty() { Ok(()) } else { Err(Text::HasBulletins(&self.name).into()) }
    }

    pub(super) fn subregions_mut(&mut self) -> &mut Vec<Region> {
        &mut self.subregions
    }

    /// Whether regions that came from a file keep the rules. No sum in this file can overflow if they do.
    pub(super) fn all_keep_rules(siblings: &[Region]) -> bool {
        are_unique(siblings.iter().map(|region| region.name.key()))
            && siblings.iter().all(Region::keeps_rules)
    }

    fn keeps_rules(&self) -> bool {
        // A damaged file's figures may overflow a `u64`.
        let mut people: u128 = 0;
        for bulletin in &self.bulletins {
            people += u128::from(bulletin.cases) + u128::from(bulletin.deaths);
        }
        for subregion in &self.subregions {
            people += u128::from(subregion.population);
        }
        people <= u128::from(self.population)
            && (self.bulletins.is_empty() || self.subregions.is_empty())
            && self.subregions.iter().all(|subregion| subregion.kind < self.kind)
            && Region::all_keep_rules(&self.subregions)
    }

    /// Checks that enough people are healthy. `replaced` is the bulletin's old victims, if it is being
    /// corrected.
    fn require_healthy(&self, bulletin: &Bulletin, replaced: u64) -> Result<()> {
        let healthy = self.census(None).healthy + replaced;
        if bulletin.victims() <= healthy {
            Ok(())
        } else {
            Err(Text::TooManyVictims(&self.name, healthy).into())
        }
    }
}

/// Refuses a name with a slash, which separates the names in a path.
pub fn without_slash(name: Name) -> Result<Name> {
    if name.key().contains('/') { Err(Text::SlashInName.into()) } else { Ok(name) }
}
