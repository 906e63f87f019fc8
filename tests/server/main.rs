//! The rules and the server, from the outside: scripted dice, scripted clients and the real program.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod about;
#[path = "../authority.rs"]
mod authority;
mod backup;
mod bad_records;
mod chat;
mod class_lists;
mod computer;
mod crashes;
mod database;
mod encryption;
mod endings;
mod example;
mod formats;
mod glori;
mod hello;
mod hosting;
mod limits;
mod list;
mod load;
mod manual;
mod migrations;
mod moves;
mod options;
mod overload;
mod privacy;
mod program;
mod properties;
mod ranking;
mod register;
mod restart;
mod resuming;
mod roster;
mod rules;
mod scenarios;
mod scripting;
#[path = "../skip.rs"]
mod skip;
mod stalls;
mod support;
mod tables;
mod upkeep;
mod watching;
mod web;
mod wire;
