/// Ratings are ranked in tenths of a point, up to this many.
const STEPS: usize = 50_000;

/// How many players have each rating. It gives a rank in the same time, however many there are.
pub struct Ladder(Vec<u32>);

impl Default for Ladder {
    fn default() -> Ladder {
        Ladder(vec![0; STEPS])
    }
}

impl Ladder {
    pub fn add(&mut self, rating: f64) {
        self.0[step(rating)] += 1;
    }

    pub fn remove(&mut self, rating: f64) {
        let count = &mut self.0[step(rating)];
        *count = count.saturating_sub(1);
    }

    /// One more than the players who are rated higher.
    pub fn rank(&self, rating: f64) -> u32 {
        self.0[step(rating) + 1..].iter().sum::<u32>() + 1
    }
}

fn step(rating: f64) -> usize {
    ((rating * 10.0).round() as usize).min(STEPS - 1)
}
