//! Whether a server may be told a name or a secret, going by the key that it has shown.

use std::path::PathBuf;

use batalha_protocol::tls::{self, Credentials};
use rustls::client::danger::ServerCertVerifier;
use rustls::pki_types::{ServerName, UnixTime};
use rustls_platform_verifier::Verifier;

use super::address::{Address, Security};
use crate::saved::pins::{self, Pin};

/// Why a server was told nothing.
#[derive(Debug)]
pub enum Distrust {
    /// Its key is not the one that it had. This is the new fingerprint.
    KeyChanged(String),
    /// It has the id of a server that had another key, at another address. This file says so.
    KnownElsewhere(PathBuf),
    /// Its key is not the one after the `#`. This is as much of its fingerprint.
    OtherKey(String),
    /// The file that would say which key it had.
    DamagedPin(PathBuf),
}

/// Judges the server with this `id` at `address`, and remembers the key of one that passes. With `#plain` it has
/// `shown` none.
///
/// What it showed `earlier` in this run stands in for the pins of somebody who can save none.
/// `in_own_folder` looks up its present fingerprint, which this machine has if it runs that server.
pub fn check(
    address: &Address,
    id: &str,
    shown: Option<&Credentials>,
    earlier: Option<&Credentials>,
    in_own_folder: impl FnOnce() -> Option<String>,
) -> Result<(), Distrust> {
    if let (Some(Security::Key(prefix)), Some(shown)) = (&address.security, shown)
        && !shown.fingerprint.starts_with(prefix)
    {
        return Err(Distrust::OtherKey(shown.fingerprint[..prefix.len()].to_owned()));
    }
    let here = address.identity();
    let pin_of = |credentials: &Credentials| Pin::new(id, &credentials.fingerprint, &here);
    if let Some(known) = pins::load(id).map_err(Distrust::DamagedPin)?.or(earlier.map(pin_of)) {
        match shown {
            Some(shown) if shown.fingerprint == known.fingerprint => return Ok(()),
            // A renewal changes the key, and no authority vouches for `localhost`.
            Some(shown) if address.is_loopback() && in_own_folder().as_ref() == Some(&shown.fingerprint) => {}
            // Anyone can claim an id at an address of their own, with a certificate or a `#` to go with it.
            _ if known.address != here => {
                return Err(Distrust::KnownElsewhere(pins::path_for(id).unwrap_or_default()));
            }
            // The invitation's own key has proved that this is the server that was here before.
            Some(_) if address.invitation.is_some() => {}
            Some(shown) if address.security.is_none() && !is_certified(shown, address) => {
                return Err(Distrust::KeyChanged(shown.fingerprint.clone()));
            }
            _ => {}
        }
    }
    if let Some(shown) = shown {
        // Somebody who can save nothing still plays.
        let _ = pins::save(pin_of(shown));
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
