//! A server is known by its id. Its address is only where to try first.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use batalha_protocol::tls::{self, Credentials};
use batalha_server::host::fingerprint_file;
use batalha_server::host::lan::{self, Search};
use tokio::time::timeout;

use super::address::Address;
use super::handshake::{self, Connection, Contact};
use super::{dial, own_server, trust};
use crate::failure::Failure;
use crate::saved::invitations;
use crate::text::Text;

/// How long one search for a lost server lasts.
const SEARCH_TIME: Duration = Duration::from_secs(3);

pub type Spare = (Connection, Option<Credentials>);

#[derive(Clone)]
pub struct KnownServer {
    pub address: Address,
    /// `None` until it has been asked. From then on, no server with another id is spoken to.
    pub id: Option<String>,
    pub name: Option<String>,
    /// What it showed, if it has been asked and encrypts.
    pub credentials: Option<Credentials>,
    /// Whether it came from a search, so that another may find it again.
    pub was_found: bool,
    /// These two are as it said when it was last asked.
    pub needs_password: bool,
    pub class: Option<ClassDoor>,
    pub password: Option<String>,
    pub host_key: Option<String>,
    /// Where the user says that its data folder is, if not in the usual place.
    pub data: Option<PathBuf>,
    /// Where it listens, if it runs inside this program.
    pub listening: Option<SocketAddr>,
    /// Whether it then has `--no-web`.
    pub lacks_page: bool,
    /// The connection that has yet to log in, so that `about` and every attempt at `hello` share one.
    pub spare: Arc<Mutex<Option<Spare>>>,
}

/// The ways into a class's server that its host can open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ClassDoor {
    pub roll_call: bool,
    pub guests: bool,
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
            class: None,
            password: None,
            host_key: None,
            data: None,
            listening: None,
            lacks_page: false,
            spare: Arc::default(),
        }
    }

    /// Where other machines find its page now, if it runs inside this program and they can.
    pub fn page_for_others(&self) -> Option<String> {
        let listening = self.listening.filter(|address| !self.lacks_page && !address.ip().is_loopback())?;
        lan::reachable_at(listening).first().map(|address| format!("http://{address}"))
    }

    /// Whichever server has taken this one's place. It is told none of this one's secrets.
    pub fn successor(&self) -> KnownServer {
        KnownServer { was_found: self.was_found, ..KnownServer::at(self.address.clone()) }
    }

    /// What its seats and keys are filed under. Format 1 filed them by address.
    pub fn label(&self) -> String {
        match &self.id {
            Some(id) => format!("id {id}"),
            None => self.address.identity(),
        }
    }

    /// Returns the server as it described itself, unless that is not the one expected or cannot be trusted.
    pub async fn connect(&self) -> Result<(KnownServer, Connection), Failure> {
        let Contact { connection, about, credentials } = self.contact().await?;
        if self.id.as_ref().is_some_and(|id| *id != about.id) {
            return Err(Failure::AnotherServer(self.address.clone()));
        }
        let class = about.class.then_some(ClassDoor { roll_call: about.roll_call, guests: about.guests });
        let (id, name) = (Some(about.id.clone()), Some(lan::short_name(&about.name)));
        let met =
            KnownServer { id, name, credentials, needs_password: about.password, class, ..self.clone() };
        // One that runs inside this program is no stranger, and would leave a pin behind at each start.
        if self.listening.is_none() {
            let (shown, earlier) = (met.credentials.as_ref(), self.credentials.as_ref());
            trust::check(&self.address, &about.id, shown, earlier, || met.own_fingerprint())
                .map_err(|why| Failure::Distrusted(self.address.clone(), why))?;
        }
        Ok((met, connection))
    }

    /// Its data folder, if it has been asked for its id and this machine has that.
    pub fn own_folder(&self) -> Result<Option<PathBuf>, Failure> {
        let Some(id) = &self.id else { return Ok(None) };
        Ok(own_server::folder(self.data.as_deref(), id, self.class.is_some())?)
    }

    fn own_fingerprint(&self) -> Option<String> {
        fingerprint_file::read(&self.own_folder().ok()??)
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
        let (server, connection) = self.connect().await.inspect_err(|failure| {
            if matches!(failure, Failure::VoidInvitation) {
                invitations::forget(&self.address);
            }
        })?;
        invitations::save(&server.address, server.name.as_deref().unwrap_or_default(), server.id.clone());
        server.keep(connection);
        Ok(server)
    }

    /// Keeps a connection that has not logged in, for the next [`connect`](KnownServer::connect).
    pub fn keep(&self, connection: Connection) {
        if let Ok(mut spare) = self.spare.lock() {
            *spare = Some((connection, self.credentials.clone()));
        }
    }

    async fn contact(&self) -> Result<Contact, Failure> {
        let spare = self.spare.lock().ok().and_then(|mut spare| spare.take());
        // A server closes a connection that is slow to log in.
        if let Some((connection, credentials)) = spare
            && let Ok(contact) = handshake::ask_about(connection, credentials, self.address.clone()).await
        {
            return Ok(contact);
        }
        handshake::contact(&self.address).await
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
                    if Some(found.id) == self.id {
                        addresses = if is_here { Vec::new() } else { found.addresses };
                    }
                }
                Ok((address, _)) = dial::race(addresses.clone()) => return Some(address.into()),
            }
        }
    }
}
