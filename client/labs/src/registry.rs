//! Entries with unique names.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::name::{Name, key_of, quotable};
use crate::refusal::{Noun, Refusal};
use crate::search::nearest;

/// How one entry refers to another. It stays the same when a name is corrected.
pub type Id = u64;

pub trait Entry {
    const NOUN: Noun;

    fn name(&self) -> &Name;
}

/// Entries in the order in which they were added. No two have the same name.
#[derive(Debug, Serialize, Deserialize)]
pub struct Registry<T>(BTreeMap<Id, T>);

impl<T> Default for Registry<T> {
    fn default() -> Registry<T> {
        Registry(BTreeMap::new())
    }
}

impl<T: Entry> Registry<T> {
    pub fn add(&mut self, entry: T) -> Result<&T, Refusal> {
        self.put(next_id(&self.0), entry)
    }

    /// Adds the entry with this id, or replaces it with a correction.
    pub fn put(&mut self, id: Id, entry: T) -> Result<&T, Refusal> {
        self.require_free_name(entry.name(), Some(id))?;
        Ok(self.0.entry(id).insert_entry(entry).into_mut())
    }

    /// Checks that no entry but `except` has this name.
    pub fn require_free_name(&self, name: &Name, except: Option<Id>) -> Result<(), Refusal> {
        match self.iter().find(|&(id, entry)| Some(id) != except && entry.name() == name) {
            Some((_, taken)) => Err(Refusal::Exists(T::NOUN, taken.name().to_string())),
            None => Ok(()),
        }
    }

    pub fn find(&self, typed: &str) -> Result<(Id, &T), Refusal> {
        let key = key_of(typed);
        self.iter().find(|(_, entry)| entry.name().key() == key).ok_or_else(|| Refusal::Unknown {
            noun: T::NOUN,
            typed: quotable(typed),
            nearest: nearest(typed, self.values().map(T::name)),
        })
    }

    pub fn get(&self, id: Id) -> Option<&T> {
        self.0.get(&id)
    }

    /// Removes the entry called `typed`, and returns its name.
    pub fn remove(&mut self, typed: &str) -> Result<Name, Refusal> {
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
    pub fn require_unused(&self, used: &Name, uses: impl Fn(&T) -> bool) -> Result<(), Refusal> {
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

/// Refuses to remove `used` if it has any `users`, which are entries of the kind `noun`.
pub fn require_unused(
    used: &Name,
    noun: Noun,
    users: impl Iterator<Item = impl ToString>,
) -> Result<(), Refusal> {
    let users: Vec<_> = users.map(|user| user.to_string()).collect();
    if users.is_empty() { Ok(()) } else { Err(Refusal::InUse(used.to_string(), noun, users)) }
}

pub fn are_unique<T: Eq + std::hash::Hash>(mut values: impl Iterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    values.all(|value| seen.insert(value))
}
