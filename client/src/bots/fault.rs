//! What a bot did wrong, in words that let its author find the bug.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use batalha_protocol::{MAX_CLIENT_LINE, Question, Refusal, Request, ServerMessage, printable, to_line};

use crate::sandbox::Limit;
use crate::text::{BotText, Lang, WhyRefused};

const ENFILE: i32 = 23;
const EMFILE: i32 = 24;

#[derive(Debug)]
pub enum Cause {
    /// The interpreter, if there is one, and the system's error.
    CannotStart(Option<String>, io::Error),
    /// With its status, unless it only closed its output.
    Stopped(Option<ExitStatus>),
    Late(Duration),
    LineTooLong,
    Met(Limit),
    Refused(Refusal),
}

#[derive(Debug)]
pub struct Fault {
    pub cause: Cause,
    pub request: Request,
    pub answer: Option<String>,
    /// The end of its standard error and its debugging prints.
    pub output: String,
}

impl Fault {
    pub fn in_words(&self, lang: Lang) -> String {
        let mut sentences = vec![match &self.cause {
            Cause::CannotStart(Some(interpreter), error) if error.kind() == io::ErrorKind::NotFound => {
                lang.text(BotText::NotInstalled(interpreter))
            }
            Cause::CannotStart(_, error) => lang.text(BotText::CannotStart(&lang.text(error))),
            Cause::Stopped(Some(status)) if !status.success() => {
                lang.text(BotText::Crashed(&status.to_string()))
            }
            Cause::Stopped(_) => lang.text(BotText::Ended),
            Cause::Late(time) => lang.text(BotText::Late(time.as_millis())),
            Cause::Met(limit) => lang.text(*limit),
            Cause::LineTooLong => lang.text(BotText::LineTooLong(MAX_CLIENT_LINE)),
            Cause::Refused(refusal) => lang
                .text(BotText::Refused(&lang.text(WhyRefused(refusal.code, &printable(&refusal.message))))),
        }];
        match (&self.cause, &self.request.question) {
            (Cause::Late(_), _) => {
                sentences.push(lang.text(self.why_late()));
                if self.output.contains("KeyboardInterrupt") {
                    sentences.push(lang.text(BotText::WasInterrupted));
                }
            }
            (Cause::Refused(_), Question::Action { switch } | Question::Replace { switch })
                if !switch.is_empty() =>
            {
                let slots: Vec<String> = switch.iter().map(ToString::to_string).collect();
                sentences.push(lang.text(BotText::Allowed(&slots.join(", "))));
            }
            _ => {}
        }
        sentences.join(" ")
    }

    fn why_late(&self) -> BotText<'_> {
        // A traceback's lines of code are indented.
        let mut printed = self.output.lines().filter(|line| !line.starts_with(' '));
        if self.output.lines().any(|line| line.starts_with("{'")) {
            BotText::NotJson
        } else if printed.any(|line| line.contains(r#"{"type""#)) {
            BotText::NotAlone
        } else {
            BotText::LoopOrFlush
        }
    }

    /// Whether the machine had no room for another process, which is no bot's fault.
    pub fn is_the_machines(&self) -> bool {
        let Cause::CannotStart(_, error) = &self.cause else { return false };
        let is_out_of_files = cfg!(unix) && matches!(error.raw_os_error(), Some(ENFILE | EMFILE));
        is_out_of_files
            || matches!(
                error.kind(),
                io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory | io::ErrorKind::StorageFull
            )
    }

    /// Titles, each with a text that came from or went to the bot.
    pub fn evidence(&self, lang: Lang) -> Vec<(String, String)> {
        let request = to_line(&ServerMessage::Request(self.request.clone())).trim_end().to_owned();
        let parts = [
            (BotText::ItsAnswer, self.answer.clone().unwrap_or_default()),
            (BotText::ItsOutput, self.output.clone()),
            (BotText::TheRequest, request),
        ];
        parts
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(title, text)| (lang.text(title), text))
            .collect()
    }

    /// All of it, for a terminal.
    pub fn as_lines(&self, lang: Lang) -> Vec<String> {
        let mut lines = vec![self.in_words(lang)];
        for (title, text) in self.evidence(lang) {
            lines.push(format!("{title}:"));
            lines.extend(text.lines().map(|line| format!("    {line}")));
        }
        lines
    }
}
