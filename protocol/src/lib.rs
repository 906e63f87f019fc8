//! Batalha's wire protocol: one JSON object a line, over TCP or TLS.
//!
//! This crate is offered to people who write clients and bots. Open a [`Connection`], send it
//! [`ClientMessage`]s, and receive [`ServerMessage`]s.
//!
//! All that is documented here keeps working in later releases. Only the types marked `#[non_exhaustive]` grow, and
//! only by whole variants or fields. Items hidden from these pages are internal. With the `schema` feature, both
//! kinds of message implement `schemars::JsonSchema`.

#![warn(missing_docs)]

#[macro_use]
mod growing;

pub mod battle;
mod client;
mod codec;
mod connection;
mod constants;
mod error;
mod event;
mod game;
pub mod glori;
pub mod hosting;
mod id;
mod name;
mod parse;
pub mod records;
mod seat;
mod server;
#[doc(hidden)]
pub mod tls;
pub mod tournament;

pub use client::{Answer, Challenge, ClientMessage, Hello, Join};
pub use codec::to_line;
#[doc(hidden)]
pub use codec::{LineCodec, LineTooLong, write_line};
pub use connection::Connection;
pub use constants::{DEFAULT_PORT, MAX_CLIENT_LINE, VERSION};
pub use error::{ErrorCode, Refusal};
pub use event::{EndReason, Ending, Event, Numbered};
#[doc(hidden)]
pub use game::KnownGame;
pub use game::{GameKind, Move, Options, Question};
pub use id::{MatchId, RequestId, TournamentId};
pub use name::{BadText, MAX_CHAT, Name, printable};
#[doc(hidden)]
pub use name::{Folded, RoomCode, check_chat};
pub use seat::Seat;
pub use server::{About, ListedMatch, Listing, MatchInfo, Request, ServerMessage, Standing, Table};
pub use tls::Transport;
