//! The server's figures, as OpenMetrics.

use std::sync::atomic::AtomicU64;

use batalha_protocol::hosting::ServerStatus;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::{Registry, Unit};

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub fn text(status: &ServerStatus) -> String {
    let mut all = Registry::with_prefix("batalha");
    let uptime = ConstGauge::new(status.uptime_seconds);
    all.register_with_unit("uptime", "How long the server has been running", Unit::Seconds, uptime);
    all.register("connections", "Open connections", ConstGauge::new(status.connections));
    all.register("players", "People who hold a name", ConstGauge::new(status.players));
    all.register("matches_playing", "Matches being played", ConstGauge::new(status.matches_playing));
    all.register("matches_finished", "Matches that have ended", ConstCounter::new(status.matches_finished));
    all.register("moves", "Moves played", ConstCounter::new(status.moves));
    let refusals = Family::<_, Counter<u64, AtomicU64>>::default();
    for (code, &count) in &status.refusals {
        refusals.get_or_create(&[("cause", code.clone())]).inc_by(count);
    }
    all.register("refusals", "Errors sent to clients", refusals);
    all.register("commits", "Commits to the disk", ConstCounter::new(status.commits));
    all.register_with_unit(
        "commit",
        "Time spent in commits",
        Unit::Seconds,
        ConstCounter::new(status.commit_seconds),
    );
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = encode(&mut text, &all);
    text
}
