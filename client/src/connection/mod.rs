//! From an address to a connection that stays up.

pub mod address;
pub mod background;
pub mod dial;
pub mod handshake;
pub mod known_server;
mod link;
pub mod login;
pub mod own_server;
pub mod queries;
pub mod routes;
pub mod session;
pub mod status;
#[cfg(test)]
mod tests;
pub mod trust;
pub mod update;
