//! The real `batalha` program, played through its standard input.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod bots;
mod endings;
mod formats;
#[cfg(unix)]
mod full_screen;
mod identity;
mod labs;
#[cfg(target_os = "linux")]
mod lan;
mod menus;
mod network;
#[cfg(unix)]
mod picture;
mod races;
mod records;
mod recovery;
mod relay;
mod replays;
mod rosters;
#[cfg(unix)]
mod saved_games;
mod screens;
mod support;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod terminal_faults;
mod watching;
