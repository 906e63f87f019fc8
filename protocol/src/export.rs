//! A server's results as CSV, a piece at a time.

use serde::{Deserialize, Serialize};

use crate::id::{MatchId, TournamentId};

/// The `export` question.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Export {
    /// Which results.
    pub sheet: Sheet,
    /// `pt`, or else English. It also sets the separator and the decimal mark.
    pub lang: String,
    /// Such as `America/Sao_Paulo` or `-03:00`; the server's own if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<String>,
    /// A tournament's number; the latest that has begun if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tournament: Option<TournamentId>,
    /// The last piece's `next`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Cursor>,
}

/// What can be exported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Sheet {
    /// Each game's whole ranking.
    Ranking,
    /// Every finished match that is kept, oldest first.
    Matches,
    /// One tournament's standings.
    Tournament,
}

/// The `export` reply.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Piece {
    /// A name for the file that is safe on any system.
    pub file: String,
    /// Whole rows. The first piece begins with a byte order mark and the header.
    pub text: String,
    /// Where the next piece begins, if there is one.
    pub next: Option<Cursor>,
}

/// A place in a sheet. A client only hands it back.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Cursor {
    /// How many games' rankings have been sent.
    pub games: u8,
    /// How many rows of the next one.
    pub rows: u32,
    /// The last match that has been sent.
    pub after: MatchId,
}
