//! The name and the level that were chosen last. They are only suggestions, so failures pass in silence.

use batalha_computer::Level;
use batalha_protocol::Name;
use serde::{Deserialize, Serialize};

const FILE: &str = "habits.json";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LastChoices {
    pub name: Option<Name>,
    pub level: Option<Level>,
}

pub fn load() -> LastChoices {
    super::path(FILE).and_then(|path| super::read(&path)).unwrap_or_default()
}

pub fn change(how: impl FnOnce(&mut LastChoices)) {
    let old = load();
    let mut new = old.clone();
    how(&mut new);
    if new != old {
        let _ = super::path(FILE).and_then(|path| super::write(&path, &new));
    }
}
