//! Keeping HTTP out. Any web page can post to this machine, and the body of its request must never be played.

pub const REFUSAL: &str = "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n\
                           This is a Batalha server, which speaks no HTTP. Play with: batalha join\n";

/// Whether a connection's first line is of the form `METHOD target HTTP/1.x`.
pub fn is_request_line(line: &[u8]) -> bool {
    let words: Vec<&[u8]> = line.split(|&byte| byte == b' ').collect();
    matches!(words[..], [method, _, version] if !method.starts_with(b"{") && version.starts_with(b"HTTP/1."))
}
