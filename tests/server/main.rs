//! The rules and the server, from the outside: scripted dice, scripted clients and the real program.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod endings;
mod hello;
mod limits;
mod load;
mod manual;
mod moves;
mod options;
mod program;
mod properties;
mod rematch;
mod rules;
mod scenarios;
mod support;
mod tables;
mod wire;
