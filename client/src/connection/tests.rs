//! A session against a server that the test plays.

use std::time::Duration;

use batalha_protocol::subscription::Topic;
use batalha_protocol::{ClientMessage, ErrorCode, Name, ServerMessage};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Handle;
use tokio::time::Instant;

use super::handshake::Connection;
use super::known_server::KnownServer;
use super::login::{Login, Welcomed};
use super::session::Session;
use crate::failure::Failure;

const PONG: &str = "{\"type\":\"pong\"}\n";
const CHAT: &str = "{\"type\":\"chat\",\"name\":\"Misty\",\"text\":\"oi\"}\n";
const MATCHED: &str = concat!(
    r#"{"type":"matched","match":1,"seat":1,"game":"pokemon","players":["Ash","Misty"],"#,
    r#""options":{"roster":"classic","first":"seat1","max_switches":1}}"#,
    "\n"
);

fn login_at(address: &str) -> Login {
    Login::new(&KnownServer::at(address.parse().unwrap()), &Name::sanitized("Ash"))
}

/// On the test's own runtime, whose clock can be paused.
fn session_and_server() -> (Session, BufReader<DuplexStream>) {
    let (ours, theirs) = tokio::io::duplex(1 << 20);
    let connection = Connection::over(Box::new(ours));
    let welcomed = Welcomed { login: login_at("127.0.0.1:1"), connection, backlog: Vec::new() };
    (Session::start(welcomed, &Handle::current()), BufReader::new(theirs))
}

async fn hears(server: &mut (impl AsyncBufReadExt + Unpin), kinds: &[&str]) -> String {
    let mut line = String::new();
    for kind in kinds {
        line.clear();
        server.read_line(&mut line).await.unwrap();
        assert!(line.starts_with(&format!("{{\"type\":\"{kind}\"")), "{line}");
    }
    line
}

async fn welcome(listener: &TcpListener) -> BufReader<TcpStream> {
    let mut socket = BufReader::new(listener.accept().await.unwrap().0);
    let about = r#"{"type":"about","id":"a","name":"Sala","version":"1","password":false}"#;
    let welcome = r#"{"type":"welcome","protocol":1,"name":"Ash","token":"t"}"#;
    socket.write_all(format!("{about}\n{welcome}\n").as_bytes()).await.unwrap();
    assert!(hears(&mut socket, &["about", "hello"]).await.contains(r#""pings":true"#));
    socket
}

async fn over_tcp() -> (Session, BufReader<TcpStream>, TcpListener) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let login = login_at(&format!("{}#plain", listener.local_addr().unwrap()));
    let (session, server) = tokio::join!(Session::open(login), welcome(&listener));
    (session.unwrap(), server, listener)
}

#[tokio::test(start_paused = true)]
async fn it_pings_after_four_quiet_seconds_and_after_two_in_a_match() {
    let ((session, mut server), start) = (session_and_server(), Instant::now());
    tokio::time::sleep(Duration::from_secs(1)).await;
    session.send(ClientMessage::Leave);
    hears(&mut server, &["leave", "ping"]).await;
    assert_eq!(start.elapsed().as_secs(), 5);
    server.write_all([PONG, MATCHED].concat().as_bytes()).await.unwrap();
    hears(&mut server, &["ping"]).await;
    assert_eq!(start.elapsed().as_secs(), 7);
}

#[tokio::test(start_paused = true)]
async fn a_silent_server_is_given_up() {
    let ((session, _server), start) = (session_and_server(), Instant::now());
    let outage = session.wait_for(|status| status.outage.clone()).await.unwrap();
    assert!(matches!(*outage.cause, Failure::NoAnswer(_)));
    assert_eq!(start.elapsed().as_secs(), 9);
}

#[tokio::test(start_paused = true)]
async fn it_pings_on_and_loses_nothing_while_nobody_reads() {
    let (session, mut server) = session_and_server();
    server.write_all(CHAT.repeat(2000).as_bytes()).await.unwrap();
    for _ in 0..30 {
        hears(&mut server, &["ping"]).await;
        server.write_all(PONG.as_bytes()).await.unwrap();
    }
    assert_eq!(session.status().inbox.len(), 2000);
}

#[tokio::test(start_paused = true)]
async fn a_question_gets_its_own_reply_and_the_rest_is_passed_on_later() {
    let (session, mut server) = session_and_server();
    session.send(ClientMessage::Forfeit);
    let answer = async {
        hears(&mut server, &["forfeit", "ping", "ranking", "ping"]).await;
        let refusal = "{\"type\":\"error\",\"code\":\"out_of_place\",\"message\":\"\"}\n";
        let lines = [refusal, PONG, CHAT, "{\"type\":\"ranking\",\"rows\":[]}\n", PONG];
        server.write_all(lines.concat().as_bytes()).await.unwrap();
    };
    let (reply, ()) = tokio::join!(session.ask(ClientMessage::Ranking { game: None }), answer);
    assert_eq!(reply.unwrap(), ServerMessage::Ranking { rows: Vec::new() });
    let [first, second] = [session.next_update().await.unwrap(), session.next_update().await.unwrap()];
    assert!(
        matches!(first.message(), Some(ServerMessage::Error(refusal)) if refusal.code == ErrorCode::OutOfPlace)
    );
    assert!(matches!(second.message(), Some(ServerMessage::Chat { .. })));
}

#[tokio::test]
async fn it_subscribes_again_on_a_new_connection() {
    let (session, mut server, listener) = over_tcp().await;
    let hang_up = async move { hears(&mut server, &["ping", "subscribe", "ping"]).await };
    let (outcome, _) = tokio::join!(session.subscribe(&[Topic::Players]), hang_up);
    assert!(matches!(outcome, Err(Failure::Offline(_))));
    assert!(hears(&mut welcome(&listener).await, &["ping", "subscribe"]).await.contains("players"));
}

#[tokio::test]
async fn a_session_pings_while_its_screen_holds_the_thread() {
    let (_session, server, _listener) = over_tcp().await;
    let socket = server.into_inner().into_std().unwrap();
    socket.set_nonblocking(false).unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    let line = std::io::BufRead::lines(std::io::BufReader::new(socket)).next();
    assert_eq!(line.unwrap().unwrap(), r#"{"type":"ping"}"#);
}

#[tokio::test]
async fn what_strangers_cause_neither_piles_up_nor_is_taken_for_a_reply() {
    let (session, mut server) = session_and_server();
    let viewers =
        "{\"type\":\"viewer\",\"challenges\":[],\"rematch\":null,\"tournament\":null}\n".repeat(500);
    let unasked = "{\"type\":\"error\",\"code\":\"opponent_left\",\"message\":\"\"}\n";
    let answer = async {
        hears(&mut server, &["ping", "leave", "ping"]).await;
        server.write_all(format!("{PONG}{viewers}{unasked}{PONG}").as_bytes()).await.unwrap();
    };
    let (reply, ()) = tokio::join!(session.ask(ClientMessage::Leave), answer);
    assert_eq!(reply.unwrap(), ServerMessage::Pong);
    assert_eq!(session.status().inbox.len(), 2);
}
