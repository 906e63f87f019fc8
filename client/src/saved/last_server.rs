//! The server that was joined last. It is only a convenience, so failures pass in silence.

use serde::{Deserialize, Serialize};

use crate::connection::known_server::KnownServer;

const FILE: &str = "last-server.json";

#[derive(PartialEq, Serialize, Deserialize)]
struct LastServer {
    /// Empty for an invitation.
    server: String,
    id: Option<String>,
}

/// `None` if it was joined by an invitation, which the list of servers must not dial.
pub fn load() -> Option<KnownServer> {
    let last = read()?;
    Some(KnownServer { id: last.id, ..KnownServer::at(last.server.parse().ok()?) })
}

/// Whichever way it was joined.
pub fn id() -> Option<String> {
    read()?.id
}

pub fn save(server: &KnownServer) {
    let address = match (&server.address.invitation, &server.credentials) {
        (Some(_), _) => String::new(),
        (None, Some(_)) => server.address.to_string(),
        // The list of servers never speaks in the clear.
        (None, None) => return,
    };
    let last = LastServer { server: address, id: server.id.clone() };
    if read().as_ref() != Some(&last)
        && let Ok(path) = super::path(FILE)
    {
        let _ = super::write(&path, &last);
    }
}

fn read() -> Option<LastServer> {
    super::read(&super::path(FILE).ok()?).ok()
}
