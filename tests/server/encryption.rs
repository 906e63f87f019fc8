//! TLS on the game's port.

use std::fs;
use std::io::{BufRead, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use batalha_protocol::{ClientMessage, Connection, Transport, tls};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::{self, Message};

use crate::authority::{Authority, VALID};
use crate::support::battle::*;
use crate::support::{Folder, Host, Program, SAFETY_NET, TestServer};

/// The start of a record that promises 512 bytes of a `ClientHello`.
const HALF_A_HANDSHAKE: [u8; 6] = [0x16, 3, 1, 2, 0, 1];

struct Encrypted(Connection<Box<dyn Transport>>);

impl Encrypted {
    async fn open(server: &TestServer) -> Encrypted {
        Encrypted(Connection::open_tls(server.address(), server.fingerprint()).await.unwrap())
    }

    /// Sends `message`, and gives the next one of that `kind`.
    async fn ask(&mut self, message: Value, kind: &str) -> Value {
        self.0.send(&ClientMessage::parse(message.to_string().as_bytes()).unwrap()).await.unwrap();
        loop {
            let reply = json!(timeout(SAFETY_NET, self.0.receive()).await.unwrap().unwrap());
            if reply["type"] == kind {
                return reply;
            }
        }
    }
}

fn fingerprint(server: &impl Host) -> String {
    server.connect().send(json!({"type": "about"})).receive()["fingerprint"].as_str().unwrap().to_owned()
}

/// Connects as a browser does: it trusts only the authority, and checks the name.
fn https(server: &impl Host, authority: &Authority, name: &str) -> StreamOwned<ClientConnection, TcpStream> {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(authority.root()).unwrap()).unwrap();
    let config = ClientConfig::builder_with_provider(tls::provider())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let socket = TcpStream::connect(server.address()).unwrap();
    socket.set_read_timeout(Some(SAFETY_NET)).unwrap();
    StreamOwned::new(
        ClientConnection::new(Arc::new(config), name.to_owned().try_into().unwrap()).unwrap(),
        socket,
    )
}

fn get(mut stream: impl Read + Write, host: &str, path: &str) -> String {
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
    std::io::read_to_string(stream).unwrap()
}

/// What `openssl ARGS` prints for `input`, or `None` where it is not installed.
fn openssl(args: &str, input: &[u8]) -> Option<Vec<u8>> {
    let mut command = Command::new("openssl");
    command.args(args.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let Ok(mut child) = command.spawn() else {
        crate::skip::skip("openssl is not installed");
        return None;
    };
    child.stdin.take().unwrap().write_all(input).unwrap();
    Some(child.wait_with_output().unwrap().stdout)
}

#[tokio::test]
async fn an_encrypted_player_and_a_plain_one_meet_on_one_port() {
    let server = TestServer::start();
    let mut ash = Encrypted::open(&server).await;
    assert_eq!(ash.ask(json!({"type": "about"}), "about").await["fingerprint"], server.fingerprint());
    ash.ask(hello("Ash"), "welcome").await;
    ash.ask(join(), "waiting").await;
    let mut misty = server.player("Misty");
    misty.send(join()).send(order(SQUIRTLE_FIRST)).skip_to("request");
    ash.ask(order(SQUIRTLE_FIRST), "started").await;
    assert_eq!(ash.ask(attack(), "attacked").await["hp"], misty.skip_to("attacked")["hp"]);
    drop(ash);
    assert_eq!(misty.skip_to("presence")["online"], false);
}

#[tokio::test]
async fn a_connection_takes_only_the_key_that_it_was_given() {
    let (server, other) = (TestServer::start(), TestServer::start());
    let open = async |digits: &str| {
        Connection::open_tls(server.address(), digits).await.map(drop).map_err(|error| error.kind())
    };
    assert_eq!(open(&server.fingerprint()[..16].to_uppercase()).await, Ok(()));
    assert_eq!(open(&server.fingerprint()[..15]).await, Err(ErrorKind::InvalidInput));
    assert_eq!(open(other.fingerprint()).await, Err(ErrorKind::PermissionDenied));
}

#[tokio::test]
async fn a_copy_of_the_certificate_is_no_use_without_its_key() {
    let authority = Authority::new();
    let [(chain, _), (_, other_key)] = [(); 2].map(|()| authority.issue("localhost", VALID));
    let copied = CertificateDer::from_pem_file(chain).unwrap();
    let key = tls::provider().key_provider.load_private_key(PemObject::from_pem_file(other_key).unwrap());
    let forged = rustls::sign::CertifiedKey::new(vec![copied.clone()], key.unwrap());
    let config = rustls::ServerConfig::builder_with_provider(tls::provider())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(rustls::sign::SingleCertAndKey::from(forged)));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let impostor = async {
        tokio_rustls::TlsAcceptor::from(Arc::new(config)).accept(listener.accept().await.unwrap().0).await
    };
    let digits = tls::fingerprint_of(&copied).unwrap();
    let (_, outcome) = tokio::join!(impostor, Connection::open_tls(listener.local_addr().unwrap(), &digits));
    assert!(outcome.unwrap_err().to_string().contains("BadSignature"));
}

