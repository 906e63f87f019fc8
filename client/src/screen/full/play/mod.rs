//! A match on the full screen. One loop takes keys, notices and frames, so none waits for another.

mod draw;
mod input;
mod screen;

use super::analysis::analysis;
use super::window::Tui;
use crate::failure::Failure;
use crate::play::party::Party;
use crate::play::state::Exit;
use screen::MatchScreen;

pub async fn play(tui: &mut Tui, party: &mut Party) -> Result<Exit, Failure> {
    let mut screen = MatchScreen::new(party);
    let mut is_out_of_date = true;
    let mut next_frame = None;
    loop {
        if let Some(report) = screen.analysis.take()
            && let Some(view) = screen.party.state.view().cloned()
        {
            tokio::select! {
                () = analysis(tui, &view, &report) => {}
                moved_on = screen.follow_unseen() => {
                    moved_on?;
                    tui.ignore_keys_on_their_way();
                }
            }
        }
        if let Some(exit) = screen.party.state.exit.take() {
            return Ok(exit);
        }
        screen.refresh();
        // Drawing comes last, so that a burst of news is drawn once.
        tokio::select! {
            biased;
            key = tui.key_or_line_break() => {
                if screen.opens_desk(key) {
                    return Ok(Exit::ToDesk);
                } else if screen.press(key).is_break() {
                    return Ok(if screen.stage.is_some() { Exit::Left } else { Exit::ToLobby });
                }
            }
            notices = screen.party.next() => {
                for notice in notices? {
                    screen.show(notice, &mut tui.notices);
                }
            }
            () = std::future::ready(()), if is_out_of_date => {
                next_frame = screen.next_frame();
                screen.draw(tui);
                is_out_of_date = false;
                continue;
            }
            () = tokio::time::sleep(next_frame.unwrap_or_default()), if next_frame.is_some() => {}
        }
        is_out_of_date = true;
    }
}
