//! One match. A room knows seats, requests and a numbered log; the game says what they mean.

mod chair;
mod company;
mod steps;

use std::collections::HashSet;
use std::time::Instant;

use batalha_protocol::{EndReason, MatchId, MatchInfo, RoomCode, Seat};
use batalha_rules::battle::Roster;
use batalha_rules::{Game, RandomDice};

use super::PeerId;
use crate::store::{Finished, Setup, StepId};
use chair::Chair;

pub struct Room {
    info: MatchInfo,
    code: Option<RoomCode>,
    /// Kept for a rematch, which the server's present roster may not suit.
    host_roster: Option<Roster>,
    chairs: Vec<Chair>,
    watchers: HashSet<PeerId>,
    /// Every event so far, as sent.
    log: Vec<u8>,
    /// `None` once the match has ended.
    live: Option<Live>,
    /// Whether a player has gone since the end, which rules out a rematch.
    deserted: bool,
}

/// What a match needs only until it ends.
struct Live {
    game: Game,
    dice: RandomDice,
    last_seq: u32,
    steps: Vec<StepId>,
}

impl Room {
    /// A match with empty chairs, in which nothing has happened yet.
    pub fn new(id: MatchId, setup: Setup, dice: RandomDice) -> Room {
        let live = Game::new(&setup.table, setup.host_roster.as_ref()).map(|game| Live {
            game,
            dice,
            last_seq: 0,
            steps: Vec::new(),
        });
        let empty = Room::finished(id, Finished { table: setup.table, log: String::new() });
        Room { code: setup.code, host_roster: setup.host_roster, live, deserted: false, ..empty }
    }

    /// A match that has ended, and that everyone had left.
    pub fn finished(id: MatchId, Finished { table, log }: Finished) -> Room {
        let chairs = table.players.iter().map(|_| Chair::default()).collect();
        Room {
            info: MatchInfo { id, table },
            code: None,
            host_roster: None,
            watchers: HashSet::new(),
            chairs,
            log: log.into(),
            live: None,
            deserted: true,
        }
    }

    pub fn info(&self) -> &MatchInfo {
        &self.info
    }

    pub fn host_roster(&self) -> Option<Roster> {
        self.host_roster.clone()
    }

    pub fn is_over(&self) -> bool {
        self.live.is_none()
    }

    /// Whether `seat` still has something at stake.
    pub fn is_playing(&self, seat: Seat) -> bool {
        self.live.as_ref().is_some_and(|live| live.game.is_playing(seat))
    }

    pub fn take_code(&mut self) -> Option<RoomCode> {
        self.code.take()
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.chairs.iter().filter_map(Chair::deadline).map(|(time, _)| time).min()
    }

    /// The seats whose time ran out first, if that was by `now`, and why.
    pub fn out_of_time(&self, now: Instant) -> Option<(Vec<Seat>, EndReason)> {
        let first = self.next_deadline().filter(|&deadline| deadline <= now)?;
        let late = self.seats().filter_map(|(seat, chair)| Some((seat, chair.deadline()?)));
        let (seats, reasons): (Vec<_>, Vec<_>) =
            late.filter(|&(_, (time, _))| time == first).map(|(seat, (_, reason))| (seat, reason)).unzip();
        Some((seats, *reasons.first()?))
    }

    fn seats(&self) -> impl Iterator<Item = (Seat, &Chair)> {
        Seat::all(self.chairs.len()).zip(&self.chairs)
    }
}
