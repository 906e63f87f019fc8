//! What a server says unasked to a player who is in its lobby.

use std::time::Duration;

use batalha_protocol::{Name, Options, ServerMessage, printable};
use tokio::time::Instant;

use crate::tournament::Board;

/// How long the server lets a challenge stand.
const CHALLENGE_TIME: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct News {
    /// The host's latest announcement.
    pub notice: Option<String>,
    /// Whether the server has given way to another at its address.
    pub is_another_server: bool,
    /// The latest tournament, as it was last asked for.
    pub board: Option<Board>,
    /// The name of a tournament that has opened, until it has been announced.
    pub opened: Option<String>,
    /// Oldest first, each with the time that it came.
    challenges: Vec<(Name, Options, Instant)>,
}

impl News {
    /// Says whether that is all there is to do with `message`.
    pub fn take(&mut self, message: &ServerMessage) -> bool {
        match message {
            ServerMessage::Notice { text } => self.notice = Some(printable(text)),
            ServerMessage::Challenged { name, options } => {
                self.keep_challenges_of(|other| other != name);
                self.challenges.push((name.clone(), *options, Instant::now()));
            }
            ServerMessage::Hidden { name } => {
                self.keep_challenges_of(|other| other.folded() != name.folded())
            }
            ServerMessage::TournamentOpened { id, name } => {
                if self.board.as_ref().is_none_or(|board| board.report.id != *id) {
                    self.opened = Some(printable(name));
                }
                // A player who is coming back to a match is told there.
                return false;
            }
            _ => return false,
        }
        true
    }

    pub fn challenges(&self) -> impl Iterator<Item = (&Name, Options)> {
        let fresh = self.challenges.iter().filter(|(.., came)| came.elapsed() < CHALLENGE_TIME);
        fresh.map(|(name, options, _)| (name, *options))
    }

    pub fn keep_challenges_of(&mut self, is_kept: impl Fn(&Name) -> bool) {
        self.challenges.retain(|(name, _, came)| is_kept(name) && came.elapsed() < CHALLENGE_TIME);
    }
}
