//! Connections made with an invitation. iroh finds the way between the two machines, and proves the server's key.
//!
//! Each has one stream. The friend sends the secret on it, and what follows is TLS, as on the game's port. So a friend
//! knows the server for the same one, whether they come by an invitation or by an address.

#[cfg(not(feature = "invite"))]
mod absent;
#[cfg(feature = "invite")]
mod accepting;
#[cfg(feature = "invite")]
mod dialling;
#[cfg(feature = "invite")]
mod endpoint;
mod entrance;
mod outcome;

#[cfg(not(feature = "invite"))]
pub use absent::{accept, dial, public_key};
pub use entrance::Entrance;
pub use outcome::DialError;
#[cfg(feature = "invite")]
pub use {accepting::accept, dialling::dial, endpoint::public_key};
