//! Excel's workbook. Its cells are taken one at a time, since calamine would make room for all the empty ones too.

use std::io::Cursor;

use batalha_words::{ClassListText, Sentence};
use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::Event;

use super::limits::{MAX_SHEETS, MAX_UNPACKED_MIB};
use super::sheet::{Sheet, damaged};

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Sentence> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let shown = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let with_cells = shown.filter(|sheet| sheet.typ == SheetType::WorkSheet).take(MAX_SHEETS);
    let mut sheets: Vec<Sheet> = with_cells.map(|sheet| Sheet::named(sheet.name.clone())).collect();
    for sheet in &mut sheets {
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let text = match cell.get_value() {
                DataRef::Float(number) => {
                    shown_number(*number, format.map_or("", |format| &format.format_code))
                }
                value => Data::from(value.clone()).to_string(),
            };
            if !text.is_empty() {
                let (row, column) = cell.get_position();
                sheet.put(row as usize, column as usize, &text)?;
            }
        }
    }
    Ok(sheets)
}

/// Each style and each sheet gets its own copy of the tags that it refers to. So many of them, and one long tag,
/// would take far more memory than the parts do.
pub fn check_copies<'a>(parts: impl Iterator<Item = &'a [u8]>) -> Result<(), Sentence> {
    const COPIED: [&str; 5] = ["xf", "font", "fill", "border", "sheet"];
    const MOST_BYTES: usize = (4 * MAX_UNPACKED_MIB) << 20;
    // A style takes about this much by itself.
    let (mut copies, mut longest) = (0_usize, 500);
    for part in parts {
        let mut xml = quick_xml::Reader::from_reader(part);
        xml.config_mut().check_end_names = false;
        xml.config_mut().allow_unmatched_ends = true;
        // Some parts are pictures, and calamine too stops at the first error.
        while let Ok(event) = xml.read_event()
            && event != Event::Eof
        {
            if let Event::Start(tag) | Event::Empty(tag) = event {
                copies += usize::from(COPIED.contains(&tag.local_name().as_ref()));
                longest = longest.max(tag.attributes_raw().len());
            }
        }
    }
    match copies.saturating_mul(longest) > MOST_BYTES {
        true => Err(ClassListText::UnpacksTooBig(MAX_UNPACKED_MIB).into()),
        false => Ok(()),
    }
}

/// Follows a format that only places digits, such as `0000` or `000\.000\-0`. Any other gives the plain number.
fn shown_number(number: f64, format: &str) -> String {
    const LONGEST_FORMAT: usize = 100;
    // A spreadsheet keeps 15 digits, and shows that it has lost the rest.
    if number >= 1e15 {
        return format!("{number:E}").replace('E', "E+");
    }
    let mut digits = number.to_string();
    let places_digits = format.len() <= LONGEST_FORMAT
        && format.replace("\\.", "").replace("\".\"", "").chars().all(|c| "0-/ \\\"".contains(c));
    if !places_digits || !digits.chars().all(|c| c.is_ascii_digit()) {
        return digits;
    }
    let mut shown = String::new();
    for mark in format.chars().rev().filter(|mark| !"\\\"".contains(*mark)) {
        shown.insert(0, if mark == '0' { digits.pop().unwrap_or('0') } else { mark });
    }
    digits + &shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_shown_as_its_format_places_its_digits() {
        for (number, format, shown) in [
            (41.0, "0000", "0041"),
            (12345.0, "0000", "12345"),
            (12345.0, r"000\.000\-0", "001.234-5"),
            (12345.0, r#"000"."000"#, "012.345"),
            (41.0, "0.00", "41"),
            (202_612_345_678.0, "General", "202612345678"),
            (2.5e17, "0", "2.5E+17"),
        ] {
            assert_eq!(shown_number(number, format), shown);
        }
    }
}
