//! The real `batalha` program, played through its standard input.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[cfg(target_os = "linux")]
#[path = "../authority.rs"]
mod authority;
mod bots;
mod connection;
mod hosting;
#[cfg(target_os = "linux")]
mod internet;
mod labs;
mod playing;
mod relay;
mod screens;
mod scripts;
#[path = "../skip.rs"]
mod skip;
mod support;
#[cfg(unix)]
mod terminal;
