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
    /// It has the id of a server that had another key, at another address. This file says so.
    KnownElsewhere(PathBuf),
    /// Its key is not the one after the `#`. This is as much of its fingerprint, if it has a key.
    NotAsDemanded(Option<String>),
    /// The file that would say which key it had.
    DamagedPin(PathBuf),
}

/// Judges the server with this `id` at `address`, and remembers the key of one that passes.
///
/// What it showed `earlier` in this run stands in for the pins of somebody who can save none.
pub fn check(
    address: &Address,
    id: Option<&str>,
    shown: Option<&Credentials>,
    earlier: Option<Pin>,
) -> Result<(), Distrust> {
    let fingerprint = shown.map(|shown| shown.fingerprint.as_str());
    let (here, by_id) = (address.identity(), id.map(|id| format!("id {id}")));
    let is_vouched_for = match (&address.demand, fingerprint) {
        (Some(Demand::Key(prefix)), Some(digits)) if digits.starts_with(prefix) => true,
        (Some(Demand::Key(prefix)), _) => {
            return Err(Distrust::NotAsDemanded(fingerprint.map(|digits| digits[..prefix.len()].to_owned())));
        }
        (Some(Demand::Plain), None) => earlier.is_none(),
        _ => false,
    };
    let load = |label: &str| pins::load(label).map_err(Distrust::DamagedPin);
    let saved = by_id.as_deref().map(load).transpose()?.flatten();
    let known = saved.or(earlier.clone().filter(|pin| Some(pin.id.as_str()) == id));

    let has_encrypted = known.is_some() || earlier.is_some() || load(&here)?.is_some();
    let pin = match known {
        Some(known) if Some(known.fingerprint.as_str()) == fingerprint => Some(known),
        // Anyone can claim an id at an address of their own, with a certificate or a `#` to go with it.
        Some(known) if known.address != here => {
            let file = pins::path_for(&by_id.unwrap_or_default());
            return Err(Distrust::KnownElsewhere(file.unwrap_or_default()));
        }
        Some(_)
            if !is_vouched_for
                && let Some(shown) = shown
                && !is_certified(shown, address) =>
        {
            return Err(Distrust::KeyChanged(shown.fingerprint.clone()));
        }
        _ if !is_vouched_for && shown.is_none() && has_encrypted => {
            return Err(Distrust::NoLongerEncrypts);
        }
        _ => id.zip(fingerprint).map(|(id, digits)| Pin::new(id, digits, &here)),
    };
    for label in by_id.iter().chain([&here]) {
        // Somebody who can save nothing still plays.
        let _ = pins::save(label, pin.as_ref());
    }
    Ok(())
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
