//! Finding a server, trusting it, getting in, and getting back in.

mod encryption;
mod identity;
#[cfg(target_os = "linux")]
mod invitations;
#[cfg(target_os = "linux")]
pub mod lan;
mod later_servers;
#[cfg(unix)]
pub mod names;
mod network;
pub mod recovery;
mod secrets;
