//! One address in front of any server, as a tunnel is. It notes what clients say.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

const UNKNOWN_TYPE: &str = r#"{"type":"error","code":"bad_message","message":"unknown type"}"#;
const FULL: &str = r#"{"type":"error","code":"server_full","message":"full"}"#;

pub struct Relay {
    pub address: String,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    target: String,
    refuses_about: bool,
    /// How many more connections are told that the server is full.
    refusals: usize,
    heard: String,
    clients: Vec<TcpStream>,
}

impl Relay {
    pub fn to(target: &str) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let shared = Arc::new(Mutex::new(Shared { target: target.into(), ..Shared::default() }));
        let relay = Relay { address: listener.local_addr().unwrap().to_string(), shared: shared.clone() };
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let shared = shared.clone();
                thread::spawn(move || carry(client, &shared));
            }
        });
        relay
    }

    /// Makes the server look like one of the first release, or with `false` like itself.
    pub fn refuse_about(&self, refuses: bool) {
        self.shared.lock().unwrap().refuses_about = refuses;
    }

    /// Cuts every connection, forgets what was said, and sends new ones to `target`.
    pub fn switch_to(&self, target: &str) {
        let mut shared = self.shared.lock().unwrap();
        shared.target = target.into();
        shared.heard.clear();
        for client in shared.clients.drain(..) {
            let _ = client.shutdown(Shutdown::Both);
        }
    }

    /// Closes every connection, and the next `refusals`, as a full server does.
    pub fn fill_up(&self, refusals: usize) {
        let mut shared = self.shared.lock().unwrap();
        shared.refusals = refusals;
        for mut client in shared.clients.drain(..) {
            let _ = writeln!(client, "{FULL}");
            let _ = client.shutdown(Shutdown::Both);
        }
    }

    pub fn heard(&self) -> String {
        self.shared.lock().unwrap().heard.clone()
    }
}

fn carry(mut client: TcpStream, shared: &Mutex<Shared>) -> io::Result<()> {
    let mut server = {
        let mut shared = shared.lock().unwrap();
        if shared.refusals > 0 {
            shared.refusals -= 1;
            return writeln!(client, "{FULL}");
        }
        shared.clients.push(client.try_clone()?);
        TcpStream::connect(&shared.target)?
    };
    let (mut from, mut to) = (server.try_clone()?, client.try_clone()?);
    thread::spawn(move || io::copy(&mut from, &mut to));
    for line in BufReader::new(client.try_clone()?).lines().map_while(Result::ok) {
        let mut shared = shared.lock().unwrap();
        shared.heard += &line;
        if shared.refuses_about && line.contains(r#""about""#) {
            writeln!(client, "{UNKNOWN_TYPE}")?;
        } else {
            server.write_all(format!("{line}\n").as_bytes())?;
        }
    }
    server.shutdown(Shutdown::Both)
}
