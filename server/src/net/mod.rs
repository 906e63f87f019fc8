//! Connections. Whatever carries one, the hub gets the same reports from it, and the same outbox for it.

pub mod capacity;
pub mod certificate;
mod closing;
mod fair;
mod http;
pub mod invited;
pub mod lines;
mod link;
pub mod listener;
pub mod outbox;
mod port;
mod reading;
pub mod renewal;
mod tcp;
mod tls;
mod websocket;
mod wire;

pub use link::read_message;
pub use port::Port;
