//! One bot's side of one battle: what it was sent, and what it printed and answered.

use batalha_protocol::{Event, MatchInfo, Request, RequestId, Seat};
use batalha_rules::Game;
use batalha_rules::battle::Roster;
use batalha_words::Sentence;
use serde::{Deserialize, Serialize};

use crate::play::replay;

pub struct Transcript {
    pub info: MatchInfo,
    pub events: Vec<Event>,
    pub seat: Seat,
    pub exchanges: Vec<Exchange>,
    /// The last exchange is then the one at fault.
    pub fault: Option<KeptFault>,
}

pub struct Exchange {
    /// How many of the battle's events had happened.
    pub events_before: usize,
    pub request: Request,
    pub printed: String,
    pub answer: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct KeptFault {
    pub words: Sentence,
    /// The end of what it printed.
    pub output: String,
}

/// A transcript as the journal has it. It has no requests, since they are long and follow from the events.
#[derive(Default, Serialize, Deserialize)]
pub struct Notes {
    pub events: Vec<Event>,
    pub replies: Vec<NotedReply>,
    pub fault: Option<KeptFault>,
}

#[derive(Serialize, Deserialize)]
pub struct NotedReply {
    pub events_before: usize,
    pub printed: String,
    pub answer: Option<String>,
}

impl Transcript {
    /// Gives `None` for notes that break the rules.
    pub fn new(
        info: MatchInfo,
        seat: Seat,
        notes: &Notes,
        host_roster: Option<&Roster>,
    ) -> Option<Transcript> {
        let (mut game, mut followed) = (Game::new(&info.table, host_roster)?, 0);
        let mut exchanges = Vec::new();
        for (id, NotedReply { events_before, printed, answer }) in (1..).zip(&notes.replies) {
            notes
                .events
                .get(followed..*events_before)?
                .iter()
                .try_for_each(|event| game.follow(event))
                .ok()?;
            followed = *events_before;
            let request = request_for(&game, seat, id)?;
            exchanges.push(Exchange {
                events_before: followed,
                request,
                printed: printed.clone(),
                answer: answer.clone(),
            });
        }
        Some(Transcript { info, events: notes.events.clone(), seat, exchanges, fault: notes.fault.clone() })
    }

    pub fn replay(&self) -> String {
        replay::of_events(&self.info, &self.events)
    }
}

/// What the bot in `seat` is asked now, if anything.
pub fn request_for(game: &Game, seat: Seat, id: RequestId) -> Option<Request> {
    let state = game.battle().map(|battle| battle.state_for(seat));
    Some(Request { id, question: game.question(seat)?, seconds: None, state })
}
