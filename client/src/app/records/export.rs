//! `export`: a server's results as a spreadsheet.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use batalha_protocol::export::{Export, FileFormat, MOST_ROWS_FOR_PLAYERS, Sheet};
use batalha_protocol::{ErrorCode, TournamentId};
use batalha_server::spreadsheet::is_earlier_export;
use jiff::fmt::temporal::DateTimePrinter;
use jiff::tz::TimeZone;

use super::source::Source;
use crate::cli::Who;
use crate::connection::known_server::KnownServer;
use crate::failure::Failure;
use crate::saved::output_file::OutputFile;
use crate::text::{ErrorText, Lang, RoomText, SheetText};

/// Spreadsheets that are not written. A program would take CSV under such a name for a damaged file.
const OTHER_FORMATS: [&str; 8] = [".ods", ".fods", ".ots", ".xls", ".xlsb", ".xlsm", ".xltx", ".numbers"];

/// Where a sheet is saved.
pub enum Target {
    /// The current folder, under a name with the date and the time.
    Here(FileFormat),
    File(OutputFile, FileFormat),
}

impl Target {
    /// The ending of `path` gives the format. Fails if the file could not be written now.
    pub fn at(path: &Path, sheet: Sheet, force: bool, lang: Lang) -> Result<Target, Failure> {
        let name = path.to_string_lossy();
        let ends_in = |ending: &str| name.to_ascii_lowercase().ends_with(ending);
        if OTHER_FORMATS.into_iter().any(ends_in) {
            return Err(Failure::Explained(lang.text(SheetText::OtherFormat(&name))));
        }
        let format = if ends_in(".xlsx") { FileFormat::Xlsx } else { FileFormat::Csv };
        Ok(Target::File(file_for(path, sheet, force, lang)?, format))
    }

    fn format(&self) -> FileFormat {
        let (Target::Here(format) | Target::File(_, format)) = self;
        *format
    }
}

/// Reads `server`, or with none the `data` folder. With both, the folder has the server's host key.
pub async fn open_source(
    server: Option<KnownServer>,
    data: Option<PathBuf>,
    sheet: Sheet,
    target: &Target,
    lang: Lang,
) -> Result<Source, Failure> {
    let Some(server) = server else { return Source::of_a_server_here(data) };
    if sheet == Sheet::Marks || data.is_some() {
        return Source::as_host(&server, data, lang).await?.ok_or(Failure::Usage(ErrorText::NoHostKey));
    }
    // A workbook may turn out to be too long for anybody else.
    if target.format() == FileFormat::Xlsx {
        match Source::as_host(&server, None, lang).await {
            Ok(Some(source)) => return Ok(source),
            Ok(None) | Err(Failure::Usage(ErrorText::NotProvedYours)) => {}
            Err(failure) => return Err(failure),
        }
    }
    Source::visit(Some(server), &Who::default(), true, lang).await
}

/// Writes the file only once every row has come, and says so in words.
pub async fn save(
    source: &mut Source,
    sheet: Sheet,
    tournament: Option<TournamentId>,
    target: Target,
    lang: Lang,
) -> Result<String, Failure> {
    let format = target.format();
    let time_zone = matches!(source, Source::Server(_)).then(own_time_zone);
    let mut question = Export {
        sheet,
        format: Some(format),
        lang: lang.code().to_owned(),
        time_zone,
        tournament,
        from: None,
    };
    let (mut bytes, mut rows) = (Vec::new(), 0_usize);
    let name = loop {
        let piece = source.export(&question).await.map_err(|failure| explained(failure, &question, lang))?;
        bytes.extend(match format {
            FileFormat::Csv => piece.text.into_bytes(),
            FileFormat::Xlsx => BASE64_STANDARD.decode(piece.text).map_err(|_| Failure::BrokenRules)?,
        });
        (rows, question.from) = (rows.saturating_add(piece.rows), piece.next);
        if question.from.is_none() {
            break piece.file;
        }
    };
    let file = match target {
        Target::File(file, _) => file,
        // A server must not choose the folder, or the kind of file.
        Target::Here(_)
            if name.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c))
                && name.ends_with(&format!(".{}", format.as_str())) =>
        {
            file_for(Path::new(&name), sheet, false, lang)?
        }
        Target::Here(_) => return Err(Failure::BrokenRules),
    };
    file.write(bytes)?;
    Ok(lang.text(RoomText::Exported(&file.path.to_string_lossy(), rows)))
}

fn file_for(path: &Path, sheet: Sheet, force: bool, lang: Lang) -> Result<OutputFile, Failure> {
    let file = OutputFile::of_bytes(path, move |file| is_earlier_export(sheet, file), force, lang)?;
    Ok(if sheet == Sheet::Marks { file.private() } else { file })
}

/// Gives a refusal the words that fit what was asked.
fn explained(failure: Failure, question: &Export, lang: Lang) -> Failure {
    Failure::Explained(lang.text(match failure.code() {
        Some(ErrorCode::OutOfPlace) if question.from.is_some() => SheetText::WorkbookBrokeOff,
        Some(ErrorCode::OutOfPlace) => SheetText::NoMarksWithoutClass,
        Some(ErrorCode::NotHost) if question.sheet != Sheet::Marks => {
            SheetText::WorkbookForHosts(MOST_ROWS_FOR_PLAYERS)
        }
        _ => return failure,
    }))
}

/// A zone that has no name goes by its present offset.
fn own_time_zone() -> String {
    let name = DateTimePrinter::new().time_zone_to_string(&TimeZone::system());
    name.unwrap_or_else(|_| jiff::ZonedDateTime::now().strftime("%:z").to_string())
}
