//! The real `batalha` program, played through its standard input.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod bots;
mod endings;
mod menus;
mod network;
mod screens;
mod support;
