//! What the tests share. Messages are raw JSON, so that a change in the protocol crate cannot hide itself.

pub mod arena;
pub mod battle;
mod folder;
pub mod glori;
pub mod http;
mod peer;
mod program;
mod server;
pub mod track;
mod veteran;

pub use folder::Folder;
pub use peer::{Peer, SAFETY_NET};
pub use program::{PROGRAM, Program};
use serde_json::Value;
pub use server::{Host, TestServer};
pub use veteran::Veteran;

/// Fails unless `actual` has all that `expected` has. Objects may have more fields; arrays no more items.
#[track_caller]
pub fn assert_fits(actual: &Value, expected: &Value) {
    assert!(fits(actual, expected), "\nexpected {expected}\n but got {actual}");
}

fn fits(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| actual.get(key).is_some_and(|field| fits(field, value)))
        }
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, e)| fits(a, e))
        }
        _ => actual == expected,
    }
}
