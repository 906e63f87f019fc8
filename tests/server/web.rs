//! HTTP and WebSocket on the game's port. The page itself is tested in a browser, by `tests/web`.

use std::io::Read;
use std::net::TcpStream;
use std::path::Path;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::support::battle::*;
use crate::support::http::{connect, exchange, get, status};
use crate::support::{Host, Program, TestServer};

const HANDSHAKE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                         Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";

struct Browser(WebSocket<TcpStream>);

impl Browser {
    fn open(server: &impl Host) -> Browser {
        Browser(tungstenite::client("ws://localhost/ws", connect(server)).unwrap().0)
    }

    fn send(&mut self, message: impl ToString) -> &mut Browser {
        self.0.send(Message::text(message.to_string())).unwrap();
        self
    }

    /// Each frame must be one whole message.
    fn skip_to(&mut self, kind: &str) -> Value {
        loop {
            let message: Value = serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap();
            if message["type"] == kind {
                return message;
            }
        }
    }

    fn is_sent_away_with(&mut self, code: &str) {
        assert_eq!(self.skip_to("error")["code"], code);
        assert!(self.0.read().unwrap().is_close());
    }
}

#[test]
fn every_file_of_the_page_is_served_compressed_and_kept_until_it_changes() {
    let server = TestServer::start();
    let (head, page) = get(&server, "/?from=qr", "");
    assert!(head.contains("default-src 'self'") && head.contains("cache-control: no-cache"), "{head}");
    let page = String::from_utf8(page).unwrap();
    let version = page.split_once("src=\"/").unwrap().1.split_once("/main.js\"></script>").unwrap().0;

    let main = String::from_utf8(get(&server, &format!("/{version}/main.js"), "").1).unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    let (mut paths, mut served) = (vec![root.clone()], 0);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if !path.to_string_lossy().ends_with(".d.ts") && !path.ends_with("index.html") {
            let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            let (head, body) = get(&server, &format!("/{version}/{name}"), "Accept-Encoding: gzip, br\r\n");
            assert!(head.contains("immutable") && head.contains("content-encoding: gzip"), "{name}: {head}");
            let mut text = String::new();
            flate2::read::GzDecoder::new(&body[..]).read_to_string(&mut text).unwrap();
            let source = std::fs::read_to_string(path).unwrap();
            if name == "style.css" {
                assert!(text.contains(":root") && !text.contains("@import"), "{text}");
            } else if name.ends_with(".js") {
                assert!(format!("{main}{text}").contains(&format!("MODULES[\"{name}\"] ??=")), "{name}");
            } else {
                assert_eq!(text.lines().count(), source.lines().count(), "{name}");
            }
            served += 1;
        }
    }
    assert!(served > 20);
    assert_eq!(status(get(&server, &format!("/{version}/creature/fire/Saci%20Perer%C3%AA.svg"), "")), 200);
    for path in
        ["/main.js", "/V/../Cargo.toml", "/V/creature/ice/A.svg", "/V/creature/fire/%FF.svg", "/batalha.db"]
    {
        assert_eq!(status(get(&server, &path.replace('V', version), "")), 404);
    }
}

#[test]
fn a_host_name_that_is_not_this_servers_is_refused_and_the_flag_is_named() {
    let server =
        Program::start(&["--allow-host", "Jogo.Escola.br", "--allow-host", "https://other.example/"]);
    let ask = |host: &str| exchange(&server, &format!("GET / HTTP/1.1\r\nHost: {host}\r\n\r\n"));
    let machine = gethostname::gethostname().to_string_lossy().replace(".local", "");
    let local = format!("{machine}.local:7151");
    for host in
        ["192.168.0.7:7151", "[::1]:80", "LOCALHOST", &machine, &local, "jogo.escola.br.", "other.example"]
    {
        assert_eq!(status(ask(host)), 200, "{host}");
    }
    for host in ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example", "escola.br", "", "é"] {
        assert!(String::from_utf8(ask(host).1).unwrap().contains("--allow-host"), "{host}");
        assert_eq!(status(ask(host)), 403);
    }
}

#[test]
fn only_this_servers_own_page_or_a_script_opens_the_websocket() {
    let server = TestServer::start();
    for (origin, expected) in [
        ("http://10.0.0.1", 101),
        ("http://10.0.0.1:8080", 403),
        ("http://10.0.0.1.evil.example", 403),
        ("null", 403),
    ] {
        assert_eq!(
            status(get(&server, "/ws", &format!("{HANDSHAKE}Origin: {origin}\r\n"))),
            expected,
            "{origin}"
        );
    }
    assert_eq!([status(get(&server, "/ws", HANDSHAKE)), status(get(&server, "/ws", ""))], [101, 400]);
}

