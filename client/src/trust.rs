//! Whether a server may be told a name or a secret, going by the key that it has shown.

use std::path::PathBuf;

use batalha_protocol::tls::{self, Credentials};
use rustls::client::danger::ServerCertVerifier;
use rustls::pki_types::{ServerName, UnixTime};
use rustls_platform_verifier::Verifier;

use crate::address::{Address, Demand};
use crate::saved::pins::{self, Pin};

/// Why a server was told nothing.
#[derive(Debug)]
pub enum Distrust {
    /// Its key is not the one that it had. This is the new fingerprint.
    KeyChanged(String),
    NoLongerEncrypts,
    /// Its key is not the one after the `#`. This is its fingerprint, if it has a key.
    NotAsDemanded(Option<String>),
    /// The file that would say which key it had.
    DamagedPin(PathBuf),
}

/// Judges the server with this `id` at `address`, and remembers the key of one that passes.
pub fn check(address: &Address, id: Option<&str>, shown: Option<&Credentials>) -> Result<(), Distrust> {
    let (by_address, by_id) = (address.identity(), id.map(|id| format!("id {id}")));
    match (&address.demand, shown) {
        (Some(Demand::Key(prefix)), Some(shown)) if shown.fingerprint.starts_with(prefix) => {}
        (Some(Demand::Key(_)), _) => {
            return Err(Distrust::NotAsDemanded(shown.map(|shown| shown.fingerprint.clone())));
        }
        (Some(Demand::Plain), None) => {}
        _ => {
            let load = |label: &str| pins::load(label).map_err(Distrust::DamagedPin);
            let of_id = by_id.as_deref().map(load).transpose()?.flatten();
            compare(address, shown, of_id, load(&by_address)?)?;
        }
    }
    let pin =
        id.zip(shown).map(|(id, shown)| Pin { id: id.to_owned(), fingerprint: shown.fingerprint.clone() });
    for label in by_id.iter().chain([&by_address]) {
        // Somebody who can save nothing still plays, and each of their contacts is a first one.
        let _ = pins::save(label, pin.as_ref());
    }
    Ok(())
}

fn compare(
    address: &Address,
    shown: Option<&Credentials>,
    of_id: Option<Pin>,
    of_address: Option<Pin>,
) -> Result<(), Distrust> {
    match (shown, of_id) {
        (None, of_id) if of_id.is_some() || of_address.is_some() => Err(Distrust::NoLongerEncrypts),
        (Some(shown), Some(pin)) if shown.fingerprint != pin.fingerprint => {
            // Anyone can have a certificate for a name of their own, and claim another server's id there.
            let was_here = of_address.is_some_and(|here| here.id == pin.id);
            if was_here && is_certified(shown, address) {
                Ok(())
            } else {
                Err(Distrust::KeyChanged(shown.fingerprint.clone()))
            }
        }
        _ => Ok(()),
    }
}

/// Whether this system trusts the certificate for the host of `address`, as a browser would.
pub fn is_certified(shown: &Credentials, address: &Address) -> bool {
    let (Some((own, others)), Ok(name), Ok(verifier)) = (
        shown.chain.split_first(),
        ServerName::try_from(address.host.as_str()),
        Verifier::new(tls::provider()),
    ) else {
        return false;
    };
    verifier.verify_server_cert(own, others, &name, &[], UnixTime::now()).is_ok()
}
