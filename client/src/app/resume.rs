//! Coming back to the match that a file of saved seats leads to.

use batalha_protocol::ErrorCode;

use super::driver::Driver;
use super::lineup::{Lineup, Player};
use crate::bots::{Bot, Brain, Log};
use crate::failure::Failure;
use crate::known_server::KnownServer;
use crate::party::Party;
use crate::saved::keys;
use crate::saved::seats::{SavedMember, SavedSeats, SeatFile};
use crate::session::{Login, Session};
use crate::state::Goal;
use crate::text::Lang;

pub async fn party(
    lang: Lang,
    server: &KnownServer,
    mut file: SeatFile,
    mut saved: SavedSeats,
) -> Result<Party, Failure> {
    // A file of the first release lists the computer as members. Later matches ask the server to seat it.
    let player = |member: &SavedMember| {
        member.computer.map_or(Player::Remote, |computer| Player::Computer(computer.level()))
    };
    Lineup(saved.members.iter().map(player).collect()).add_computer(&mut saved.join, lang);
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
        let _ = file.move_to(&session.login.server, &session.login.name);
    }
    let mut party = Party::new(lang, people, Goal::Resume(saved.join.clone()));
    party.seat_file = Some(file);
    // The first release played the computer's seats from the client, so in its matches a bot goes on with them.
    for (session, computer) in computers {
        let bot = Bot::new(Brain::Computer(computer.level()), computer.seed(), Log::default());
        let mut stand_in =
            Driver::new(Party::new(lang, vec![(session, 0)], Goal::Resume(saved.join.clone())), bot);
        party.tasks.spawn(async move { drop(stand_in.play_to_the_end(|_| {}).await) });
    }
    Ok(party)
}
