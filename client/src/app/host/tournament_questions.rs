//! What a host is asked before the tournament goes on or ends.

use batalha_protocol::Name;
use batalha_protocol::hosting::HostOrder;
use batalha_protocol::subscription::Topic;
use batalha_protocol::tournament::Stage;

use super::admin;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{Text, TournamentText};
use crate::tournament::{Board, story};

/// As many as fit the box of a question.
const MOST_NAMES: usize = 20;

/// The label of the host's key for [`go_on`].
pub fn key_to_go_on(board: &Board) -> Option<TournamentText<'static>> {
    if board.waits_for_host() {
        Some(TournamentText::KeyDecide)
    } else if board.waits_for_room() {
        Some(TournamentText::KeyGoOnWithout)
    } else {
        // With too few of the entrants here, the key says who is missing.
        let has_entrants = board.report.state == Stage::Open && board.report.standings.len() >= 2;
        (board.progress.takes_next_round || has_entrants).then_some(TournamentText::KeyStart)
    }
}

/// Starts a round, or ends whatever the tournament waits for. It asks first where that would leave somebody out.
pub async fn go_on(screen: &mut Screen, session: &Session) -> Result<(), Failure> {
    session.subscribe(&[Topic::Tournament, Topic::Progress, Topic::Desk]).await?;
    let Some(board) = session.status().board() else { return Ok(()) };
    let (lang, absent) = (screen.lang(), session.status().desk().map(|desk| desk.absent).unwrap_or_default());
    let choices = [TournamentText::KeepWaiting, TournamentText::GoOnWithout];
    let is_confirmed = if board.waits_for_host() {
        return resume_or_close(screen, session, &board).await;
    } else if board.waits_for_room() {
        screen.confirm(TournamentText::StopWaiting, &lang.text(TournamentText::StoppingMeans), choices).await
    } else if board.report.round == 0 && !absent.is_empty() {
        let names: Vec<_> = absent.iter().map(Name::as_str).collect();
        let left_out = lang.text(TournamentText::WillBeLeftOut(&story::first_few(&names, MOST_NAMES)));
        if !board.progress.takes_next_round {
            return Err(Failure::Explained(format!(
                "{left_out} {}",
                lang.text(TournamentText::TooFewWithout)
            )));
        }
        screen.confirm(TournamentText::StartWithout, &left_out, choices).await
    } else {
        true
    };
    if is_confirmed {
        admin::give(session, &HostOrder::NextRound).await?;
    }
    Ok(())
}

/// For a tournament that was left unfinished. The host may also leave it waiting.
pub async fn resume_or_close(screen: &mut Screen, session: &Session, board: &Board) -> Result<(), Failure> {
    let lang = screen.lang();
    let items = [TournamentText::KeepIt, TournamentText::CloseAndFree].map(|text| lang.text(text));
    let mut page = Page::new(lang, TournamentText::ResumeIt, items.into(), Text::Back);
    page.zero = lang.text(TournamentText::DecideLater);
    page.notes =
        vec![story::headline(lang, board), lang.text(TournamentText::Entered(board.report.standings.len()))];
    let order = match screen.choose(&page).await {
        Some(0) => HostOrder::ResumeTournament,
        Some(_) => HostOrder::CloseTournament,
        None => return Ok(()),
    };
    admin::give(session, &order).await.map(drop)
}

pub async fn confirms_closing(screen: &mut Screen) -> bool {
    let meaning = screen.lang().text(TournamentText::ClosingMeans);
    screen.confirm(TournamentText::CloseIt, &meaning, [TournamentText::KeepIt, TournamentText::Close]).await
}
