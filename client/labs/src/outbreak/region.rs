//! A region, which keeps its people accounted for: its bulletins, or else its subregions, never exceed them.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::name::Name;
use crate::refusal::{Noun, Refusal};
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
#[derive(Debug, Clone, Copy)]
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
    pub fn new(name: Name, kind: RegionKind, population: u64) -> Result<Region, Refusal> {
        Ok(Region {
            name: without_slash(name)?,
            kind,
            population,
            subregions: Vec::new(),
            bulletins: Vec::new(),
        })
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn kind(&self) -> RegionKind {
        self.kind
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
        let own = self.bulletins.iter().filter(|bulletin| until.is_none_or(|day| bulletin.date <= day));
        let below = self.subregions.iter().map(|region| region.census(until));
        let figures = own
            .map(|bulletin| (bulletin.cases, bulletin.deaths))
            .chain(below.map(|census| (census.zombies, census.deaths)));
        let (zombies, deaths) = figures.fold((0, 0), |sum, next| (sum.0 + next.0, sum.1 + next.1));
        Census { population: self.population, healthy: self.population - zombies - deaths, zombies, deaths }
    }

    /// Only a region with no subregions takes bulletins.
    pub fn require_no_subregions(&self) -> Result<(), Refusal> {
        if self.subregions.is_empty() { Ok(()) } else { Err(Refusal::HasSubregions(self.name.to_string())) }
    }

    pub fn add_bulletin(&mut self, bulletin: Bulletin) -> Result<(), Refusal> {
        self.require_no_subregions()?;
        self.require_healthy(&bulletin, 0)?;
        self.bulletins.push(bulletin);
        Ok(())
    }

    pub fn correct_bulletin(&mut self, index: usize, bulletin: Bulletin) -> Result<(), Refusal> {
        self.require_healthy(&bulletin, self.bulletins[index].victims())?;
        self.bulletins[index] = bulletin;
        Ok(())
    }

    pub fn remove_bulletin(&mut self, index: usize) {
        self.bulletins.remove(index);
    }

    /// Checks that a subregion of this kind and size fits, once `freed` people have left another.
    pub(super) fn require_room(&self, kind: RegionKind, population: u64, freed: u64) -> Result<(), Refusal> {
        if kind >= self.kind {
            Err(Refusal::KindNotSmaller(self.name.to_string()))
        } else if !self.bulletins.is_empty() {
            Err(Refusal::HasBulletins(self.name.to_string()))
        } else if population > self.uncovered() + freed {
            Err(Refusal::TooManyPeople(self.name.to_string(), self.uncovered() + freed))
        } else {
            Ok(())
        }
    }

    /// Corrects it, if what it holds still fits. Its parent is for the caller to ask.
    pub(super) fn correct(&mut self, name: Name, kind: RegionKind, population: u64) -> Result<(), Refusal> {
        let least = self.population
            - if self.subregions.is_empty() { self.census(None).healthy } else { self.uncovered() };
        if self.subregions.iter().any(|region| region.kind >= kind) {
            return Err(Refusal::KindNotSmaller(self.name.to_string()));
        }
        if population < least {
            return Err(Refusal::TooFewPeople(self.name.to_string(), least));
        }
        (self.name, self.kind, self.population) = (without_slash(name)?, kind, population);
        Ok(())
    }

    pub(super) fn require_empty(&self) -> Result<(), Refusal> {
        crate::registry::require_unused(&self.name, Noun::Region, self.subregions.iter().map(Region::name))?;
        if self.bulletins.is_empty() { Ok(()) } else { Err(Refusal::HasBulletins(self.name.to_string())) }
    }

    pub(super) fn subregions_mut(&mut self) -> &mut Vec<Region> {
        &mut self.subregions
    }

    /// Whether regions that came from a file keep the rules, which is what keeps every sum here from overflowing.
    pub(super) fn all_keep_rules(siblings: &[Region]) -> bool {
        let keeps_rules = |region: &Region| {
            let victims = region
                .bulletins
                .iter()
                .map(|bulletin| u128::from(bulletin.cases) + u128::from(bulletin.deaths));
            let accounted: u128 =
                victims.chain(region.subregions.iter().map(|below| below.population.into())).sum();
            accounted <= region.population.into()
                && (region.bulletins.is_empty() || region.subregions.is_empty())
                && region.subregions.iter().all(|below| below.kind < region.kind)
                && Region::all_keep_rules(&region.subregions)
        };
        are_unique(siblings.iter().map(|region| region.name.key())) && siblings.iter().all(keeps_rules)
    }

    fn require_healthy(&self, bulletin: &Bulletin, freed: u64) -> Result<(), Refusal> {
        let healthy = self.census(None).healthy + freed;
        if bulletin.victims() <= healthy {
            Ok(())
        } else {
            Err(Refusal::TooManyVictims(self.name.to_string(), healthy))
        }
    }
}

/// A slash parts the names of a path.
pub fn without_slash(name: Name) -> Result<Name, Refusal> {
    if name.key().contains('/') { Err(Refusal::SlashInName) } else { Ok(name) }
}
