//! Asking a bot for its team once, to see that it runs.

use batalha_protocol::{MatchInfo, Name, Options, Request, Seat, Table};
use batalha_rules::{Game, RandomDice};

use crate::bots::{Bot, Brain, Cause, Fault, Log, Position, Reply};
use crate::contest::Rules;

pub async fn first_fault(brain: Brain, rules: &Rules) -> Option<Fault> {
    let (seat, players) = (Seat::FIRST, ["Ash", "Misty"].map(Name::sanitized));
    let table = Table { options: Options::Pokemon(rules.options), players: players.into() };
    let mut game = Game::new(&table, rules.host_roster.as_ref())?;
    let state = game.battle().map(|battle| battle.state_for(seat));
    let request = Request { id: 1, question: game.question(seat)?, seconds: None, state };
    let position = Position { info: &MatchInfo { id: 1, table }, events: &[], seat };
    let mut bot = Bot::new(brain, 0, Log::default());
    let cause = match bot.decide(position, &request, Some(rules.move_time)).await {
        Ok(Reply::Play(play)) => {
            Cause::Refused(game.play(seat, &play, &mut RandomDice::new(0)).err()?.into())
        }
        Ok(Reply::Forfeit) => return None,
        Err(cause) => cause,
    };
    Some(bot.take_fault(cause, request).await)
}
