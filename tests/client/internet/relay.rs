//! A relay in a process of its own, which is this test program run again.

use std::env;
use std::net::Ipv4Addr;
use std::path::PathBuf;

use iroh_relay::defaults::DEFAULT_RELAY_QUIC_PORT;
use iroh_relay::server::{CertConfig, QuicConfig, RelayConfig, Server, ServerConfig, TlsConfig};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

use crate::connection::lan::Machine;
use crate::support::Client;

pub const ADDRESS: &str = "198.51.100.1";
pub const URL: &str = "https://198.51.100.1";

pub fn start(machine: &Machine, (chain, key): (PathBuf, PathBuf)) -> Client {
    let mut command = machine.command(env::current_exe().unwrap().to_str().unwrap());
    command.args(["--exact", "internet::relay::serve", "--ignored", "--nocapture"]);
    command.env("RELAY_CHAIN", chain).env("RELAY_KEY", key);
    let mut relay = Client::spawn(command);
    relay.sees("relaying");
    relay
}

#[tokio::test]
#[ignore = "no test, but the process that `start` runs"]
async fn serve() {
    let (Ok(chain), Ok(key)) = (env::var("RELAY_CHAIN"), env::var("RELAY_KEY")) else { return };
    let chain = CertificateDer::pem_file_iter(chain).unwrap().map(Result::unwrap).collect();
    let server_config = rustls::ServerConfig::builder_with_provider(batalha_protocol::tls::provider())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(chain, PrivateKeyDer::from_pem_file(key).unwrap())
        .unwrap();
    let address: Ipv4Addr = ADDRESS.parse().unwrap();
    let mut relay = RelayConfig::new((address, 80));
    relay.tls = Some(TlsConfig::new((address, 443), CertConfig::Manual { server_config }));
    let mut config = ServerConfig::default();
    config.relay = Some(relay);
    // Here a computer learns its public address, without which no hole is punched.
    config.quic = Some(QuicConfig::new((address, DEFAULT_RELAY_QUIC_PORT)));
    let _server = Server::spawn(config).await.unwrap();
    println!("relaying");
    // The input ends with the test, even if that is killed.
    tokio::task::spawn_blocking(|| std::io::stdin().lines().count()).await.unwrap();
}
