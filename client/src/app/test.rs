//! `batalha test`: runs scripts, and reports on them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use batalha_protocol::printable;
use batalha_scripts::{Outcome, Program, Runner, RunningServer, Source, Target, report, update};
use batalha_server::host::flags::{HOST_KEY_VARIABLE, from_environment};
use batalha_words::ScriptText;
use futures_util::StreamExt;

use crate::cli::TestFlags;
use crate::connection::address::{Address, Security};
use crate::connection::known_server::KnownServer;
use crate::failure::Failure;
use crate::saved::output_file::OutputFile;
use crate::stop;
use crate::text::{InvitationText, Lang};

/// Status 1 is kept for a script that fails.
const COULD_NOT_RUN: u8 = 2;
/// What a shell gives for Ctrl-C.
const INTERRUPTED: u8 = 130;

pub async fn run(flags: &TestFlags, lang: Lang) -> Result<(), Failure> {
    let status = run_scripts(flags, lang).await.unwrap_or_else(|failure| {
        let _ = writeln!(io::stderr(), "batalha: {}", failure.explain(lang));
        COULD_NOT_RUN
    });
    if status == 0 { Ok(()) } else { Err(Failure::Status(status)) }
}

async fn run_scripts(flags: &TestFlags, lang: Lang) -> Result<u8, Failure> {
    // With --json, standard output has nothing else. A reader that has gone does not change the status.
    let say = |text: &str| match flags.json {
        true => _ = writeln!(io::stderr(), "{text}"),
        false => _ = writeln!(io::stdout(), "{text}"),
    };
    if let Some(folder) = &flags.suite_to {
        let count = write_suite(folder, flags.force, lang)?;
        say(&lang.text(ScriptText::SuiteWritten(count, &folder.to_string_lossy())));
        if flags.paths.is_empty() && !flags.suite {
            return Ok(0);
        }
    }
    let sources = find_scripts(flags, lang)?;
    if sources.is_empty() {
        return Err(Failure::Explained(lang.text(ScriptText::NoScripts)));
    }
    let is_junit =
        |text: &str| text.lines().take(2).any(|line| line.starts_with(r#"<testsuites name="batalha""#));
    let junit =
        flags.junit.as_deref().map(|path| OutputFile::new(path, is_junit, flags.force, lang)).transpose()?;

    let runner = Runner::new(target(flags, lang).await?, Duration::from_secs(flags.timeout), flags.update);
    let interrupted = stop::listen().map_err(Failure::System)?;
    let (mut run, mut is_brief) = (Vec::new(), false);
    // Dropping the outcomes kills the servers that are still running.
    let mut outcomes = Box::pin(runner.run(&sources).take_until(interrupted.cancelled()));
    for source in &sources {
        let Some(outcome) = outcomes.next().await else { break };
        if let Some(text) = report::of_one(source, &outcome, lang).filter(|_| !flags.json) {
            if !is_brief && report::is_past_a_failed_stage(source, &run) {
                is_brief = true;
                say(&lang.text(ScriptText::LaterStages));
            }
            say(if is_brief && source.is_built_in { text.lines().next().unwrap_or_default() } else { &text });
        }
        run.push((source, outcome));
    }
    drop(outcomes);

    for scripts in run.chunk_by(|(one, _), (next, _)| one.file == next.file) {
        update_file(scripts, lang)?.inspect(|changes| say(changes));
    }
    if flags.update && run.iter().all(|(_, outcome)| outcome.edits.is_empty()) {
        say(&lang.text(ScriptText::NothingToUpdate));
    }
    let summary =
        if flags.json { report::as_json(&run, lang).to_string() } else { report::summary(&run, lang) };
    let _ = writeln!(io::stdout(), "{summary}");
    if let Some(file) = junit {
        file.write(report::as_junit(&run, lang))?;
    }
    Ok(if interrupted.is_cancelled() { INTERRUPTED } else { report::exit_status(&run) })
}

/// With `--suite`, a path that is not on disk may name a part of the suite, and then only such parts are run.
fn find_scripts(flags: &TestFlags, lang: Lang) -> Result<Vec<Source>, Failure> {
    let mut suite = if flags.suite { batalha_scripts::suite() } else { Vec::new() };
    let is_a_part =
        |path: &PathBuf| !path.exists() && suite.iter().any(|source| source.file.starts_with(path));
    let (parts, paths): (Vec<_>, Vec<_>) = flags.paths.iter().cloned().partition(is_a_part);
    if let Some(unknown) = paths.iter().find(|path| flags.suite && !path.exists()) {
        let mut stages: Vec<_> = suite.iter().filter_map(|source| source.file.parent()?.to_str()).collect();
        stages.dedup();
        let unknown = printable(&unknown.to_string_lossy());
        return Err(Failure::Explained(lang.text(ScriptText::NoSuchStage(&unknown, &stages.join(", ")))));
    }
    suite.retain(|source| parts.is_empty() || parts.iter().any(|part| source.file.starts_with(part)));
    Ok(batalha_scripts::find(&paths).into_iter().chain(suite).collect())
}

async fn target(flags: &TestFlags, lang: Lang) -> Result<Target, Failure> {
    let refusal = |text| Failure::Explained(lang.text(text));
    match (&flags.server, &flags.against) {
        (Some(command), _) => {
            Program::new(command).map(Target::Program).ok_or(refusal(ScriptText::EmptyCommand))
        }
        (_, Some(_)) if flags.suite && !flags.force => Err(refusal(ScriptText::SuiteNeedsForce)),
        (_, Some(address)) => Ok(Target::Running(RunningServer {
            address: address.to_string(),
            fingerprint: trusted_key(address).await?,
            host_key: from_environment(HOST_KEY_VARIABLE),
        })),
        (None, None) => Ok(Target::Inside),
    }
}

/// Scripts may hold secrets, so what leaves this machine is encrypted. A student's own server needs no TLS on it.
async fn trusted_key(address: &Address) -> Result<Option<String>, Failure> {
    match address.security {
        _ if address.invitation.is_some() => Err(Failure::Invitation(InvitationText::NeedsAnAddress.into())),
        Some(Security::Plain) => Ok(None),
        None if address.is_loopback() => Ok(None),
        _ => {
            Ok(KnownServer::at(address.clone()).connect().await?.0.credentials.map(|shown| shown.fingerprint))
        }
    }
}

/// Writes nothing if that would replace a script that somebody has changed.
fn write_suite(folder: &Path, force: bool, lang: Lang) -> Result<usize, Failure> {
    let (mut files, (list, students)) = (Vec::new(), batalha_scripts::SUITE_CLASS);
    for (name, text) in batalha_scripts::suite_files().into_iter().chain([(Path::new(list), students)]) {
        let path = folder.join(name);
        let stage = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(stage).map_err(|error| Failure::File(stage.to_owned(), error))?;
        files.push((OutputFile::new(&path, move |old| old == text, force, lang)?, text));
    }
    files.iter().try_for_each(|(file, text)| file.write(text))?;
    Ok(batalha_scripts::suite_files().len())
}

/// `scripts` are those of one file. Returns what has changed in it, if anything has.
fn update_file(scripts: &[(&Source, Outcome)], lang: Lang) -> Result<Option<String>, Failure> {
    let edits: Vec<_> = scripts.iter().flat_map(|(_, outcome)| &outcome.edits).collect();
    let Some((source, _)) = scripts.first().filter(|_| !edits.is_empty()) else { return Ok(None) };
    let text =
        update::rewritten(source, &edits).map_err(|error| Failure::File(source.file.clone(), error))?;
    let refusal = lang.text(ScriptText::CannotUpdate(&printable(&source.file.to_string_lossy())));
    OutputFile::new(&source.file, |_| true, false, lang)?.write(&text.ok_or(Failure::Explained(refusal))?)?;
    Ok(Some(report::of_edits(source, &edits, lang)))
}
