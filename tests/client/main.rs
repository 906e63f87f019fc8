//! The real `batalha` program, played through its standard input.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod bots;
mod endings;
mod menus;
mod network;
mod records;
mod recovery;
#[cfg(unix)]
mod saved_games;
mod screens;
mod support;
#[cfg(unix)]
mod terminal;
