//! What somebody who keeps a server relies on: its health, its figures, its log, and a proxy in front of it.

use std::process::Command;

use serde_json::json;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message};

use crate::support::battle::*;
use crate::support::http::{connect, exchange, get, status};
use crate::support::{Folder, Host, PROGRAM, Program, TestServer};

const KEY: &str = "for the figures only";

fn with_metrics(flags: &[&str]) -> Program {
    let mut command = Command::new(PROGRAM);
    command.env("BATALHA_METRICS_KEY", KEY).env("BATALHA_HOST_KEY", "the host's own");
    Program::spawn(command, flags)
}

fn bearing(key: &str) -> String {
    format!("Authorization: Bearer {key}\r\n")
}

#[test]
fn health_is_good_only_while_the_server_can_store() {
    let folder = Folder::new();
    let server = folder.serve_with(&["--no-web", "--require-tls"]);
    let health = || status(exchange(&server, "GET /health HTTP/1.1\r\nHost: any.name\r\n\r\n"));
    assert_eq!(health(), 200);
    let browser = rusqlite::Connection::open(folder.database()).unwrap();
    browser.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(health(), 503);
    drop(browser);
    assert_eq!(health(), 200);
    // Windows replaces no file that is open.
    let other = folder.database().with_extension("other");
    std::fs::write(&other, "").unwrap();
    if std::fs::rename(other, folder.database()).is_ok() {
        assert_eq!(health(), 503);
    }
}

#[test]
fn health_is_never_good_on_a_server_whose_next_write_fails() {
    let folder = Folder::new();
    let server = folder.serve();
    let failing =
        "CREATE TRIGGER failing BEFORE UPDATE ON settings BEGIN SELECT RAISE(ABORT, 'no room'); END";
    rusqlite::Connection::open(folder.database()).unwrap().execute_batch(failing).unwrap();
    assert_eq!(status(get(&server, "/health", "")), 503);
    assert!(server.wait().stderr.contains("no room"));
}

#[test]
fn the_metrics_count_what_happened_and_name_nobody() {
    let folder = Folder::new();
    let server = with_metrics(&["--data", folder.path(), "--no-web"]);
    beat(&server, "Gary", "Brock");
    let [mut ash, mut misty] = fighting(&server, join());
    misty.refused(attack(), "not_your_turn");
    ash.send(attack()).skip_to("attacked");

    let (head, body) = get(&server, "/metrics", &bearing(KEY));
    assert!(head.contains("200 ok") && head.contains("content-type: application/openmetrics-text"), "{head}");
    let text = String::from_utf8(body).unwrap();
    let figure = |name: &str| -> f64 {
        let line = text.lines().find_map(|line| line.strip_prefix(&format!("batalha_{name} ")));
        line.unwrap_or_else(|| panic!("no {name} in {text}")).parse().unwrap()
    };
    assert_eq!([figure("matches_playing"), figure("matches_finished_total")], [1.0, 1.0]);
    assert_eq!(figure("refusals_total{cause=\"not_your_turn\"}"), 1.0);
    assert!(figure("moves_total") >= 3.0 && figure("connections") >= 3.0);
    assert!(figure("commits_total") > 0.0 && figure("commit_seconds_total") > 0.0);
    assert!(text.ends_with("\n# EOF\n") && !["Ash", "Misty", "Gary"].iter().any(|name| text.contains(name)));
}

#[test]
fn only_the_metrics_key_opens_the_metrics_and_it_opens_nothing_else() {
    assert_eq!(status(get(&TestServer::start(), "/metrics", &bearing(""))), 404);
    let server = with_metrics(&["--in-memory", "--password", "pikachu"]);
    for headers in [String::new(), bearing(""), bearing("pikachu"), bearing("the host's own")] {
        assert_eq!(status(get(&server, "/metrics", &headers)), 401);
    }
    server.connect().refused(json!({"type": "hello", "name": "Ash", "password": KEY}), "bad_password");
    server.connect().refused(json!({"type": "hello", "name": "Ash", "host_key": KEY}), "bad_key");
    assert!((0..200).any(|_| status(get(&server, "/metrics", &bearing("a guess"))) == 429));
    let strict = with_metrics(&["--in-memory", "--require-tls"]);
    assert_eq!(status(get(&strict, "/metrics", &bearing(KEY))), 403);
}

