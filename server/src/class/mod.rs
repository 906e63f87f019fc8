//! A teacher's class: from the school's list to stored students.

pub(crate) mod folder;

pub use folder::{ChosenClass, names_in};
