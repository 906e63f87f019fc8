//! The watchers of one match. They have a thread of their own, so that no measured player waits behind them.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::{Barrier, oneshot};

pub const WATCHERS: usize = 5000;

#[derive(Clone)]
pub enum Manner {
    /// They read every event.
    Reading,
    /// Once all are watching, each sends these lines, and reads no more.
    Flooding(Arc<str>),
}

/// Dropping it disconnects them all.
pub struct Audience {
    shared: Arc<Shared>,
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

struct Shared {
    tally: Mutex<Tally>,
    all_watching: Barrier,
}

#[derive(Default)]
struct Tally {
    watching: usize,
    /// For each event, how many have heard it, and when the latest did.
    events: Vec<(usize, Instant)>,
    fault: Option<io::Error>,
}

impl Audience {
    /// Returns once all are watching.
    pub async fn gather(address: SocketAddr, match_id: u64, manner: Manner) -> Audience {
        let shared = Arc::new(Shared { tally: Mutex::default(), all_watching: Barrier::new(WATCHERS) });
        let (stop, stopped) = oneshot::channel();
        let theirs = shared.clone();
        let thread = thread::spawn(move || {
            let runtime =
                tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
            for number in 0..WATCHERS {
                let (shared, manner) = (theirs.clone(), manner.clone());
                runtime.spawn(async move {
                    if let Err(fault) = watch(address, match_id, number, manner, &shared).await {
                        shared.tally().fault.get_or_insert(fault);
                    }
                });
            }
            let _ = runtime.block_on(stopped);
        });
        let audience = Audience { shared, thread: Some((stop, thread)) };
        audience.until(|tally| (tally.watching == WATCHERS).then_some(())).await;
        audience
    }

    /// Waits until every watcher has all the events up to `seq`, and says when the last one got that one.
    pub async fn all_heard(&self, seq: usize) -> Instant {
        self.until(|tally| {
            let &(count, latest) = tally.events.get(seq - 1)?;
            (count == WATCHERS).then_some(latest)
        })
        .await
    }

    async fn until<T>(&self, find: impl Fn(&Tally) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            let fault = self.shared.tally().fault.take();
            assert!(fault.is_none(), "a watcher failed: {fault:?}");
            if let Some(found) = find(&self.shared.tally()) {
                return found;
            }
            assert!(start.elapsed() < Duration::from_secs(30), "the watchers are stuck");
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    }
}

impl Drop for Audience {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

impl Shared {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().expect("no panic")
    }
}

/// Returns only if something goes wrong.
async fn watch(
    address: SocketAddr,
    match_id: u64,
    number: usize,
    manner: Manner,
    shared: &Shared,
) -> io::Result<()> {
    let socket = TcpSocket::new_v4()?;
    if let Manner::Flooding(_) = manner {
        socket.set_recv_buffer_size(4096)?;
        // As on Ethernet. With loopback's huge segments, the kernel gives the server megabytes for each peer.
        #[cfg(unix)]
        socket2::SockRef::from(&socket).set_tcp_mss(1460)?;
    }
    let mut socket = BufReader::new(socket.connect(address).await?);
    let greeting = format!(
        "{{\"type\":\"hello\",\"name\":\"W{number}\"}}\n{{\"type\":\"watch\",\"match\":{match_id}}}\n"
    );
    socket.write_all(greeting.as_bytes()).await?;
    let mut line = String::new();
    while !line.starts_with(r#"{"type":"watching""#) {
        next_line(&mut socket, &mut line).await?;
    }
    shared.tally().watching += 1;
    match manner {
        Manner::Reading => read_events(&mut socket, shared).await,
        Manner::Flooding(lines) => {
            shared.all_watching.wait().await;
            // The server may drop them.
            let _ = socket.write_all(lines.as_bytes()).await;
            std::future::pending().await
        }
    }
}

async fn read_events(socket: &mut BufReader<TcpStream>, shared: &Shared) -> io::Result<()> {
    let mut line = String::new();
    let mut heard = 0;
    loop {
        next_line(socket, &mut line).await?;
        let Some((_, rest)) = line.rsplit_once(r#""seq":"#) else { continue };
        if rest.split([',', '}']).next().and_then(|seq| seq.parse().ok()) != Some(heard + 1) {
            return Err(io::Error::other(format!("after event {heard} came {line}")));
        }
        let mut tally = shared.tally();
        match tally.events.get_mut(heard) {
            Some(event) => *event = (event.0 + 1, Instant::now()),
            None => tally.events.push((1, Instant::now())),
        }
        heard += 1;
    }
}

async fn next_line(socket: &mut BufReader<TcpStream>, line: &mut String) -> io::Result<()> {
    line.clear();
    if socket.read_line(line).await? == 0 {
        Err(io::ErrorKind::UnexpectedEof.into())
    } else if line.starts_with(r#"{"type":"error""#) {
        Err(io::Error::other(line.clone()))
    } else {
        Ok(())
    }
}
