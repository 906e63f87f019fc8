//! The name and the level that were chosen last. They are only suggestions, so failures pass in silence.

use std::collections::BTreeMap;

use batalha_computer::Level;
use batalha_protocol::Name;
use serde::{Deserialize, Serialize};

use crate::connection::known_server::KnownServer;

const FILE: &str = "habits.json";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LastChoices {
    pub name: Option<Name>,
    pub level: Option<Level>,
    /// Who came in last on each class's server, by its label.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub students: BTreeMap<String, Name>,
}

pub fn load() -> LastChoices {
    super::path(FILE).and_then(|path| super::read(&path)).unwrap_or_default()
}

/// Who came into this class last, if their key is still here.
pub fn student(server: &KnownServer) -> Option<Name> {
    load().students.remove(&server.label()).filter(|name| !super::keys::load(server, name).is_empty())
}

pub fn change(how: impl FnOnce(&mut LastChoices)) {
    let old = load();
    let mut new = old.clone();
    how(&mut new);
    if new != old {
        let _ = super::path(FILE).and_then(|path| super::write(&path, &new));
    }
}
