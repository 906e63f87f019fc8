//! What a trainer may decide, and what the trainers of a battle have decided so far.

use batalha_protocol::{Event, MatchInfo, Seat};
use batalha_rules::Game;
use batalha_rules::battle::{Action, BatalhaPokemon};

/// What a trainer did, and the battle as it stood before.
#[derive(Debug, Clone)]
pub struct Decision {
    pub battle: BatalhaPokemon,
    pub seat: Seat,
    pub action: Action,
    pub event: Event,
    /// How many events came before it.
    pub events_before: usize,
}

/// Every decision of a battle so far, and the battle as it stands now. Gives `None` if there is no battle.
pub fn replay(info: &MatchInfo, events: &[Event]) -> Option<(Vec<Decision>, BatalhaPokemon)> {
    let mut game = Game::new(&info.table, None)?;
    let mut decisions = Vec::new();
    for (events_before, event) in events.iter().enumerate().filter(|&(_, event)| *event != Event::Unknown) {
        let decided = match *event {
            Event::Attacked(attack) => Some((attack.seat, Action::Attack)),
            Event::Switched { seat, slot, .. } => Some((seat, Action::Switch(slot))),
            _ => None,
        };
        if let Some((seat, action)) = decided
            && let Some(battle) = game.battle()
        {
            decisions.push(Decision {
                battle: battle.clone(),
                seat,
                action,
                event: event.clone(),
                events_before,
            });
        }
        game.follow(event).ok()?;
    }
    Some((decisions, game.battle()?.clone()))
}

/// All that `seat` may do now: the attack first, then the switches by slot.
pub fn legal_actions(battle: &BatalhaPokemon, seat: Seat) -> Vec<Action> {
    let mut actions = Vec::new();
    if battle.check(seat, Action::Attack).is_ok() {
        actions.push(Action::Attack);
    }
    actions.extend(battle.switches(seat).map(Action::Switch));
    actions
}

/// Puts what belongs to `seat` and what belongs to its opponent in seat order.
pub fn by_seat<T>(seat: Seat, own: T, other: T) -> [T; 2] {
    if seat == Seat::FIRST { [own, other] } else { [other, own] }
}
