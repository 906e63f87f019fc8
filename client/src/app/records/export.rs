//! `export`: a server's results as CSV.

use std::path::Path;

use batalha_protocol::TournamentId;
use batalha_protocol::export::{Export, Piece, Sheet};
use batalha_server::spreadsheet::{has_only, header};
use jiff::fmt::temporal::DateTimePrinter;
use jiff::tz::TimeZone;

use super::source::Source;
use crate::failure::Failure;
use crate::saved::output_file::OutputFile;
use crate::text::{Lang, RoomText};

pub fn file_for(sheet: Sheet, path: &Path, force: bool, lang: Lang) -> Result<OutputFile, Failure> {
    OutputFile::new(path, move |text| has_only(text, |lang| header(sheet, lang)), force, lang)
}

/// Writes the `file` only once every row has come, and says so in words. With none, the server names it.
pub async fn save(
    source: &mut Source,
    sheet: Sheet,
    tournament: Option<TournamentId>,
    file: Option<OutputFile>,
    lang: Lang,
) -> Result<String, Failure> {
    let time_zone = matches!(source, Source::Server(_)).then(own_time_zone);
    let mut question =
        Export { sheet, format: None, lang: lang.code().to_owned(), time_zone, tournament, from: None };
    let Piece { file: name, mut text, mut next, .. } = source.export(&question).await?;
    while next.is_some() {
        question.from = next;
        let piece = source.export(&question).await?;
        text += &piece.text;
        next = piece.next;
    }
    let file = match file {
        Some(file) => file,
        // A server must not choose the folder, or the kind of file.
        None if name.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c))
            && name.ends_with(".csv") =>
        {
            file_for(sheet, Path::new(&name), false, lang)?
        }
        None => return Err(Failure::BrokenRules),
    };
    file.write(&text)?;
    Ok(lang.text(RoomText::Exported(&file.path.to_string_lossy(), text.lines().skip(1).count())))
}

/// A zone that has no name goes by its present offset.
fn own_time_zone() -> String {
    let name = DateTimePrinter::new().time_zone_to_string(&TimeZone::system());
    name.unwrap_or_else(|_| jiff::ZonedDateTime::now().strftime("%:z").to_string())
}