#[test]
fn openssl_talks_to_the_server_and_finds_the_same_fingerprint() {
    let server = TestServer::start();
    // The last line makes the server close, and so ends the client.
    let lines = format!("{}\n{}\n", hello("Ash"), json!({"type": "hello", "name": "Ash", "protocol": 99}));
    let connect = format!("s_client -connect {} -ign_eof", server.address());
    let Some(session) = openssl(&connect, lines.as_bytes()) else { return };
    let text = String::from_utf8_lossy(&session);
    assert!(text.contains("TLSv1.3") && text.contains(r#"{"type":"welcome""#), "{text}");
    let key =
        openssl("pkey -pubin -outform DER", &openssl("x509 -pubkey -noout", &session).unwrap()).unwrap();
    let digits: String = Sha256::digest(key).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(digits, fingerprint(&server));
    let older = openssl(&format!("{connect} -tls1_2"), lines.as_bytes()).unwrap();
    assert!(!String::from_utf8_lossy(&older).contains("welcome"));
}

#[tokio::test]
async fn a_thousand_half_handshakes_hold_nobody_up() {
    let server = TestServer::with(|config| config.max_connections = 4000);
    let half = |_| {
        let mut socket = TcpStream::connect(server.address()).unwrap();
        socket.write_all(&HALF_A_HANDSHAKE).unwrap();
        socket
    };
    let _stalled: Vec<_> = (0..1000).map(half).collect();
    play_out(&server, "plain");
    Encrypted::open(&server).await.ask(hello("Brock"), "welcome").await;
}

#[test]
fn a_script_that_stops_sending_with_no_goodbye_still_gets_its_replies() {
    let authority = Authority::new();
    let server = TestServer::with(|config| config.tls_files = Some(authority.issue("localhost", VALID)));
    let mut stream = https(&server, &authority, "localhost");
    stream.write_all(format!("{}\n{}\n", hello("Ash"), join()).as_bytes()).unwrap();
    stream.sock.shutdown(std::net::Shutdown::Write).unwrap();
    let replies = std::io::read_to_string(stream).unwrap();
    assert!(replies.contains("welcome") && replies.contains("waiting"), "{replies}");
}

#[test]
fn a_handshake_that_is_none_ends_only_its_own_connection() {
    let server = TestServer::start();
    let mut ash = server.player("Ash");
    let mut socket = TcpStream::connect(server.address()).unwrap();
    socket.set_read_timeout(Some(SAFETY_NET)).unwrap();
    socket.write_all(&[0x16, 3, 1, 0, 4, 9, 0, 0, 0]).unwrap();
    let mut reply = Vec::new();
    socket.read_to_end(&mut reply).unwrap();
    assert_eq!(reply[0], 0x15, "an alert");
    ash.expect_nothing();
}

#[tokio::test]
async fn a_server_that_requires_tls_refuses_a_plain_hello_and_sends_browsers_to_https() {
    let server = TestServer::with(|config| config.require_tls = true);
    assert_eq!(fingerprint(&server), server.fingerprint());
    server.connect().refused(hello("Ash"), "tls_required");
    let plain = || TcpStream::connect(server.address()).unwrap();
    let reply = get(plain(), "localhost:7151", "/");
    assert!(
        reply.starts_with("HTTP/1.1 307") && reply.contains("location: https://localhost:7151/\r"),
        "{reply}"
    );
    let mut socket = tungstenite::client("ws://localhost/ws", plain()).unwrap().0;
    socket.send(Message::text(hello("Ash").to_string())).unwrap();
    assert!(socket.read().unwrap().to_text().unwrap().contains("tls_required"));
    Encrypted::open(&server).await.ask(hello("Ash"), "welcome").await;
}

#[test]
fn a_real_certificate_serves_the_page_over_https_and_wss_under_its_own_name() {
    let authority = Authority::new();
    let server = TestServer::with(|config| {
        (config.tls_files, config.require_tls) = (Some(authority.issue("*.example.org", VALID)), true);
    });
    let stream = || https(&server, &authority, "sala.example.org");
    assert!(get(stream(), "sala.example.org", "/").contains("main.js"));
    assert!(
        get(stream(), "sala.example.org:7151", "/address.txt").ends_with("https://sala.example.org:7151")
    );
    assert!(get(stream(), "example.com", "/").starts_with("HTTP/1.1 403"));
    let mut socket = tungstenite::client("ws://sala.example.org/ws", stream()).ok().unwrap().0;
    socket.send(Message::text(hello("Ash").to_string())).unwrap();
    assert!(socket.read().unwrap().to_text().unwrap().contains("welcome"));
}

#[test]
fn a_certificate_that_cannot_be_used_stops_the_start_with_its_cause() {
    let (authority, folder) = (Authority::new(), Folder::new());
    let [(chain, key), (_, other_key), expired, early] =
        [VALID, VALID, 2020..2021, 2999..3000].map(|years| authority.issue("localhost", years));
    let damaged = chain.with_file_name("damaged.pem");
    fs::write(&damaged, "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n").unwrap();
    for (chain, key, cause) in [
        (&chain.with_file_name("missing.pem"), &key, "missing.pem for TLS"),
        (&key, &chain, "privkey.pem for TLS: it holds no certificate"),
        (&chain, &chain, "fullchain.pem for TLS: it holds no private key"),
        (&damaged, &key, "the certificate is damaged"),
        (&chain, &other_key, "not the key of the first certificate"),
        (&expired.0, &expired.1, "expired on 2021-01-01"),
        (&early.0, &early.1, "not valid until 2999-01-01"),
    ] {
        let exit = folder.run(&["--tls-cert", chain.to_str().unwrap(), "--tls-key", key.to_str().unwrap()]);
        assert!(exit.complaint().contains(cause), "{}", exit.stderr);
    }
    assert!(!folder.database().exists());
    assert!(Program::run(&["--tls-cert", "cert.pem"]).stderr.contains("--tls-key"));
}

#[test]
fn one_file_saved_by_notepad_may_hold_the_certificate_and_its_key() {
    let authority = Authority::new();
    let (chain, key) = authority.issue("localhost", VALID);
    let text =
        format!("\u{feff}{}\n{}", fs::read_to_string(&key).unwrap(), fs::read_to_string(&chain).unwrap());
    fs::write(&key, text.replace("\r\n", "\n").replace('\n', "\r\n")).unwrap();
    let server = TestServer::with(|config| config.tls_files = Some((key.clone(), key)));
    assert_eq!(server.fingerprint(), tls::fingerprint_of(&PemObject::from_pem_file(chain).unwrap()).unwrap());
}

#[test]
fn the_key_stays_with_the_data_folder_and_its_backup_and_only_their_owner_reads_it() {
    let (folder, restored, other) = (Folder::new(), Folder::new(), Folder::new());
    let server = folder.serve();
    let first = fingerprint(&server);
    assert_eq!(folder.run(&["--backup", restored.database().to_str().unwrap()]).code, Some(0));
    for file in [restored.database(), folder.database(), folder.database().with_extension("db-wal")] {
        assert_is_private(&file);
    }
    drop(server);
    assert_eq!([fingerprint(&folder.serve()), fingerprint(&restored.serve())], [first.as_str(); 2]);
    assert_ne!(fingerprint(&other.serve()), first);
}

fn assert_is_private(file: &Path) {
    let _permissions = file.metadata().unwrap().permissions();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&_permissions) & 0o077, 0, "{file:?}");
}

#[test]
fn a_renewed_certificate_is_taken_up_once_it_is_whole_and_nobody_is_dropped() {
    let authority = Authority::new();
    let [(chain, key), renewed] = ["old.test", "new.test"].map(|name| authority.issue(name, VALID));
    let mut server =
        Program::start(&["--tls-cert", chain.to_str().unwrap(), "--tls-key", key.to_str().unwrap()]);
    let (before, mut early) = (fingerprint(&server), https(&server, &authority, "old.test"));
    let says_pong = |stream: &mut StreamOwned<_, _>| {
        stream.write_all(b"{\"type\":\"ping\"}\n").unwrap();
        std::io::BufReader::new(stream).lines().next().unwrap().unwrap().contains("pong")
    };
    assert!(says_pong(&mut early));

    fs::rename(renewed.0, &chain).unwrap();
    server.logs_until("going on with the certificate from before");
    assert!(says_pong(&mut https(&server, &authority, "old.test")));

    fs::rename(renewed.1, &key).unwrap();
    server.logs_until("took up a new certificate");
    assert!(says_pong(&mut https(&server, &authority, "new.test")) && says_pong(&mut early));
    assert_ne!(fingerprint(&server), before);
}
