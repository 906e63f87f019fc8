//! What whoever runs a server deals with: its flags, its key, the local network, and its files.

pub mod fingerprint_file;
pub mod flags;
pub mod host_key;
pub mod invitation;
pub mod lan;
pub mod qr;
pub mod records;
pub mod roster_file;
