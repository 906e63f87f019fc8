//! `lab wardrobe`: does a look suit a doll and a place?

mod commands;
pub mod model;
