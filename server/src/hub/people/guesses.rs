//! The pace at which secrets may be guessed.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use batalha_protocol::ErrorCode;
use batalha_protocol::hosting::{Guesser, SecretKind};

use crate::allowance::{Allowance, Pace};
use crate::hub::context::Origin;

const WRONG_GUESSES: Pace = Pace { burst: 30, interval: Duration::from_secs(1) };
/// An invited peer can take a new origin at will, so all of them together have a pace too. One alone never reaches it.
const WRONG_GUESSES_OF_THE_INVITED: Pace = Pace { burst: 120, interval: Duration::from_millis(250) };
/// How long the desk names somebody who has used their guesses up.
const SHOWN_FOR: Duration = Duration::from_secs(60);
const MOST_SHOWN: usize = 20;

#[derive(Default)]
pub struct Guesses {
    by_origin: HashMap<(Origin, SecretKind), WrongGuesses>,
    by_the_invited: HashMap<SecretKind, Allowance>,
}

#[derive(Default)]
struct WrongGuesses {
    allowance: Allowance,
    shown_until: Option<Instant>,
}

impl Guesses {
    /// Passes a right guess, unless its origin has made too many wrong ones at this kind of secret.
    pub fn check(
        &mut self,
        secret: SecretKind,
        from: Origin,
        now: Instant,
        is_right: bool,
    ) -> Result<(), ErrorCode> {
        let shared = from.is_invited().then(|| self.by_the_invited.entry(secret).or_default());
        if shared.as_ref().is_some_and(|shared| !shared.has_room(WRONG_GUESSES_OF_THE_INVITED, now))
            || self
                .by_origin
                .get(&(from, secret))
                .is_some_and(|made| !made.allowance.has_room(WRONG_GUESSES, now))
        {
            return Err(ErrorCode::SlowDown);
        } else if is_right {
            return Ok(());
        }
        let _ = shared.map(|shared| shared.spend(WRONG_GUESSES_OF_THE_INVITED, now));
        // Rather than grow, the map forgets the origins that have been quiet.
        if self.by_origin.len() == self.by_origin.capacity() {
            self.by_origin.retain(|_, made| !made.allowance.is_whole(now) || made.shown_until > Some(now));
        }
        let made = self.by_origin.entry((from, secret)).or_default();
        let _ = made.allowance.spend(WRONG_GUESSES, now);
        if !made.allowance.has_room(WRONG_GUESSES, now) {
            if made.shown_until <= Some(now) {
                tracing::warn!(%from, ?secret, "somebody is guessing");
            }
            made.shown_until = Some(now + SHOWN_FOR);
        }
        Err(match secret {
            SecretKind::Password => ErrorCode::BadPassword,
            SecretKind::Code | SecretKind::Card => ErrorCode::BadCode,
            SecretKind::HostKey | SecretKind::MetricsKey => ErrorCode::BadKey,
        })
    }

    pub fn guessers(&self, now: Instant) -> Vec<Guesser> {
        let shown = self.by_origin.iter().filter(|(_, made)| made.shown_until > Some(now));
        let mut found: Vec<_> = shown.map(|(&who, _)| who).collect();
        found.sort();
        found.truncate(MOST_SHOWN);
        found.into_iter().map(|(from, secret)| Guesser { address: from.to_string(), secret }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_invited_guesser_holds_nobody_else_back_but_cannot_guess_on_under_new_origins() {
        let (mut guesses, now) = (Guesses::default(), Instant::now());
        let mut guess = |from, is_right| guesses.check(SecretKind::Code, from, now, is_right);
        let taken = (0..1000).filter(|_| guess(Origin::Invited(0), false) == Err(ErrorCode::BadCode)).count();
        assert_eq!((taken, guess(Origin::Invited(1), true)), (30, Ok(())));
        let taken =
            (1..1000).filter(|&number| guess(Origin::Invited(number), false) == Err(ErrorCode::BadCode));
        assert_eq!(taken.count(), 90);
        assert_eq!(guess(Origin::Network([192, 0, 2, 1].into()), true), Ok(()));
    }
}
