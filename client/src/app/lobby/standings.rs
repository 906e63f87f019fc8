//! The whole standings, in which any row opens its reasons.

use super::live::{self, Printing};
use crate::app::host::announcer::Announcer;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{OrderOf, Text, TournamentText, spread};
use crate::tournament::{Board, reasons, story};

pub async fn browse(screen: &mut Screen, session: &mut Session) -> Result<(), Failure> {
    let (lang, is_live) = (screen.lang(), screen.is_live());
    let look = async |session: &mut Session| {
        let board = session.board().await?.filter(Board::has_standings).ok_or(Failure::Back)?;
        let (entrants, rows) = (&board.report.standings, story::standings(lang, &board.report));
        let rows: Vec<String> = rows.iter().map(|row| spread(row, story::TABLE_WIDTH)).collect();
        let mut page = Page::new(lang, TournamentText::WhoseResults, rows[1..].to_vec(), Text::Back);
        // The header stands over the rows, after the room that their numbers take.
        let indent = entrants.len().to_string().len() + 3;
        page.notes = vec![lang.text(OrderOf(board.report.format))];
        page.header = Some(" ".repeat(if is_live { indent } else { 4 }) + &rows[0]);
        page.suggested = entrants.iter().position(|row| board.is_viewer(&row.name)).unwrap_or(0);
        Ok((page, (0..entrants.len()).map(|index| (board.report.clone(), index)).collect()))
    };
    while let Some((report, index)) = live::choose(screen, session, Printing::Once, &look).await? {
        let row = &report.standings[index];
        let title = format!("{} {}", lang.text(TournamentText::Rank(row.rank)), row.name);
        live::unless_seated(
            session,
            Announcer::of(screen),
            screen.show(&title, reasons::of(lang, &report, index)),
        )
        .await?;
        if !is_live {
            // The list would push the reasons off the screen.
            break;
        }
    }
    Ok(())
}
