use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, VecDeque};

use batalha_protocol::{Folded, MatchId, Name, RoomCode, Seat};
use rustc_hash::FxHashMap;

use super::computer_turns::ComputerQueue;
use super::one::{Match, MatchOutcome};
use crate::hub::context::{Alarm, Context, IdentityId};
use crate::hub::people::{Identity, People, Place};

#[derive(Default)]
pub struct Matches {
    /// Those being played, and finished ones that somebody is still at. Boxed, since half of a map is empty places.
    pub(super) loaded: FxHashMap<MatchId, Box<Match>>,
    /// Those being played, in order.
    pub(super) playing: BTreeSet<MatchId>,
    pub(super) computer_queue: ComputerQueue,
    pub(super) news: VecDeque<MatchNews>,
    /// Whether games against the computer count, as in `solo`.
    pub(super) ranks_computer: bool,
}

/// What the other parts of the hub must hear of.
pub enum MatchNews {
    Ended {
        id: MatchId,
        code: Option<RoomCode>,
        outcome: MatchOutcome,
    },
    /// No seat is kept for this player any more.
    Released(Name),
}

impl Matches {
    pub fn new(ranks_computer: bool) -> Matches {
        Matches { ranks_computer, ..Matches::default() }
    }

    pub fn get(&self, id: MatchId) -> Option<&Match> {
        self.loaded.get(&id).map(Box::as_ref)
    }

    pub fn is_being_played(&self, id: MatchId) -> bool {
        self.playing.contains(&id)
    }

    /// Oldest first.
    pub fn being_played(&self) -> impl DoubleEndedIterator<Item = &Match> + Clone {
        self.playing.iter().filter_map(|&id| self.get(id))
    }

    /// How a match that is on somebody's screen spells this name.
    pub fn spelling_of(&self, name: &Folded) -> Option<Name> {
        let mut players = self.loaded.values().flat_map(|found| &found.info().table.players);
        players.find(|player| player.folded() == *name).cloned()
    }

    pub fn rename(&mut self, old: &Folded, new: &Name) {
        self.loaded.values_mut().for_each(|loaded| loaded.rename(old, new));
    }

    /// The seat in which `identity` has something at stake.
    pub fn playing_seat(&self, identity: &Identity) -> Option<(MatchId, Seat)> {
        let Place::Seated(id, seat) = identity.place else { return None };
        self.get(id)?.is_playing(seat).then_some((id, seat))
    }

    /// Frees the name of somebody who is away, unless a seat or a place in the tournament is kept for them.
    pub fn free_name_if_unneeded(&self, identity: IdentityId, people: &mut People) {
        let is_needed = |holder: &Identity| {
            holder.peer.is_some() || holder.is_entrant || self.playing_seat(holder).is_some()
        };
        if !people.get(identity).is_some_and(is_needed) {
            people.remove(identity);
        }
    }

    pub fn next_news(&mut self) -> Option<MatchNews> {
        self.news.pop_front()
    }

    /// Match `id`, fetched from the store if everyone had left it.
    pub fn load(&mut self, id: MatchId, context: &mut Context) -> Option<&mut Match> {
        Some(match self.loaded.entry(id) {
            Entry::Occupied(loaded) => loaded.into_mut(),
            Entry::Vacant(place) => {
                let store = &mut context.store;
                place.insert(Box::new(Match::finished(id, store.finished(id)?, store.rematch_offer(id))))
            }
        })
    }

    /// Leaves a match to the store, once it has ended and everyone has gone.
    pub(super) fn unload_if_done(&mut self, id: MatchId) {
        if self.get(id).is_some_and(|the_match| the_match.is_over() && the_match.is_empty()) {
            self.loaded.remove(&id);
        }
    }

    pub(super) fn set_alarm(&self, id: MatchId, context: &mut Context) {
        match self.get(id).and_then(Match::next_deadline) {
            Some(deadline) => context.game_alarms.set(Alarm::Match(id), deadline),
            None => context.game_alarms.cancel(Alarm::Match(id)),
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.loaded.is_empty() && self.playing.is_empty()
    }
}
