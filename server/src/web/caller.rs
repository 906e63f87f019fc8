//! Who is asking. Behind a proxy, only the proxy can say.

use std::net::IpAddr;
use std::sync::Once;

use hyper::HeaderMap;

use crate::hub::Origin;

/// Where a request comes from, and how.
#[derive(Clone, Copy)]
pub struct Caller {
    pub origin: Origin,
    pub is_encrypted: bool,
    /// Whether its address is one that `--proxy` gave.
    pub is_proxy: bool,
}

impl Caller {
    /// The visitor for whom a proxy asks, or else the caller itself. Gives `None` if a proxy's word is no address.
    pub fn behind(self, headers: &HeaderMap) -> Option<Caller> {
        // A visitor can send these headers too, but the proxy's word comes last.
        let last_word = |name| {
            let text = headers.get_all(name).iter().next_back()?.to_str().unwrap_or_default();
            text.rsplit(',').next().map(str::trim)
        };
        let Some(address) = last_word("x-forwarded-for") else { return Some(self) };
        if !self.is_proxy {
            static WARNED: Once = Once::new();
            WARNED.call_once(
                || tracing::warn!(from = %self.origin, "if this is your proxy, name it with --proxy"),
            );
            return Some(self);
        }
        Some(Caller {
            origin: address.parse::<IpAddr>().ok()?.to_canonical().into(),
            is_encrypted: last_word("x-forwarded-proto") == Some("https"),
            is_proxy: false,
        })
    }
}
