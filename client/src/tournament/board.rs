use batalha_protocol::Name;
use batalha_protocol::subscription::Topic;
use batalha_protocol::tournament::{Format, Pairing, Placing, Progress, Stage, TournamentReport};
use batalha_protocol::viewer::Part;

/// The latest tournament, as the server shows it to one person now.
#[derive(Debug, Clone, PartialEq)]
pub struct Board {
    pub report: TournamentReport,
    pub progress: Progress,
    pub own: Part,
}

impl Board {
    pub const TOPICS: [Topic; 2] = [Topic::Tournament, Topic::Progress];

    pub fn is_viewer(&self, name: &Name) -> bool {
        self.own_row().is_some_and(|own| own.name == *name)
    }

    pub fn own_row(&self) -> Option<&Placing> {
        self.report.standings.get(self.own.row?)
    }

    pub fn is_finished(&self) -> bool {
        self.report.state == Stage::Finished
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

    /// The pairings to show: the next round's once they are known. A knockout's byes are in its bracket.
    pub fn tables(&self) -> Vec<&Pairing> {
        let mut tables: Vec<_> = match &self.report.upcoming[..] {
            _ if self.is_finished() => Vec::new(),
            [] => self.report.pairings.iter().filter(|pairing| pairing.round == self.report.round).collect(),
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
