//! The whole standings, in which any row opens its reasons.

use super::live::{self, Printing};
use crate::connection::session::Session;
use crate::connection::status::Status;
use crate::failure::Failure;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{OrderOf, Text, TournamentText, spread};
use crate::tournament::{Board, reasons, story};

pub async fn browse(screen: &mut Screen, session: &Session) -> Result<(), Failure> {
    let (lang, is_live) = (screen.lang(), screen.is_live());
    let look = |status: &Status| {
        let board = status.board().filter(Board::has_standings)?;
        let (entrants, rows) = (&board.report.standings, story::standings(lang, &board.report));
        let rows: Vec<String> = rows.iter().map(|row| spread(row, story::TABLE_WIDTH)).collect();
        let mut page = Page::new(lang, TournamentText::WhoseResults, rows[1..].to_vec(), Text::Back);
        // The header stands over the rows, after the room that their numbers take.
        let indent = entrants.len().to_string().len() + 3;
        page.notes = vec![lang.text(OrderOf(board.report.format))];
        page.header = Some(" ".repeat(if is_live { indent } else { 4 }) + &rows[0]);
        page.suggested = board.own.row.unwrap_or(0);
        Some((page, entrants.iter().map(|row| row.name.clone()).collect()))
    };
    while let Some(name) = live::choose(screen, session, &Board::TOPICS, Printing::Once, look).await? {
        let results = session.results(&name).await?;
        let Some(Board { report, .. }) = session.board().await? else { break };
        let Some(index) = report.standings.iter().position(|row| row.name == name) else { continue };
        let title = format!("{} {name}", lang.text(TournamentText::Rank(report.standings[index].rank)));
        screen.show(&title, reasons::of(lang, &report, index, &results)).await;
        if !is_live {
            // The list would push the reasons off the screen.
            break;
        }
    }
    Ok(())
}
