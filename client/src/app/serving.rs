//! Running a server inside this program.

use std::net::Ipv4Addr;

use batalha_server::Server;

use crate::address::Address;
use crate::failure::Failure;

/// Does `work` while `server` runs, then stops it. If the server fails first, that is the failure.
pub async fn while_serving(
    server: Server,
    work: impl AsyncFnOnce(&Address) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut address = server.address();
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let mut outcome = Ok(());
    server.run_until(async { outcome = work(&address.into()).await }).await?;
    outcome
}
