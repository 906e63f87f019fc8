//! Our own server passes the suite.

use std::time::Duration;

use batalha_scripts::{Program, Runner, Source, Target, Verdict, report, suite, suite_files};
use batalha_words::Lang;
use futures_util::StreamExt;

/// Only a server that hangs uses this up.
const PATIENCE: Duration = Duration::from_secs(60);

async fn assert_all_pass(target: Target, scripts: &[Source]) {
    let outcomes: Vec<_> = Runner::new(target, PATIENCE, false).run(scripts).collect().await;
    let reports: Vec<_> = scripts
        .iter()
        .zip(&outcomes)
        .filter_map(|(script, outcome)| report::of_one(script, outcome, Lang::En))
        .collect();
    assert!(
        outcomes.iter().all(|outcome| matches!(outcome.verdict, Verdict::Passed)),
        "{}",
        reports.join("\n")
    );
}

#[tokio::test]
async fn every_script_passes_inside() {
    assert!(suite().len() >= 100);
    assert_all_pass(Target::Inside, &suite()).await;
}

/// A script that waits races the real clock, which a loaded machine could lose, so here it counts as skipped.
#[tokio::test]
async fn the_program_passes_with_under_a_quarter_skipped() {
    let waits = |text: &str| text.lines().any(|line| line.starts_with("wait "));
    let waiting: Vec<_> =
        suite_files().into_iter().filter(|(_, text)| waits(text)).map(|(file, _)| file).collect();
    let mut scripts = suite();
    assert!(waiting.len() * 4 < scripts.len(), "{} of {} scripts wait", waiting.len(), scripts.len());
    scripts.retain(|script| !waiting.contains(&script.file.as_path()));
    let program = Program::new(env!("CARGO_BIN_EXE_batalha-server")).unwrap();
    assert_all_pass(Target::Program(program), &scripts).await;
}
