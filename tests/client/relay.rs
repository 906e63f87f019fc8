//! One address in front of any server, as a tunnel is, or as somebody on the path would be. It notes all that passes.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

use batalha_protocol::{Transport, tls};
use rustls::pki_types::PrivateKeyDer;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Builder;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

const FULL: &[u8] = b"{\"type\":\"error\",\"code\":\"server_full\",\"message\":\"full\"}\n";
const SLOW_DOWN: &[u8] = b"{\"type\":\"error\",\"code\":\"slow_down\",\"message\":\"wait\"}\n";
const BAD_JSON: &[u8] = b"{\"type\":\"error\",\"code\":\"bad_json\",\"message\":\"what?\"}\n";
const HANDSHAKE: u8 = 0x16;

pub struct Relay {
    pub address: String,
    shared: Arc<Mutex<Settings>>,
}

#[derive(Default)]
pub struct Settings {
    target: String,
    /// In what the server says that the relay can read, the first text gives way to the second.
    pub rewrites: Option<(&'static str, &'static str)>,
    /// Answers each handshake as a server with no TLS does.
    pub lacks_tls: bool,
    /// Answers each handshake as a full server does.
    pub refuses_handshakes: bool,
    /// How many more `hello`s in the clear are answered with `slow_down`.
    pub slows_down: usize,
    /// The connection that next sends this in the clear dies with it.
    pub dies_with: Option<&'static str>,
    /// With this it answers handshakes itself, and reads what is inside.
    own_key: Option<TlsAcceptor>,
    /// How many more connections are told that the server is full.
    refusals: usize,
    /// How many connections it has taken.
    pub connections: usize,
    heard: String,
    cut: CancellationToken,
}

impl Relay {
    pub fn to(target: &str) -> Relay {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let shared = Arc::new(Mutex::new(Settings { target: target.into(), ..Settings::default() }));
        let relay = Relay { address: listener.local_addr().unwrap().to_string(), shared: shared.clone() };
        let serve = async move {
            let listener = TcpListener::from_std(listener).unwrap();
            while let Ok((client, _)) = listener.accept().await {
                shared.lock().unwrap().connections += 1;
                tokio::spawn(answer(client, shared.clone()));
            }
        };
        std::thread::spawn(|| Builder::new_current_thread().enable_io().build().unwrap().block_on(serve));
        relay
    }

    /// The address at which clients talk in the clear, so that a test can read what they say.
    pub fn plain(&self) -> String {
        format!("{}#plain", self.address)
    }

    pub fn set(&self) -> MutexGuard<'_, Settings> {
        self.shared.lock().unwrap()
    }

    /// Returns the new fingerprint.
    pub fn swap_key(&self) -> String {
        let made = rcgen::generate_simple_self_signed([]).unwrap();
        let fingerprint = tls::fingerprint_of(made.cert.der()).unwrap();
        let key = PrivateKeyDer::Pkcs8(made.signing_key.serialize_der().into());
        let config = rustls::ServerConfig::builder_with_provider(tls::provider())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth();
        self.set().own_key =
            Some(Arc::new(config.with_single_cert(vec![made.cert.into()], key).unwrap()).into());
        fingerprint
    }

    /// Cuts every connection, forgets what was said, and sends new ones to `target`.
    pub fn switch_to(&self, target: &str) {
        let mut settings = self.set();
        settings.target = target.into();
        settings.heard.clear();
        std::mem::take(&mut settings.cut).cancel();
    }

    /// Closes every connection, and the next `refusals`, as a full server does.
    pub fn fill_up(&self, refusals: usize) {
        let mut settings = self.set();
        settings.refusals = refusals;
        std::mem::take(&mut settings.cut).cancel();
    }

    /// Each `hello` that clients have sent.
    pub fn hellos(&self) -> Vec<serde_json::Value> {
        let heard = self.heard();
        heard.lines().filter(|line| line.contains("\"hello\"")).map(|line| line.parse().unwrap()).collect()
    }

    /// What clients have sent.
    pub fn heard(&self) -> String {
        self.set().heard.clone()
    }
}

async fn answer(mut client: TcpStream, shared: Arc<Mutex<Settings>>) -> io::Result<()> {
    let mut first = [0];
    client.peek(&mut first).await?;
    if first == [HANDSHAKE] && shared.lock().unwrap().lacks_tls {
        client.write_all(BAD_JSON).await?;
        return client.read_to_end(&mut Vec::new()).await.map(drop);
    }
    let (is_refused, own_key) = {
        let (mut settings, is_handshake) = (shared.lock().unwrap(), first == [HANDSHAKE]);
        let is_refused = settings.refusals > 0 || (is_handshake && settings.refuses_handshakes);
        settings.refusals = settings.refusals.saturating_sub(1);
        (is_refused, settings.own_key.clone().filter(|_| is_handshake))
    };
    match own_key {
        _ if is_refused => {
            client.write_all(FULL).await?;
            client.read_to_end(&mut Vec::new()).await.map(drop)
        }
        Some(acceptor) => carry(acceptor.accept(client).await?, &shared).await,
        None => carry(client, &shared).await,
    }
}

/// On loopback, a short line comes in one piece.
async fn carry(mut client: impl Transport, shared: &Mutex<Settings>) -> io::Result<()> {
    let settings = || shared.lock().unwrap();
    let (target, cut) = {
        let settings = settings();
        (settings.target.clone(), settings.cut.clone())
    };
    let mut server = TcpStream::connect(target).await?;
    loop {
        let (mut asked, mut told) = (Vec::with_capacity(4096), Vec::with_capacity(4096));
        let count = tokio::select! {
            biased;
            () = cut.cancelled() => 0,
            count = client.read_buf(&mut asked) => count?,
            count = server.read_buf(&mut told) => count?,
        };
        let text = String::from_utf8_lossy(&asked).into_owned();
        settings().heard += &text;
        if count == 0 || settings().dies_with.take_if(|word| text.contains(*word)).is_some() {
            let is_full = settings().refusals > 0;
            return client.write_all(if is_full { FULL } else { &[] }).await;
        }
        if settings().slows_down > 0 && text.contains("hello") {
            settings().slows_down -= 1;
            (asked, told) = (Vec::new(), SLOW_DOWN.to_vec());
        }
        if let Some((old, new)) = settings().rewrites
            && told.starts_with(b"{")
        {
            told = String::from_utf8_lossy(&told).replace(old, new).into_bytes();
        }
        server.write_all(&asked).await?;
        client.write_all(&told).await?;
    }
}
