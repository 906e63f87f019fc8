//! Analysing every bot's kept losses, on several threads.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use batalha_computer::analysis::{self, Review};
use futures_util::{StreamExt, stream};
use tokio_util::sync::CancellationToken;

use crate::contest::progress::Progress;
use crate::contest::results::Results;
use crate::contest::transcript::Transcript;
use crate::text::{Lang, ReportText};

/// By entrant, in the order of its losses. Gives `None` once it is told to `stop`.
pub async fn of_losses(
    results: &Results,
    jobs: usize,
    stop: &CancellationToken,
    lang: Lang,
) -> Option<Vec<Vec<Review>>> {
    if stop.is_cancelled() {
        return None;
    }
    let losses = || results.records.iter().flat_map(|record| record.first_losses.values());
    let start = |loss: &Transcript| {
        let (info, events, seat) = (loss.info.clone(), loss.events.clone(), loss.seat);
        tokio::task::spawn_blocking(move || analysis::review(&info, &events, seat))
    };
    let mut coming = stream::iter(losses()).map(start).buffered(jobs);
    if io::stderr().is_terminal() {
        let _ = writeln!(io::stderr(), "{}", lang.text(ReportText::Analysing(losses().count())));
    }
    let mut progress = Progress::new(0, losses().count(), Instant::now(), lang);
    let (mut by_entrant, mut done) = (Vec::new(), 0);
    for record in &results.records {
        let mut reviews = Vec::new();
        for _ in &record.first_losses {
            reviews.push(stop.run_until_cancelled(coming.next()).await??.ok()?);
            done += 1;
            progress.show(done, Instant::now());
        }
        by_entrant.push(reviews);
    }
    Some(by_entrant)
}
