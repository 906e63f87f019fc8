//! From a file's bytes to its text.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::RosterError;

/// How a zip archive (.xlsx, .ods, .numbers) and an old .xls begin.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

pub fn refuse_workbook(bytes: &[u8]) -> Result<(), RosterError> {
    if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) { Err(RosterError::Workbook) } else { Ok(()) }
}

/// The text, with `\n` for every line ending. Damaged characters become U+FFFD, which no cell in use may hold.
pub fn text(bytes: &[u8]) -> String {
    let text = match Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(bytes))
    {
        Some(encoding) => encoding.decode_with_bom_removal(bytes).0.into_owned(),
        // Line by line, because two programs may each have written a part of the file.
        None => bytes.split_inclusive(|byte| b"\r\n".contains(byte)).map(utf8_or_windows).collect(),
    };
    // Old Windows tools end a file with Ctrl-Z, and some scripts end a line with two CRs and an LF.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// Digits and delimiters have a zero byte in UTF-16, and its side gives the byte order.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |side| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let (first, second) = (zeros(0), zeros(1));
    (first.max(second) > bytes.len() / 16).then_some(if first > second { UTF_16BE } else { UTF_16LE })
}

fn utf8_or_windows(line: &[u8]) -> String {
    match str::from_utf8(line) {
        Ok(text) => text.to_owned(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0.into_owned(),
    }
}
