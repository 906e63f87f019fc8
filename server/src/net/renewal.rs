//! Taking up a certificate that has been renewed. Connections that are open keep the keys that they agreed on.

use std::sync::Arc;
use std::time::Duration;

use batalha_protocol::tls;
use tokio::task::spawn_blocking;

use super::certificate::Certificate;
use super::port::Port;
use crate::host::fingerprint_file;
use crate::service::report::{Report, Reporter};

const READ_EVERY: Duration = Duration::from_secs(2);

/// Reads the host's files again and again, since no signal for it works on every system.
pub async fn follow(port: Arc<Port>, hub: Reporter) {
    // A pipe can be read only once.
    let Some(files) = port.tls_files.clone().filter(|(chain, key)| chain.is_file() && key.is_file()) else {
        return;
    };
    let mut last_complaint = None;
    loop {
        tokio::time::sleep(READ_EVERY).await;
        let (chain, key) = files.clone();
        let Ok(read) = spawn_blocking(move || Certificate::load(&chain, &key)).await else { return };
        let complaint = read.as_ref().err().map(ToString::to_string);
        if let Some(cause) = complaint.as_ref().filter(|_| complaint != last_complaint) {
            tracing::warn!("going on with the certificate from before: {cause}");
        }
        last_complaint = complaint;
        if let Some(renewed) = read.ok().filter(|read| *read != *port.certificate.borrow()) {
            port.certificate.send_replace(renewed.clone());
            port.data.iter().for_each(|folder| fingerprint_file::write(folder, &renewed.fingerprint));
            tracing::info!(fingerprint = tls::shortened(&renewed.fingerprint), "took up a new certificate");
            let _ = hub.send(Report::Renewed(renewed.fingerprint));
        }
    }
}
