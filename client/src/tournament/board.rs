use std::sync::Arc;

use batalha_protocol::Name;
use batalha_protocol::tournament::{Format, Pairing, Placing, Progress, Stage, TournamentReport};

/// The latest tournament as one person sees it now.
#[derive(Debug, Clone, PartialEq)]
pub struct Board {
    pub report: Arc<TournamentReport>,
    pub progress: Progress,
    pub viewer: Name,
}

impl Board {
    pub fn is_viewer(&self, name: &Name) -> bool {
        name.folded() == self.viewer.folded()
    }

    pub fn own_row(&self) -> Option<&Placing> {
        self.report.standings.iter().find(|row| self.is_viewer(&row.name))
    }

    pub fn is_finished(&self) -> bool {
        self.report.state == Stage::Finished
    }

    pub fn is_in_break(&self) -> bool {
        self.report.state == Stage::Running && self.this_round().all(|pairing| pairing.points.is_some())
    }

    /// Whether there are ranks to show.
    pub fn has_standings(&self) -> bool {
        self.report.round > 0 && !self.report.called_off
    }

    pub fn waits_for_host(&self) -> bool {
        self.progress.dormant && !self.is_finished()
    }

    pub fn waits_for_room(&self) -> bool {
        self.progress.room_offline && self.report.state == Stage::Running
    }

    pub fn awaits_round(&self) -> bool {
        self.report.state == Stage::Open || self.is_in_break()
    }

    /// How many entrants have not withdrawn.
    pub fn playing(&self) -> usize {
        self.report.standings.iter().filter(|row| !row.withdrawn).count()
    }

    pub fn can_start_round(&self) -> bool {
        let gives_walkovers = self.report.round > 0 && self.report.format != Format::Swiss;
        self.awaits_round() && (self.playing() >= 2 || gives_walkovers)
    }

    /// Whether the viewer may enter or come back, and has a round left to play. One that looks full may still take
    /// them, in the place of somebody who is away.
    pub fn may_enter(&self) -> bool {
        let report = &self.report;
        let is_in_time = match (report.state, report.format) {
            (Stage::Open, _) => true,
            (Stage::Running, Format::Swiss) => report.round < report.rounds,
            (Stage::Running, Format::RoundRobin) => self.own_row().is_some() && report.round < report.rounds,
            (Stage::Running, Format::Knockout) | (Stage::Finished, _) => false,
        };
        is_in_time && self.own_row().is_none_or(|own| own.withdrawn)
    }

    /// Whether the viewer has entered, and has neither withdrawn nor been knocked out.
    pub fn holds_viewer(&self) -> bool {
        !self.is_finished() && self.own_row().is_some_and(|own| !own.withdrawn) && !self.is_knocked_out()
    }

    /// Whether `name` has a round to come, and so can take no challenge.
    pub fn keeps_busy(&self, name: &Name) -> bool {
        let report = &self.report;
        let has_round_left = report.state == Stage::Running && report.round < report.rounds;
        has_round_left && Board { viewer: name.clone(), ..self.clone() }.holds_viewer()
    }

    pub fn is_knocked_out(&self) -> bool {
        let next_column = self.report.bracket.get(self.report.round as usize);
        let is_playing = self.own_pairing(self.this_round()).is_some_and(|pairing| pairing.points.is_none());
        next_column
            .is_some_and(|column| !is_playing && !column.iter().flatten().any(|name| self.is_viewer(name)))
    }

    pub fn this_round(&self) -> impl Iterator<Item = &Pairing> {
        self.report.pairings.iter().filter(|pairing| pairing.round == self.report.round)
    }

    pub fn own_pairing<'a>(&self, pairings: impl IntoIterator<Item = &'a Pairing>) -> Option<&'a Pairing> {
        pairings.into_iter().filter(|pairing| pairing.players.iter().any(|name| self.is_viewer(name))).last()
    }

    /// The pairings to show: the next round's once they are known. A knockout's byes are in its bracket.
    pub fn tables(&self) -> Vec<&Pairing> {
        let mut tables: Vec<_> = match &self.report.upcoming[..] {
            _ if self.is_finished() => Vec::new(),
            [] => self.this_round().collect(),
            upcoming => upcoming.iter().collect(),
        };
        tables.retain(|pairing| pairing.players.len() == 2 || self.report.format != Format::Knockout);
        tables
    }

    /// The percentage of each team's HP that is left, in a battle under way.
    pub fn health(&self, pairing: &Pairing) -> Option<[u8; 2]> {
        self.progress.battles.iter().find(|battle| Some(battle.id) == pairing.id).map(|battle| battle.hp)
    }
}
