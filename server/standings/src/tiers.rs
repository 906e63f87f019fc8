use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A player's matches played, wins and points in one game.
pub type Figures = [u32; 3];

/// How many players have each record. It gives a rank without going through the players.
#[derive(Default)]
pub struct Tiers(BTreeMap<Merit, u32>);

/// The best comes first.
type Merit = (Reverse<u32>, Reverse<u32>, u32);

impl Tiers {
    pub fn add(&mut self, figures: Figures) {
        *self.0.entry(merit(figures)).or_default() += 1;
    }

    pub fn remove(&mut self, figures: Figures) {
        if let Some(count @ 2..) = self.0.remove(&merit(figures)) {
            self.0.insert(merit(figures), count - 1);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One more than the players whose records are better.
    pub fn rank(&self, figures: Figures) -> u32 {
        self.0.range(..merit(figures)).map(|(_, count)| count).sum::<u32>() + 1
    }
}

fn merit([played, wins, points]: Figures) -> Merit {
    (Reverse(points), Reverse(wins), played)
}
