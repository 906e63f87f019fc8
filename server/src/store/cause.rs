//! What went wrong with the database, in words for the host.

use std::error::Error;
use std::io;

use batalha_words::{Sentence, ServerText};
use rusqlite::ErrorCode;

pub fn explain(error: impl Into<Box<dyn Error>>) -> Sentence {
    let error = error.into();
    if let Some(error) = error.downcast_ref::<io::Error>() {
        return Sentence::of(error);
    }
    let detail = error.to_string();
    Sentence::of(match error.downcast_ref::<rusqlite::Error>() {
        // Its whole text would quote the statement, over many lines.
        Some(rusqlite::Error::SqlInputError { msg, .. }) => ServerText::DatabaseSaid(msg),
        Some(rusqlite::Error::SqliteFailure(failure, _)) => match failure.code {
            ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase => ServerText::Damaged(&detail),
            ErrorCode::ReadOnly => ServerText::CannotWrite,
            ErrorCode::CannotOpen => ServerText::CannotOpen,
            ErrorCode::DatabaseBusy => ServerText::Locked,
            ErrorCode::SystemIoFailure | ErrorCode::DiskFull => ServerText::DiskFailed,
            _ => ServerText::DatabaseSaid(&detail),
        },
        _ => ServerText::DatabaseSaid(&detail),
    })
}
