//! From a script's text to its steps.

use std::collections::HashSet;
use std::time::Duration;

use batalha_words::ScriptText;
use serde_json::Value;

use crate::outcome::Fault;

pub const MOST_BYTES: usize = 1 << 20;
const MOST_CONNECTIONS: usize = 100;
/// More than a day, which is the longest that a round or a break may be.
const LONGEST_WAIT: u64 = 100_000;

#[derive(Debug, Default, PartialEq)]
pub struct Script {
    /// The line with `server`, and its flags.
    pub server: Option<(usize, Vec<String>)>,
    pub steps: Vec<Step>,
}

#[derive(Debug, PartialEq)]
pub struct Step {
    pub line: usize,
    pub action: Action,
    /// The lines of comment just above it.
    pub comment: String,
}

#[derive(Debug, PartialEq)]
pub enum Action {
    Send {
        who: String,
        text: String,
    },
    /// `text` is the pattern as it was written. With `<<`, it `skips` the messages that do not match.
    Expect {
        who: String,
        pattern: Value,
        text: String,
        skips: bool,
    },
    Quiet(String),
    Drop(String),
    Closed(String),
    Wait(Duration),
    Restart,
}

impl Script {
    /// `first_line` is the number of the text's first line in its file.
    pub fn parse(text: &str, first_line: usize) -> Result<Script, Fault> {
        if text.len() > MOST_BYTES {
            return Err(Fault::at(first_line, ScriptText::ScriptTooLong));
        }
        let (mut script, mut comment, mut speakers) = (Script::default(), Vec::new(), HashSet::new());
        for (line, text) in
            (first_line..).zip(text.lines().map(str::trim)).filter(|(_, text)| !text.is_empty())
        {
            if let Some(words) = text.strip_prefix('#') {
                comment.push(words.trim());
                continue;
            }
            let word_ends =
                text.find(|c: char| c.is_whitespace() || c == '<' || c == '>').unwrap_or(text.len());
            let (word, rest) = (&text[..word_ends], text[word_ends..].trim_start());
            let Some(action) = action(word, rest).map_err(|fault| Fault { line: Some(line), ..fault })?
            else {
                if script.server.is_some() || !script.steps.is_empty() {
                    return Err(Fault::at(line, ScriptText::ServerComesFirst));
                }
                let flags = shlex::split(rest).ok_or_else(|| Fault::at(line, ScriptText::UnclosedQuote))?;
                script.server = Some((line, flags));
                continue;
            };
            match &action {
                Action::Send { .. } => _ = speakers.insert(word),
                Action::Wait(_) | Action::Restart => {}
                _ if speakers.contains(word) => {}
                _ => return Err(Fault::at(line, ScriptText::HasNotSpoken(word))),
            }
            if speakers.len() > MOST_CONNECTIONS {
                return Err(Fault::at(line, ScriptText::TooManyConnections(MOST_CONNECTIONS)));
            }
            script.steps.push(Step { line, action, comment: std::mem::take(&mut comment).join(" ") });
        }
        Ok(script)
    }

    pub fn expects_something(&self) -> bool {
        self.actions()
            .any(|action| matches!(action, Action::Expect { .. } | Action::Quiet(_) | Action::Closed(_)))
    }

    pub fn restarts(&self) -> bool {
        self.actions().any(|action| *action == Action::Restart)
    }

    pub fn total_wait(&self) -> Duration {
        self.actions()
            .map(|action| if let Action::Wait(length) = action { *length } else { Duration::ZERO })
            .sum()
    }

    pub fn uses_host_key(&self) -> bool {
        self.actions()
            .any(|action| matches!(action, Action::Send { text, .. } if text.contains(r#""$host_key""#)))
    }

    fn actions(&self) -> impl Iterator<Item = &Action> {
        self.steps.iter().map(|step| &step.action)
    }
}

/// Gives `None` for the line with `server`.
fn action(word: &str, rest: &str) -> Result<Option<Action>, Fault> {
    let who = word.to_owned();
    Ok(Some(match (word.to_lowercase().as_str(), rest.to_lowercase().as_str()) {
        ("", _) => return Err(Fault::of(ScriptText::NoSuchStep)),
        _ if let Some(text) = rest.strip_prefix('>') => {
            Action::Send { who, text: text.trim_start().to_owned() }
        }
        _ if let Some(text) = rest.strip_prefix("<<") => expectation(who, text.trim_start(), true)?,
        _ if let Some(text) = rest.strip_prefix('<') => expectation(who, text.trim_start(), false)?,
        (_, "quiet") => Action::Quiet(who),
        (_, "drops") => Action::Drop(who),
        (_, "closed") => Action::Closed(who),
        ("restart", "") => Action::Restart,
        ("wait", seconds) => {
            Action::Wait(length(seconds).ok_or_else(|| Fault::of(ScriptText::BadWait(LONGEST_WAIT)))?)
        }
        ("server", _) => return Ok(None),
        _ => return Err(Fault::of(ScriptText::NoSuchStep)),
    }))
}

fn expectation(who: String, text: &str, skips: bool) -> Result<Action, Fault> {
    match serde_json::from_str::<Value>(text) {
        Ok(pattern) if pattern.is_object() || pattern.is_string() => {
            Ok(Action::Expect { who, pattern, text: text.to_owned(), skips })
        }
        Ok(_) => Err(Fault::of(ScriptText::PatternIsNoObject)),
        Err(_) if text.contains(['“', '”']) => Err(Fault::of(ScriptText::CurlyQuotes)),
        Err(error) => {
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            Err(Fault::of(ScriptText::PatternIsNotJson(error.column(), cause)))
        }
    }
}

fn length(seconds: &str) -> Option<Duration> {
    let length = Duration::try_from_secs_f64(seconds.parse().ok()?).ok()?;
    (length <= Duration::from_secs(LONGEST_WAIT)).then_some(length)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const STEPS: usize = 10;
    const LINES: [&str; 12] = [
        r#"Ash > {"type":"hello","name":"Ash  K"}"#,
        "Ash > not JSON < at all",
        "Bia >",
        r#"Ash < {"type":"welcome","token":"$token"}"#,
        r#"Bia << {"rows":["…",1.5]}"#,
        "Ash quiet",
        "Bia drops",
        "Ash closed",
        "wait 0.5",
        "restart",
        "# a comment",
        "",
    ];

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn indentation_and_line_endings_change_nothing(
            lines in prop::collection::vec((0..LINES.len(), "[ \t\u{A0}]{0,4}", "[ \t]{0,2}\r?"), 0..20),
        ) {
            let (mut clean, mut saved) = [(); 2].map(|()| "server --rolls '14'\nAsh > 1\nBia > 2\n".to_owned()).into();
            for (index, before, after) in &lines {
                clean += &format!("{}\n", LINES[*index]);
                saved += &format!("{before}{}{after}\n", LINES[*index]);
            }
            let script = Script::parse(&clean, 1).unwrap();
            prop_assert_eq!(script.steps.len(), 2 + lines.iter().filter(|(index, ..)| *index < STEPS).count());
            prop_assert_eq!(Script::parse(&saved, 1).unwrap(), script);
        }

        #[test]
        fn any_text_is_a_script_or_has_a_fault_on_one_of_its_lines(
            words in prop::collection::vec("Ash|server|wait|restart|quiet|<|>|#|\n| |\"|[{}]|-?[0-9e.]{1,4}|\\PC", 0..30),
        ) {
            let text = words.concat();
            if let Err(fault) = Script::parse(&text, 1) {
                prop_assert!(fault.line.is_some_and(|line| (1..=text.lines().count()).contains(&line)));
            }
        }
    }
}
