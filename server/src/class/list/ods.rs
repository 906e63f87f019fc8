//! LibreOffice's workbook.
//!
//! calamine is not used for it. That expands every repeated cell before it can be checked, up to gigabytes, and gives
//! a number's value where a list needs the text that is shown, with its zeros.

use std::collections::HashSet;
use std::ops::Range;

use batalha_words::Sentence;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::limits::MAX_SHEETS;
use super::sheet::{Sheet, damaged};

pub const MIME_TYPE: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";

type Xml<'a> = Reader<&'a [u8]>;

/// `content` is the part that has the cells.
pub fn sheets(content: &str) -> Result<Vec<Sheet>, Sentence> {
    let mut xml = Reader::from_str(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut sheets, mut style, mut hidden_styles) = (Vec::new(), String::new(), HashSet::new());
    while sheets.len() < MAX_SHEETS {
        let tag = match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => tag,
            Event::Eof => break,
            _ => continue,
        };
        match tag.name().as_ref() {
            "style:style" => style = attribute(&tag, "style:name"),
            "style:table-properties" if attribute(&tag, "table:display") == "false" => {
                hidden_styles.insert(std::mem::take(&mut style));
            }
            "table:table" if !hidden_styles.contains(&attribute(&tag, "table:style-name")) => {
                sheets.push(read_sheet(&mut xml, attribute(&tag, "table:name"))?);
            }
            _ => {}
        }
    }
    Ok(sheets)
}

fn read_sheet(xml: &mut Xml<'_>, name: String) -> Result<Sheet, Sentence> {
    let (mut sheet, mut row) = (Sheet::named(name), 0_usize);
    while let Some(tag) = next_tag(xml, "table:table")? {
        if tag.name().as_ref() == "table:table-row" {
            let end = row.saturating_add(repeats(&tag, "table:number-rows-repeated"));
            let cells = read_row(xml)?;
            // A sheet ends in a million empty rows, which must cost nothing.
            for row in (row..end).take_while(|_| !cells.is_empty()) {
                for (columns, text) in &cells {
                    columns.clone().try_for_each(|column| sheet.put(row, column, text))?;
                }
            }
            row = end;
        }
    }
    Ok(sheet)
}

/// The cells that hold anything, each with the columns that it is repeated in.
fn read_row(xml: &mut Xml<'_>) -> Result<Vec<(Range<usize>, String)>, Sentence> {
    let (mut cells, mut column) = (Vec::new(), 0_usize);
    while let Some(tag) = next_tag(xml, "table:table-row")? {
        let columns = column..column.saturating_add(repeats(&tag, "table:number-columns-repeated"));
        column = columns.end;
        let text = read_cell(xml, &tag)?;
        if !text.is_empty() && !columns.is_empty() {
            cells.push((columns, text));
        }
    }
    Ok(cells)
}

/// The text that the cell shows. A program that is no spreadsheet, such as Moodle, may give only a value.
fn read_cell(xml: &mut Xml<'_>, cell: &BytesStart<'_>) -> Result<String, Sentence> {
    let mut text = String::new();
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "text:s" | "text:tab" => text.push(' '),
                "text:p" | "text:line-break" => text.push('\n'),
                name if name.starts_with("text:") => {}
                // Such as a comment or a picture.
                _ => {
                    xml.read_to_end(tag.name()).map_err(damaged)?;
                }
            },
            Event::Text(piece) => text += &piece.xml10_content(),
            Event::CData(piece) => text += &piece.xml10_content(),
            Event::GeneralRef(name) => {
                text += &unescape(&format!("&{};", name.xml10_content())).map_err(damaged)?
            }
            Event::End(tag) if tag.name() == cell.name() => break,
            Event::Eof => return Err(damaged(())),
            _ => {}
        }
    }
    Ok(match text.trim() {
        "" => attribute(cell, "office:string-value") + &attribute(cell, "office:value"),
        text => text.to_owned(),
    })
}

/// The next tag that opens before `parent` closes.
fn next_tag<'a>(xml: &mut Xml<'a>, parent: &str) -> Result<Option<BytesStart<'a>>, Sentence> {
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => return Ok(Some(tag)),
            Event::End(tag) if tag.name().as_ref() == parent => return Ok(None),
            Event::Eof => return Err(damaged(())),
            _ => {}
        }
    }
}

fn repeats(tag: &BytesStart<'_>, name: &str) -> usize {
    attribute(tag, name).parse().unwrap_or(1)
}

/// Empty if the tag has none of that name.
fn attribute(tag: &BytesStart<'_>, name: &str) -> String {
    let found = tag.try_get_attribute(name).ok().flatten();
    found.and_then(|found| Some(unescape(&found.value).ok()?.into_owned())).unwrap_or_default()
}
