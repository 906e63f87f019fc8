//! Batalha's server, as a library.
//!
//! [`Server`] and [`Config`] are offered to people who test their clients and bots: one call starts a server
//! inside their own program. The names that the manual shows keep working in the next release. The rest
//! serve Batalha's own programs, and may change.

#![cfg_attr(not(feature = "invite"), allow(dead_code, reason = "only the invited use some of the hub"))]

mod allowance;
pub mod class;
mod config;
mod csv_file;
mod error;
mod games;
pub mod host;
mod hub;
mod net;
mod secret;
mod service;
pub mod spreadsheet;
mod store;
mod web;

pub use config::{Config, Interrupted};
pub use error::ServerError;
pub use net::invited::{DialError, dial};
pub use service::{Server, SteppedConnection, SteppedServer, signal};
pub use web::{creature, portrait};
