//! Starting from what the store holds.

use std::time::Instant;

use batalha_protocol::{About, MatchId, Name};
use batalha_standings::tournament::Meeting;

use super::context::Context;
use super::matches::Matches;
use super::people::{Door, Place};
use super::state::Hub;
use super::tournament::Director;
use crate::config::{Config, Interrupted};
use crate::error::ServerError;
use crate::games::Games;
use crate::net::capacity::Capacity;
use crate::store::{Store, Unfinished};

impl Hub {
    /// A hub with every unfinished match in `store`, and all their clocks started afresh.
    pub fn restore(
        config: &Config,
        games: Games,
        mut store: Store,
        capacity: Capacity,
        fingerprint: String,
        now: Instant,
        date: i64,
    ) -> Result<Hub, ServerError> {
        let (id, name, version) = (store.server_id()?, config.shown_name(), env!("CARGO_PKG_VERSION").into());
        let (settings, last_running) = (store.settings(), store.last_running());
        let mut hub = Hub {
            about: About {
                id,
                name,
                version,
                fingerprint,
                rosters: games.rosters(),
                battle: games.default_battle(),
                ..About::default()
            },
            door: Door::new(config, &mut store)?,
            context: Context::new(config, store, capacity, now),
            games,
            matches: Matches::new(config.ranks_computer),
            allows_chat: config.chat && !settings.no_chat,
            people: Default::default(),
            analyses: Default::default(),
            lobby: Default::default(),
            challenges: Default::default(),
            tournament: None,
            subscriptions: Default::default(),
            overflow: Default::default(),
        };
        hub.context.set_paused(settings.paused);
        hub.context.date = last_running.unwrap_or(date);
        // Newest first: the players of one that was set aside, and has been mended, may be in another by now.
        for stored in hub.context.store.unfinished()?.into_iter().rev() {
            hub.reopen(stored);
        }
        hub.restore_tournament();
        hub.set_date(date);
        hub.context.store.allow_checkpoint_on_close()?;
        hub.end_interrupted_matches(&config.interrupted);
        hub.settle();
        let (locked, paused) = (hub.door.is_locked(), hub.context.is_paused());
        if locked || paused {
            tracing::info!(locked, paused, "a host's settings still hold");
        }
        if let count @ 1.. = hub.matches.being_played().count() {
            tracing::info!("carrying on {count} unfinished matches");
        }
        Ok(hub)
    }

    /// One that cannot be carried on is left in the store as it is, so a later start can try it again.
    fn reopen(&mut self, stored: Unfinished) {
        let (id, is_busy) = (stored.id, |name: &Name| self.people.named(&name.folded()).is_some());
        if let Err(cause) = self.matches.reopen(stored, is_busy, &mut self.games, &mut self.context) {
            tracing::warn!("match" = id, "match {id} is set aside: {cause}");
            self.context.store.set_aside.insert(id);
        }
        let Some(reopened) = self.matches.get(id) else { return };
        if let Some(code) = reopened.code() {
            self.lobby.reserve_code(code.clone(), reopened.info().table.options.game());
        }
        for (seat, name) in reopened.absentees() {
            if let Some(token) = self.context.store.token_in(id, seat) {
                let identity = self.people.add(name.clone(), token, self.context.now);
                self.people.set_place(identity, Place::Seated(id, seat));
            }
        }
    }

    /// Brings the latest tournament back. Its battles are back already, but for any that had to be set aside.
    fn restore_tournament(&mut self) {
        let store = &mut self.context.store;
        let Some((id, mut tournament)) =
            store.latest_tournament().and_then(|id| Some((id, store.tournament(id)?)))
        else {
            return;
        };
        for table in 0..tournament.meetings().len() {
            let Meeting { battle, outcome, .. } = tournament.meetings()[table];
            if outcome.is_none() && battle.is_some_and(|battle| !self.matches.is_being_played(battle)) {
                tournament.replay(table);
            }
        }
        self.tournament
            .insert(Director::new(id, tournament, &self.context))
            .hold_names(&mut self.people, &mut self.context);
    }

    fn end_interrupted_matches(&mut self, interrupted: &Interrupted) {
        let loser = match interrupted {
            Interrupted::Resume => return,
            Interrupted::Abandon => None,
            Interrupted::GivenUpBy(name) => self.people.named(&name.folded()),
        };
        if let Some(seat) = loser.and_then(|loser| self.matches.playing_seat(loser)) {
            self.matches.forfeit(seat, None, &mut self.context);
        }
        let waiting = self.matches.being_played().filter(|the_match| the_match.absentees().next().is_some());
        for id in waiting.map(|the_match| the_match.info().id).collect::<Vec<MatchId>>() {
            self.matches.abandon(id, None, &mut self.context);
        }
        self.games.restart_dice();
    }
}
