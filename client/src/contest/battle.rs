//! One battle between two bots.

use std::time::Duration;

use batalha_protocol::battle::BattleOptions;
use batalha_protocol::{EndReason, Ending, Event, MatchId, MatchInfo, Name, Options, Request, Seat, Table};
use batalha_rules::battle::Roster;
use batalha_rules::{Game, RandomDice};

use crate::bots::{Bot, Cause, Fault, Position, Reply};
use crate::play::replay;

pub struct Rules {
    pub options: BattleOptions,
    pub host_roster: Option<Roster>,
    pub move_time: Duration,
    pub games: u32,
}

pub struct Battle {
    info: MatchInfo,
    game: Game,
    dice: RandomDice,
    events: Vec<Event>,
    /// By seat: how many requests it has had.
    requests: [i64; 2],
    /// By seat.
    pub faults: [Option<Fault>; 2],
}

impl Battle {
    /// Plays it to its end. The `names` and the `bots` are by seat.
    pub async fn play(
        id: MatchId,
        names: [Name; 2],
        mut bots: [&mut Bot; 2],
        seed: u64,
        rules: &Rules,
    ) -> Option<Battle> {
        let table = Table { options: Options::Pokemon(rules.options), players: names.into() };
        let mut battle = Battle {
            game: Game::new(&table, rules.host_roster.as_ref())?,
            info: MatchInfo { id, table },
            dice: RandomDice::new(seed),
            events: Vec::new(),
            requests: [0, 0],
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

    pub fn replay(&self) -> String {
        replay::of_events(&self.info, &self.events)
    }

    /// Both choose their teams at once. So each answer is awaited, even if the other's ends the battle.
    async fn take_moves(&mut self, bots: &mut [&mut Bot; 2], limit: Duration) {
        let requests = Seat::BOTH.map(|seat| self.next_request(seat));
        let ask = async |bot: &mut Bot, seat: Seat| {
            Some(bot.decide(self.position(seat), requests[seat.index()].as_ref()?, Some(limit)).await)
        };
        let [first, second] = &mut *bots;
        let replies: [_; 2] = tokio::join!(ask(first, Seat::FIRST), ask(second, Seat::SECOND)).into();

        let (mut dropped_out, mut reason) = (Vec::new(), EndReason::Forfeit);
        for ((seat, request), reply) in Seat::BOTH.into_iter().zip(requests).zip(replies) {
            let (Some(request), Some(reply)) = (request, reply) else { continue };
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

    fn next_request(&mut self, seat: Seat) -> Option<Request> {
        let question = self.game.question(seat)?;
        self.requests[seat.index()] += 1;
        let mut request = Request { id: self.requests[seat.index()], question, seconds: None, state: None };
        request.state = self.game.battle().map(|battle| battle.state_for(seat));
        Some(request)
    }

    fn position(&self, seat: Seat) -> Position<'_> {
        Position { info: &self.info, events: &self.events, seat }
    }
}
