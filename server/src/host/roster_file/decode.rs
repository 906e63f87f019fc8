//! From a file's bytes to its text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// How a zip archive (.xlsx, .ods, .numbers) and an old .xls begin.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

pub fn is_workbook(bytes: &[u8]) -> bool {
    WORKBOOKS.iter().any(|start| bytes.starts_with(start))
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
