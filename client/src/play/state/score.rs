//! The running score between people who play again.

use batalha_protocol::{MatchId, Name};

use crate::play::view::View;
use crate::text::{Lang, Text};

#[derive(Default)]
pub struct Score {
    /// Each player's wins, in the seat order of their first match.
    wins: Vec<(Name, u32)>,
    matches: u32,
    /// The last match that ended. After a restart its server may send the end again.
    counted: Option<MatchId>,
}

impl Score {
    /// Goes on if the same players have sat down again, and otherwise starts over.
    pub fn begin(&mut self, players: &[Name]) {
        let is_rematch =
            self.wins.len() == players.len() && self.wins.iter().all(|(name, _)| players.contains(name));
        if !is_rematch {
            *self =
                Score { wins: players.iter().map(|name| (name.clone(), 0)).collect(), ..Score::default() };
        }
        self.matches += 1;
    }

    pub fn count(&mut self, view: &View) {
        let Some(ending) = view.ending().filter(|_| self.counted != Some(view.info().id)) else { return };
        self.counted = Some(view.info().id);
        for (name, wins) in &mut self.wins {
            *wins += u32::from(ending.winners.iter().any(|&seat| view.name(seat) == name));
        }
    }

    pub fn hide(&mut self, banned: &Name) {
        for (name, _) in self.wins.iter_mut().filter(|(name, _)| name.folded() == banned.folded()) {
            *name = Name::hidden();
        }
    }

    /// The score in words, from the first rematch on.
    pub fn line(&self, lang: Lang) -> Option<String> {
        let score = match &self.wins[..] {
            _ if self.matches < 2 => return None,
            [(one, first), (other, second)] => format!("{one} {first} × {second} {other}"),
            all => all.iter().map(|(name, wins)| format!("{name} {wins}")).collect::<Vec<_>>().join(", "),
        };
        Some(lang.text(Text::Score(&score)))
    }
}
