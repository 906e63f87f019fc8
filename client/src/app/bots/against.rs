//! `solo --against`: a person plays a piped bot. It is for trying the bot out, so nothing is kept.

use std::time::Duration;

use batalha_protocol::subscription::Topic;
use batalha_protocol::{Join, Name};
use batalha_server::Server;

use super::driver::{Driver, Report};
use crate::app::door::login;
use crate::app::join::embedded::{self, while_serving};
use crate::app::join::lineup::Lineup;
use crate::bots::{Bot, Brain, Log};
use crate::cli::{RoomFlag, TableFlags, Who};
use crate::connection::known_server::KnownServer;
use crate::connection::login::Login;
use crate::failure::Failure;
use crate::games::menu::Choice;
use crate::play::party::Party;
use crate::play::state::{Goal, Prompt};
use crate::screen::Screen;
use crate::stop;
use crate::text::{BotText, Lang, last_lines};

const MOVE_TIME: Duration = Duration::from_secs(5);
/// Of what the bot printed.
const LAST_LINES: usize = 20;

pub async fn play(
    screen: &mut Screen,
    name: Name,
    brain: Brain,
    who: Who,
    table: &TableFlags,
) -> Result<(), Failure> {
    let lang = screen.lang();
    if let Brain::Computer(level) = brain {
        return embedded::solo(screen, Some(level), who, table).await;
    } else if table.seats()? != 2 {
        return Err(Failure::Explained(lang.text(BotText::ForTwo)));
    }
    let join = table.join(&RoomFlag::default())?;
    let server = Server::start(embedded::config_for(table))?;
    server.notices().iter().for_each(|notice| screen.say(notice));
    let (log, mut last_fault) = (Log::default(), Vec::new());
    let bot = Bot::new(brain, 0, log.clone());
    while_serving(server, async |server| {
        let outcome = stop::cut_short(async {
            let Some(sessions) = Lineup::only(who).log_in(screen, server, Vec::new()).await? else {
                return Ok(());
            };
            let mut party = Party::new(lang, sessions, Goal::Play(join.clone()));
            tokio::select! {
                outcome = screen.play(&mut party) => outcome.map(drop),
                Err(failure) = play_for_ever(lang, server, &name, bot, join, &mut last_fault) => Err(failure),
            }
        })
        .await;
        if last_fault.is_empty() {
            last_lines(&log.text(), LAST_LINES).for_each(|line| screen.tell(line.to_owned()));
        }
        last_fault.into_iter().for_each(|line| screen.tell(line));
        outcome
    })
    .await
}

/// The bot takes seat 2, agrees to every rematch, and follows the person to any new table.
async fn play_for_ever(
    lang: Lang,
    server: &KnownServer,
    name: &Name,
    bot: Bot,
    join: Join,
    last_fault: &mut Vec<String>,
) -> Result<(), Failure> {
    let session = login::unattended(Login::new(server, name), &Who::default()).await?;
    session.subscribe(&[Topic::Matches]).await?;
    session.wait_for(|status| status.listing().open.pop()).await?;
    session.unsubscribe();
    // With no options, it sits at whichever table of that game is waiting.
    let any_table = Join { game: join.game, ..Join::default() };
    let mut driver = Driver::new(Party::new(lang, vec![(session, 0)], Goal::Play(any_table)), bot);
    driver.trial_time = Some(MOVE_TIME);
    loop {
        let keep_fault = |report: Report<'_>| {
            if let Report::Fault(lines) = report {
                *last_fault = lines;
            }
        };
        driver.take_news(keep_fault).await?;
        if driver.party.state.prompt() == Prompt::AfterMatch {
            let is_off = driver.party.state.is_rematch_off;
            driver.party.choose(if is_off { Choice::NewOpponent } else { Choice::Rematch });
        }
    }
}
