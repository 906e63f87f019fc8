//! The server's password. A person chose it, so only a slow, salted hash of it is stored.

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use batalha_protocol::Folded;

use crate::secret::Digest;

pub struct Password {
    /// Argon2id, with its salt and its costs.
    pub hash: String,
    /// Once the password has been seen in this run, a guess is checked against this at no cost.
    right: Option<Digest>,
    /// The guess that was last found wrong the slow way.
    wrong: Option<Digest>,
}

/// A guess to check the slow way, on another thread.
pub struct PasswordCheck {
    hash: String,
    guess: Folded,
}

pub struct CheckedPassword {
    check: PasswordCheck,
    is_right: bool,
}

impl Password {
    /// This takes tens of milliseconds, but only a host can ask for it.
    pub fn new(text: &str) -> Result<Password, argon2::password_hash::Error> {
        let text = Folded::new(text);
        let hash = Argon2::default().hash_password(text.as_str().as_bytes())?.to_string();
        Ok(Password { hash, right: Some(Digest::of(text.as_str())), wrong: None })
    }

    pub fn stored(hash: String) -> Password {
        Password { hash, right: None, wrong: None }
    }

    /// Gives `None` if only a [`PasswordCheck`] can tell. Passwords are compared as names are.
    pub fn is_right(&self, guess: &str) -> Option<bool> {
        let guess = Digest::of(Folded::new(guess).as_str());
        match self.right {
            Some(right) => Some(guess == right),
            None => (self.wrong == Some(guess)).then_some(false),
        }
    }

    pub fn check(&self, guess: &str) -> PasswordCheck {
        PasswordCheck { hash: self.hash.clone(), guess: Folded::new(guess) }
    }

    /// Checks the slow way, on this thread.
    pub fn matches(&self, guess: &str) -> bool {
        self.check(guess).run().is_right
    }

    pub fn learn(&mut self, CheckedPassword { check, is_right }: CheckedPassword) {
        // The host may have changed the password meanwhile.
        if check.hash == self.hash {
            let known = if is_right { &mut self.right } else { &mut self.wrong };
            *known = Some(Digest::of(check.guess.as_str()));
        }
    }
}

impl PasswordCheck {
    pub fn run(self) -> CheckedPassword {
        let is_right =
            Argon2::default().verify_password(self.guess.as_str().as_bytes(), self.hash.as_str()).is_ok();
        CheckedPassword { check: self, is_right }
    }
}
