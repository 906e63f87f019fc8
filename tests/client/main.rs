//! The real `batalha` program, played through its standard input.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[cfg(target_os = "linux")]
#[path = "../authority.rs"]
mod authority;
mod bots;
mod class_commands;
#[cfg(unix)]
mod classes;
#[cfg(target_os = "linux")]
mod confinement;
mod contest_results;
mod contests;
#[cfg(unix)]
mod desk;
mod encryption;
mod endings;
mod exports;
mod formats;
#[cfg(unix)]
mod full_screen;
mod identity;
#[cfg(target_os = "linux")]
mod internet;
#[cfg(target_os = "linux")]
mod invitations;
#[cfg(unix)]
mod keys;
mod labs;
#[cfg(target_os = "linux")]
mod lan;
mod languages;
mod later_servers;
#[cfg(unix)]
mod lobby;
mod marks;
mod menus;
#[cfg(unix)]
mod names;
mod network;
#[cfg(unix)]
mod picture;
mod races;
mod records;
mod recovery;
mod relay;
mod replays;
mod reports;
#[cfg(unix)]
mod returning;
mod rosters;
#[cfg(unix)]
mod saved_games;
mod screens;
mod scripts;
mod secrets;
mod sentences;
#[cfg(unix)]
mod series;
#[path = "../skip.rs"]
mod skip;
mod starters;
mod submissions;
mod support;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod terminal_faults;
#[cfg(unix)]
mod tournaments;
mod watching;
