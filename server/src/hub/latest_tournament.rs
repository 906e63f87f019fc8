use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use batalha_protocol::{ServerMessage, TournamentId, to_line};
use batalha_standings::tournament::{Meeting, Seed, Tournament};
use tokio_util::bytes::Bytes;

use super::context::Context;
use crate::store::Store;

/// The latest tournament, with what the hub keeps beside it.
pub struct LatestTournament {
    pub id: TournamentId,
    tournament: Tournament,
    /// Whether it has changed since it was saved.
    pub has_changed: bool,
    /// The round that it was in then.
    saved_round: u32,
    /// It starts at random, so that a client does not take the report from before a restart for this one.
    pub revision: u32,
    report: Option<Bytes>,
    /// The next round, if that has been worked out since the last change.
    pub upcoming: Option<Vec<Meeting>>,
    pub last_forecast: Option<Instant>,
    /// When the battle that began last must have ended.
    pub round_ends: Option<Instant>,
    pub break_ends: Option<Instant>,
    /// The entrants who have gone since the round began, and when.
    pub missing: BTreeMap<Seed, Instant>,
    /// Since when most of the room has been gone.
    pub offline_since: Option<Instant>,
}

impl LatestTournament {
    pub fn new(id: TournamentId, tournament: Tournament) -> LatestTournament {
        LatestTournament {
            id,
            saved_round: tournament.round(),
            tournament,
            has_changed: true,
            revision: rand::random(),
            report: None,
            upcoming: None,
            last_forecast: None,
            round_ends: None,
            break_ends: None,
            missing: BTreeMap::new(),
            offline_since: None,
        }
    }

    pub fn get(&self) -> &Tournament {
        &self.tournament
    }

    /// The only way to change it, so that no change goes unsaved or unseen.
    pub fn change(&mut self) -> &mut Tournament {
        self.has_changed = true;
        self.upcoming = None;
        self.outdate_report();
        &mut self.tournament
    }

    pub fn save(&mut self, store: &mut Store) {
        store.save_tournament(self.id, &self.tournament, self.saved_round);
        (self.has_changed, self.saved_round) = (false, self.tournament.round());
    }

    pub fn start_round_clock(&mut self, context: &Context) {
        let length = self.tournament.rules.round_seconds.map(|seconds| Duration::from_secs(seconds.into()));
        self.round_ends = context.deadline(length);
    }

    pub fn outdate_report(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.report = None;
    }

    /// The `tournament` message. A whole room asks for it at once, so they share one.
    pub fn report(&mut self, store: &mut Store) -> Bytes {
        let upcoming = self.upcoming.as_deref().unwrap_or_default();
        self.report
            .get_or_insert_with(|| to_line(&report(self.id, &self.tournament, upcoming, store)).into())
            .clone()
    }
}

pub fn report(
    id: TournamentId,
    tournament: &Tournament,
    upcoming: &[Meeting],
    store: &mut Store,
) -> ServerMessage {
    ServerMessage::Tournament(Box::new(tournament.report(id, upcoming, &store.banned_entrants(tournament))))
}
