//! Setting up a race from the menu: the mode, and who plays.

use batalha_computer::Level;
use batalha_protocol::Seat;
use batalha_protocol::glori::Mode;

use crate::app::host;
use crate::app::join::lineup::{Lineup, Player};
use crate::app::join::{self, embedded};
use crate::cli::{HostFlags, PasswordFlag, RoomFlag, TableFlags, Who};
use crate::failure::Failure;
use crate::games::glori::{TABLES, marks};
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{ColourName, GloriText, Text};

pub async fn run(screen: &mut Screen) -> Result<(), Failure> {
    let tables = TABLES.map(|(mode, size)| ((mode, size), GloriText::mode(mode, size)));
    let Some((mode, size)) = screen.pick(GloriText::Glori, &tables, Text::Back).await else { return Ok(()) };
    let table = TableFlags { mode: Some(mode), players: Some(size), ..TableFlags::default() };
    let Some(lineup) = choose_players(screen, mode, size).await.map(Lineup) else { return Ok(()) };
    if !lineup.0.iter().any(|player| matches!(player, Player::Remote)) {
        return embedded::play(screen, lineup, &table, false).await;
    }
    let places = [(true, Text::MenuHost), (false, Text::MenuJoin)];
    let Some(hosts) = screen.pick(GloriText::Glori, &places, Text::Back).await else { return Ok(()) };
    if hosts {
        host::host(screen, HostFlags { table, ..HostFlags::default() }, lineup).await
    } else {
        join::join(screen, None, PasswordFlag::default().given(), lineup, table.join(&RoomFlag::default())?)
            .await
    }
}

/// Choosing a seat gives it to the next kind of player.
async fn choose_players(screen: &mut Screen, mode: Mode, size: u8) -> Option<Vec<Player>> {
    let (lang, person, computer) =
        (screen.lang(), Player::Person(Who::default()), Player::Computer(Level::default()));
    let mut players = vec![computer.clone(); size.into()];
    players[0] = person.clone();
    loop {
        let describe = |(seat, player): (Seat, &Player)| {
            let kind = match player {
                Player::Person(_) => lang.text(GloriText::PersonHere),
                Player::Computer(_) => lang.text(Text::ComputerName),
                Player::Remote => lang.text(GloriText::PersonOnNetwork),
            };
            format!("{} ({}): {kind}", marks::letter(seat), lang.text(ColourName(marks::pawn_colour(seat))))
        };
        let items = Seat::all(players.len()).zip(&players).map(describe).chain([lang.text(GloriText::Begin)]);
        let mut page = Page::new(lang, GloriText::WhoPlays, items.collect(), Text::Back);
        page.notes.push(lang.text(GloriText::SeatsHint));
        if mode == Mode::Pairs {
            page.notes.push(lang.text(GloriText::PairsHint));
        }
        let index = screen.choose(&page).await?;
        let Some(player) = players.get_mut(index) else { return Some(players) };
        *player = match player {
            Player::Person(_) => computer.clone(),
            // Seats go by order of arrival, and the table is opened from here.
            Player::Computer(_) if index > 0 => Player::Remote,
            _ => person.clone(),
        };
    }
}
