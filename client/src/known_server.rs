//! A server is known by its id. Its address is only where to try first.

use std::net::SocketAddr;
use std::time::Duration;

use batalha_protocol::tls::{self, Credentials};
use batalha_server::lan::{self, Search};
use tokio::time::timeout;

use crate::address::Address;
use crate::failure::Failure;
use crate::handshake::{self, Connection, Contact};
use crate::saved::pins::Pin;
use crate::text::Text;
use crate::{dial, trust};

/// How long one search for a lost server lasts.
const SEARCH_TIME: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, PartialEq)]
pub struct KnownServer {
    pub address: Address,
    /// `None` until it has been asked, and for a server of the first release, which has none.
    pub id: Option<String>,
    pub name: Option<String>,
    /// What it showed, if it has been asked and encrypts.
    pub credentials: Option<Credentials>,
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
            credentials: None,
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

    /// Returns the server as it described itself, unless that is not the one expected or cannot be trusted.
    pub async fn connect(&self) -> Result<(KnownServer, Connection), Failure> {
        let Contact { connection, about, credentials } = handshake::contact(&self.address).await?;
        let id = about.as_ref().map(|about| about.id.clone());
        if self.id.is_some() && self.id != id {
            return Err(Failure::AnotherServer(self.address.clone()));
        }
        // One that runs inside this program is no stranger, and would leave a pin behind at each start.
        if self.listening.is_none() {
            let earlier = self.credentials.as_ref().map(|shown| {
                Pin::new(self.id.as_deref().unwrap_or_default(), &shown.fingerprint, &self.address.identity())
            });
            trust::check(&self.address, id.as_deref(), credentials.as_ref(), earlier)
                .map_err(|why| Failure::Distrusted(self.address.clone(), why))?;
        }
        let name = about.as_ref().map(|about| lan::short_name(&about.name));
        let needs_password = about.is_some_and(|about| about.password);
        Ok((KnownServer { id, name, credentials, needs_password, ..self.clone() }, connection))
    }

    /// As much of its fingerprint as people compare.
    pub fn fingerprint(&self) -> Option<&str> {
        self.credentials.as_ref().map(|shown| tls::shortened(&shown.fingerprint))
    }

    /// Says whether it encrypts, once it has been asked.
    pub fn protection(&self) -> Text<'_> {
        self.fingerprint().map_or(Text::NotEncrypted, Text::Encrypted)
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
