//! Giving each script its server.

use std::time::{Duration, Instant};

use batalha_words::{ScriptText, Sentence};
use futures_util::{Stream, StreamExt, stream};
use tempfile::TempDir;
use tokio::sync::OnceCell;

use crate::conversation::Conversation;
use crate::files::Source;
use crate::flags;
use crate::inside::Inside;
use crate::outcome::{Edit, Fault, Outcome, Verdict};
use crate::outside::{Outside, Program, RunningServer};
use crate::script::Script;

/// An outside server's time is real.
const MOST_SECONDS_OUTSIDE: u64 = 10;
/// Scripts for an outside program spend most of their time waiting, so several run at once.
const PROGRAMS_AT_ONCE: usize = 6;

pub enum Target {
    Inside,
    Program(Program),
    Running(RunningServer),
}

pub struct Runner {
    target: Target,
    /// How long an outside server may take over a step.
    patience: Duration,
    updates: bool,
    /// Or why it cannot be asked, which then fails every script at once.
    answers_pings: OnceCell<Result<bool, Fault>>,
}

impl Runner {
    pub fn new(target: Target, patience: Duration, updates: bool) -> Runner {
        Runner { target, patience, updates, answers_pings: OnceCell::new() }
    }

    /// Their outcomes come in their order.
    pub fn run<'a>(&'a self, sources: &'a [Source]) -> impl Stream<Item = Outcome> {
        let at_once = if matches!(self.target, Target::Program(_)) { PROGRAMS_AT_ONCE } else { 1 };
        stream::iter(sources).map(|source| self.run_one(source)).buffered(at_once)
    }

    async fn run_one(&self, source: &Source) -> Outcome {
        let start = Instant::now();
        let (verdict, edits) = match self.try_script(source).await {
            Ok(edits) => (Verdict::Passed, edits),
            Err(verdict) => (verdict, Vec::new()),
        };
        Outcome { verdict, edits, took: start.elapsed() }
    }

    async fn try_script(&self, source: &Source) -> Result<Vec<Edit>, Verdict> {
        let script = source.script.as_ref().map_err(|fault| Verdict::Unreadable(fault.clone()))?;
        let updates = self.updates && !source.is_built_in;
        let expects_nothing =
            || Verdict::Unreadable(Fault::at(source.block.unwrap_or(1), ScriptText::ExpectsNothing));
        if !script.expects_something() && !updates {
            return Err(expects_nothing());
        }
        let (line, flags) =
            script.server.as_ref().map_or((None, &[][..]), |(line, flags)| (Some(*line), flags));
        let in_its_flags = |fault| Verdict::Unreadable(Fault { line, ..fault });
        let folder = TempDir::new().map_err(|error| Verdict::Failed(error.into()))?;
        let beside =
            source.place_of_its_files(folder.path()).map_err(|error| Verdict::Failed(error.into()))?;
        let flags = flags::checked(flags, &beside).map_err(in_its_flags)?;
        if let Some(why) = self.why_skipped(script) {
            return Err(Verdict::Skipped(Sentence::of(why)));
        }
        let host_key = format!("{:032x}", rand::random::<u128>());
        let outcome = match &self.target {
            Target::Inside => {
                let config = flags::config(&flags, folder.path(), script.restarts(), &host_key);
                let mut server = config.and_then(Inside::start).map_err(in_its_flags)?;
                Conversation::new(&mut server, Some(&host_key), updates).run(script).await
            }
            Target::Program(program) => {
                let (launch, answers_pings) =
                    ((program, &flags[..], folder.path()), self.answers_pings().await?);
                let server = Outside::start(launch, &host_key, answers_pings, self.patience).await;
                let mut server = server.map_err(|fault| Verdict::Failed(Fault { line, ..fault }))?;
                let outcome = Conversation::new(&mut server, Some(&host_key), updates).run(script).await;
                server.finish(outcome).await
            }
            Target::Running(running) => {
                let mut server = Outside::at(running.clone(), self.answers_pings().await?, self.patience);
                let outcome =
                    Conversation::new(&mut server, running.host_key.as_deref(), updates).run(script).await;
                let outcome = outcome.map_err(|fault| fault.without(server.secrets()));
                server.finish(outcome).await
            }
        };
        match outcome {
            Ok(edits) if edits.is_empty() && !script.expects_something() => Err(expects_nothing()),
            outcome => outcome.map_err(Verdict::Failed),
        }
    }

    fn why_skipped(&self, script: &Script) -> Option<ScriptText<'static>> {
        match &self.target {
            Target::Inside => None,
            Target::Running(_) if script.server.is_some() || script.restarts() => {
                Some(ScriptText::NeedsOwnServer)
            }
            Target::Running(running) if script.uses_host_key() && running.host_key.is_none() => {
                Some(ScriptText::NeedsHostKey)
            }
            _ if script.total_wait() > Duration::from_secs(MOST_SECONDS_OUTSIDE) => {
                Some(ScriptText::WaitsTooLong(script.total_wait().as_secs_f64(), MOST_SECONDS_OUTSIDE))
            }
            _ => None,
        }
    }

    /// A program is started once just to be asked, so that no script's server sees a connection that is not in it.
    async fn answers_pings(&self) -> Result<bool, Verdict> {
        let ask = async || {
            let home = TempDir::new()?;
            let mut server = match &self.target {
                Target::Inside => return Ok(true),
                Target::Program(program) => {
                    Outside::start((program, &[], home.path()), "key", false, self.patience).await?
                }
                Target::Running(running) => Outside::at(running.clone(), false, self.patience),
            };
            server.try_ping().await
        };
        self.answers_pings.get_or_init(ask).await.clone().map_err(Verdict::Failed)
    }
}
