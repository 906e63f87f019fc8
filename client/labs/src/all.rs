//! The five labs, in the order of the menu.

use std::path::Path;

use crate::file;
use crate::houses::model::School;
use crate::lab::{AnyLab, any_lab};
use crate::monsters::model::Bestiary;
use crate::mushrooms::model::Simulator;
use crate::outbreak::model::World;
use crate::wardrobe::model::Wardrobe;

pub fn labs() -> [Box<dyn AnyLab>; 5] {
    [
        any_lab::<Simulator>(),
        any_lab::<Bestiary>(),
        any_lab::<School>(),
        any_lab::<World>(),
        any_lab::<Wardrobe>(),
    ]
}

pub fn lab_named(name: &str) -> Option<Box<dyn AnyLab>> {
    labs().into_iter().find(|lab| lab.name() == name)
}

/// Removes the temporary files of commands that were killed.
pub fn clear_leftovers(folder: &Path) {
    for lab in labs() {
        file::clear_leftover(folder, lab.name());
    }
}
