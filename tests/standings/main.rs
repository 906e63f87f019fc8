//! Pairing and standings, checked against the rules by brute force and by worked examples.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod evidence;
mod knockout;
mod round_robin;
mod strength;
mod support;
mod swiss;
