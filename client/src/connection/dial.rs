//! From an address to an open socket.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::process::Command;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::address::Address;
use crate::failure::Failure;

/// How long a server has to take a connection, and to answer a message.
pub const PATIENCE: Duration = Duration::from_secs(5);
/// The system repeats an unanswered call ever more rarely, and would be slow to notice that the network is back.
const REDIAL: Duration = Duration::from_secs(1);
/// How long an address is tried alone before the next one joins in.
const HEAD_START: Duration = Duration::from_millis(250);

pub async fn connect(address: &Address) -> Result<TcpStream, Failure> {
    let mut attempts = JoinSet::new();
    let first_to_end = async {
        loop {
            attempts.spawn(connect_once(address.clone()));
            if let Ok(Some(Ok(outcome))) = timeout(REDIAL, attempts.join_next()).await {
                return outcome;
            }
        }
    };
    timeout(PATIENCE, first_to_end).await.unwrap_or_else(|_| Err(Failure::NoAnswer(address.clone())))
}

async fn connect_once(address: Address) -> Result<TcpStream, Failure> {
    let candidates = look_up(&address).await.unwrap_or_default();
    if candidates.is_empty() {
        return Err(Failure::UnknownHost(address));
    }
    match race(candidates).await {
        Ok((_, socket)) => socket.set_nodelay(true).map(|()| socket).map_err(Failure::System),
        Err(io::ErrorKind::HostUnreachable | io::ErrorKind::NetworkUnreachable) => {
            Err(Failure::NoAnswer(address))
        }
        Err(_) => Err(Failure::NothingListens(address)),
    }
}

/// The first of `candidates` to take a connection, so that a silent one does not hide a good one.
pub async fn race(candidates: Vec<SocketAddr>) -> Result<(SocketAddr, TcpStream), io::ErrorKind> {
    let mut untried = candidates.into_iter();
    let mut attempts = JoinSet::new();
    let mut last_error = io::ErrorKind::NotFound;
    loop {
        if let Some(address) = untried.next() {
            attempts.spawn(async move { (address, TcpStream::connect(address).await) });
        }
        if attempts.is_empty() {
            return Err(last_error);
        }
        if let Ok(Some(Ok((address, outcome)))) = timeout(HEAD_START, attempts.join_next()).await {
            match outcome {
                Ok(socket) => return Ok((address, socket)),
                Err(error) => last_error = error.kind(),
            }
        }
    }
}

async fn look_up(address: &Address) -> io::Result<Vec<SocketAddr>> {
    if let Ok(ip_and_port) = address.to_string().parse() {
        return Ok(vec![ip_and_port]);
    }
    if batalha_server::host::records::HAS_STATIC_GLIBC {
        return look_up_with_getent(address).await;
    }
    Ok(tokio::net::lookup_host((address.host.as_str(), address.port)).await?.collect())
}

/// Leaves the lookup to a program of this machine, whose C library fits the machine's modules.
async fn look_up_with_getent(Address { host, port, .. }: &Address) -> io::Result<Vec<SocketAddr>> {
    // `getent` leaves out 127.0.0.1 where the network has only IPv6.
    if host.eq_ignore_ascii_case("localhost") {
        return Ok(vec![(Ipv4Addr::LOCALHOST, *port).into(), (Ipv6Addr::LOCALHOST, *port).into()]);
    }
    let output = Command::from(batalha_scripts::child::command("getent"))
        .args(["ahosts", "--", host])
        .kill_on_drop(true)
        .output()
        .await?;
    let mut found = Vec::new();
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        if let [ip, "STREAM", ..] = line.split_whitespace().collect::<Vec<_>>()[..] {
            found.extend(Address::new(ip, *port).to_string().parse::<SocketAddr>());
        }
    }
    Ok(found)
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use tokio::net::TcpSocket;
    use tokio::time::{Instant, sleep};

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_swallowed_call_is_given_up_in_5_s_and_redialled_meanwhile() {
        // Linux drops the calls to a listener whose queue is full.
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let listener = socket.listen(0).unwrap().into_std().unwrap();
        let place = listener.local_addr().unwrap();
        let _queued = std::net::TcpStream::connect(place).unwrap();
        let (address, start) = (place.to_string().parse().unwrap(), Instant::now());
        assert!(matches!(connect(&address).await, Err(Failure::NoAnswer(_))));
        assert_eq!(start.elapsed().as_secs(), 5);

        let make_room = async {
            sleep(Duration::from_millis(1500)).await;
            listener.accept().unwrap()
        };
        assert!(tokio::join!(connect(&address), make_room).0.is_ok());
    }

    #[tokio::test]
    async fn what_getent_prints_is_understood() {
        // Every machine resolves this short form of an IP, and asks no network.
        let found = look_up_with_getent(&"127.1:9".parse().unwrap()).await.unwrap();
        assert_eq!(found, ["127.0.0.1:9".parse().unwrap()]);
    }
}