#[test]
fn the_body_of_a_request_is_never_played() {
    let body = format!("\n{}\n{}\n", hello("Ash"), json!({"type": "register"}));
    for flags in [&[][..], &["--no-web"]] {
        let server = Program::start(flags);
        for start in ["POST / HTTP/1.1", "GET /ws HTTP/1.1", "\r\npatch /a?b HTTP/1.0", "GET /a HTTP/1.1"] {
            let (head, reply) =
                exchange(&server, &format!("{start}\r\nContent-Type: text/plain\r\n\r\n{body}"));
            assert!(head[9..].starts_with('4') && !reply.contains(&b'{'), "{head}");
        }
        assert_eq!(status(get(&server, "/", "")), if flags.is_empty() { 200 } else { 400 });
        server.player("Ash").send_raw("GET / HTTP/1.1\n").expect_error("bad_json");
        server.connect().send_raw("GET /\n").expect_error("bad_json");
        server.connect().send_raw("my name HTTP/1.banana\n").expect_error("bad_json");
    }
}

#[test]
fn headers_past_their_limit_are_refused() {
    let server = TestServer::start();
    assert_eq!(status(get(&server, "/", &format!("Cookie: {}\r\n", "x".repeat(8000)))), 200);
    assert!(get(&server, "/", &format!("Cookie: {}\r\n", "x".repeat(100_000))).0.starts_with("http/1.1 431"));
}

#[test]
fn a_host_that_is_padded_is_refused() {
    let server = TestServer::start();
    for host in ["evil.example@10.0.0.1".to_owned(), format!("localhost{}", ".".repeat(2000))] {
        let request = format!("GET /address.svg HTTP/1.1\r\nHost: {host}\r\n\r\n");
        assert_eq!(status(exchange(&server, &request)), 403);
    }
}

#[test]
fn a_stranger_is_told_only_the_address_that_they_asked_for() {
    let server = TestServer::start();
    assert_eq!(get(&server, "/address.txt", "").1, b"http://10.0.0.1");
    let from_here = exchange(&server, "GET /address.txt HTTP/1.1\r\nHost: localhost\r\n\r\n").1;
    assert_eq!(from_here, format!("http://{}", server.address()).as_bytes());
}

#[test]
fn a_websocket_meets_tcp_and_takes_a_seat_over_from_it() {
    let server = TestServer::start();
    let mut ash = server.connect();
    let token = ash.send(hello("Ash")).skip_to("welcome")["token"].take();
    ash.send(json!({"type": "join"})).skip_to("waiting");
    let mut misty = Browser::open(&server);
    misty.send(hello("Misty")).send(json!({"type": "join"})).skip_to("request");
    misty.send(order(SQUIRTLE_FIRST));
    ash.send(order(SQUIRTLE_FIRST)).skip_to("turn");

    let mut ash = Browser::open(&server);
    ash.send(json!({"type": "hello", "name": "Ash", "token": token})).skip_to("request");
    assert_eq!(ash.send(attack()).skip_to("attacked"), misty.skip_to("attacked"));
    ash.0.close(None).unwrap();
    assert_eq!(misty.skip_to("presence")["online"], false);
}

#[test]
fn a_websocket_has_the_limits_and_the_errors_of_tcp() {
    let server = Program::start(&["--password", "giz", "--max-connections", "1"]);
    let mut ash = Browser::open(&server);
    for (sent, code) in [
        ("{", "bad_json"),
        (r#"{"type":"list"}"#, "hello_first"),
        (r#"{"type":"hello","name":"A"}"#, "bad_password"),
    ] {
        assert_eq!(ash.send(" \n").send(sent).skip_to("error")["code"], code);
    }
    ash.0.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(ash.0.read().unwrap(), Message::Pong("there?".into()));
    ash.send(json!({"type": "hello", "name": "Ash", "password": "giz"})).skip_to("welcome");
    let late = json!({"type": "hello", "name": "Misty", "password": "giz"});
    Browser::open(&server).send(late).is_sent_away_with("server_full");

    ash.send(format!("{:8192}", r#"{"type":"ping"}"#)).skip_to("pong");
    ash.send(format!("{:8193}", r#"{"type":"ping"}"#)).is_sent_away_with("line_too_long");
}

#[test]
#[cfg(unix)]
fn idle_http_connections_make_way_on_a_full_server() {
    use std::io::Write;

    let server = Program::under_ulimit("-n 64", &["--in-memory"]);
    let idle = |_| {
        let mut socket = connect(&server);
        socket.write_all(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        socket.read_exact(&mut [0; 12]).unwrap();
        socket
    };
    // This one is never idle, so only having to make way can close it.
    let mut oldest = idle(0);
    let is_served = |socket: &mut TcpStream| {
        socket.write_all(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n").is_ok()
            && socket.read(&mut [0; 4096]).is_ok_and(|count| count > 0)
    };
    std::thread::scope(|scope| {
        scope.spawn(|| assert!((0..1_000_000).any(|_| !is_served(&mut oldest))));
        let _crowd: Vec<_> = (0..40).map(idle).collect();
        server.player("Ash");
    });
}
