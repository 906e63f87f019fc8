//! Coming back to the match that a file of saved seats leads to.

use batalha_protocol::ErrorCode;

use super::format_1;
use crate::connection::known_server::KnownServer;
use crate::connection::login::Login;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::play::party::Party;
use crate::play::state::Goal;
use crate::saved::keys;
use crate::saved::seats::{SavedSeats, SeatFile};
use crate::text::Lang;

pub async fn party(
    lang: Lang,
    server: &KnownServer,
    mut file: SeatFile,
    mut saved: SavedSeats,
) -> Result<Party, Failure> {
    format_1::ask_for_computer(&mut saved, lang);
    let (mut people, mut computers) = (Vec::new(), Vec::new());
    for (position, member) in saved.members.into_iter().enumerate() {
        let key = keys::load(server, &member.name).into_iter().next();
        let login = Login { token: Some(member.token), key, ..Login::new(server, &member.name) };
        match (Session::open(login).await, member.computer) {
            (Ok(session), None) => people.push((session, position)),
            (Ok(session), Some(computer)) => computers.push((session, computer)),
            (Err(failure), _)
                if matches!(failure.code(), Some(ErrorCode::BadToken | ErrorCode::BadPassword)) =>
            {
                // A server's seats stay saved: it may only have been started on the wrong data.
                if saved.server.is_none() {
                    file.clear();
                }
                return Err(Failure::MatchGone);
            }
            (Err(failure), _) => return Err(failure),
        }
    }
    if let Some((session, _)) = people.first() {
        // Seats that were filed by address have proved to be this server's. If this fails, they stay where they were.
        let _ = file.move_to(&session.login().server, &session.name());
    }
    let mut party = Party::new(lang, people, Goal::Resume(saved.join.clone()));
    party.seat_file = Some(file);
    for (session, computer) in computers {
        party.tasks.spawn(format_1::play_computers_seat(lang, session, computer, saved.join.clone()));
    }
    Ok(party)
}
