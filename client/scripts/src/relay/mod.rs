//! The proof that the suite tests something: a relay in front of our server, which changes what the server says.

mod faults;

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;
use std::time::Duration;

use futures_util::FutureExt;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::conversation::Conversation;
use crate::files::{Source, suite};
use crate::flags;
use crate::inside::Inside;
use crate::outcome::Fault;
use crate::server::{Next, TestedServer};

const HOST_KEY: &str = "0123456789abcdef0123456789abcdef";

/// One step of a script, and all that the server said because of it.
#[derive(Clone, PartialEq)]
struct Exchange {
    /// Null unless the step sent a line of JSON.
    sent: Value,
    /// Each connection's messages.
    replies: BTreeMap<String, Vec<Value>>,
    /// Whether clients get to see that the server has closed their connections.
    closes: bool,
}

type Change = fn(&mut Exchange);

struct Relay {
    server: Inside,
    change: Change,
    unread: BTreeMap<String, VecDeque<Value>>,
    /// As the clients saw them.
    exchanges: Vec<Exchange>,
}

impl Relay {
    async fn pass_on_replies(&mut self, sent: Value) -> Result<(), Fault> {
        let mut exchange = Exchange { sent, replies: BTreeMap::new(), closes: true };
        for who in self.unread.keys() {
            let replies = exchange.replies.entry(who.clone()).or_default();
            while let Next::Message(line) = self.server.next(who).await? {
                replies.push(serde_json::from_str(&line).unwrap());
            }
        }
        (self.change)(&mut exchange);
        self.exchanges.push(exchange.clone());
        for (who, replies) in exchange.replies {
            self.unread.entry(who).or_default().extend(replies);
        }
        Ok(())
    }
}

impl TestedServer for Relay {
    async fn send(&mut self, who: &str, line: &str) -> Result<(), Fault> {
        if !matches!(self.server.next(who).await?, Next::Nothing(_)) {
            // This line opens a new connection.
            self.unread.insert(who.to_owned(), VecDeque::new());
        }
        self.server.send(who, line).await?;
        self.pass_on_replies(serde_json::from_str(line).unwrap_or_default()).await
    }

    async fn next(&mut self, who: &str) -> Result<Next, Fault> {
        if let Some(message) = self.unread.get_mut(who).and_then(VecDeque::pop_front) {
            return Ok(Next::Message(message.to_string()));
        }
        Ok(match self.server.next(who).await? {
            Next::Closed if self.exchanges.last().is_some_and(|last| !last.closes) => Next::Nothing(None),
            next => next,
        })
    }

    async fn next_if_any(&mut self, who: &str) -> Result<Next, Fault> {
        self.next(who).await
    }

    async fn drop_connection(&mut self, who: &str) -> Result<(), Fault> {
        self.unread.remove(who);
        self.server.drop_connection(who).await?;
        self.pass_on_replies(Value::Null).await
    }

    async fn wait(&mut self, length: Duration) -> Result<(), Fault> {
        self.server.wait(length).await?;
        self.pass_on_replies(Value::Null).await
    }

    async fn restart(&mut self) -> Result<(), Fault> {
        self.unread.clear();
        self.server.restart().await
    }
}

/// Gives `None` if the script fails.
fn run(source: &Source, change: Change) -> Option<Vec<Exchange>> {
    let script = source.script.as_ref().unwrap();
    let folder = TempDir::new().unwrap();
    let flags = script.server.as_ref().map_or(&[][..], |(_, flags)| flags);
    let flags = flags::checked(flags, &source.place_of_its_files(folder.path()).unwrap()).unwrap();
    let config = flags::config(&flags, folder.path(), script.restarts(), HOST_KEY).unwrap();
    let server = Inside::start(config).unwrap();
    let mut relay = Relay { server, change, unread: BTreeMap::new(), exchanges: Vec::new() };
    // The inside server never makes anyone wait.
    let outcome = Conversation::new(&mut relay, Some(HOST_KEY), false).run(script).now_or_never().unwrap();
    outcome.is_ok().then_some(relay.exchanges)
}

fn first_failure<'a>(scripts: impl IntoIterator<Item = &'a Source>, change: Change) -> Option<&'a Path> {
    scripts.into_iter().find(|source| run(source, change).is_none()).map(|source| source.file.as_path())
}

#[test]
fn each_fault_passes_the_earlier_stages_and_fails_its_own() {
    let scripts = suite();
    let clean_runs: Vec<_> = scripts.iter().map(|source| (source, run(source, |_| {}).unwrap())).collect();
    for &(stage, fault, change) in faults::FAULTS {
        let is_changed = |exchange: &Exchange| {
            let mut copy = exchange.clone();
            change(&mut copy);
            copy != *exchange
        };
        // A script in which the fault changes nothing would pass again, and running it takes time.
        let touched = clean_runs.iter().filter(|(_, exchanges)| exchanges.iter().any(is_changed));
        let failed = first_failure(touched.map(|&(source, _)| source), change);
        assert!(
            failed.is_some_and(|file| file.starts_with(stage)),
            "{fault}: the first to fail is {failed:?}"
        );
    }
}

#[test]
fn another_wording_of_every_error_fails_no_script() {
    let reword = |step: &mut Exchange| step.edit("error", |error| error["message"] = json!("Não pode."));
    assert_eq!(first_failure(&suite(), reword), None);
}

#[test]
fn an_extra_field_in_every_message_fails_no_script() {
    let add_a_field =
        |step: &mut Exchange| step.messages().for_each(|message| message["mood"] = json!("fine"));
    assert_eq!(first_failure(&suite(), add_a_field), None);
}
