use std::io::{Read, Write};
use std::net::TcpStream;

use super::{Host, SAFETY_NET};

pub fn connect(server: &impl Host) -> TcpStream {
    let socket = TcpStream::connect(server.address()).unwrap();
    socket.set_read_timeout(Some(SAFETY_NET)).unwrap();
    socket
}

/// The head of the reply, in lower case, and its body.
pub fn exchange(server: &impl Host, request: &str) -> (String, Vec<u8>) {
    let (mut socket, mut reply) = (connect(server), Vec::new());
    socket.write_all(request.as_bytes()).unwrap();
    socket.shutdown(std::net::Shutdown::Write).unwrap();
    socket.read_to_end(&mut reply).unwrap();
    let body = reply.split_off(reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4);
    (String::from_utf8(reply).unwrap().to_lowercase(), body)
}

pub fn get(server: &impl Host, path: &str, headers: &str) -> (String, Vec<u8>) {
    exchange(server, &format!("GET {path} HTTP/1.1\r\nHost: 10.0.0.1\r\n{headers}\r\n"))
}

pub fn status((head, _): (String, Vec<u8>)) -> u16 {
    assert!(head.contains("x-content-type-options: nosniff"), "{head}");
    head[9..12].parse().unwrap()
}
