//! One battle between two bots.

use std::time::Duration;

use batalha_protocol::battle::BattleOptions;
use batalha_protocol::{EndReason, Ending, Event, MatchInfo, Name, Options, RequestId, Seat, Table};
use batalha_rules::battle::Roster;
use batalha_rules::{Game, RandomDice};
use batalha_words::Sentence;

use super::transcript::{KeptFault, NotedReply, Notes, request_for};
use crate::bots::{Bot, Cause, Fault, Position, Reply};

pub struct Rules {
    pub options: BattleOptions,
    pub host_roster: Option<Roster>,
    pub move_time: Duration,
    pub games: u32,
}

impl Rules {
    /// A pair's battle with this `number`. The `names` are by seat.
    pub fn match_info(&self, number: u32, names: [Name; 2]) -> MatchInfo {
        MatchInfo { id: number.into(), table: Table::new(Options::Pokemon(self.options), names.into()) }
    }
}

pub struct Battle {
    info: MatchInfo,
    game: Game,
    dice: RandomDice,
    events: Vec<Event>,
    /// By seat.
    replies: [Vec<NotedReply>; 2],
    /// By seat.
    pub faults: [Option<Fault>; 2],
}

impl Battle {
    /// Plays it to its end. The `bots` are by seat.
    pub async fn play(info: MatchInfo, mut bots: [&mut Bot; 2], seed: u64, rules: &Rules) -> Option<Battle> {
        let mut battle = Battle {
            game: Game::new(&info.table, rules.host_roster.as_ref())?,
            info,
            dice: RandomDice::new(seed),
            events: Vec::new(),
            replies: Default::default(),
            faults: [None, None],
        };
        while !battle.game.is_over() {
            battle.take_moves(&mut bots, rules.move_time).await;
        }
        for (seat, bot) in Seat::BOTH.into_iter().zip(bots) {
            bot.catch_up(battle.position(seat));
        }
        Some(battle)
    }

    pub fn ending(&self) -> Option<&Ending> {
        if let Event::Ended(ending) = self.events.last()? { Some(ending) } else { None }
    }

    pub fn turns(&self) -> u32 {
        self.game.battle().map_or(0, |battle| battle.turns_taken())
    }

    pub fn take_notes(&mut self, seat: usize) -> Notes {
        let keep = |fault: Fault| KeptFault {
            words: Sentence::by(|lang| fault.in_words(lang)),
            output: fault.output,
        };
        Notes {
            events: self.events.clone(),
            replies: std::mem::take(&mut self.replies[seat]),
            fault: self.faults[seat].take().map(keep),
        }
    }

    /// Both choose their teams at once. So each answer is awaited, even if the other's ends the battle.
    async fn take_moves(&mut self, bots: &mut [&mut Bot; 2], limit: Duration) {
        let next_id = |seat: Seat| self.replies[seat.index()].len() as RequestId + 1;
        let requests = Seat::BOTH.map(|seat| request_for(&self.game, seat, next_id(seat)));
        let ask = async |bot: &mut Bot, seat: Seat| {
            Some(bot.decide(self.position(seat), requests[seat.index()].as_ref()?, Some(limit)).await)
        };
        let [first, second] = &mut *bots;
        let replies: [_; 2] = tokio::join!(ask(first, Seat::FIRST), ask(second, Seat::SECOND)).into();

        let (events_before, mut dropped_out, mut reason) =
            (self.events.len(), Vec::new(), EndReason::Forfeit);
        for ((seat, request), reply) in Seat::BOTH.into_iter().zip(requests).zip(replies) {
            let (Some(request), Some(reply)) = (request, reply) else { continue };
            let (printed, answer) = bots[seat.index()].last_exchange();
            self.replies[seat.index()].push(NotedReply { events_before, printed, answer });
            let cause = match reply {
                Ok(Reply::Play(play)) => match self.game.play(seat, &play, &mut self.dice) {
                    Ok(events) => {
                        self.events.extend(events);
                        continue;
                    }
                    Err(code) => Some(Cause::Refused(code.into())),
                },
                Ok(Reply::Forfeit) => None,
                Err(cause) => Some(cause),
            };
            dropped_out.push(seat);
            if let Some(cause) = cause {
                reason = if matches!(cause, Cause::Late(_)) { EndReason::Timeout } else { reason };
                self.faults[seat.index()] = Some(bots[seat.index()].take_fault(cause, request).await);
            }
        }
        if !dropped_out.is_empty() {
            self.events.extend(self.game.drop_out(&dropped_out, reason));
        }
    }

    fn position(&self, seat: Seat) -> Position<'_> {
        Position { info: &self.info, events: &self.events, seat }
    }
}
