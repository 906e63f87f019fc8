//! A teacher's class: from the school's list to stored students.

pub mod enrolment;
pub(crate) mod folder;
mod list;
mod matching;
mod naming;
mod student;
mod update;

pub use folder::{ChosenClass, is_a_device_on_windows, names_in, with_the_classes};
pub(crate) use naming::first_name;
pub use naming::last_name;
pub use student::{Card, Class, Student, comparable};
