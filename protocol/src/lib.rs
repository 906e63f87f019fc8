//! Batalha's wire protocol: one JSON object a line, over TCP.
//!
//! This crate is offered to people who write clients and bots. Open a [`Connection`], send it
//! [`ClientMessage`]s, and receive [`ServerMessage`]s. With the `schema` feature, both implement
//! `schemars::JsonSchema`.

#![warn(missing_docs)]

pub mod battle;
mod client;
mod codec;
mod connection;
mod error;
mod event;
mod game;
pub mod glori;
mod name;
mod seat;
mod server;

pub use client::{Answer, ClientMessage, Hello, Join};
pub use codec::{LineCodec, LineTooLong, to_line, write_line};
pub use connection::Connection;
pub use error::{ErrorCode, Refusal};
pub use event::{EndReason, Ending, Event, Numbered};
pub use game::{GameKind, Move, Options, Question};
pub use name::{BadText, Folded, MAX_CHAT, Name, RoomCode, check_chat, printable};
pub use seat::Seat;
pub use server::{ListedMatch, Listing, MatchInfo, Request, ServerMessage, Standing, Table};

/// The version of the protocol that this crate speaks.
pub const VERSION: i64 = 1;
/// The port of a server that was given no other.
pub const DEFAULT_PORT: u16 = 7151;
/// The most bytes in a client's line, without its ending.
pub const MAX_CLIENT_LINE: usize = 8192;

/// A match's number on its server, from 1.
pub type MatchId = i64;
/// Counts one seat's requests in one match, from 1.
pub type RequestId = i64;
