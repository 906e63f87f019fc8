//! Migrates a saved game of format 1, in which the client played the computer's seats. The server plays them now.

use batalha_computer::Computer;
use batalha_protocol::Join;

use super::lineup::{Lineup, Player};
use crate::app::bots::driver::Driver;
use crate::bots::{Bot, Brain, Log};
use crate::connection::session::Session;
use crate::play::party::Party;
use crate::play::state::Goal;
use crate::saved::seats::{SavedMember, SavedSeats};
use crate::text::Lang;

/// Has the matches after this one ask the server for the computer.
pub fn ask_for_computer(saved: &mut SavedSeats, lang: Lang) {
    let player = |member: &SavedMember| {
        member.computer.map_or(Player::Remote, |computer| Player::Computer(computer.level()))
    };
    Lineup(saved.members.iter().map(player).collect()).add_computer(&mut saved.join, lang);
}

/// To the server that seat is a person's, so a bot plays it to the end of this match.
pub async fn play_computers_seat(lang: Lang, session: Session, computer: Computer, join: Join) {
    let bot = Bot::new(Brain::Computer(computer.level()), computer.seed(), Log::default());
    let mut driver = Driver::new(Party::new(lang, vec![(session, 0)], Goal::Resume(join)), bot);
    let _ = driver.play_to_the_end(|_| {}).await;
}
