//! Joining a server, and what is said when that fails.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

use crate::support::{Client, ash_and_misty, run, server};

#[test]
fn a_port_with_no_server_says_how_to_start_one() {
    // Bound but not listening, so that no other test can take the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = socket.local_addr().unwrap().to_string();
    run(&format!("join {address} --lang en"), "").fails_with(&[&address, "batalha-server"]);
}

#[test]
fn a_taken_name_says_what_to_do_or_is_asked_again() {
    let (_server, address) = server(&[]);
    let mut ash = Client::start(&format!("join {address} --name Ash"));
    ash.sees("Aguardando um adversário");
    run(&format!("join {address} --name ASH"), "").fails_with(&["já está em uso", "--name"]);
    run(&format!("join {address}"), "\nash\nMisty\n").shows(&[
        "Nome inválido",
        "já está em uso",
        "Ash vs Misty",
    ]);
}

#[test]
fn a_room_code_keeps_strangers_out() {
    let (_server, address) = server(&[]);
    let mut stranger = Client::start(&format!("join {address} --name Gary"));
    stranger.sees("Aguardando");
    let _playing = ash_and_misty(&address, "--room Pallet");
    run(&format!("join {address} --name Brock --room PALLET"), "")
        .fails_with(&["Já há uma partida nessa sala"]);
}

/// A client whose server answers `hello` with `lines`, and then stays silent.
fn client_told(lines: &str) -> (Client, TcpStream) {
    let (client, listener) = client_and_listener("#plain");
    let about = "{\"type\":\"about\",\"id\":\"a\",\"name\":\"\",\"version\":\"1\",\"password\":false,\"fingerprint\":\"\"}\n";
    let (socket, _) = listener.accept().unwrap();
    answer(&socket, about);
    answer(&socket, about);
    answer(&socket, lines);
    (client, socket)
}

fn client_and_listener(suffix: &str) -> (Client, TcpListener) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    (Client::start(&format!("join {}{suffix} --name Ash", listener.local_addr().unwrap())), listener)
}

fn answer(mut socket: &TcpStream, lines: &str) {
    BufReader::new(socket).read_until(b'\n', &mut Vec::new()).unwrap();
    socket.write_all(lines.as_bytes()).unwrap();
}

#[test]
fn another_kind_of_server_is_named_as_such() {
    let reply = "HTTP/1.1 400 Bad Request\r\n\r\n";
    for suffix in ["", "#plain"] {
        let (mut client, listener) = client_and_listener(suffix);
        answer(&listener.accept().unwrap().0, reply);
        client.exits().fails_with(&["não responde como um servidor"]);
    }
    client_told(reply).0.exits().fails_with(&["não responde como um servidor"]);
}

#[test]
fn a_server_that_knows_no_handshake_is_too_old_and_is_not_tried_again_in_the_clear() {
    let refusal = "{\"type\":\"error\",\"code\":\"bad_json\",\"message\":\"not JSON\"}\n";
    for (suffix, reply, words) in [
        ("", refusal, "é antigo demais"),
        ("#plain", refusal, "é antigo demais"),
        ("", "", "ou ser antigo demais"),
    ] {
        let (mut client, listener) = client_and_listener(suffix);
        let (socket, _) = listener.accept().unwrap();
        answer(&socket, reply);
        client.exits().fails_with(&[words]);
        listener.set_nonblocking(true).unwrap();
        assert!(listener.accept().is_err());
    }
}

#[test]
fn a_server_cannot_write_to_the_terminal_or_break_the_rules() {
    let (mut client, socket) =
        client_told("{\"type\":\"welcome\",\"protocol\":1,\"name\":\"Ash\",\"token\":\"t\"}\n");
    BufReader::new(&socket).lines().find(|line| line.as_ref().unwrap().contains("join"));
    let lines = concat!(
        "{\"type\":\"news_from_the_future\"}\n",
        r#"{"type":"matched","match":1,"game":"pokemon","seat":1,"players":["Ash","\u001b[2JMisty"],"#,
        r#""options":{"roster":"classic","first":"seat1","max_switches":null}}"#,
        "\n{\"type\":\"fainted\",\"seq\":1,\"seat\":9,\"slot\":1}\n",
    );
    (&socket).write_all(lines.as_bytes()).unwrap();
    let finished = client.sees("Ash vs [2JMisty").exits();
    finished.fails_with(&["as regras não permitem"]);
    assert!(!finished.output.contains('\x1b'));
}
