use batalha_protocol::battle::{BattleOptions, First, Species, TEAM_SIZE};
use batalha_protocol::{EndReason, Ending, ErrorCode, Event, Move, Name, Question, Seat};

use super::batalha::{Action, BatalhaPokemon, is_drop_out};
use super::roster::Roster;
use super::time::Time;
use super::treinador::Treinador;
use crate::dice::Dice;
use crate::illegal_event::IllegalEvent;
use crate::score::Score;

const POINTS_FOR_A_WIN: u32 = 1;

/// A whole match: both trainers choose their teams in secret, and then they battle.
#[derive(Debug, Clone)]
pub struct BattleGame {
    names: [Name; 2],
    options: BattleOptions,
    /// `None` when following a battle on a host's roster, because events don't carry the roster.
    roster: Option<Roster>,
    stage: Stage,
}

#[derive(Debug, Clone)]
enum Stage {
    /// The teams chosen so far, by seat.
    Choosing(Box<[Option<Time>; 2]>),
    Fighting(Box<BatalhaPokemon>),
    /// A trainer dropped out before the battle started.
    CalledOff(Ending),
}

impl BattleGame {
    pub fn new(names: [Name; 2], options: BattleOptions, host_roster: Option<&Roster>) -> BattleGame {
        let roster = Roster::built_in(options.roster).or_else(|| host_roster.cloned());
        BattleGame { names, options, roster, stage: Stage::Choosing(Box::default()) }
    }

    /// The battle, once it has started.
    pub fn battle(&self) -> Option<&BatalhaPokemon> {
        match &self.stage {
            Stage::Fighting(battle) => Some(battle),
            _ => None,
        }
    }

    pub(crate) fn ending(&self) -> Option<&Ending> {
        match &self.stage {
            Stage::Choosing(_) => None,
            Stage::Fighting(battle) => battle.ending(),
            Stage::CalledOff(ending) => Some(ending),
        }
    }

    /// A battle counts once its first turn has begun, unless both trainers dropped out.
    pub(crate) fn scores(&self) -> Option<Vec<Score>> {
        let Ending { winners, reason } = self.battle()?.ending()?;
        if winners.is_empty() && reason.is_drop_out() {
            return None;
        }
        let scores = Seat::BOTH.map(|seat| {
            let won = winners.contains(&seat);
            Score { won, points: if won { POINTS_FOR_A_WIN } else { 0 } }
        });
        Some(scores.into())
    }

    pub(crate) fn question(&self, seat: Seat) -> Option<Question> {
        match &self.stage {
            Stage::Choosing(teams) if teams.get(seat.index()).is_some_and(|team| team.is_none()) => {
                let roster = self.roster.as_ref().map(|roster| roster.species().clone()).unwrap_or_default();
                Some(Question::Order { roster })
            }
            Stage::Fighting(battle) if battle.to_move() == Some(seat) => {
                let switch = battle.switches(seat).collect();
                Some(if battle.is_replacing() {
                    Question::Replace { switch }
                } else {
                    Question::Action { switch }
                })
            }
            _ => None,
        }
    }

    pub(crate) fn play(
        &mut self,
        seat: Seat,
        play: &Move,
        dice: &mut impl Dice,
    ) -> Result<Vec<Event>, ErrorCode> {
        let owes_move = match self.battle() {
            Some(battle) => battle.to_move() == Some(seat),
            None => self.question(seat).is_some(),
        };
        if !owes_move {
            return Err(ErrorCode::NotYourTurn);
        }
        let mut events = Vec::new();
        match (&mut self.stage, play) {
            (Stage::Choosing(teams), Move::Order { slots }) => {
                let roster = self.roster.as_ref().ok_or(ErrorCode::BadOrder)?;
                teams[seat.index()] = Some(Time::in_order(roster, slots)?);
                if let [Some(one), Some(two)] = teams.as_ref() {
                    let teams = [one.clone(), two.clone()];
                    self.start(teams, dice, &mut events);
                }
            }
            (Stage::Fighting(battle), Move::Attack) => {
                battle.play(seat, Action::Attack, dice, &mut events)?
            }
            (Stage::Fighting(battle), &Move::Switch { slot }) => {
                battle.play(seat, Action::Switch(slot.try_into()?), dice, &mut events)?;
            }
            _ => return Err(ErrorCode::WrongMove),
        }
        Ok(events)
    }

    /// Starts the battle, once both trainers have chosen.
    fn start(&mut self, teams: [Time; 2], dice: &mut impl Dice, events: &mut Vec<Event>) {
        let second_starts = self.options.first == First::Random && dice.coin();
        let first = if second_starts { Seat::SECOND } else { Seat::FIRST };
        events.push(Event::Started { first, teams: Box::new([teams[0].species(), teams[1].species()]) });
        let mut battle = self.new_battle(teams, first);
        battle.advance(events);
        self.stage = Stage::Fighting(battle);
    }

    pub(crate) fn drop_out(&mut self, seats: &[Seat], reason: EndReason) -> Vec<Event> {
        let winners = Seat::BOTH.into_iter().filter(|seat| !seats.contains(seat)).collect();
        let ending = Ending { winners, reason };
        let mut events = Vec::new();
        match &mut self.stage {
            Stage::Choosing(_) => {
                events.push(Event::Ended(ending.clone()));
                self.stage = Stage::CalledOff(ending);
            }
            Stage::Fighting(battle) if battle.ending().is_none() => battle.cut_short(ending, &mut events),
            _ => {}
        }
        events
    }

    pub(crate) fn follow(&mut self, event: &Event) -> Result<(), IllegalEvent> {
        let illegal = IllegalEvent { expected: None };
        self.stage = match (&mut self.stage, event) {
            (Stage::Fighting(battle), _) => return battle.follow(event),
            (Stage::Choosing(_), Event::Started { first, teams }) => {
                let may_start =
                    *first == Seat::FIRST || (*first == Seat::SECOND && self.options.first == First::Random);
                match [self.legal_team(&teams[0]), self.legal_team(&teams[1])] {
                    [Some(one), Some(two)] if may_start => {
                        Stage::Fighting(self.new_battle([one, two], *first))
                    }
                    _ => return Err(illegal),
                }
            }
            (Stage::Choosing(_), Event::Ended(ending)) if is_drop_out(ending) => {
                Stage::CalledOff(ending.clone())
            }
            _ => return Err(illegal),
        };
        Ok(())
    }

    /// The team of these species, if a trainer could have chosen it.
    fn legal_team(&self, species: &[Species; TEAM_SIZE]) -> Option<Time> {
        if !species.iter().all(|species| self.could_be_in_roster(species)) {
            return None;
        }
        Time::new(species.clone()).ok()
    }

    fn could_be_in_roster(&self, species: &Species) -> bool {
        match &self.roster {
            Some(roster) => roster.species().contains(species),
            None => {
                [species.hp, species.attack, species.defense].iter().all(|stat| Roster::STATS.contains(stat))
            }
        }
    }

    fn new_battle(&self, [one, two]: [Time; 2], first: Seat) -> Box<BatalhaPokemon> {
        let [name_one, name_two] = self.names.clone();
        let trainers = [Treinador::new(name_one, one), Treinador::new(name_two, two)];
        Box::new(BatalhaPokemon::new(trainers, first, self.options.max_switches))
    }
}
