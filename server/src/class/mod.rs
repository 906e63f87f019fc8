//! A teacher's class: from the school's list to stored students.

pub(crate) mod folder;
mod student;

pub use folder::{ChosenClass, names_in};
pub use student::{Card, Class, Student, comparable};
