//! CSV, in the form that a spreadsheet expects in the user's language.

use batalha_words::{Lang, RoomText};

pub fn to_csv(rows: &[Vec<String>], lang: Lang) -> String {
    // Without the byte order mark, Excel garbles accents.
    rows.iter().fold("\u{FEFF}".to_owned(), |text, row| text + &to_line(row, lang))
}

pub fn to_line(row: &[String], lang: Lang) -> String {
    let fields: Vec<String> = row.iter().map(|field| quoted_if_needed(field)).collect();
    fields.join(&separator(lang).to_string()) + "\r\n"
}

/// Whether `text` is a sheet with this `header`, in either language, to which nobody has added a column or a row.
pub fn has_only(text: &str, header: impl Fn(Lang) -> Vec<String>) -> bool {
    [Lang::Pt, Lang::En].into_iter().any(|lang| {
        let mut reader =
            csv::ReaderBuilder::new().delimiter(separator(lang) as u8).from_reader(text.as_bytes());
        // The reader refuses a row of another width. Our rows fill the last column, as a total or a note would not.
        reader.headers().is_ok_and(|found| *found == header(lang))
            && reader.records().all(|row| row.is_ok_and(|row| row.iter().next_back() != Some("")))
    })
}

/// A spreadsheet would run a name that begins as a formula does.
pub fn as_text(name: &str) -> String {
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.to_owned() }
}

pub fn yes_or_no(lang: Lang, is_so: bool) -> String {
    lang.text(if is_so { RoomText::Yes } else { RoomText::No })
}

fn separator(lang: Lang) -> char {
    if lang == Lang::Pt { ';' } else { ',' }
}

/// LibreOffice splits on every separator at once, and the csv crate would quote only for the one in use.
fn quoted_if_needed(field: &str) -> String {
    if field.contains([',', ';', '\t', '"', '\r', '\n']) {
        format!("\"{}\"", field.replace('"', "\"\""))
    } else {
        field.to_owned()
    }
}
