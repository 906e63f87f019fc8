//! The server that was joined last. It is only a convenience, so failures pass in silence.

use serde::{Deserialize, Serialize};

use crate::connection::known_server::KnownServer;

const FILE: &str = "last-server.json";

#[derive(Serialize, Deserialize)]
struct LastServer {
    server: String,
    id: Option<String>,
}

pub fn load() -> Option<KnownServer> {
    let last = super::read::<LastServer>(&super::path(FILE).ok()?).ok()?;
    Some(KnownServer { id: last.id, ..KnownServer::at(last.server.parse().ok()?) })
}

pub fn save(server: &KnownServer) {
    // The list of servers never speaks in the clear, and dials no invitation.
    if server.credentials.is_none() || server.address.invitation.is_some() {
        return;
    }
    let is_saved = load().is_some_and(|last| last.address == server.address && last.id == server.id);
    if !is_saved && let Ok(path) = super::path(FILE) {
        let _ =
            super::write(&path, &LastServer { server: server.address.to_string(), id: server.id.clone() });
    }
}
