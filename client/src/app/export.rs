//! `export`: a server's results as CSV.

use std::path::Path;

use batalha_protocol::tournament::TournamentReport;
use batalha_protocol::{KnownGame, TournamentId};

use super::history;
use super::source::Source;
use crate::cli::Sheet;
use crate::failure::Failure;
use crate::sheet::{self, as_text};
use crate::text::{Lang, Reason, RoomText, Text, TournamentText, decimal};

const MOST_SEATS: usize = 4;

/// Writes the file only once every row has come, and says so in words.
pub async fn save(
    source: &mut Source<'_>,
    sheet: Sheet,
    tournament_id: Option<TournamentId>,
    file: &Path,
    lang: Lang,
) -> Result<String, Failure> {
    let rows = match sheet {
        Sheet::Ranking => ranking(source, lang).await?,
        Sheet::Matches => matches(source, lang).await?,
        Sheet::Tournament => tournament(&played_tournament(source, tournament_id).await?, lang),
    };
    sheet::write(file, &rows, lang)?;
    Ok(lang.text(RoomText::Exported(&file.to_string_lossy(), rows.len() - 1)))
}

async fn ranking(source: &mut Source<'_>, lang: Lang) -> Result<Vec<Vec<String>>, Failure> {
    let mut header = vec![lang.text(RoomText::ColumnRank)];
    header.extend(
        [Text::ColumnName, Text::ColumnPoints, Text::ColumnWins, Text::ColumnPlayed]
            .map(|text| lang.text(text)),
    );
    header.extend(
        [RoomText::ColumnRating, RoomText::ColumnDeviation, RoomText::ColumnGame].map(|text| lang.text(text)),
    );
    let mut rows = vec![header];
    for game in KnownGame::ALL {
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
    let mut header = vec![RoomText::ColumnMatch, RoomText::ColumnEnded, RoomText::ColumnGame];
    header.extend((1..=MOST_SEATS).map(RoomText::ColumnPlayer));
    header.extend([
        RoomText::ColumnWinners,
        RoomText::ColumnReason,
        RoomText::ColumnTurns,
        RoomText::ColumnVoid,
    ]);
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
    rows.push(header.into_iter().map(|text| lang.text(text)).collect());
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
    use TournamentText::{
        ColumnBerger, ColumnBuchholz, ColumnByes, ColumnDraws, ColumnLosses, ColumnWithdrawn,
    };
    let mut header = vec![lang.text(RoomText::ColumnRank)];
    header.extend([Text::ColumnName, Text::ColumnPoints, Text::ColumnWins].map(|text| lang.text(text)));
    header.extend(
        [ColumnDraws, ColumnLosses, ColumnByes, ColumnBuchholz, ColumnBerger, ColumnWithdrawn]
            .map(|text| lang.text(text)),
    );
    let mut rows = vec![header];
    for placing in &report.standings {
        let mut row =
            vec![placing.rank.to_string(), as_text(placing.name.as_str()), decimal(lang, placing.points)];
        row.extend(
            [placing.wins, placing.draws, placing.losses, placing.byes].map(|count| count.to_string()),
        );
        row.extend([placing.buchholz, placing.sonneborn_berger].map(|figure| decimal(lang, figure)));
        row.push(lang.text(if placing.withdrawn { RoomText::Yes } else { RoomText::No }));
        rows.push(row);
    }
    rows
}
