//! GLORI: its rules, and all that a server does around a race.

mod board;
mod company;
mod following;
mod properties;
mod rules;
mod tables;
