//! From a file's bytes to its text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use batalha_words::Sentence;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// How a zip archive (.xlsx, .ods, .numbers) begins.
pub const ZIP: &[u8] = b"PK\x03\x04";
/// How an .xls begins, and an .xlsx that has a password.
pub const OLD_WORKBOOK: &[u8] = b"\xD0\xCF\x11\xE0";

pub fn start_of_file(path: &Path, most_bytes: u64) -> Result<Vec<u8>, Sentence> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most_bytes).read_to_end(&mut bytes));
    read.map_err(|error| Sentence::of(&error))?;
    Ok(bytes)
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_WORKBOOK)
}

/// Whether `text` begins as a JSON object does, or a list of them, so that a cut or huge file is known too.
pub fn is_json(text: &str) -> bool {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    ["{\"", "[{\"", "[[\"", "[\"", "[]", "{}"].iter().any(|opening| start.starts_with(opening))
}

/// The text, with `\n` for every line ending. Damaged characters become U+FFFD, which no cell in use may hold.
pub fn text(bytes: &[u8]) -> String {
    // A guess takes seconds for a large file.
    let encoding = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { guess_encoding(bytes) };
    // A byte order mark overrules the guess.
    let (text, _, _) = encoding.decode(bytes);
    // Old Windows tools end a file with Ctrl-Z, and some scripts end a line with two CRs and an LF.
    let text = text.trim_end_matches('\u{1A}');
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

fn guess_encoding(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Without Brazil's domain as a hint, a short Windows-1252 file reads `Ipê` as `Ipę`.
    detector.guess(Some(b"br"), Utf8Detection::Allow)
}
