//! Batalha's server, as a library.
//!
//! [`Server`] and [`Config`] are offered to people who test their clients and bots: one call starts a server
//! inside their own program. All that is documented here keeps working in later releases. Items hidden from these
//! pages serve Batalha's own programs, and are internal.

#![warn(missing_docs)]

mod allowance;
mod capacity;
mod certificate;
mod clock;
mod config;
#[doc(hidden)]
pub mod creature;
mod error;
#[doc(hidden)]
pub mod flags;
mod games;
#[doc(hidden)]
pub mod host_key;
mod hub;
#[doc(hidden)]
pub mod lan;
mod lines;
mod net;
#[doc(hidden)]
pub mod qr;
#[doc(hidden)]
pub mod records;
mod report;
#[doc(hidden)]
pub mod roster_file;
mod secret;
mod server;
mod service;
#[doc(hidden)]
pub mod signal;
mod store;
mod text;
mod web;

pub use config::Config;
#[doc(hidden)]
pub use config::Interrupted;
pub use error::ServerError;
pub use server::Server;
