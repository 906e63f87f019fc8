//! Asking a bot for its team once, to see that it runs.

use batalha_protocol::{Name, Seat};
use batalha_rules::{Game, RandomDice};

use crate::bots::{Bot, Brain, Cause, Fault, Log, Position, Reply};
use crate::contest::{Rules, request_for};

pub async fn first_fault(brain: Brain, rules: &Rules) -> Option<Fault> {
    let (seat, info) = (Seat::FIRST, rules.match_info(1, ["Ash", "Misty"].map(Name::sanitized)));
    let mut game = Game::new(&info.table, rules.host_roster.as_ref())?;
    let request = request_for(&game, seat, 1)?;
    let position = Position { info: &info, events: &[], seat };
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
