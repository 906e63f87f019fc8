use std::io;
use std::net::SocketAddr;
use std::thread;
use std::time::Instant;

use batalha_protocol::tls;
use batalha_words::{Sentence, ServerText};
use tokio::runtime;
use tokio::sync::{oneshot, watch};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::opening::Opening;
use super::{inviting, run};
use crate::config::Config;
use crate::error::ServerError;
use crate::host::invitation::Invitation;
use crate::host::{fingerprint_file, lan};
use crate::net::capacity::Capacity;
use crate::net::certificate::Certificate;
use crate::net::{Port, listener};
use crate::service::clock::Clock;

/// A running server. Dropping it stops it in the background; [`stop`](Server::stop) waits for that.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    notices: Vec<Sentence>,
    host_key: String,
    fingerprint: String,
    invitation: Option<watch::Receiver<Invitation>>,
    lacks_relay: watch::Receiver<bool>,
    stop: DropGuard,
    stopped: oneshot::Receiver<Result<(), ServerError>>,
}

impl Server {
    /// Starts a server on a thread of its own, so that it and its caller never hold each other up. It is
    /// listening by the time this returns.
    pub fn start(config: Config) -> Result<Server, ServerError> {
        let given =
            config.tls_files.as_ref().map(|(chain, key)| Certificate::load(chain, key)).transpose()?;
        let mut opening = Opening::check(&config)?;
        let listen_error = |source| ServerError::Listen { address: config.address, source };
        let socket = if config.lan {
            listener::bind_everywhere(config.address.port())
        } else {
            listener::bind(config.address)
        }
        .map_err(listen_error)?;
        let address = socket.local_addr()?;
        // Only now, so that a start refused for its port has not migrated the database.
        let mut store = opening.open_store()?;
        let stop = CancellationToken::new();
        store.stop_waiting_on(stop.clone());
        let certificate = given.map_or_else(|| Certificate::own(&mut store), Ok)?;
        let fingerprint = certificate.fingerprint.clone();
        let (capacity, start) = (Capacity::reserve(config.max_connections), Instant::now());
        let date = jiff::Timestamp::now().as_second();
        let inviting = config.invite.as_ref().map(|relay| inviting::prepare(relay, address, &mut store));
        let (entrance, notice) = inviting.transpose()?.unzip();
        let invitation = entrance.as_ref().map(|entrance| entrance.invitation.subscribe());
        let lacks_relay =
            entrance.as_ref().map_or(watch::channel(false).1, |entrance| entrance.lacks_relay.subscribe());
        let (mut hub, mut notices) = opening.into_hub(store, capacity, fingerprint.clone(), start, date)?;
        hub.set_invitation(invitation.as_ref().map(|invitation| invitation.borrow().clone()));
        notices.extend(notice.flatten());
        config.data.iter().for_each(|folder| fingerprint_file::write(folder, &fingerprint));
        let host_key = hub.host_key().to_owned();
        let stop_requested = stop.clone();
        let (report, stopped) = oneshot::channel();
        let announcement = config.lan.then(|| lan::Announcement::start(address, &hub.about()));
        let port = Port::new(&config, address, certificate);
        let run = move || {
            let _until_stopped = announcement;
            let runtime = runtime::Builder::new_current_thread()
                .max_blocking_threads(spare_cores())
                .enable_all()
                .build()?;
            // As a task, the hub waits its turn behind the connections. `block_on` would run it after every 61.
            let service = runtime.spawn(run::run(
                hub,
                Clock::starting_at(start),
                socket,
                capacity,
                port,
                entrance,
                stop_requested,
            ));
            runtime.block_on(service).map_err(io::Error::from)?
        };
        thread::Builder::new().name("batalha-server".into()).spawn(|| report.send(run()))?;
        Ok(Server {
            address,
            notices,
            host_key,
            fingerprint,
            invitation,
            lacks_relay,
            stop: stop.drop_guard(),
            stopped,
        })
    }

    /// What the host should be told, such as which rows of the roster file were left out.
    pub fn notices(&self) -> &[Sentence] {
        &self.notices
    }

    /// What a `hello` gives as `host_key` to become a host.
    pub fn host_key(&self) -> &str {
        &self.host_key
    }

    /// The fingerprint of its key, for [`Connection::open_tls`](batalha_protocol::Connection::open_tls).
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// For the host to compare with what players see.
    pub fn fingerprint_in_words(&self) -> Sentence {
        Sentence::of(ServerText::Fingerprint(tls::shortened(&self.fingerprint)))
    }

    /// The word that lets a friend in, if the configuration asks for one.
    pub fn invitation(&self) -> Option<String> {
        self.invitation.as_ref().map(|invitation| invitation.borrow().word())
    }

    /// Calls `tell` with `true` when the relay has been out of reach for a while, and with `false` when it is back.
    /// It never ends.
    pub fn watch_relay<Tell: FnMut(bool)>(&self, mut tell: Tell) -> impl Future<Output = ()> + use<Tell> {
        let mut lacks_relay = self.lacks_relay.clone();
        async move {
            while lacks_relay.changed().await.is_ok() {
                let is_lacking = *lacks_relay.borrow_and_update();
                tell(is_lacking);
            }
            std::future::pending().await
        }
    }

    /// Where it listens, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Tells the clients, and waits until it has stopped.
    pub async fn stop(self) -> Result<(), ServerError> {
        self.run_until(async {}).await
    }

    /// Serves until `signal` ends, then stops. Returns sooner if the server fails.
    pub async fn run_until(mut self, signal: impl Future<Output = ()>) -> Result<(), ServerError> {
        let outcome = tokio::select! {
            outcome = &mut self.stopped => outcome,
            () = signal => {
                drop(self.stop);
                self.stopped.await
            }
        };
        outcome.map_err(|_| io::Error::other("its thread ended unexpectedly"))?
    }
}

/// The computer thinks on at most this many threads, which leaves the hub a core of its own.
fn spare_cores() -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    (cores - 1).max(1)
}
