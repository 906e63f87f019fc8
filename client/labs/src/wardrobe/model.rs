//! Items, the dolls that wear them, and looks, which are always a whole outfit.

use std::collections::HashSet;

use batalha_words::LabText as Text;
use serde::{Deserialize, Serialize};

use crate::file::Storable;
use crate::name::Name;
use crate::refusal::Result;
use crate::registry::{Id, Registry, are_unique, impl_entry};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ItemKind {
    Top,
    Bottom,
    OnePiece,
    Shoes,
    Accessory,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: Name,
    pub kind: ItemKind,
    pub professions: Vec<Name>,
    pub places: Vec<Name>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Doll {
    pub name: Name,
    pub profession: Name,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub name: Name,
    items: Vec<Id>,
}

impl_entry!(Item, Doll, Look);

/// An item that spoils a look, and why.
pub struct Fault<'a> {
    pub item: &'a Item,
    pub wrong_profession: bool,
    pub wrong_place: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wardrobe {
    pub items: Registry<Item>,
    pub dolls: Registry<Doll>,
    pub looks: Registry<Look>,
}

impl Wardrobe {
    pub fn items_of<'a>(&'a self, look: &'a Look) -> impl Iterator<Item = &'a Item> + Clone {
        look.items.iter().filter_map(|&id| self.items.get(id))
    }

    /// The professions that any item lists, each once.
    pub fn listed_professions(&self) -> Vec<&Name> {
        without_repeats(self.items.values().flat_map(|item| &item.professions))
    }

    /// The places that any item lists, each once.
    pub fn listed_places(&self) -> Vec<&Name> {
        without_repeats(self.items.values().flat_map(|item| &item.places))
    }

    /// Its kind cannot change while a look has it, because that look would no longer be an outfit.
    pub fn correct_item(&mut self, id: Id, item: Item) -> Result<&Item> {
        if let Some(old) = self.items.get(id)
            && old.kind != item.kind
        {
            self.looks.require_unused(&old.name, |look| look.items.contains(&id))?;
        }
        self.items.put(id, item)
    }

    pub fn remove_item(&mut self, item: &str) -> Result<Name> {
        let (id, found) = self.items.find(item)?;
        self.looks.require_unused(&found.name, |look| look.items.contains(&id))?;
        self.items.remove(item)
    }

    pub fn add_look(&mut self, name: Name, items: &[String]) -> Result<&Look> {
        self.looks.add(self.compose(name, items)?)
    }

    /// With no `items`, the look keeps those that it has.
    pub fn correct_look(&mut self, look: &str, name: Option<Name>, items: &[String]) -> Result<&Look> {
        let (id, old) = self.looks.find(look)?;
        let name = name.unwrap_or(old.name.clone());
        let look = if items.is_empty() { Look { name, ..old.clone() } } else { self.compose(name, items)? };
        self.looks.put(id, look)
    }

    /// The items of a look that don't list both the doll's profession and the place. With none, it suits.
    pub fn judge<'a>(&'a self, doll: &Doll, look: &'a Look, place: &Name) -> Vec<Fault<'a>> {
        let judged = self.items_of(look).map(|item| Fault {
            item,
            wrong_profession: !item.professions.contains(&doll.profession),
            wrong_place: !item.places.contains(place),
        });
        judged.filter(|fault| fault.wrong_profession || fault.wrong_place).collect()
    }

    fn compose(&self, name: Name, items: &[String]) -> Result<Look> {
        let mut look = Look { name, items: Vec::new() };
        for typed in items {
            let (id, item) = self.items.find(typed)?;
            if look.items.contains(&id) {
                return Err(Text::ItemTwice(&item.name).into());
            }
            look.items.push(id);
        }
        if self.is_outfit(&look) { Ok(look) } else { Err(Text::IncompleteLook(&look.name).into()) }
    }

    /// Shoes, and either a top and a bottom or a one-piece. Any number of accessories may be added.
    fn is_outfit(&self, look: &Look) -> bool {
        let count = |kind| self.items_of(look).filter(|item| item.kind == kind).count();
        let tops_and_bottoms = (count(ItemKind::Top), count(ItemKind::Bottom));
        let is_dressed = match count(ItemKind::OnePiece) {
            0 => tops_and_bottoms == (1, 1),
            1 => tops_and_bottoms == (0, 0),
            _ => false,
        };
        is_dressed && count(ItemKind::Shoes) == 1
    }
}

impl Storable for Wardrobe {
    const NAME: &str = "wardrobe";

    fn keeps_rules(&self) -> bool {
        let is_valid = |look: &Look| {
            self.is_outfit(look)
                && are_unique(look.items.iter())
                && look.items.iter().all(|&id| self.items.get(id).is_some())
        };
        self.items.keeps_rules()
            && self.dolls.keeps_rules()
            && self.looks.keeps_rules()
            && self.looks.values().all(is_valid)
    }
}

fn without_repeats<'a>(names: impl Iterator<Item = &'a Name>) -> Vec<&'a Name> {
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(name.key())).collect()
}
