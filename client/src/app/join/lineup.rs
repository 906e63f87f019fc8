//! Who takes each seat of a table.

use batalha_computer::Level;
use batalha_protocol::{Join, Name};
use serde_json::json;

use crate::app::door::person;
use crate::cli::Who;
use crate::connection::known_server::KnownServer;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::saved::last_choices;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::text::{Lang, Text};

/// As many known names as have a digit of their own, beside "another name".
const MOST_OFFERED: usize = 8;

#[derive(Clone)]
pub enum Player {
    Person(Who),
    Computer(Level),
    /// Whoever comes over the network.
    Remote,
}

/// The players by seat. Any seats after these are for the network too.
#[derive(Clone)]
pub struct Lineup(pub Vec<Player>);

impl Lineup {
    pub fn only(who: Who) -> Lineup {
        Lineup(vec![Player::Person(who)])
    }

    /// The name that the first seat was given, if any.
    pub fn first_name(&self) -> Option<&Name> {
        if let Some(Player::Person(who)) = self.0.first() { who.name.as_ref() } else { None }
    }

    pub fn people(&mut self) -> impl Iterator<Item = &mut Who> {
        self.0.iter_mut().filter_map(|player| if let Player::Person(who) = player { Some(who) } else { None })
    }

    /// Adds the computer's seats to `join`, for the server to play.
    pub fn add_computer(&self, join: &mut Join, lang: Lang) {
        for (seat, player) in (1..).zip(&self.0) {
            if let Player::Computer(level) = player {
                join.computer = json!(level).as_str().map(str::to_owned);
                join.computer_seats.get_or_insert_default().push(seat);
                join.lang = Some(lang.code().to_owned());
            }
        }
    }

    /// Logs in the people who play from here, each with the number of seats before theirs.
    ///
    /// One person is offered their last name, and several the `known` ones.
    pub async fn log_in(
        self,
        screen: &mut Screen,
        server: &KnownServer,
        mut known: Vec<Name>,
    ) -> Result<Option<Vec<(Session, usize)>>, Failure> {
        let alone = self.0.iter().filter(|player| matches!(player, Player::Person(_))).count() == 1;
        let mut sessions = Vec::new();
        for (position, player) in self.0.into_iter().enumerate() {
            let Player::Person(mut who) = player else { continue };
            let question = if alone { Text::AskName } else { Text::AskNameOfSeat(position + 1) };
            let mut suggestion = None;
            if alone {
                suggestion = last_choices::load().name.or(known.first().cloned());
            } else if who.name.is_none() {
                let Some(offered) = offer_names(screen, question, &known).await else { return Ok(None) };
                who.name = offered;
            }
            let Some(session) = person::log_in(screen, server, who, question, suggestion).await? else {
                return Ok(None);
            };
            if alone && screen.is_interactive() {
                last_choices::change(|last| last.name = Some(session.name()));
            }
            known.retain(|name| name.folded() != session.name().folded());
            sessions.push((session, position));
        }
        Ok(Some(sessions))
    }
}

pub fn against_computer(level: Level, lang: Lang) -> Join {
    let mut join = Join::default();
    Lineup(vec![Player::Remote, Player::Computer(level)]).add_computer(&mut join, lang);
    join
}

/// The choice is `None` for a name that is to be typed.
async fn offer_names(screen: &mut Screen, question: Text<'_>, known: &[Name]) -> Option<Option<Name>> {
    if known.is_empty() || !screen.is_interactive() {
        return Some(None);
    }
    let (lang, known) = (screen.lang(), &known[..known.len().min(MOST_OFFERED)]);
    let items = known.iter().map(Name::to_string).chain([lang.text(Text::AnotherName)]).collect();
    let choice = screen.choose(&Page::new(lang, question, items, Text::Back)).await?;
    Some(known.get(choice).cloned())
}
