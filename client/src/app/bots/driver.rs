//! Has a bot make a party's moves.

use std::time::Duration;

use batalha_protocol::{ErrorCode, Request};
use tokio::time::Instant;

use crate::bots::{Bot, Cause, Position, Reply};
use crate::failure::Failure;
use crate::games::menu::Choice;
use crate::play::party::Party;
use crate::play::state::{Notice, Prompt};
use crate::text::BotText;

pub struct Driver {
    pub party: Party,
    pub bot: Bot,
    /// If a person is at the table to try the bot out: its time for a move. It then says its faults in the chat.
    pub trial_time: Option<Duration>,
    /// The last that the bot answered.
    request: Option<Request>,
}

/// What a bot's owner may want to know.
pub enum Report<'a> {
    News(&'a str),
    Fault(Vec<String>),
}

impl Driver {
    pub fn new(party: Party, bot: Bot) -> Driver {
        Driver { party, bot, trial_time: None, request: None }
    }

    pub async fn play_to_the_end(&mut self, mut tell: impl FnMut(Report<'_>)) -> Result<(), Failure> {
        while !self.party.state.has_ended() {
            self.take_news(&mut tell).await?;
        }
        Ok(())
    }

    /// Waits for news, and makes any move that is then owed. A fault gives the match up.
    pub async fn take_news(&mut self, mut tell: impl FnMut(Report<'_>)) -> Result<(), Failure> {
        let mut cause = None;
        for notice in self.party.next().await? {
            match notice {
                Notice::Refused(refusal, _) => cause = Some(Cause::Refused(refusal)),
                Notice::Chat(_) => {}
                // The rank is the bot's last line of result.
                _ if self.party.state.rank.is_some() => {}
                _ => notice.line().into_iter().for_each(|line| tell(Report::News(line))),
            }
        }
        if self.party.state.exit.is_some() {
            return Err(Failure::Refused(ErrorCode::OutOfPlace.into()));
        }
        let state = &self.party.state;
        let (Some(view), Some(seat)) = (state.view(), state.seats().next()) else { return Ok(()) };
        let position = Position { info: view.info(), events: view.events(), seat };
        let mut choice = None;
        if let (None, Prompt::Turn(turn), Some(question)) = (&cause, state.prompt(), state.question()) {
            let limit = state.deadline().map(|deadline| deadline.saturating_duration_since(Instant::now()));
            let seconds = limit.map(|limit| limit.as_secs_f64().ceil() as u64);
            let request = self.request.insert(Request {
                id: turn.request,
                question: question.clone(),
                seconds,
                state: None,
            });
            request.state = view.game().battle().map(|battle| battle.state_for(seat));
            match self.bot.decide(position, request, limit.or(self.trial_time)).await {
                Ok(Reply::Play(play)) => choice = Some(Choice::Play(play)),
                Ok(Reply::Forfeit) => choice = Some(Choice::Forfeit),
                Err(found) => cause = Some(found),
            }
        }
        if let (Some(cause), Some(request)) = (cause, self.request.clone()) {
            let fault = self.bot.take_fault(cause, request).await;
            let gave_up = state.lang.text(BotText::GaveUp(view.name(seat)));
            tell(Report::Fault([vec![gave_up], fault.as_lines(state.lang)].concat()));
            if self.trial_time.is_some() {
                let words = [fault.in_words(state.lang), state.lang.text(BotText::MoreOnLeaving)];
                words.iter().for_each(|line| drop(self.party.chat(line)));
            }
            choice = Some(Choice::Forfeit);
        } else if state.has_ended() {
            self.bot.catch_up(position);
        }
        if let Some(choice) = choice {
            self.party.choose(choice);
        }
        Ok(())
    }
}
