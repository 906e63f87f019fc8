//! The world: regions within regions, found by name or by path.

use serde::{Deserialize, Serialize};

use super::region::{Region, RegionKind};
use crate::file::Storable;
use crate::name::{Name, key_of, nearest, quotable};
use crate::refusal::{Noun, Refusal};

/// Where a region is: its index among its siblings, and the same for each region above it.
#[derive(Clone)]
pub struct Place {
    parents: Vec<usize>,
    index: usize,
    /// Such as `Brasil/SP/Campinas`.
    pub path: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct World {
    regions: Vec<Region>,
}

impl World {
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// Every region, each before its subregions.
    pub fn places(&self) -> Vec<Place> {
        let mut places = Vec::new();
        gather(&self.regions, &[], "", &mut places);
        places
    }

    /// The region with this path from the top, or else the only one whose path ends so.
    pub fn find(&self, typed: &str) -> Result<Place, Refusal> {
        let key =
            |path: &str| path.split('/').map(key_of).filter(|part| !part.is_empty()).collect::<Vec<_>>();
        let (wanted, places) = (key(typed), self.places());
        let found: Vec<_> =
            places.iter().filter(|place| !wanted.is_empty() && key(&place.path).ends_with(&wanted)).collect();
        match (found.iter().find(|place| place.parents.len() + 1 == wanted.len()), &found[..]) {
            (Some(&place), _) | (None, &[place]) => Ok(place.clone()),
            (None, []) => {
                let spelt = |place: &Place| {
                    if wanted.len() > 1 { place.path.clone() } else { self.get(place).name().to_string() }
                };
                Err(Refusal::Unknown {
                    noun: Noun::Region,
                    typed: quotable(typed),
                    nearest: nearest(typed, places.iter().map(spelt)),
                })
            }
            (None, _) => Err(Refusal::AmbiguousRegion(
                quotable(typed),
                found.iter().map(|place| place.path.clone()).collect(),
            )),
        }
    }

    pub fn get(&self, place: &Place) -> &Region {
        &self.siblings(&place.parents)[place.index]
    }

    /// For its bulletins, which a region guards by itself.
    pub fn get_mut(&mut self, place: &Place) -> &mut Region {
        &mut self.siblings_mut(&place.parents)[place.index]
    }

    pub fn add(&mut self, region: Region, parent: Option<&Place>) -> Result<(), Refusal> {
        let parents =
            parent.map(|parent| [&parent.parents[..], &[parent.index]].concat()).unwrap_or_default();
        self.require_free(&parents, region.name(), None)?;
        if let Some(parent) = parent {
            self.get(parent).require_room(region.kind(), region.census(None).population, 0)?;
        }
        self.siblings_mut(&parents).push(region);
        Ok(())
    }

    pub fn correct(
        &mut self,
        place: &Place,
        name: Option<Name>,
        kind: Option<RegionKind>,
        population: Option<u64>,
    ) -> Result<(), Refusal> {
        let old = self.get(place);
        let before = old.census(None).population;
        let (name, kind, population) =
            (name.unwrap_or(old.name().clone()), kind.unwrap_or(old.kind()), population.unwrap_or(before));
        self.require_free(&place.parents, &name, Some(place.index))?;
        if let Some((&index, above)) = place.parents.split_last() {
            self.siblings(above)[index].require_room(kind, population, before)?;
        }
        self.get_mut(place).correct(name, kind, population)
    }

    pub fn remove(&mut self, place: &Place) -> Result<(), Refusal> {
        self.get(place).require_empty()?;
        self.siblings_mut(&place.parents).remove(place.index);
        Ok(())
    }

    fn require_free(&self, parents: &[usize], name: &Name, except: Option<usize>) -> Result<(), Refusal> {
        let taken = self
            .siblings(parents)
            .iter()
            .enumerate()
            .find(|&(index, region)| Some(index) != except && region.name() == name);
        taken.map_or(Ok(()), |(_, region)| Err(Refusal::Exists(Noun::Region, region.name().to_string())))
    }

    fn siblings(&self, parents: &[usize]) -> &[Region] {
        parents.iter().fold(&self.regions, |regions, &index| regions[index].subregions())
    }

    fn siblings_mut(&mut self, parents: &[usize]) -> &mut Vec<Region> {
        parents.iter().fold(&mut self.regions, |regions, &index| regions[index].subregions_mut())
    }
}

impl Storable for World {
    fn keeps_rules(&self) -> bool {
        Region::all_keep_rules(&self.regions)
    }
}

fn gather(regions: &[Region], parents: &[usize], prefix: &str, places: &mut Vec<Place>) {
    for (index, region) in regions.iter().enumerate() {
        let path = format!("{prefix}{}", region.name());
        places.push(Place { parents: parents.to_vec(), index, path: path.clone() });
        gather(region.subregions(), &[parents, &[index]].concat(), &format!("{path}/"), places);
    }
}
