//! From an address to a connection that stays up.

pub mod address;
pub mod background;
pub mod dial;
pub mod handshake;
pub mod known_server;
pub mod link;
pub mod news;
pub mod queries;
pub mod session;
pub mod trust;
pub mod update;
