//! What the hub tells whoever keeps the server: its health, its figures and its refusals.

use std::time::Duration;

use batalha_protocol::ErrorCode;
use batalha_protocol::hosting::ServerStatus;
use serde_json::json;

use super::context::{Origin, PeerId};
use super::state::Hub;
use crate::allowance::Pace;

/// So that a client in a loop cannot fill the disk. The figures count every refusal.
const LOGGED_REFUSALS: Pace = Pace { burst: 300, interval: Duration::from_millis(100) };

impl Hub {
    /// The server is healthy if this says so, and the next commit succeeds.
    pub fn check_health(&mut self) -> bool {
        let can_write = self.context.store.can_write();
        if can_write {
            self.context.store.note_running_each_second(self.context.date);
        }
        can_write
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
        let (tally, (commits, commit_time)) = (&self.context.tally, self.context.store.commits);
        ServerStatus {
            uptime_seconds: (self.context.now - tally.since).as_secs(),
            connections: self.context.connections.count() as u64,
            players: self.people.count() as u64,
            matches_playing: self.matches.being_played().count() as u64,
            matches_finished: tally.matches_finished,
            moves: tally.moves,
            refusals: tally.refusals.clone(),
            commits,
            commit_seconds: commit_time.as_secs_f64(),
        }
    }

    /// Only the code is logged, since a refusal's words may quote a secret.
    pub(super) fn note_refusal(&mut self, peer: Option<PeerId>, code: ErrorCode) {
        let code = json!(code).as_str().unwrap_or_default().to_owned();
        if self.context.tally.logged_refusals.spend(LOGGED_REFUSALS, self.context.now).is_ok() {
            let _about = peer.map(|peer| self.log_about(peer).entered());
            tracing::info!(%code, "refused");
        }
        *self.context.tally.refusals.entry(code).or_default() += 1;
    }
}
