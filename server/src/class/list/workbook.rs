//! An `.xlsx` or an `.ods`. Each is a zip archive of XML files, its parts.

use std::io::{Cursor, Read};

use batalha_words::{ClassListText, Sentence};
use zip::ZipArchive;

use super::limits::MAX_UNPACKED_MIB;
use super::sheet::{Sheet, damaged};
use super::{ods, xlsx};

/// The sheets that are not hidden.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Sentence> {
    let parts = unpack(bytes)?;
    let named = |wanted: &str| parts.iter().find(|(name, _)| name == wanted).map(|(_, part)| &part[..]);
    if named("mimetype") == Some(ods::MIME_TYPE) {
        // With a password, the cells are in a part of another name, or are not text.
        ods::sheets(
            named("content.xml").and_then(|part| str::from_utf8(part).ok()).ok_or_else(|| damaged(()))?,
        )
    } else if parts.iter().any(|(name, _)| name.to_lowercase().ends_with("workbook.xml")) {
        xlsx::check_copies(parts.iter().map(|(_, part)| &part[..]))?;
        xlsx::sheets(bytes)
    } else {
        Err(ClassListText::NotAList.into())
    }
}

/// Counts the bytes as they come out, since the sizes that an archive states may be false.
fn unpack(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, Sentence> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut parts, mut room) = (Vec::new(), MAX_UNPACKED_MIB << 20);
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(damaged)?;
        let (name, mut part) = (String::from_utf8_lossy(file.name_raw()).into_owned(), Vec::new());
        file.take(room as u64 + 1).read_to_end(&mut part).map_err(damaged)?;
        room = room.checked_sub(part.len()).ok_or(ClassListText::UnpacksTooBig(MAX_UNPACKED_MIB))?;
        parts.push((name, part));
    }
    Ok(parts)
}
