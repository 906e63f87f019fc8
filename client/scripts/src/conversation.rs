//! Going through a script's steps.

use std::collections::{HashSet, VecDeque};

use batalha_words::ScriptText;
use serde_json::Value;

use crate::outcome::{Edit, Fault};
use crate::pattern::Captures;
use crate::script::{Action, Script, Step};
use crate::server::{Next, TestedServer};
use crate::update;

/// How many lines of the conversation a failure shows.
const LINES_SHOWN: usize = 12;

pub struct Conversation<'a, Server> {
    server: &'a mut Server,
    captures: Captures,
    latest_lines: VecDeque<String>,
    /// Who has had a message.
    answered: HashSet<String>,
    /// Whether a `<` line that fails is mended instead.
    updates: bool,
    edits: Vec<Edit>,
}

impl<'a, Server: TestedServer> Conversation<'a, Server> {
    pub fn new(server: &'a mut Server, host_key: Option<&str>, updates: bool) -> Self {
        let mut captures = Captures::default();
        host_key.into_iter().for_each(|key| captures.set("host_key", key.into()));
        Conversation {
            server,
            captures,
            latest_lines: VecDeque::new(),
            answered: HashSet::new(),
            updates,
            edits: Vec::new(),
        }
    }

    /// Returns what `--update` has to change.
    pub async fn run(mut self, script: &Script) -> Result<Vec<Edit>, Fault> {
        let (records, mut speakers, mut purpose) = (!script.expects_something(), Vec::new(), "");
        for step in &script.steps {
            if !step.comment.is_empty() {
                purpose = &step.comment;
            }
            // The inside server never waits, and Ctrl-C must still get its turn.
            tokio::task::coop::consume_budget().await;
            self.server.begin_step();
            let mut outcome = self.take(step).await;
            if let Action::Send { who, .. } = &step.action {
                speakers.retain(|&speaker| speaker != who);
                speakers.insert(0, who.as_str());
            }
            if records && outcome.is_ok() {
                outcome = self.record_replies(step.line, &speakers).await;
            }
            if let Err(mut fault) = outcome {
                fault.line = Some(step.line);
                fault.evidence.flags = script.server.as_ref().map(|(_, flags)| flags.join(" "));
                (fault.evidence.purpose, fault.evidence.conversation) =
                    (purpose.to_owned(), self.latest_lines.into());
                if let Action::Expect { text, .. } = &step.action {
                    fault.evidence.expected = Some(text.clone());
                }
                return Err(fault);
            }
        }
        Ok(self.edits)
    }

    async fn take(&mut self, step: &Step) -> Result<(), Fault> {
        match &step.action {
            Action::Send { who, text } => {
                // The script's own text is shown, since a value that was filled in may be a real host key.
                self.note(format!("{who} > {text}"));
                self.server.send(who, &self.captures.fill_in(text)?).await
            }
            Action::Expect { who, pattern, skips: true, .. } => self.skip_to(who, pattern).await,
            Action::Expect { who, pattern, .. } => self.expect(who, pattern, step.line).await,
            Action::Quiet(who) => match self.server.next_if_any(who).await? {
                Next::Message(message) => Err(Fault::of(ScriptText::NotQuiet(who)).about(&message)),
                Next::Dropped => Err(Fault::of(ScriptText::HasDropped(who))),
                Next::Nothing(_) | Next::Closed => Ok(()),
            },
            Action::Closed(who) => match self.server.next(who).await? {
                Next::Closed => Ok(()),
                Next::Message(message) => Err(Fault::of(ScriptText::NotQuiet(who)).about(&message)),
                Next::Nothing(_) => Err(Fault::of(ScriptText::NotClosed(who))),
                Next::Dropped => Err(Fault::of(ScriptText::HasDropped(who))),
            },
            Action::Drop(who) => {
                self.note(format!("{who} drops"));
                self.server.drop_connection(who).await
            }
            Action::Wait(length) => {
                self.note(format!("wait {}", length.as_secs_f64()));
                self.server.wait(*length).await
            }
            Action::Restart => {
                self.note("restart".into());
                self.server.restart().await
            }
        }
    }

    async fn expect(&mut self, who: &str, pattern: &Value, line: usize) -> Result<(), Fault> {
        let next = self.server.next(who).await?;
        let message = self.message_in(next, who)?;
        if let Err(fault) = self.captures.check(pattern, &message) {
            let mended = update::mended(pattern, &message).filter(|_| self.updates).ok_or(fault)?;
            // The fields that were right may have values to capture.
            self.captures.check(&mended, &message)?;
            self.edits.push(Edit::Mend { line, pattern: update::written(&mended, &message) });
        }
        self.note(format!("{who} < {message}"));
        Ok(())
    }

    /// If none matches, the last message of the expected type is the one to explain.
    async fn skip_to(&mut self, who: &str, pattern: &Value) -> Result<(), Fault> {
        let (mut nearest, mut count) = (None, 0);
        loop {
            let message = match (self.server.next(who).await?, nearest.clone()) {
                (Next::Nothing(_) | Next::Closed, Some(fault)) => return Err(fault),
                (Next::Nothing(_), None) if count > 0 => {
                    return Err(Fault::of(ScriptText::NoneMatched(who, count)));
                }
                (next, _) => self.message_in(next, who)?,
            };
            self.note(format!("{who} < {message}"));
            let Err(fault) = self.captures.check(pattern, &message) else { return Ok(()) };
            let is_of_another_type =
                |sent: Value| pattern.get("type").is_some_and(|kind| sent.get("type") != Some(kind));
            if !serde_json::from_str(&message).is_ok_and(is_of_another_type) {
                nearest = Some(fault);
            }
            count += 1;
        }
    }

    /// For a script that has no replies in it yet.
    async fn record_replies(&mut self, line: usize, speakers: &[&str]) -> Result<(), Fault> {
        for who in speakers {
            while let Next::Message(message) = self.server.next_if_any(who).await? {
                let pattern = update::recorded(&message)
                    .ok_or_else(|| Fault::of(ScriptText::NoJsonObject).about(&message))?;
                self.edits.push(Edit::Add {
                    after: line,
                    step: format!("{who} < {}", update::written(&pattern, &message)),
                });
            }
        }
        Ok(())
    }

    fn message_in(&mut self, next: Next, who: &str) -> Result<String, Fault> {
        Err(Fault::of(match next {
            Next::Message(message) => {
                self.answered.insert(who.to_owned());
                return Ok(message);
            }
            Next::Nothing(None) => ScriptText::NothingCame(who),
            Next::Nothing(Some(waited)) => match (self.answered.is_empty(), self.answered.contains(who)) {
                (true, _) => ScriptText::NothingCameAtAll(who, waited.as_secs_f64()),
                (_, true) => ScriptText::NothingMoreCame(who, waited.as_secs_f64()),
                (_, false) => ScriptText::OnlyOthersAnswered(who, waited.as_secs_f64()),
            },
            Next::Closed => ScriptText::WasClosed(who),
            Next::Dropped => ScriptText::HasDropped(who),
        }))
    }

    fn note(&mut self, line: String) {
        if self.latest_lines.len() == LINES_SHOWN {
            self.latest_lines.pop_front();
        }
        self.latest_lines.push_back(line);
    }
}
