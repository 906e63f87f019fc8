//! Glicko-2, with each battle a period of its own.

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

const CONFIG: Glicko2Config = Glicko2Config { tau: 0.5, convergence_tolerance: 0.000_001 };

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Skill {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
}

/// What one battle added to each figure of a [`Skill`].
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct SkillChange([f64; 3]);

impl Skill {
    pub const NEWCOMER: Skill = Skill { rating: 1500.0, deviation: 350.0, volatility: 0.06 };

    /// Both sides after a battle, each from the figures before it. `winner` is 0 or 1, or `None` for a draw.
    pub fn after_battle([one, other]: [Skill; 2], winner: Option<usize>) -> [Skill; 2] {
        let outcome = match winner {
            Some(0) => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let (one, other) = glicko2(&one.glicko(), &other.glicko(), &outcome, &CONFIG);
        [one, other].map(|Glicko2Rating { rating, deviation, volatility }| Skill {
            rating,
            deviation,
            volatility,
        })
    }

    pub fn change_since(self, before: Skill) -> SkillChange {
        SkillChange([
            self.rating - before.rating,
            self.deviation - before.deviation,
            self.volatility - before.volatility,
        ])
    }

    /// Gives a battle's change back. Later battles are not rated again.
    pub fn without(self, SkillChange([rating, deviation, volatility]): SkillChange) -> Skill {
        Skill {
            rating: self.rating - rating,
            // Glicko-2 divides by these two, so they must stay above 0.
            deviation: (self.deviation - deviation).clamp(1.0, Skill::NEWCOMER.deviation),
            volatility: (self.volatility - volatility).max(0.001),
        }
    }

    fn glicko(self) -> Glicko2Rating {
        Glicko2Rating { rating: self.rating, deviation: self.deviation, volatility: self.volatility }
    }
}

#[cfg(test)]
mod tests {
    use skillratings::glicko2::glicko2_rating_period;

    use super::*;

    #[test]
    fn the_crate_gives_the_example_that_glickman_published() {
        let player = |rating, deviation| Skill { rating, deviation, volatility: 0.06 }.glicko();
        let games = [
            (player(1400.0, 30.0), Outcomes::WIN),
            (player(1550.0, 100.0), Outcomes::LOSS),
            (player(1700.0, 300.0), Outcomes::LOSS),
        ];
        let after = glicko2_rating_period(&player(1500.0, 200.0), &games, &CONFIG);
        assert_eq!(
            format!("{:.2} {:.2} {:.4}", after.rating, after.deviation, after.volatility),
            "1464.05 151.52 0.0600"
        );
    }

    #[test]
    fn a_first_win_moves_both_alike_and_can_be_given_back() {
        let [loser, winner] = Skill::after_battle([Skill::NEWCOMER; 2], Some(1));
        assert_eq!(
            format!("{:.1} {:.1} {:.1}", winner.rating, loser.rating, loser.deviation),
            "1662.3 1337.7 290.3"
        );
        let restored = winner.without(winner.change_since(Skill::NEWCOMER));
        assert_eq!(format!("{:.6} {:.6}", restored.rating, restored.deviation), "1500.000000 350.000000");
    }
}
