//! A sheet as an `.xlsx` file. The same rows always give the same bytes.

use batalha_protocol::export::Sheet;
use batalha_words::Lang;
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, IgnoreError, Workbook, Worksheet, XlsxError,
};
use sha2::{Digest, Sha256};

use super::cell::{Cell, Row};

/// All that a workbook holds under its header.
pub const MOST_ROWS: usize = 1_048_575;
/// In characters. A longer heading is wrapped.
const WIDEST_HEADING: usize = 13;
const WIDEST_COLUMN: usize = 60;
/// A SHA-256, in hexadecimal.
const SEAL_BYTES: u16 = 64;

pub fn to_workbook(sheet: Sheet, tab: &str, header: &[String], rows: &[Row]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // It would otherwise be the present time.
    workbook
        .set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    let worksheet = workbook.add_worksheet().set_name(tab)?;
    write_header(worksheet, header, rows)?;
    write_rows(worksheet, rows)?;
    worksheet.set_landscape().set_print_fit_to_pages(1, 0).set_repeat_rows(0, 0)?;
    // Or Excel would urge the teacher to turn each student's number into a figure.
    worksheet.ignore_error_range(
        0,
        0,
        rows.len() as u32,
        header.len() as u16,
        IgnoreError::NumberStoredAsText,
    )?;
    Ok(sealed(sheet, workbook.save_to_buffer()?))
}

fn write_header(worksheet: &mut Worksheet, header: &[String], rows: &[Row]) -> Result<(), XlsxError> {
    let bold = Format::new().set_bold().set_text_wrap();
    let (left, right) = (bold.clone().set_indent(1), bold.set_align(FormatAlign::Right));
    for (column, heading) in (0..=u16::MAX).zip(header) {
        let cells = || rows.iter().filter_map(|row| row.get(usize::from(column)));
        let has_text = cells().any(|cell| matches!(cell, Cell::Text(_) | Cell::StudentNumber(_)));
        worksheet.write_string_with_format(0, column, heading, if has_text { &left } else { &right })?;
        let widths = cells().map(|cell| cell.to_field(Lang::En).chars().count());
        let width = widths.fold(heading.chars().count().min(WIDEST_HEADING), usize::max);
        worksheet.set_column_width(column, width.min(WIDEST_COLUMN) as f64 + 4.0)?;
    }
    worksheet.set_freeze_panes(1, 0).map(drop)
}

fn write_rows(worksheet: &mut Worksheet, rows: &[Row]) -> Result<(), XlsxError> {
    // With `@`, text stays text even when its cell is edited. The indent keeps it off the figure before it.
    let as_text = Format::new().set_num_format("@").set_indent(1);
    let [as_tenths, as_time] =
        ["0.0", "yyyy-mm-dd hh:mm"].map(|pattern| Format::new().set_num_format(pattern));
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (0..=u16::MAX).zip(cells) {
            match cell {
                Cell::Text(text) | Cell::StudentNumber(text) => {
                    worksheet.write_string_with_format(row, column, text, &as_text)?
                }
                Cell::Whole(number) => worksheet.write_number(row, column, *number as f64)?,
                Cell::Decimal(figure) => worksheet.write_number(row, column, *figure)?,
                Cell::Tenths(figure) => {
                    worksheet.write_number_with_format(row, column, *figure, &as_tenths)?
                }
                Cell::Time(time) => {
                    let day =
                        ExcelDateTime::from_ymd(time.year() as u16, time.month() as u8, time.day() as u8)?;
                    let time = day.and_hms(time.hour() as u16, time.minute() as u8, 0)?;
                    worksheet.write_datetime_with_format(row, column, time, &as_time)?
                }
                Cell::Empty => continue,
            };
        }
    }
    Ok(())
}

/// Whether `file` is a workbook of this `sheet`, just as it was written.
///
/// A teacher's work may be a formula, a colour or another tab, so the cells alone would not tell.
pub fn is_untouched(sheet: Sheet, file: &[u8]) -> bool {
    let (content, found) = file.split_at(file.len().saturating_sub(SEAL_BYTES.into()));
    found == seal(sheet, content).as_bytes()
}

/// A workbook is a zip file, which ends with the length of its comment. The seal is that comment.
fn sealed(sheet: Sheet, mut file: Vec<u8>) -> Vec<u8> {
    file.truncate(file.len().saturating_sub(size_of::<u16>()));
    file.extend(SEAL_BYTES.to_le_bytes());
    file.extend(seal(sheet, &file).into_bytes());
    file
}

fn seal(sheet: Sheet, content: &[u8]) -> String {
    let digest = Sha256::new().chain_update(sheet.as_str()).chain_update(content).finalize();
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
