//! What the hub tells whoever keeps the server: its health, its figures and its log.

use batalha_protocol::hosting::{HostOrder, ServerStatus};
use batalha_protocol::{ErrorCode, Folded};
use serde_json::json;

use super::context::{Origin, PeerId};
use super::state::Hub;

impl Hub {
    /// The server is healthy if this says so, and the next commit succeeds.
    pub fn check_health(&mut self) -> bool {
        let context = &mut self.context;
        if let Some(cause) = context.store.why_unable_to_write() {
            if context.tally.refusal_lines.allow(context.now) {
                tracing::warn!("not healthy: {cause}");
            }
            return false;
        }
        context.store.note_running_each_second(context.date);
        true
    }

    /// The figures, for the bearer of the metrics key.
    pub fn status_for(&mut self, key: &str, from: Origin) -> Result<ServerStatus, ErrorCode> {
        if let Err(code) = self.door.check_metrics_key(key, from, self.context.now) {
            tracing::info_span!("metrics", %from).in_scope(|| self.note_refusal(None, code));
            return Err(code);
        }
        Ok(self.status())
    }

    pub fn set_fingerprint(&mut self, fingerprint: String) {
        self.about.fingerprint = fingerprint;
        self.subscriptions.note_news(&mut self.context);
    }

    pub(super) fn status(&self) -> ServerStatus {
        let (tally, store) = (&self.context.tally, &self.context.store);
        ServerStatus {
            uptime_seconds: (self.context.now - self.context.started).as_secs(),
            connections: self.context.connections.count() as u64,
            players: self.people.count() as u64,
            matches_playing: self.matches.being_played().count() as u64,
            matches_finished: tally.matches_finished,
            moves: tally.moves,
            refusals: tally.refusals.clone(),
            commits: store.commits,
            commit_seconds: store.commit_time.as_secs_f64(),
        }
    }

    pub fn log_refused_page(&mut self, from: Origin, host: &str, why: &str) {
        if self.context.tally.refusal_lines.allow(self.context.now) {
            tracing::info!(%from, host, why, "refused the page");
        }
    }

    pub(super) fn log_login(&mut self, peer: PeerId, is_host: bool) {
        if is_host || self.context.tally.login_lines.allow(self.context.now) {
            self.log_about(peer).in_scope(|| tracing::info!(host = is_host, "logged in"));
        }
    }

    /// What a host typed is left out where it may be a secret, or a student's full name.
    pub(super) fn log_order(&self, peer: PeerId, order: &HostOrder) {
        let _about = self.log_about(peer).entered();
        let is_off_the_list =
            |name| self.door.students.is_some() && self.door.student(&Folded::new(name)).is_none();
        match order {
            HostOrder::Forget { .. } => tracing::info!("a host had somebody forgotten"),
            HostOrder::SetPassword { .. } => tracing::info!("a host changed the password"),
            HostOrder::Announce { .. } => tracing::info!("a host made an announcement"),
            HostOrder::Ban { name, .. } | HostOrder::Pardon { name } if is_off_the_list(name) => {
                tracing::info!("a host banned or pardoned a name that is not on the class's list")
            }
            _ => tracing::info!(?order, "a host gave an order"),
        }
    }

    /// Only the code is logged, since a refusal's words may quote a secret.
    pub(super) fn note_refusal(&mut self, peer: Option<PeerId>, code: ErrorCode) {
        let code = json!(code).as_str().unwrap_or_default().to_owned();
        if self.context.tally.refusal_lines.allow(self.context.now) {
            let _about = peer.map(|peer| self.log_about(peer).entered());
            tracing::info!(%code, "refused");
        }
        *self.context.tally.refusals.entry(code).or_default() += 1;
    }
}
