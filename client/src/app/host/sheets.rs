//! What a host takes home from the desk: the spreadsheets, and any past tournament.

use batalha_protocol::TournamentId;
use batalha_protocol::export::{FileFormat, Sheet};

use super::wording;
use crate::app::records::export::{self, Target};
use crate::app::records::source::Source;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{PeopleText, Text, TournamentText};
use crate::tournament::Board;

/// Saves in the current folder, under names with the date and the time.
pub async fn save_all(screen: &mut Screen, session: &Session) -> Result<(), Failure> {
    let board = session.board().await?;
    let sheets = [
        (Sheet::Ranking, true),
        (Sheet::Matches, true),
        (Sheet::Tournament, board.as_ref().is_some_and(Board::has_standings)),
        (Sheet::Tournaments, session.tournaments().await?.len() > 1),
        (Sheet::Marks, session.login().server.class.is_some()),
    ];
    for (sheet, _) in sheets.into_iter().filter(|&(_, is_wanted)| is_wanted) {
        if !save(screen, session, sheet, None).await? {
            break;
        }
    }
    Ok(())
}

pub async fn browse_tournaments(screen: &mut Screen, session: &Session) -> Result<(), Failure> {
    let (lang, rows) = (screen.lang(), session.tournaments().await?);
    let items = rows.iter().map(|row| wording::tournament(lang, row)).collect();
    let mut list = Page::new(lang, PeopleText::AllTournaments, items, Text::Back);
    while let Some(index) = screen.choose(&list).await {
        let (id, items) =
            (rows[index].id, vec![lang.text(TournamentText::Standings), lang.text(PeopleText::SaveSheet)]);
        let mut page = Page::new(lang, TournamentText::Tournament, items, Text::Back);
        (page.notes, list.suggested) = (list.items[index].lines().map(str::to_owned).collect(), index);
        while let Some(choice) = screen.choose(&page).await {
            if choice == 0 {
                screen.show(&page.notes[0], wording::standings(lang, &session.tournament(id).await?)).await;
            } else {
                save(screen, session, Sheet::Tournament, Some(id)).await?;
            }
        }
    }
    Ok(())
}

/// Says whether the host waited for it.
async fn save(
    screen: &mut Screen,
    session: &Session,
    sheet: Sheet,
    id: Option<TournamentId>,
) -> Result<bool, Failure> {
    let (lang, source) = (screen.lang(), &mut Source::Server(session.clone()));
    // A workbook keeps the zeros of a student's number.
    let target = Target::Here(if sheet == Sheet::Marks { FileFormat::Xlsx } else { FileFormat::Csv });
    let Some(saved) = screen.busy(Text::Saving, export::save(source, sheet, id, target, lang)).await else {
        return Ok(false);
    };
    screen.tell(saved?);
    Ok(true)
}
