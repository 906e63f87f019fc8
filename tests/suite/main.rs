//! The built-in suite of scripts: our server passes it, and it covers the protocol.
//! That it catches a faulty server is shown in `client/scripts/src/relay`.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod coverage;
mod running;
