//! Running a tournament: seating each round, the break after it, and the end.

use std::time::Duration;

use batalha_protocol::hosting::Authority;
use batalha_protocol::tournament::Stage;
use batalha_protocol::{ErrorCode, Options, Refusal, ServerMessage};
use batalha_rules::battle::Roster;
use batalha_standings::tournament::{Seed, Status, Tournament};

use crate::hub::alarms::{Alarm, LOOK_AGAIN};
use crate::hub::identities::IdentityId;
use crate::hub::open_table::{Participant, Seating};
use crate::hub::state::Hub;
use crate::store::TournamentBattle;

/// Pairing a large field takes milliseconds, so entries in a break have it done no more often than this.
const FORECAST_EVERY: Duration = Duration::from_secs(1);

impl Hub {
    /// Does all that a change to the tournament calls for, and saves it. It runs after every input, before any commit.
    pub(in crate::hub) fn follow_tournament(&mut self) {
        if !self.latest.as_ref().is_some_and(|latest| latest.has_changed) {
            return;
        }
        self.follow_room();
        while !self.tournament_waits()
            && let Some(table) = self.latest_tournament().and_then(Tournament::table_to_seat)
        {
            self.seat_table(table);
        }
        self.follow_room();
        match self.latest_tournament().filter(|found| found.is_between_rounds()) {
            Some(tournament) if tournament.is_last_round() => self.finish_tournament(),
            Some(_) => self.keep_break(),
            None => self.cancel_break(),
        }
        if let Some(latest) = &mut self.latest {
            latest.save(&mut self.context.store);
            self.context.store.note_running(self.context.date);
        }
    }

    pub(in crate::hub) fn order_next_round(&mut self) -> Result<(), Refusal> {
        let (absent, was_waiting) = (self.absent_entrants(), self.tournament_waits());
        let latest = self.unfinished_tournament()?;
        let tournament = latest.get();
        let is_in_round = tournament.stage() == Stage::Running && !tournament.is_between_rounds();
        let too_few_are_here =
            tournament.stage() == Stage::Open && tournament.entrants().len() - absent.len() < 2;
        if is_in_round && !was_waiting {
            return Err(ErrorCode::OutOfPlace.because("a round is being played"));
        } else if !is_in_round && (!tournament.can_pair() || too_few_are_here) {
            return Err(ErrorCode::OutOfPlace.because("a round needs two entrants"));
        }
        // By this order, the host says that the room is as it should be.
        latest.missing.clear();
        latest.change().is_dormant = false;
        absent.iter().for_each(|name| self.leave_out(name));
        if !is_in_round {
            self.next_round();
        }
        Ok(())
    }

    pub(in crate::hub) fn end_break(&mut self) {
        let end = self.latest.as_ref().and_then(|latest| self.context.real_time(latest.break_ends?));
        if self.room_may_be_offline(end.unwrap_or(self.context.now)) {
            self.game_alarms.set(Alarm::Break, self.context.game_time() + LOOK_AGAIN);
        } else {
            self.next_round();
        }
    }

    fn next_round(&mut self) {
        self.cancel_break();
        let Some(latest) = &mut self.latest else { return };
        if !latest.get().can_pair() {
            return self.finish_tournament();
        }
        latest.missing.clear();
        if latest.get().stage() == Stage::Open {
            latest.change().start(|name| self.context.store.rating(name));
        } else {
            let meetings = latest.upcoming.take().unwrap_or_else(|| latest.get().pair());
            latest.change().begin_round(meetings);
        }
        tracing::info!(tournament = latest.id, round = latest.get().round(), "round paired");
    }

    /// Works out the next round, so that screens can show it during the break.
    pub(in crate::hub) fn forecast(&mut self) {
        if let Some(latest) = &mut self.latest
            && latest.get().is_between_rounds()
            && latest.get().can_pair()
        {
            latest.upcoming = Some(latest.get().pair());
            latest.last_forecast = Some(self.context.now);
            latest.outdate_report();
        }
    }

