//! From round to round: pairing, seating, the results, the break, and the end.

use std::time::Duration;

use batalha_protocol::hosting::Authority;
use batalha_protocol::tournament::Stage;
use batalha_protocol::{EndReason, ErrorCode, MatchId, Options, Refusal, Seat, ServerMessage};
use batalha_rules::battle::Roster;
use batalha_standings::tournament::{Outcome, Status};

use super::director::Director;
use crate::hub::context::{Alarm, Context, IdentityId, LOOK_AGAIN};
use crate::hub::lobby::{Participant, Seating};
use crate::hub::matches::{MatchOutcome, Matches, Room};
use crate::hub::people::People;
use crate::store::TournamentBattle;

/// Pairing a large field takes milliseconds, so entries in a break have it done no more often than this.
const FORECAST_EVERY: Duration = Duration::from_secs(1);

/// A table whose turn has come. Its players are to be called away from all else, and each sent their `paired`.
pub struct TableCall {
    pub table: usize,
    pub players: Vec<(IdentityId, ServerMessage)>,
    /// `None` for a bye or a walkover.
    pub battle: Option<(Seating, Option<Roster>)>,
}

impl Director {
    /// The next table to seat. When there is none, it does all else that the latest changes call for, and saves them.
    pub fn advance(
        &mut self,
        people: &mut People,
        matches: &mut Matches,
        context: &mut Context,
    ) -> Option<TableCall> {
        if !self.has_changed {
            return None;
        }
        self.follow_room(people, matches, context);
        if let Some(table) = self.get().table_to_seat().filter(|_| !self.waits()) {
            return Some(self.call_table(table, people));
        } else if !self.get().is_between_rounds() {
            self.cancel_break(context);
        } else if self.get().is_last_round() {
            self.finish(people, matches, context);
        } else {
            self.keep_break(context);
        }
        self.save(context);
        None
    }

    pub fn note_battle(&mut self, table: usize, battle: MatchId, context: &Context) {
        self.change().seat(table, battle);
        self.start_round_clock(context);
    }

    /// Takes the outcome of any match, and scores it if it was one of this round's battles.
    pub fn score(
        &mut self,
        id: MatchId,
        MatchOutcome { ending, is_void, unanswered, .. }: &MatchOutcome,
        people: &People,
    ) {
        // It has its outcome already if the tournament was closed on it.
        let is_open = |&table: &usize| self.get().meetings()[table].outcome.is_none();
        let Some(table) = self.get().table_of(id).filter(is_open) else { return };
        if *is_void {
            return self.replay(table);
        }
        let has_drop_out = ending.reason.is_drop_out();
        let outcome = match ending.winners.first() {
            Some(&Seat::FIRST) => Outcome::FirstWon,
            Some(_) => Outcome::SecondWon,
            None if has_drop_out => Outcome::BothDroppedOut,
            None => Outcome::Draw,
        };
        self.change().score(table, outcome);
        let seats = Seat::all(2).zip(self.get().meetings()[table].players());
        for (seat, seed) in seats.filter(|(seat, _)| has_drop_out && !ending.winners.contains(seat)) {
            let is_offline = self.entrant(seed, people).is_none_or(|holder| holder.peer.is_none());
            let is_no_show = ending.reason != EndReason::Forfeit && unanswered.contains(&seat);
            if is_no_show {
                self.change().note_no_show(table, seat);
            }
            if (is_offline || is_no_show) && self.get().is_playing(seed) {
                self.change().withdraw(seed, Status::Absent);
            }
        }
    }

    /// Has a table's battle played again.
    pub fn replay(&mut self, table: usize) {
        self.change().replay(table);
    }

    /// By this order, the host also says that the room is as it should be. Before the first round, they cannot know.
    pub fn order_next_round(
        &mut self,
        people: &mut People,
        matches: &mut Matches,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        self.check_next_round(people, context)?;
        self.missing.clear();
        self.set_dormant(false);
        if self.get().stage() == Stage::Open || self.get().is_between_rounds() {
            self.next_round(people, matches, context);
        }
        Ok(())
    }

    pub fn end_break(&mut self, people: &mut People, matches: &mut Matches, context: &mut Context) {
        let end = self.break_ends.and_then(|end| context.real_time(end)).unwrap_or(context.now);
        if self.room(end, people, context) == Room::InDoubt {
            context.game_alarms.set(Alarm::Break, context.game_time() + LOOK_AGAIN);
        } else {
            self.next_round(people, matches, context);
        }
    }

