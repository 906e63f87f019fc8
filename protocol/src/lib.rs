//! Batalha's wire protocol: one JSON object a line, over TCP or TLS.
//!
//! This crate is offered to people who write clients and bots. Open a [`Connection`], send it
//! [`ClientMessage`]s, and receive [`ServerMessage`]s.
//!
//! The names that the manual and its examples show keep working in the next release. The rest may change with it.
//! With the `schema` feature, both kinds of message implement `schemars::JsonSchema`.

#![warn(missing_docs)]

pub mod battle;
mod client;
mod codec;
mod connection;
mod constants;
mod error;
mod event;
pub mod export;
mod game;
pub mod glori;
pub mod hosting;
mod id;
pub mod invitation;
mod mirror;
mod name;
mod parse;
pub mod records;
mod seat;
mod series;
mod server;
pub mod subscription;
pub mod tls;
pub mod tournament;
pub mod viewer;

pub use client::{Answer, Challenge, ClientMessage, Hello, Join};
pub use codec::{LineCodec, LineTooLong, to_line, write_line};
pub use connection::Connection;
pub use constants::{DEFAULT_PORT, MAX_CLIENT_LINE, VERSION};
pub use error::{ErrorCode, Refusal};
pub use event::{EndReason, Ending, Event, Numbered};
pub use game::{GameKind, Move, Options, Question};
pub use id::{MatchId, RequestId, TournamentId};
pub use mirror::Mirror;
pub use name::{BadText, Folded, MAX_CHAT, Name, RoomCode, check_chat, printable};
pub use seat::Seat;
pub use series::Series;
pub use server::{About, Limits, ListedMatch, Listing, MatchInfo, Request, ServerMessage, Standing, Table};
pub use tls::Transport;
