//! The world: regions within regions, found by name or by path.

use batalha_words::LabText as Text;
use serde::{Deserialize, Serialize};

use super::region::{Region, RegionKind};
use crate::file::Storable;
use crate::layout::with_commas;
use crate::name::{Name, key_of, quotable};
use crate::refusal::{Refusal, Result, exists, unknown};
use crate::search::nearest;

/// Where a region is in the world.
#[derive(Clone)]
pub struct Address {
    /// The index of each region above it, from the top down.
    parents: Vec<usize>,
    /// Its own index among its siblings.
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
    pub fn addresses(&self) -> Vec<Address> {
        let mut addresses = Vec::new();
        collect_addresses(&self.regions, &[], "", &mut addresses);
        addresses
    }

    /// The region with this path from the top, or else the only one whose path ends with `typed`.
    pub fn find(&self, typed: &str) -> Result<Address> {
        let wanted = path_keys(typed);
        let mut found = Vec::new();
        for address in self.addresses() {
            let keys = path_keys(&address.path);
            if wanted.is_empty() || !keys.ends_with(&wanted) {
                continue;
            }
            let is_whole_path = wanted.len() == address.parents.len() + 1;
            if is_whole_path {
                return Ok(address);
            }
            found.push(address);
        }
        match found.len() {
            0 => Err(self.unknown_region(typed)),
            1 => Ok(found.remove(0)),
            _ => {
                Err(Text::AmbiguousRegion(&quotable(typed), &with_commas(found.iter().map(|it| &it.path)))
                    .into())
            }
        }
    }

    /// Suggests a path if a path was typed, and otherwise a name.
    fn unknown_region(&self, typed: &str) -> Refusal {
        let addresses = self.addresses();
        let nearest = if path_keys(typed).len() > 1 {
            nearest(typed, addresses.iter().map(|address| &address.path))
        } else {
            nearest(typed, addresses.iter().map(|address| self.get(address).name()))
        };
        unknown(Text::Region, &quotable(typed), nearest.as_deref())
    }

    pub fn get(&self, address: &Address) -> &Region {
        &self.children(&address.parents)[address.index]
    }

    /// For changing its bulletins. Any other change involves its parent, so it goes through the world.
    pub fn get_mut(&mut self, address: &Address) -> &mut Region {
        &mut self.children_mut(&address.parents)[address.index]
    }

    pub fn add(&mut self, region: Region, parent: Option<&Address>) -> Result<()> {
        let parents = parent.map_or(Vec::new(), |parent| [&parent.parents[..], &[parent.index]].concat());
        self.require_free_name(&parents, region.name(), None)?;
        if let Some(parent) = parent {
            self.get(parent).require_room(region.kind(), region.population(), 0)?;
        }
        self.children_mut(&parents).push(region);
        Ok(())
    }

    pub fn correct(
        &mut self,
        address: &Address,
        name: Option<Name>,
        kind: Option<RegionKind>,
        population: Option<u64>,
    ) -> Result<()> {
        let old = self.get(address);
        let name = name.unwrap_or(old.name().clone());
        let kind = kind.unwrap_or(old.kind());
        let population = population.unwrap_or(old.population());
        self.require_free_name(&address.parents, &name, Some(address.index))?;
        if let Some((&parent_index, grandparents)) = address.parents.split_last() {
            let parent = &self.children(grandparents)[parent_index];
            parent.require_room(kind, population, old.population())?;
        }
        self.get_mut(address).correct(name, kind, population)
    }

    pub fn remove(&mut self, address: &Address) -> Result<()> {
        self.get(address).require_empty()?;
        self.children_mut(&address.parents).remove(address.index);
        Ok(())
    }

    fn require_free_name(&self, parents: &[usize], name: &Name, except: Option<usize>) -> Result<()> {
        for (index, region) in self.children(parents).iter().enumerate() {
            if region.name() == name && Some(index) != except {
                return Err(exists(Text::Region, region.name()));
            }
        }
        Ok(())
    }

    /// The regions reached by going down through `parents`. With none, those at the top.
    fn children(&self, parents: &[usize]) -> &[Region] {
        let mut regions = self.regions();
        for &index in parents {
            regions = regions[index].subregions();
        }
        regions
    }

    fn children_mut(&mut self, parents: &[usize]) -> &mut Vec<Region> {
        let mut regions = &mut self.regions;
        for &index in parents {
            regions = regions[index].subregions_mut();
        }
        regions
    }
}

impl Storable for World {
    const NAME: &str = "outbreak";

    fn keeps_rules(&self) -> bool {
        Region::all_keep_rules(&self.regions)
    }
}

/// The names in a path, in the form in which they are compared.
fn path_keys(path: &str) -> Vec<String> {
    path.split('/').map(key_of).filter(|key| !key.is_empty()).collect()
}

fn collect_addresses(regions: &[Region], parents: &[usize], prefix: &str, addresses: &mut Vec<Address>) {
    for (index, region) in regions.iter().enumerate() {
        let path = format!("{prefix}{}", region.name());
        addresses.push(Address { parents: parents.to_vec(), index, path: path.clone() });
        collect_addresses(region.subregions(), &[parents, &[index]].concat(), &format!("{path}/"), addresses);
    }
}
