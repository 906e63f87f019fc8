//! What a trainer's decisions so far show: how often they switch, and how they pick who comes in.

use batalha_protocol::Seat;
use batalha_protocol::battle::{Slot, TEAM_SIZE};
use batalha_rules::battle::{Action, BatalhaPokemon};

use crate::decision::Decision;
use crate::duel::{Duel, favourite};

/// What is left of an old decision's weight after a new one of its kind. People change their ways.
const MEMORY: f32 = 0.9;
/// How often somebody who picks by a merit brings in another Pokémon all the same.
const SLIP: f32 = 0.1;
/// How likely they are to have taken up another merit since their last pick.
const CHANGE: f32 = 0.04;
/// From this much chance that they pick by no merit, their habits are not relied on.
const DOUBT: f32 = 0.03;

/// What people go by when they bring a Pokémon in. With no merit at all, they take the lowest slot.
const MERITS: [fn(Duel) -> (i32, i32); 8] = [
    |_| (0, 0),
    |duel| (duel.edge, 0),
    |duel| (duel.edge, duel.hp),
    |duel| (duel.deals, 0),
    |duel| (-duel.takes, 0),
    |duel| (duel.deals - duel.takes, 0),
    |duel| (duel.hits_to_spare(), duel.hp),
    |duel| (duel.hp, 0),
];
/// One for each merit, and the last for picking by none of them.
pub const PICKS: usize = MERITS.len() + 1;

/// What a trainer who may switch is facing. The first that fits counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Situation {
    ThreatenedButCanKnockOut,
    Threatened,
    ThreatenedAfterASwitch,
    ThreatenedAfterManySwitches,
    CanKnockOut,
    AboutToFaint,
    CouldHaveTheAdvantage,
    Calm,
}
pub const SITUATIONS: usize = Situation::Calm as usize + 1;

impl Situation {
    /// Gives `None` unless `seat` has the choice between attacking and switching.
    pub fn of(battle: &BatalhaPokemon, seat: Seat) -> Option<Situation> {
        if battle.is_replacing() {
            return None;
        }
        let best_edge = battle.switches(seat).map(|slot| Duel::of(battle, seat, slot).edge).max()?;
        let now = Duel::now(battle, seat);
        let is_threatened = now.edge < 0 && best_edge >= 0;
        Some(match battle.own_switches(seat) {
            _ if is_threatened && now.hits_to_win() == 1 => Situation::ThreatenedButCanKnockOut,
            0 if is_threatened => Situation::Threatened,
            1 | 2 if is_threatened => Situation::ThreatenedAfterASwitch,
            _ if is_threatened => Situation::ThreatenedAfterManySwitches,
            _ if now.hits_to_win() == 1 => Situation::CanKnockOut,
            _ if now.hits_to_faint() == 1 => Situation::AboutToFaint,
            _ if best_edge > now.edge => Situation::CouldHaveTheAdvantage,
            _ => Situation::Calm,
        })
    }
}

/// What a trainer did in one situation. The counts fade.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    pub switched: f32,
    pub attacked: f32,
    pub switched_last: bool,
}

#[derive(Debug, Clone)]
pub struct Habits {
    pub tallies: [Tally; SITUATIONS],
    /// How likely they are to pick in each way. These add up to 1.
    pub picks: [f32; PICKS],
    /// How much they have lately attacked against the element's advantage, with none, and with it.
    pub edges: [f32; 3],
}

impl Default for Habits {
    fn default() -> Habits {
        Habits { tallies: Default::default(), picks: [1.0 / PICKS as f32; PICKS], edges: [0.0; 3] }
    }
}

impl Habits {
    pub fn of(seat: Seat, past: &[Decision]) -> Habits {
        let mut habits = Habits::default();
        for decision in past.iter().filter(|decision| decision.seat == seat) {
            habits.notice(&decision.battle, seat, decision.action);
        }
        habits
    }

    /// Takes in what `seat` decided where the battle stood so.
    pub fn notice(&mut self, battle: &BatalhaPokemon, seat: Seat, action: Action) {
        if let Some(situation) = Situation::of(battle, seat) {
            let tally = &mut self.tallies[situation as usize];
            tally.switched_last = action != Action::Attack;
            tally.switched = MEMORY * tally.switched + f32::from(tally.switched_last);
            tally.attacked = MEMORY * tally.attacked + f32::from(!tally.switched_last);
        }
        if let Action::Switch(slot) = action {
            // Bayes' rule.
            for (way, weight) in self.picks.iter_mut().enumerate() {
                *weight *= pick_odds(way, battle, seat)[slot.index()];
            }
            let total: f32 = self.picks.iter().sum();
            self.picks = self.picks.map(|weight| (1.0 - CHANGE) * weight / total + CHANGE / PICKS as f32);
        } else {
            self.edges = self.edges.map(|share| MEMORY * share);
            self.edges[(Duel::now(battle, seat).edge + 1) as usize] += 2.0 * (1.0 - MEMORY);
        }
    }

    /// Whether no merit is known to account for their picks. They may then be thinking ahead.
    pub fn are_inscrutable(&self) -> bool {
        self.picks[PICKS - 1] > DOUBT
    }

    /// How likely `seat` is to bring in each Pokémon that it may, if it switches now.
    pub fn odds_by_slot(&self, battle: &BatalhaPokemon, seat: Seat) -> [f32; TEAM_SIZE] {
        let mut odds = [0.0; TEAM_SIZE];
        for (way, weight) in self.picks.iter().enumerate() {
            for (total, part) in odds.iter_mut().zip(pick_odds(way, battle, seat)) {
                *total += weight * part;
            }
        }
        odds
    }
}

/// The same for somebody who is known to pick in one `way`.
fn pick_odds(way: usize, battle: &BatalhaPokemon, seat: Seat) -> [f32; TEAM_SIZE] {
    let any = 1.0 / battle.switches(seat).count().max(1) as f32;
    let favourite = MERITS.get(way).and_then(|merit| favourite(battle, seat, merit));
    Slot::ALL.map(|slot| match favourite {
        Some(favourite) if favourite == slot => SLIP * any + 1.0 - SLIP,
        Some(_) => SLIP * any,
        None => any,
    })
}
