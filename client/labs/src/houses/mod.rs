//! `lab houses`: a school's house cup.

mod commands;
pub mod model;
pub mod year;
