//! The floor: a server that does one read and two writes for a move, of the real sizes, and nothing else.

use std::sync::{Arc, Mutex, OnceLock};

use tokio::io::AsyncReadExt;
use tokio::net::tcp::OwnedWriteHalf;
use tokio::net::{TcpSocket, TcpStream};

macro_rules! events {
    () => {
        concat!(
            r#"{"type":"attacked","seat":1,"base":28,"multiplier":2,"outcome":"normal","damage":56,"hp":54,"seq":41}"#,
            "\n",
            r#"{"type":"turn","number":21,"seat":2,"seq":42}"#,
            "\n"
        )
    };
}

const EVENTS: &str = events!();
const EVENTS_AND_REQUEST: &str = concat!(
    events!(),
    r#"{"type":"request","id":12,"kind":"action","switch":[3,4,5,6],"seconds":300}"#,
    "\n"
);

struct Player {
    socket: OwnedWriteHalf,
    opponent: OnceLock<Arc<Player>>,
}

impl Player {
    fn send(&self, lines: &str) {
        let _ = self.socket.try_write(lines.as_bytes());
    }
}

pub async fn run() -> std::io::Result<()> {
    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 0, 0, 1], 0).into())?;
    let listener = socket.listen(8192)?;
    println!("{}", listener.local_addr()?);
    let waiting = Arc::new(Mutex::new(None));
    loop {
        tokio::spawn(serve(listener.accept().await?.0, waiting.clone()));
    }
}

async fn serve(socket: TcpStream, waiting: Arc<Mutex<Option<Arc<Player>>>>) -> std::io::Result<()> {
    socket.set_nodelay(true)?;
    socket.writable().await?;
    let (mut reader, socket) = socket.into_split();
    let player = Arc::new(Player { socket, opponent: OnceLock::new() });
    let mut line = [0; 256];
    // The greeting and the `join` come in one write.
    let _ = reader.read(&mut line).await?;
    let first = waiting.lock().expect("no panic").take();
    match first {
        None => *waiting.lock().expect("no panic") = Some(player.clone()),
        Some(first) => {
            let _ = first.opponent.set(player.clone());
            let _ = player.opponent.set(first.clone());
            first.send(EVENTS_AND_REQUEST);
        }
    }
    while reader.read(&mut line).await? > 0 {
        player.send(EVENTS);
        if let Some(opponent) = player.opponent.get() {
            opponent.send(EVENTS_AND_REQUEST);
        }
    }
    Ok(())
}
