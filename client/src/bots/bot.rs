//! A bot at play, in a contest or on a server. A piped one is started when it is first asked, and again after a fault.

use std::pin::pin;
use std::time::Duration;

use batalha_computer::Computer;
use batalha_protocol::{
    Answer, ClientMessage, ErrorCode, Event, MatchId, MatchInfo, Move, Numbered, Request, Seat,
    ServerMessage, write_line,
};
use tokio::time::{Instant, timeout};

use super::fault::{Cause, Fault};
use super::log::{Log, as_text};
use super::process::Process;
use super::spec::Brain;

/// What a process has for its first move, besides the usual time.
const TIME_TO_START: Duration = Duration::from_secs(10);
const OVERSLEPT: Duration = Duration::from_millis(20);

/// A match so far, and the bot's seat in it.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub info: &'a MatchInfo,
    pub events: &'a [Event],
    pub seat: Seat,
}

pub enum Reply {
    Play(Move),
    Forfeit,
}

pub struct Bot {
    brain: Brain,
    seed: u64,
    log: Log,
    process: Option<Process>,
    /// The match that the process knows of, and how many of its events.
    told: Option<(MatchId, usize)>,
    /// Lines wait here until the next request, so that the process wakes only when it has to think.
    unsent: Vec<u8>,
    last_answer: Option<String>,
}

impl Bot {
    /// `seed` is for the computer.
    pub fn new(brain: Brain, seed: u64, log: Log) -> Bot {
        let log = log.for_a_new_bot();
        Bot { brain, seed, log, process: None, told: None, unsent: Vec::new(), last_answer: None }
    }

    /// Its answer to `request`, within the `limit` if there is one. The rules have yet to check it.
    pub async fn decide(
        &mut self,
        position: Position<'_>,
        request: &Request,
        limit: Option<Duration>,
    ) -> Result<Reply, Cause> {
        self.last_answer = None;
        let mut limit = limit.unwrap_or(Duration::MAX);
        match &self.brain {
            Brain::Computer(level) => {
                return think(Computer::new(*level, Some(self.seed)), position, request).await;
            }
            Brain::Piped(program) if self.process.is_none() => {
                let process = Process::start(program, &self.log).await;
                self.process =
                    Some(process.map_err(|error| Cause::CannotStart(program.interpreter(), error))?);
                limit = limit.saturating_add(TIME_TO_START);
            }
            Brain::Piped(_) => {}
        }
        self.catch_up(position);
        write_line(&mut self.unsent, &ServerMessage::Request(request.clone()));
        let process = self.process.as_mut().ok_or(Cause::Stopped(None))?;
        let line = within(limit, process.ask(&self.unsent)).await.ok_or(Cause::Late(limit))??;
        self.unsent.clear();
        self.last_answer = Some(as_text(&line));
        match ClientMessage::parse(&line).map_err(Cause::Refused)? {
            ClientMessage::Answer(Answer { play, id }) if id.is_none_or(|id| id == request.id) => {
                Ok(Reply::Play(play))
            }
            ClientMessage::Answer(_) => Err(Cause::Refused(ErrorCode::StaleRequest.into())),
            ClientMessage::Forfeit => Ok(Reply::Forfeit),
            _ => Err(Cause::Refused(ErrorCode::OutOfPlace.into())),
        }
    }

    /// Gets ready the lines of a match that a running process has not been told. Call it when the match ends.
    pub fn catch_up(&mut self, Position { info, events, seat }: Position<'_>) {
        if self.process.is_none() {
            return;
        }
        let known = match self.told {
            Some((id, count)) if id == info.id => count,
            _ => {
                write_line(&mut self.unsent, &ServerMessage::Matched { info: info.clone(), seat });
                0
            }
        };
        for (seq, event) in (1..).zip(events).skip(known) {
            write_line(&mut self.unsent, &Numbered { event: event.clone(), seq });
        }
        self.told = Some((info.id, events.len()));
    }

    /// All that it printed since the last call, and its latest answer.
    pub fn last_exchange(&mut self) -> (String, Option<String>) {
        (self.log.take_recent(), self.last_answer.clone())
    }

    /// Ends the process that did wrong, and gathers what its author needs.
    pub async fn take_fault(&mut self, cause: Cause, request: Request) -> Fault {
        let (cause, output) = match self.process.take() {
            Some(process) => process.stop_after(cause).await,
            None => (cause, String::new()),
        };
        (self.told, self.unsent) = (None, Vec::new());
        Fault { cause, request, answer: self.last_answer.clone(), output }
    }

    pub async fn finish(self) {
        if let Some(process) = self.process {
            process.finish(&self.unsent).await;
        }
    }
}

/// A deadline that this program itself slept through, as after Ctrl-Z, is not the bot's fault, so the time starts again.
async fn within<T>(limit: Duration, answer: impl Future<Output = T>) -> Option<T> {
    let (start, mut answer) = (Instant::now(), pin!(answer));
    match timeout(limit, &mut answer).await {
        Err(_) if start.elapsed().saturating_sub(limit) > OVERSLEPT => timeout(limit, answer).await.ok(),
        outcome => outcome.ok(),
    }
}

/// On another thread, so that no piped bot's time runs out meanwhile.
async fn think(computer: Computer, position: Position<'_>, request: &Request) -> Result<Reply, Cause> {
    let (info, events, question) =
        (position.info.clone(), position.events.to_vec(), request.question.clone());
    let seat = position.seat;
    let play = tokio::task::spawn_blocking(move || computer.choose(&info, &events, seat, &question)).await;
    play.ok().flatten().map(Reply::Play).ok_or(Cause::Stopped(None))
}

#[cfg(test)]
mod tests {
    use tokio::time::{advance, sleep};

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_bot_is_late_only_if_this_program_was_awake() {
        let second = Duration::from_secs(1);
        assert_eq!(within(second, sleep(second * 3 / 2)).await, None);
        let (in_time, ()) = tokio::join!(within(second, sleep(second * 11 / 2)), advance(second * 5));
        assert_eq!(in_time, Some(()));
    }
}
