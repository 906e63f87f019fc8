//! `export`: a server's results as CSV.

use std::path::Path;

use batalha_protocol::tournament::TournamentReport;
use batalha_protocol::{GameKind, TournamentId};

use super::history;
use super::source::Source;
use crate::cli::Sheet;
use crate::failure::Failure;
use crate::saved::output_file::OutputFile;
use crate::sheet::{self, as_text};
use crate::text::{Lang, Reason, RoomText, Text, TournamentText, decimal};

const MOST_SEATS: usize = 4;

pub fn file_for(sheet: Sheet, path: &Path, force: bool, lang: Lang) -> Result<OutputFile, Failure> {
    OutputFile::new(path, move |text| sheet::has_only(text, |lang| header(sheet, lang)), force, lang)
}

/// Writes the file only once every row has come, and says so in words.
pub async fn save(
    source: &mut Source<'_>,
    sheet: Sheet,
    tournament_id: Option<TournamentId>,
    file: &OutputFile,
    lang: Lang,
) -> Result<String, Failure> {
    let mut rows = match sheet {
        Sheet::Ranking => ranking(source, lang).await?,
        Sheet::Matches => matches(source, lang).await?,
        Sheet::Tournament => tournament(&played_tournament(source, tournament_id).await?, lang),
    };
    rows.insert(0, header(sheet, lang));
    file.write(&sheet::to_csv(&rows, lang))?;
    Ok(lang.text(RoomText::Exported(&file.path.to_string_lossy(), rows.len() - 1)))
}

fn header(sheet: Sheet, lang: Lang) -> Vec<String> {
    use RoomText::{
        ColumnDeviation, ColumnEnded, ColumnGame, ColumnMatch, ColumnPlayer, ColumnRank, ColumnRating,
        ColumnReason, ColumnTurns, ColumnVoid, ColumnWinners,
    };
    use TournamentText::{
        ColumnBerger, ColumnBuchholz, ColumnByes, ColumnDraws, ColumnLosses, ColumnWithdrawn,
    };
    let mut header = vec![lang.text(ColumnRank)];
    header.extend([Text::ColumnName, Text::ColumnPoints, Text::ColumnWins].map(|text| lang.text(text)));
    match sheet {
        Sheet::Ranking => {
            header.push(lang.text(Text::ColumnPlayed));
            header.extend([ColumnRating, ColumnDeviation, ColumnGame].map(|text| lang.text(text)));
        }
        Sheet::Tournament => header.extend(
            [ColumnDraws, ColumnLosses, ColumnByes, ColumnBuchholz, ColumnBerger, ColumnWithdrawn]
                .map(|text| lang.text(text)),
        ),
        Sheet::Matches => {
            header = [ColumnMatch, ColumnEnded, ColumnGame].map(|text| lang.text(text)).into();
            header.extend((1..=MOST_SEATS).map(|seat| lang.text(ColumnPlayer(seat))));
            header.extend([ColumnWinners, ColumnReason, ColumnTurns, ColumnVoid].map(|text| lang.text(text)));
        }
    }
    header
}

async fn ranking(source: &mut Source<'_>, lang: Lang) -> Result<Vec<Vec<String>>, Failure> {
    let mut rows = Vec::new();
    for game in GameKind::ALL {
        let mut done = 0;
        while let page @ [_, ..] = &source.standings(game, done).await?[..] {
            done += page.len() as u32;
            for record in page {
                let mut row = vec![record.rank.to_string(), as_text(record.name.as_str())];
                row.extend([record.points, record.wins, record.played].map(|figure| figure.to_string()));
                row.extend([record.rating, record.deviation].map(|figure| {
                    figure.map_or(String::new(), |figure| decimal(lang, format!("{figure:.1}")))
                }));
                row.push(game.as_str().to_owned());
                rows.push(row);
            }
        }
    }
    Ok(rows)
}

async fn matches(source: &mut Source<'_>, lang: Lang) -> Result<Vec<Vec<String>>, Failure> {
    let (mut rows, mut before) = (Vec::new(), None);
    while let page @ [.., oldest] = &source.history(None, before).await?[..] {
        before = Some(oldest.id);
        for past in page {
            let mut row = vec![
                past.id.to_string(),
                history::local_time(past).unwrap_or_default(),
                past.game.as_str().to_owned(),
            ];
            row.extend(
                (0..MOST_SEATS)
                    .map(|seat| past.players.get(seat).map_or(String::new(), |name| as_text(name.as_str()))),
            );
            row.extend([
                if past.void { String::new() } else { as_text(&history::winners(past)) },
                lang.text(Reason(past.reason)),
                past.turns.to_string(),
            ]);
            row.push(lang.text(if past.void { RoomText::Yes } else { RoomText::No }));
            rows.push(row);
        }
    }
    rows.reverse();
    Ok(rows)
}

/// The one with this `id`, or else the latest that has results. The next may be open already.
async fn played_tournament(
    source: &mut Source<'_>,
    id: Option<TournamentId>,
) -> Result<TournamentReport, Failure> {
    let mut report = source.tournament(id).await?;
    while id.is_none() && report.round == 0 && report.id > 1 {
        report = source.tournament(Some(report.id - 1)).await?;
    }
    Ok(report)
}

fn tournament(report: &TournamentReport, lang: Lang) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for placing in &report.standings {
        let rank = if report.called_off { String::new() } else { placing.rank.to_string() };
        let mut row = vec![rank, as_text(placing.name.as_str()), decimal(lang, placing.points)];
        row.extend(
            [placing.wins, placing.draws, placing.losses, placing.byes].map(|count| count.to_string()),
        );
        row.extend([placing.buchholz, placing.sonneborn_berger].map(|figure| decimal(lang, figure)));
        row.push(lang.text(if placing.withdrawn { RoomText::Yes } else { RoomText::No }));
        rows.push(row);
    }
    rows
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_tournament_that_was_called_off_has_no_ranks() {
        let ana = json!({"rank": 1, "name": "Ana", "points": 1, "wins": 0, "draws": 0, "losses": 0, "byes": 1,
            "buchholz": 0, "sonneborn_berger": 0, "withdrawn": false});
        for (called_off, rank) in [(false, "1"), (true, "")] {
            let report = json!({"id": 1, "name": "Copa", "format": "swiss", "state": "finished", "round": 1,
                "rounds": 1, "standings": [ana], "pairings": [], "upcoming": [], "bracket": [],
                "options": batalha_protocol::battle::BattleOptions::default(), "called_off": called_off});
            assert_eq!(tournament(&serde_json::from_value(report).unwrap(), Lang::En)[0][..2], [rank, "Ana"]);
        }
    }
}
