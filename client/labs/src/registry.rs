//! Entries with unique names.

use std::collections::{BTreeMap, HashSet};

use batalha_words::LabText as Text;
use serde::{Deserialize, Serialize};

use crate::name::{Name, key_of, quotable};
use crate::refusal::{Result, exists, require_unused, unknown};
use crate::search::nearest;

/// How one entry refers to another. It stays the same when a name is corrected.
pub type Id = u64;

pub trait Entry: 'static {
    const NOUN: Text<'static>;

    fn name(&self) -> &Name;
}

/// Makes an [`Entry`] of each type. It needs a `name` field, and a noun in the catalogue that is called as it is.
macro_rules! impl_entry {
    ($($type:ident),+) => {$(
        impl $crate::registry::Entry for $type {
            const NOUN: Text<'static> = Text::$type;

            fn name(&self) -> &Name {
                &self.name
            }
        }
    )+};
}
pub(crate) use impl_entry;

/// Entries in the order in which they were added. No two have the same name.
#[derive(Debug, Serialize, Deserialize)]
pub struct Registry<T>(BTreeMap<Id, T>);

impl<T> Default for Registry<T> {
    fn default() -> Registry<T> {
        Registry(BTreeMap::new())
    }
}

impl<T: Entry> Registry<T> {
    pub fn add(&mut self, entry: T) -> Result<&T> {
        self.put(next_id(&self.0), entry)
    }

    /// Adds the entry with this id, or replaces it with a correction.
    pub fn put(&mut self, id: Id, entry: T) -> Result<&T> {
        self.require_free_name(entry.name(), Some(id))?;
        Ok(self.0.entry(id).insert_entry(entry).into_mut())
    }

    /// Checks that no entry but `except` has this name.
    pub fn require_free_name(&self, name: &Name, except: Option<Id>) -> Result<()> {
        match self.iter().find(|&(id, entry)| Some(id) != except && entry.name() == name) {
            Some((_, taken)) => Err(exists(T::NOUN, taken.name())),
            None => Ok(()),
        }
    }

    pub fn find(&self, typed: &str) -> Result<(Id, &T)> {
        let key = key_of(typed);
        let found = self.iter().find(|(_, entry)| entry.name().key() == key);
        found.ok_or_else(|| {
            unknown(T::NOUN, &quotable(typed), nearest(typed, self.values().map(T::name)).as_deref())
        })
    }

    pub fn get(&self, id: Id) -> Option<&T> {
        self.0.get(&id)
    }

    /// Removes the entry called `typed`, and returns its name.
    pub fn remove(&mut self, typed: &str) -> Result<Name> {
        let (id, entry) = self.find(typed)?;
        let name = entry.name().clone();
        self.0.remove(&id);
        Ok(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        self.0.iter().map(|(&id, entry)| (id, entry))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.values()
    }

    /// Refuses to remove `used` while any entry here `uses` it, and names those that do.
    pub fn require_unused(&self, used: &Name, uses: impl Fn(&T) -> bool) -> Result<()> {
        require_unused(used, T::NOUN, self.values().filter(|entry| uses(entry)).map(T::name))
    }

    /// Whether names are unique, and an id is left for the next entry.
    pub fn keeps_rules(&self) -> bool {
        are_unique(self.values().map(|entry| entry.name().key())) && self.get(Id::MAX).is_none()
    }
}

pub fn next_id<T>(entries: &BTreeMap<Id, T>) -> Id {
    entries.last_key_value().map_or(1, |(last, _)| last.saturating_add(1))
}

pub fn are_unique<T: Eq + std::hash::Hash>(mut values: impl Iterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    values.all(|value| seen.insert(value))
}
