//! What was chosen last. These are only suggestions, so failures pass in silence.

use std::collections::BTreeMap;

use batalha_computer::Level;
use batalha_protocol::{Name, Options};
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
    /// Those of the last challenge or room, once any has been changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
    /// The species of each player's last team, by folded name. People may share an account.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub teams: BTreeMap<String, Vec<Name>>,
}

/// What whoever challenges or opens a room picks.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    #[serde(flatten)]
    pub options: Options,
    pub best_of: Option<u8>,
}

pub fn load() -> LastChoices {
    super::path(FILE).and_then(|path| super::read(&path)).unwrap_or_default()
}

/// Who came into this class last, if their key is still here.
pub fn student(server: &KnownServer) -> Option<Name> {
    load().students.remove(&server.label()).filter(|name| !super::keys::load(server, name).is_empty())
}

pub fn team(player: &Name) -> Vec<Name> {
    load().teams.remove(player.folded().as_str()).unwrap_or_default()
}

pub fn save_team(player: &Name, species: Vec<Name>) {
    change(|last| drop(last.teams.insert(player.folded().as_str().to_owned(), species)));
}

pub fn change(how: impl FnOnce(&mut LastChoices)) {
    let old = load();
    let mut new = old.clone();
    how(&mut new);
    if new != old {
        let _ = super::path(FILE).and_then(|path| super::write(&path, &new));
    }
}
