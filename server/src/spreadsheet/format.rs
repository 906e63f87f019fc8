//! CSV, in the form that a spreadsheet expects in the user's language.

use batalha_words::Lang;

use super::cell::Cell;

pub fn to_csv(rows: &[Vec<String>], lang: Lang) -> String {
    // Without the byte order mark, Excel garbles accents.
    rows.iter().fold("\u{FEFF}".to_owned(), |text, row| text + &join(row, lang))
}

pub fn to_line(row: &[Cell], lang: Lang) -> String {
    join(&row.iter().map(|cell| cell.to_field(lang)).collect::<Vec<_>>(), lang)
}

pub fn separator(lang: Lang) -> char {
    if lang == Lang::Pt { ';' } else { ',' }
}

fn join(fields: &[String], lang: Lang) -> String {
    let fields: Vec<String> = fields.iter().map(|field| quoted_if_needed(field)).collect();
    fields.join(&separator(lang).to_string()) + "\r\n"
}

/// LibreOffice splits on every separator at once, and the csv crate would quote only for the one in use.
fn quoted_if_needed(field: &str) -> String {
    if field.contains([',', ';', '\t', '"', '\r', '\n']) {
        format!("\"{}\"", field.replace('"', "\"\""))
    } else {
        field.to_owned()
    }
}
