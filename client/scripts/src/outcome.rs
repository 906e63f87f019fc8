use std::time::Duration;

use batalha_words::{Entry, Sentence};

/// How one script went.
#[derive(Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What `--update` would change in it.
    pub edits: Vec<Edit>,
    pub took: Duration,
}

#[derive(Debug)]
pub enum Verdict {
    Passed,
    Failed(Fault),
    /// The script itself is at fault.
    Unreadable(Fault),
    Skipped(Sentence),
}

#[derive(Debug)]
pub enum Edit {
    Mend { line: usize, pattern: String },
    Add { after: usize, step: String },
}

#[derive(Debug, Clone)]
pub struct Fault {
    pub line: Option<usize>,
    pub cause: Sentence,
    pub evidence: Box<Evidence>,
}

/// What a reader needs to see why a step failed.
#[derive(Debug, Clone, Default)]
pub struct Evidence {
    pub expected: Option<String>,
    pub came: Option<String>,
    /// Those on the script's `server` line.
    pub flags: Option<String>,
    /// The script's comment on that part.
    pub purpose: String,
    pub conversation: Vec<String>,
    /// The last lines that an outside server printed.
    pub output: Vec<String>,
}

impl Fault {
    /// For a step, whose line is added later.
    pub fn of(cause: impl Entry + Copy) -> Fault {
        Fault { line: None, cause: Sentence::of(cause), evidence: Box::default() }
    }

    pub fn at(line: usize, cause: impl Entry + Copy) -> Fault {
        Fault { line: Some(line), ..Fault::of(cause) }
    }

    /// Reports end up in logs, and a real server's secrets must not.
    pub fn without(mut self, secrets: &[String]) -> Fault {
        let hide =
            |text: &str| secrets.iter().fold(text.to_owned(), |text, secret| text.replace(secret, "…"));
        self.cause = Sentence::by(|lang| hide(&lang.text(&self.cause)));
        let Evidence { came, conversation, .. } = &mut *self.evidence;
        came.iter_mut().chain(conversation).for_each(|line| *line = hide(line));
        self
    }

    pub fn about(mut self, message: &str) -> Fault {
        self.evidence.came = Some(message.to_owned());
        self
    }
}

impl From<batalha_server::ServerError> for Fault {
    fn from(error: batalha_server::ServerError) -> Fault {
        Fault::of(&error)
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Fault {
        Fault::of(&error)
    }
}
