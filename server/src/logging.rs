//! The program's log. A thread of its own writes it, so a paused terminal or an unread pipe holds nobody up.

use std::io::Write;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anstream::ColorChoice;
use batalha_server::host::flags::from_environment;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlocking, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Lines beyond these, waiting to be written, are dropped.
const LINES_WAITING: usize = 4096;
const REPORT_EVERY: Duration = Duration::from_secs(1);
/// How long the exit waits for a log that nobody reads.
const EXIT_PATIENCE: Duration = Duration::from_secs(2);
/// How the crates behind invitations begin. They warn of what is no fault, so they speak only if `RUST_LOG` names them.
const CHATTY_LIBRARIES: [&str; 4] = ["iroh", "noq", "netwatch", "n0_"];

pub struct Log {
    writer: NonBlocking,
    guard: WorkerGuard,
}

impl Log {
    /// Call it inside a runtime.
    pub fn start() -> Log {
        // This stream drops colours for a pipe or `NO_COLOR`, and turns them on in the classic Windows console.
        let stream = anstream::stderr();
        let has_colours = stream.current_choice() != ColorChoice::Never;
        let (writer, guard) =
            NonBlockingBuilder::default().buffered_lines_limit(LINES_WAITING).finish(stream);
        tokio::spawn(report_dropped_lines(writer.error_counter()));
        let wanted: Targets =
            from_environment("RUST_LOG").and_then(|text| text.parse().ok()).unwrap_or_default();
        // A mistyped level is read as a module's name, and must not silence the rest.
        let level = wanted.default_level().unwrap_or(LevelFilter::INFO);
        let quiet = Targets::new().with_targets(CHATTY_LIBRARIES.map(|name| (name, LevelFilter::OFF)));
        let filter = quiet.with_targets(wanted).with_default(level);
        // Left to the stream, dropping colours would take a write for each piece of a line.
        let lines = tracing_subscriber::fmt::layer()
            .with_ansi(has_colours)
            .with_target(false)
            .with_writer(writer.clone());
        tracing_subscriber::registry().with(filter).with(lines.log_internal_errors(false)).init();
        Log { writer, guard }
    }

    /// Adds a line that is meant for the host, as it is.
    pub fn say(&self, line: String) {
        let _ = self.writer.clone().write_all((line + "\n").as_bytes());
    }

    /// Writes what is left, unless nobody reads it.
    pub fn close(self) {
        let (written, wait) = mpsc::channel::<()>();
        let _ = thread::Builder::new().spawn(move || {
            drop(self.guard);
            drop(written);
        });
        let _ = wait.recv_timeout(EXIT_PATIENCE);
    }
}

async fn report_dropped_lines(counter: ErrorCounter) {
    let mut reported = 0;
    loop {
        tokio::time::sleep(REPORT_EVERY).await;
        // If this line is dropped too, the count goes up, and so it is tried again.
        if counter.dropped_lines() > reported {
            reported = counter.dropped_lines();
            tracing::warn!("{reported} lines of this log have been dropped, because it was not being read");
        }
    }
}
