//! CSV, in the form that a spreadsheet expects in the user's language.

use std::fs;
use std::path::Path;

use crate::failure::Failure;
use crate::text::Lang;

pub fn write(file: &Path, rows: &[Vec<String>], lang: Lang) -> Result<(), Failure> {
    let write = || {
        // Without the byte order mark, Excel garbles accents.
        let mut writer = csv::WriterBuilder::new()
            .delimiter(if lang == Lang::Pt { b';' } else { b',' })
            .terminator(csv::Terminator::CRLF)
            .from_writer("\u{FEFF}".as_bytes().to_vec());
        rows.iter().try_for_each(|row| writer.write_record(row))?;
        fs::write(file, writer.into_inner().map_err(|error| error.into_error())?)
    };
    write().map_err(|error| Failure::File(file.to_owned(), error))
}

/// A spreadsheet would run a name that begins as a formula does.
pub fn as_text(name: &str) -> String {
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.to_owned() }
}