    pub(in crate::hub) fn finish_tournament(&mut self) {
        let Some(latest) = &mut self.latest else { return };
        tracing::info!(tournament = latest.id, "tournament finished");
        let under_way = latest.change().finish();
        let standings = latest.get().standings(&self.context.store.banned_entrants(latest.get()));
        let called_off = latest.get().is_called_off();
        latest.missing.clear();
        latest.offline_since = None;
        self.cancel_break();
        for battle in under_way {
            self.void_in_play(battle, Authority::Host);
        }
        for row in standings {
            let Some(holder) = self.identities.named(&row.name.folded()).filter(|holder| holder.is_entrant)
            else {
                continue;
            };
            let (identity, peer) = (holder.id, holder.peer);
            if let Some(peer) = peer {
                self.context.mail.send(peer, &ServerMessage::Placed { rank: row.rank, called_off });
            }
            self.identities.set_entrant(identity, false);
            self.forget_if_unneeded(identity);
        }
    }

    /// Sends `paired`, if they are here and have a part in this round.
    pub(super) fn tell_pairing(&mut self, seed: Seed) {
        if let Some(tournament) = self.latest_tournament()
            && let Some(meeting) = tournament.meeting_of(seed)
            && let Some(peer) = self.entrant(seed).and_then(|holder| holder.peer)
        {
            let is_played = meeting.battle.is_some() || meeting.outcome.is_none();
            let opponent = meeting.opponent_of(seed).filter(|_| is_played);
            let opponent = opponent.map(|other| tournament.entrants()[other].name.clone());
            self.context.mail.send(peer, &ServerMessage::Paired { round: tournament.round(), opponent });
        }
    }

    /// Starts a table's battle, or scores it if there can be none.
    fn seat_table(&mut self, table: usize) {
        let Some(latest) = &mut self.latest else { return };
        let tournament = latest.change();
        let meeting = tournament.meetings()[table];
        let mut players = Vec::new();
        for seed in meeting.players() {
            let name = tournament.entrants()[seed].name.clone();
            let holder = self.identities.named(&name.folded()).filter(|holder| holder.is_entrant);
            if holder.is_none() {
                // They were kicked, or their token has been lost from the database.
                tournament.withdraw(seed, Status::Withdrawn);
            }
            players
                .extend(holder.filter(|_| tournament.is_playing(seed)).map(|holder| (seed, holder.id, name)));
        }
        let walkover = tournament.walkover(meeting);
        if let Some(outcome) = walkover {
            tournament.score(table, outcome);
        }
        let rules = tournament.rules.clone();

        for &(seed, identity, _) in &players {
            self.call_away(identity);
            self.tell_pairing(seed);
        }
        if walkover.is_none() {
            let seating = Seating {
                options: Options::Pokemon(rules.options),
                code: None,
                is_private: false,
                tournament: Some(TournamentBattle { round_seconds: rules.round_seconds }),
                players: players
                    .into_iter()
                    .map(|(_, identity, name)| (Participant::Person(identity), name))
                    .collect(),
            };
            let battle = self.start_match(seating, rules.host_roster.map(Roster::new));
            if let Some(latest) = &mut self.latest {
                latest.change().seat(table, battle);
                latest.start_round_clock(&self.context);
            }
        }
    }

    /// Nothing that happens in a break makes it longer, but for the room going offline.
    fn keep_break(&mut self) {
        let waits = self.tournament_waits();
        let Some(latest) = &mut self.latest else { return };
        if !waits && latest.break_ends.is_none() {
            latest.break_ends = self.context.deadline(break_time(latest.get()));
            latest.break_ends.into_iter().for_each(|end| self.game_alarms.set(Alarm::Break, end));
        }
        let soonest = latest.last_forecast.map_or(self.context.now, |last| last + FORECAST_EVERY);
        self.alarms.set(Alarm::Forecast, soonest);
    }

    /// Takes somebody who has been paired away from all else.
    fn call_away(&mut self, identity: IdentityId) {
        if let Some((other, _)) = self.identities.get(identity).and_then(|holder| self.playing_seat(holder)) {
            self.void_in_play(other, Authority::Tournament);
        }
        self.decline_challenges_to(identity);
        self.leave_for_good(identity);
    }
}

/// Gives `None` if only the host ends a break.
fn break_time(tournament: &Tournament) -> Option<Duration> {
    let usual = Duration::from_secs(tournament.rules.break_seconds?.into());
    let has_only_walkovers = tournament.playing().len() < 2
        && tournament.meetings().iter().all(|meeting| meeting.battle.is_none());
    Some(if has_only_walkovers { Duration::ZERO } else { usual })
}