#[test]
fn the_log_has_logins_refusals_and_orders_but_no_secret() {
    let mut server = with_metrics(&["--in-memory", "--password", "pikachu"]);
    let mut ash = server.connect();
    ash.refused(json!({"type": "hello", "name": "Ash", "password": "raichu"}), "bad_password");
    ash.refused(json!({"type": "hello", "name": "Ash", "pasword": "pikachu"}), "bad_password");
    ash.send_raw("pikachu\n").expect_error("bad_json");
    let welcome = ash.send(json!({"type": "hello", "name": "Ash", "password": "pikachu"})).skip_to("welcome");
    let key = ash.register();
    get(&server, "/metrics", &bearing("a wrong key"));
    get(&server, "/metrics", &bearing(KEY));
    exchange(&server, "GET / HTTP/1.1\r\nHost: jogo.example\r\nConnection: close\r\n\r\n");
    let mut host = server.connect();
    host.send(json!({"type": "hello", "name": "Oak", "host_key": "the host's own"})).skip_to("welcome");
    host.send(json!({"type": "set_password", "password": "mewtwo"})).skip_to("done");
    host.send(json!({"type": "announce", "text": "the password is now mewtwo"})).skip_to("done");
    host.send(json!({"type": "mute", "name": "Ash", "on": true}));

    let log = server.logs_until("Mute");
    for words in [
        ["from=127.0.0.1", "refused code=bad_password"],
        ["from=127.0.0.1 player=\"Ash\"", "logged in host=false"],
        ["metrics{from=127.0.0.1}", "refused code=bad_key"],
        ["refused the page from=127.0.0.1 host=\"jogo.example\"", "--allow-host"],
        ["player=\"Oak\"", "logged in host=true"],
        ["player=\"Oak\"", "a host gave an order"],
    ] {
        let has_all = |line: &str| line.contains(" INFO ") && words.iter().all(|word| line.contains(word));
        assert!(log.lines().any(has_all), "no {words:?} in {log}");
    }
    let token = welcome["token"].as_str().unwrap();
    for secret in ["pikachu", "raichu", "mewtwo", "host's own", "a wrong key", KEY, &key, token] {
        assert!(!log.contains(secret), "{secret} is in {log}");
    }
}

#[test]
fn only_a_named_proxy_is_believed_and_only_its_own_word() {
    for (proxy, logged) in [("127.0.0.1", "from=192.0.2.7 "), ("192.0.2.1", "from=127.0.0.1 ")] {
        let mut server = Program::start(&["--proxy", proxy]);
        let mut request = "ws://localhost/ws".into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-for", "198.51.100.1, 192.0.2.7".parse().unwrap());
        let (mut socket, _) = tungstenite::client(request, connect(&server)).unwrap();
        socket.send(Message::text(hello("Ash").to_string())).unwrap();
        let log = server.logs_until("logged in");
        assert!(log.lines().last().unwrap().contains(logged), "{log}");
    }
    let server = Program::start(&["--proxy", "127.0.0.1", "--require-tls"]);
    let page = |headers| status(get(&server, "/", headers));
    assert_eq!(page("X-Forwarded-For: 192.0.2.7\r\nX-Forwarded-Proto: https\r\n"), 200);
    assert_eq!(page("X-Forwarded-For: 192.0.2.7\r\nX-Forwarded-Proto: http\r\n"), 307);
    assert_eq!(page("X-Forwarded-For: unknown\r\n"), 400);
}
