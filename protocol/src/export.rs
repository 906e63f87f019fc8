//! A server's results as a spreadsheet, a piece at a time.

use serde::{Deserialize, Serialize};

use crate::id::{MatchId, TournamentId};

/// The longest workbook that anybody but a host gets, since the server stands still while it makes one.
pub const MOST_ROWS_FOR_PLAYERS: usize = 1000;

/// The `export` question.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Export {
    /// Which results.
    pub sheet: Sheet,
    /// CSV if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<FileFormat>,
    /// `pt`, or else English. In CSV it also sets the separator and the decimal mark.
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
    /// Every tournament, oldest first.
    Tournaments,
    /// A row for each student on the class's list. It is for hosts.
    Marks,
}

impl Sheet {
    /// Its name on the wire.
    pub fn as_str(self) -> &'static str {
        match self {
            Sheet::Ranking => "ranking",
            Sheet::Matches => "matches",
            Sheet::Tournament => "tournament",
            Sheet::Tournaments => "tournaments",
            Sheet::Marks => "marks",
        }
    }
}

/// The kind of file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum FileFormat {
    /// Text, with a line for each row.
    #[default]
    Csv,
    /// A workbook.
    Xlsx,
}

impl FileFormat {
    /// Its name on the wire, and the ending of a file's name.
    pub fn as_str(self) -> &'static str {
        match self {
            FileFormat::Csv => "csv",
            FileFormat::Xlsx => "xlsx",
        }
    }
}

/// The `export` reply.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Piece {
    /// A name for the file that is safe on any system.
    pub file: String,
    /// In CSV, whole rows: the first piece begins with a byte order mark and the header. In a workbook, some of its
    /// bytes, in base64.
    pub text: String,
    /// How many rows this piece adds, not counting the header. A workbook's first piece counts them all.
    pub rows: usize,
    /// Where the next piece begins, if there is one.
    pub next: Option<Cursor>,
}

/// A place in a sheet. A client only hands it back.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Cursor {
    /// How many games' rankings have been sent.
    pub games: u8,
    /// How many rows of the next one, or of the marks.
    pub rows: u32,
    /// The last match that has been sent.
    pub after: MatchId,
    /// The tournament that the sheet has reached.
    pub tournament: TournamentId,
    /// How many bytes of a workbook have been sent.
    pub bytes: usize,
}
