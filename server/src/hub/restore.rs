//! Starting from what the store holds.

use std::time::Instant;

use batalha_protocol::{EndReason, MatchId, Name};
use batalha_standings::tournament::Meeting;
use batalha_words::Sentence;

use super::door::Door;
use super::identities::Place;
use super::latest_tournament::LatestTournament;
use super::matches::{BrokenMatch, Match};
use super::password::Password;
use super::state::Hub;
use crate::capacity::Capacity;
use crate::config::{Config, Interrupted};
use crate::error::ServerError;
use crate::games::Games;
use crate::host_key::HostKey;
use crate::store::{Store, Unfinished};

impl Hub {
    /// A hub with every unfinished match in `store`, and all their clocks started afresh.
    ///
    /// One that cannot be carried on is left in the store as it is, so a later start can try it again.
    pub fn restore(
        config: &Config,
        games: Games,
        mut store: Store,
        capacity: Capacity,
        now: Instant,
        date: i64,
    ) -> Result<Hub, ServerError> {
        let host_key =
            HostKey::establish(config.host_key.as_deref(), config.data.as_deref()).map_err(|error| {
                ServerError::unusable(config.data.clone().unwrap_or_default(), Sentence::of(&error))
            })?;
        let password = match &config.password {
            Some(text) => {
                Some(Password::new(text).map_err(|error| std::io::Error::other(error.to_string()))?)
            }
            None if config.forget_password => None,
            None => store.password()?.map(Password::stored),
        };
        store.set_password(password.as_ref().map(|password| password.hash.as_str()));
        let last_running = store.last_running();
        let mut hub = Hub::empty(
            config,
            store.server_id()?,
            games,
            Door::new(password, host_key),
            store,
            capacity,
            now,
        );
        (hub.context.date, hub.date_stored) = (last_running.unwrap_or(date), date);
        // Newest first: the players of one that was set aside, and has been mended, may be in another by now.
        for stored in hub.context.store.unfinished()?.into_iter().rev() {
            let id = stored.id;
            if let Err(cause) = hub.reopen(stored) {
                tracing::warn!("match" = id, "match {id} is set aside: {cause}");
                hub.set_aside.insert(id);
            }
        }
        hub.restore_tournament();
        hub.set_date(date);
        if hub.is_locked || hub.context.is_paused() {
            tracing::info!(
                locked = hub.is_locked,
                paused = hub.context.is_paused(),
                "a host's settings still hold"
            );
        }
        if config.password.is_none() && hub.about.password {
            tracing::info!("the password from before still holds; --no-password removes it");
        }
        hub.context.store.allow_checkpoint_on_close()?;
        match &config.interrupted {
            Interrupted::Resume => {}
            Interrupted::Abandon => hub.abandon_all(),
            Interrupted::GivenUpBy(name) => {
                hub.forfeit_by_name(name);
                hub.abandon_all();
            }
        }
        hub.follow_tournament();
        if !hub.playing.is_empty() {
            tracing::info!("carrying on {} unfinished matches", hub.playing.len());
        }
        Ok(hub)
    }

    /// Brings a stored match back, with all its people away.
    fn reopen(&mut self, Unfinished { id, setup, steps }: Unfinished) -> Result<(), String> {
        let mut reopened = Match::new(id, setup?, &mut self.games);
        if let Err(BrokenMatch) = reopened.retrace(steps, &mut self.context) {
            let players: Vec<_> = reopened.info().table.players.iter().map(Name::as_str).collect();
            return Err(format!("the stored moves of {players:?} break the rules"));
        }
        let is_busy = |name: &Name| self.identities.named(&name.folded()).is_some();
        if let Some((_, name)) = reopened.absentees().find(|(_, name)| is_busy(name)) {
            return Err(format!("{:?} is in a later match", name.as_str()));
        }
        if let Some(code) = reopened.code() {
            self.lobby.reserve_code(code.clone(), reopened.info().table.options.game());
        }
        for (seat, name) in reopened.absentees() {
            if let Some(token) = self.context.store.token_in(id, seat) {
                let identity = self.identities.add(name.clone(), token, self.context.now);
                self.identities.set_place(identity, Place::Seated(id, seat));
            }
        }
        self.matches.insert(id, reopened);
        self.playing.insert(id);
        self.set_alarm(id);
        Ok(())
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
            if outcome.is_none() && battle.is_some_and(|battle| !self.playing.contains(&battle)) {
                tournament.replay(table);
            }
        }
        let latest = self.latest.insert(LatestTournament::new(id, tournament));
        latest.start_round_clock(&self.context);
        latest.missing =
            latest.get().still_to_play().into_iter().map(|seed| (seed, self.context.now)).collect();
        self.hold_entrants_names();
    }

    fn forfeit_by_name(&mut self, name: &Name) {
        let identity = self.identities.named(&name.folded());
        if let Some((id, seat)) = identity.and_then(|identity| self.playing_seat(identity)) {
            self.drop_out(id, &[seat], EndReason::Forfeit);
        }
    }

    /// Ends every match that waits for a person, as if it had never been reopened.
    fn abandon_all(&mut self) {
        let waiting = self.matches.iter().filter(|(_, the_match)| the_match.absentees().next().is_some());
        let ids: Vec<MatchId> = waiting.map(|(&id, _)| id).collect();
        for id in ids {
            self.abandon(id);
        }
        self.games.restart_dice();
    }
}
