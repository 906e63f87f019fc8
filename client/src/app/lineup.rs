//! Who takes each seat of a table.

use batalha_computer::{Computer, Level};
use batalha_protocol::Name;

use super::{login, records};
use crate::address::Address;
use crate::cli::Who;
use crate::failure::Failure;
use crate::page::Page;
use crate::party::Guest;
use crate::screen::Screen;
use crate::text::Text;

/// As many known names as have a digit of their own, beside "another name".
const MOST_OFFERED: usize = 8;

#[derive(Clone)]
pub enum Player {
    Person(Who),
    Computer(Level),
    /// Whoever comes over the network.
    Remote,
}

pub struct Lineup {
    /// By seat. Any seats after these are for the network too.
    pub players: Vec<Player>,
    pub seed: Option<u64>,
}

impl Lineup {
    pub fn only(who: Who) -> Lineup {
        Lineup { players: vec![Player::Person(who)], seed: None }
    }

    /// The name that the first seat was given, if any.
    pub fn first_name(&self) -> Option<&Name> {
        if let Some(Player::Person(who)) = self.players.first() { who.name.as_ref() } else { None }
    }

    /// Logs in everyone who plays from here. People with no name yet are offered those in `known`.
    pub async fn log_in(
        self,
        screen: &mut Screen,
        address: &Address,
        mut known: Vec<Name>,
    ) -> Result<Vec<Guest>, Failure> {
        let alone = self.players.iter().filter(|player| matches!(player, Player::Person(_))).count() == 1;
        let mut guests = Vec::new();
        for (position, player) in self.players.into_iter().enumerate() {
            let (session, computer) = match player {
                Player::Person(mut who) => {
                    let question = if alone { Text::AskName } else { Text::AskNameOfSeat(position + 1) };
                    if who.name.is_none() {
                        who.name = offer_names(screen, question, &known).await?;
                    }
                    (login::person(screen, address, who, question).await?, None)
                }
                Player::Computer(level) => {
                    let stem = screen.lang().text(Text::ComputerName);
                    (
                        login::unattended(address, &Who::default(), &stem).await?,
                        Some(Computer::new(level, self.seed)),
                    )
                }
                Player::Remote => continue,
            };
            known.retain(|name| name.folded() != session.name().folded());
            guests.push(Guest { session, computer, position });
        }
        Ok(guests)
    }

    /// The names to offer where several play from here. One person on a server types theirs: it may be a shared account.
    pub fn known_on_network(&self) -> Vec<Name> {
        if self.players.len() > 1 { records::known_names() } else { Vec::new() }
    }
}

/// Gives `None` for a name that is to be typed.
async fn offer_names(
    screen: &mut Screen,
    question: Text<'_>,
    known: &[Name],
) -> Result<Option<Name>, Failure> {
    if known.is_empty() || !screen.is_interactive() {
        return Ok(None);
    }
    let (lang, known) = (screen.lang(), &known[..known.len().min(MOST_OFFERED)]);
    let items = known.iter().map(Name::to_string).chain([lang.text(Text::AnotherName)]).collect();
    let choice = screen.choose(&Page::new(lang, question, items, Text::Back)).await?;
    Ok(known.get(choice.ok_or(Failure::Back)?).cloned())
}
