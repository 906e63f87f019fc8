use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use batalha_protocol::tournament::{Stage, TournamentReport};
use batalha_protocol::viewer::Part;
use batalha_protocol::{Folded, Name, TournamentId};
use batalha_standings::tournament::{Meeting, Seed, Tournament};
use tokio_util::bytes::Bytes;

use crate::hub::context::{Alarm, Context};
use crate::hub::people::{Identity, People};

/// The latest tournament, with the clocks and the knowledge of who is here that its rules do without.
pub struct Director {
    pub(super) id: TournamentId,
    tournament: Tournament,
    /// Whether it has changed since it was saved.
    pub(super) has_changed: bool,
    /// The round that it was in then.
    saved_round: u32,
    /// It starts at random, so that a client does not take the report from before a restart for this one.
    pub(super) revision: u32,
    /// The report and each entrant's part, if they have been worked out since the last change.
    pub(super) summary: Option<(TournamentReport, HashMap<Folded, Part>)>,
    /// The report as a line, which a room of scripts may ask for all at once.
    pub(super) report_line: Option<Bytes>,
    /// The next round, if it has been worked out.
    pub(super) upcoming: Option<Vec<Meeting>>,
    pub(super) last_forecast: Option<Instant>,
    /// When the battle that began last must have ended.
    pub(super) round_ends: Option<Instant>,
    pub(super) break_ends: Option<Instant>,
    /// The entrants who have gone since the round began, and when.
    pub(super) missing: BTreeMap<Seed, Instant>,
    /// Since when most of the room has been gone.
    pub(super) offline_since: Option<Instant>,
}

impl Director {
    /// All who have something left to play count as gone, as they are after a restart.
    pub fn new(id: TournamentId, tournament: Tournament, context: &Context) -> Director {
        let never_paired = tournament.never_paired();
        let mut director = Director {
            id,
            saved_round: tournament.round(),
            missing: tournament
                .still_to_play()
                .into_iter()
                .filter(|seed| !never_paired.contains(seed))
                .map(|seed| (seed, context.now))
                .collect(),
            tournament,
            has_changed: true,
            revision: rand::random(),
            summary: None,
            report_line: None,
            upcoming: None,
            last_forecast: None,
            round_ends: None,
            break_ends: None,
            offline_since: None,
        };
        director.start_round_clock(context);
        director
    }

    pub fn get(&self) -> &Tournament {
        &self.tournament
    }

    pub fn is_finished(&self) -> bool {
        self.tournament.stage() == Stage::Finished
    }

    pub fn set_dormant(&mut self, is_dormant: bool) {
        self.change().is_dormant = is_dormant;
    }

    pub fn disqualify(&mut self, name: &Name) {
        if let Some(seed) = self.tournament.seed_of(name) {
            self.change().disqualify(seed);
            self.saved_round = 0;
        }
    }

    pub fn rename(&mut self, old: &Folded, new: &Name) {
        self.change().rename(old, new);
    }

    /// A ban changes what is shown of it.
    pub fn outdate_report(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        (self.summary, self.report_line) = (None, None);
    }

    /// The only way to change it, so that no change goes unsaved or unseen.
    pub(super) fn change(&mut self) -> &mut Tournament {
        (self.has_changed, self.upcoming) = (true, None);
        self.outdate_report();
        &mut self.tournament
    }

    pub(super) fn save(&mut self, context: &mut Context) {
        context.store.save_tournament(self.id, &self.tournament, self.saved_round);
        context.store.note_running(context.date);
        (self.has_changed, self.saved_round) = (false, self.tournament.round());
    }

    pub(super) fn start_round_clock(&mut self, context: &Context) {
        let length = self.tournament.rules.round_seconds.map(|seconds| Duration::from_secs(seconds.into()));
        self.round_ends = context.deadline(length);
    }

    pub(super) fn cancel_break(&mut self, context: &mut Context) {
        context.game_alarms.cancel(Alarm::Break);
        self.break_ends = None;
    }

    /// Whoever holds an entrant's name, if it is still held for the tournament.
    pub(super) fn entrant<'a>(&self, seed: Seed, people: &'a People) -> Option<&'a Identity> {
        people.named(&self.tournament.entrants()[seed].name.folded()).filter(|holder| holder.is_entrant)
    }
}
