//! The server that was joined last. It is only a convenience, so failures pass in silence.

use serde::{Deserialize, Serialize};

use crate::address::Address;

const FILE: &str = "last-server.json";

#[derive(Serialize, Deserialize)]
struct LastServer {
    server: String,
}

pub fn load() -> Option<Address> {
    super::read::<LastServer>(&super::path(FILE).ok()?).ok()?.server.parse().ok()
}

pub fn save(server: &Address) {
    if load().as_ref() != Some(server)
        && let Ok(path) = super::path(FILE)
    {
        let _ = super::write(&path, &LastServer { server: server.to_string() });
    }
}
