//! Connections. Whatever carries one, the hub gets the same reports from it, and the same outbox for it.

mod closing;
mod fair;
mod http;
mod link;
pub mod listener;
pub mod outbox;
mod port;
mod reading;
mod tcp;
mod tls;
mod websocket;
mod wire;

pub use port::Port;
