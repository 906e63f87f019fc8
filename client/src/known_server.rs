//! A server is known by its id. Its address is only where to try first.

use std::net::SocketAddr;
use std::time::Duration;

use batalha_protocol::{ClientMessage, Connection, ServerMessage};
use batalha_server::lan::{self, Search};
use tokio::time::timeout;

use crate::address::Address;
use crate::dial::{self, PATIENCE};
use crate::failure::Failure;

/// How long one search for a lost server lasts.
const SEARCH_TIME: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, PartialEq)]
pub struct KnownServer {
    pub address: Address,
    /// `None` until it has been asked, and for a server of the first release, which has none.
    pub id: Option<String>,
    pub name: Option<String>,
    /// Whether it came from a search, so that another may find it again.
    pub was_found: bool,
    pub needs_password: bool,
    pub password: Option<String>,
    pub host_key: Option<String>,
    /// Where it listens, if it runs inside this program.
    pub listening: Option<SocketAddr>,
    /// Whether it then has `--no-web`.
    pub lacks_page: bool,
}

impl KnownServer {
    /// Whichever server is at `address`.
    pub fn at(address: Address) -> KnownServer {
        KnownServer {
            address,
            id: None,
            name: None,
            was_found: false,
            needs_password: false,
            password: None,
            host_key: None,
            listening: None,
            lacks_page: false,
        }
    }

    /// Where other machines find its page now, if it runs inside this program and they can.
    pub fn page_for_others(&self) -> Option<String> {
        let listening = self.listening.filter(|address| !self.lacks_page && !address.ip().is_loopback())?;
        lan::reachable_at(listening).first().map(|address| format!("http://{address}"))
    }

    /// The same server as the first release knew it, if that differs.
    pub fn without_id(&self) -> Option<KnownServer> {
        self.id.is_some().then(|| KnownServer { id: None, ..self.clone() })
    }

    /// What its seats and keys are filed under.
    pub fn label(&self) -> String {
        match &self.id {
            Some(id) => format!("id {id}"),
            None => self.address.identity(),
        }
    }

    /// Connects and asks `about`. Returns the server as it described itself, unless that is not the one expected.
    pub async fn connect(&self) -> Result<(KnownServer, Connection), Failure> {
        let mut connection = dial::connect(&self.address).await?;
        // A full server may have closed already, and its reason is still there to read.
        let _ = connection.send(&ClientMessage::About).await;
        let (id, name, needs_password) = match timeout(PATIENCE, connection.receive()).await {
            Ok(Ok(ServerMessage::About(about))) => {
                (Some(about.id), Some(lan::short_name(&about.name)), about.password)
            }
            Ok(Ok(ServerMessage::Error(refusal))) if refusal.code.closes_connection() => {
                return Err(Failure::Refused(refusal));
            }
            // The first release knows no `about`.
            Ok(Ok(ServerMessage::Error(_))) => (None, None, false),
            Ok(_) => return Err(Failure::NotBatalha(self.address.clone())),
            Err(_) => return Err(Failure::NoAnswer(self.address.clone())),
        };
        if self.id.is_some() && self.id != id {
            return Err(Failure::AnotherServer(self.address.clone()));
        }
        Ok((KnownServer { id, name, needs_password, ..self.clone() }, connection))
    }

    pub async fn identify(&self) -> Result<KnownServer, Failure> {
        Ok(self.connect().await?.0)
    }

    /// Waits until it is announced at some other address. Gives `None` if it did not come from a search.
    pub async fn new_address(&self) -> Option<Address> {
        while self.was_found && self.id.is_some() {
            // One long search would ask ever more rarely.
            if let Ok(address) = timeout(SEARCH_TIME, self.heard_elsewhere(Search::start()?)).await {
                return address;
            }
        }
        None
    }

    async fn heard_elsewhere(&self, search: Search) -> Option<Address> {
        let mut addresses = Vec::new();
        loop {
            // Its addresses come a few at a time, and news of more must not wait for a silent one.
            tokio::select! {
                found = search.next() => {
                    let found = found?;
                    let is_here = found.addresses.iter().any(|&address| self.address == address.into());
                    if found.id == self.id {
                        addresses = if is_here { Vec::new() } else { found.addresses };
                    }
                }
                Ok((address, _)) = dial::race(addresses.clone()) => return Some(address.into()),
            }
        }
    }
}