    /// Works out the next round, so that screens can show it during the break.
    pub fn forecast(&mut self, context: &Context) {
        if self.get().is_between_rounds() && self.get().can_pair() {
            (self.upcoming, self.last_forecast) = (Some(self.get().pair()), Some(context.now));
            self.outdate_report();
        }
    }

    pub fn finish(&mut self, people: &mut People, matches: &mut Matches, context: &mut Context) {
        tracing::info!(tournament = self.id, "tournament finished");
        for battle in self.change().finish() {
            matches.abandon(battle, Some(Authority::Host), context);
        }
        self.missing.clear();
        self.offline_since = None;
        self.cancel_break(context);
        for seed in 0..self.get().entrants().len() {
            let Some(holder) = self.entrant(seed, people) else { continue };
            let identity = holder.id;
            if let Some(placed) = self.placing(&holder.folded, context) {
                people.tell(identity, &placed, context);
            }
            people.set_entrant(identity, false);
            matches.free_name_if_unneeded(identity, people);
        }
    }

    pub(super) fn check_next_round(&self, people: &People, context: &Context) -> Result<(), Refusal> {
        let tournament = self.get();
        let has_two = match tournament.stage() {
            Stage::Open => tournament.entrants().len() - self.absent_entrants(people, context).len() >= 2,
            _ if tournament.is_between_rounds() => tournament.can_pair(),
            _ if self.waits() => true,
            _ => return Err(ErrorCode::OutOfPlace.because("a round is being played")),
        };
        if has_two { Ok(()) } else { Err(ErrorCode::OutOfPlace.because("a round needs two entrants")) }
    }

    fn next_round(&mut self, people: &mut People, matches: &mut Matches, context: &mut Context) {
        self.cancel_break(context);
        self.missing.clear();
        for name in self.absent_entrants(people, context) {
            self.leave_out(&name, people, matches, context);
        }
        if !self.get().can_pair() {
            return self.finish(people, matches, context);
        } else if self.get().stage() == Stage::Open {
            self.change().start(|name| context.store.rating(name));
            let away = |seed| {
                Some((seed, self.entrant(seed, people).filter(|holder| holder.peer.is_none())?.left_at))
            };
            self.missing = self.get().playing().into_iter().filter_map(away).collect();
        } else {
            let meetings = self.upcoming.take().unwrap_or_else(|| self.get().pair());
            self.change().begin_round(meetings);
        }
        tracing::info!(tournament = self.id, round = self.get().round(), "round paired");
    }

    /// It scores the table at once if there can be no battle.
    fn call_table(&mut self, table: usize, people: &People) -> TableCall {
        let meeting = self.get().meetings()[table];
        let mut players = Vec::new();
        for seed in meeting.players() {
            match self.entrant(seed, people) {
                Some(holder) => players.extend(self.get().is_playing(seed).then_some((seed, holder.id))),
                // They were kicked, or their token has been lost from the database.
                None => self.change().withdraw(seed, Status::Withdrawn),
            }
        }
        let walkover = self.get().walkover(meeting);
        if let Some(outcome) = walkover {
            self.change().score(table, outcome);
        }
        let (rules, entrants) = (&self.get().rules, self.get().entrants());
        let seating = Seating {
            series: None,
            options: Options::Pokemon(rules.options),
            code: None,
            is_private: false,
            tournament: Some(TournamentBattle { round_seconds: rules.round_seconds }),
            players: players
                .iter()
                .map(|&(seed, id)| (Participant::Person(id), entrants[seed].name.clone()))
                .collect(),
        };
        TableCall {
            table,
            players: players
                .into_iter()
                .filter_map(|(seed, id)| Some((id, self.pairing(seed, &[])?)))
                .collect(),
            battle: walkover.is_none().then(|| (seating, rules.host_roster.clone().map(Roster::new))),
        }
    }

    /// Nothing that happens in a break makes it longer, but for the room going offline.
    fn keep_break(&mut self, context: &mut Context) {
        let tournament = self.get();
        // With no length, only the host ends it.
        if let Some(seconds) =
            tournament.rules.break_seconds.filter(|_| !self.waits() && self.break_ends.is_none())
        {
            let has_only_walkovers = tournament.playing().len() < 2
                && tournament.meetings().iter().all(|meeting| meeting.battle.is_none());
            let end = context.game_time()
                + Duration::from_secs(if has_only_walkovers { 0 } else { seconds.into() });
            context.game_alarms.set(Alarm::Break, *self.break_ends.insert(end));
        }
        context
            .alarms
            .set(Alarm::Forecast, self.last_forecast.map_or(context.now, |last| last + FORECAST_EVERY));
    }
}
