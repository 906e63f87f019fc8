//! Questions and answers over standard input and output.

use std::io::{self, IsTerminal, Write};

use batalha_protocol::printable;
use tokio::sync::mpsc;

use super::{input, layout};
use crate::failure::Failure;
use crate::text::{Lang, Text};

pub struct Console {
    pub lang: Lang,
    lines: mpsc::Receiver<String>,
    /// A piped line that came before its question.
    held: Option<String>,
    /// Whether piped lines were already waiting when the last question was answered.
    scripted: bool,
    is_terminal: bool,
    /// Whether the cursor stands after a question.
    asking: bool,
    after_blank: bool,
    output_closed: bool,
}

impl Console {
    pub fn new(lang: Lang) -> Result<Console, Failure> {
        Ok(Console {
            lang,
            lines: input::lines().map_err(Failure::System)?,
            held: None,
            scripted: false,
            is_terminal: io::stdin().is_terminal(),
            asking: false,
            after_blank: true,
            output_closed: false,
        })
    }

    /// Whether a person is typing. A piped run gets no question that its script could not foresee.
    pub fn is_interactive(&self) -> bool {
        self.is_terminal
    }

    pub fn say(&mut self, text: Text<'_>) {
        self.print(&self.lang.text(text));
    }

    pub fn print(&mut self, line: &str) {
        if std::mem::take(&mut self.asking) {
            self.write("\n");
        }
        self.write(&format!("{line}\n"));
        self.after_blank = line.is_empty();
    }

    /// Prints `lines` with one blank line before and after.
    pub fn paragraph<S: AsRef<str>>(&mut self, lines: impl IntoIterator<Item = S>) {
        self.gap();
        lines.into_iter().for_each(|line| self.print(line.as_ref()));
        self.gap();
    }

    /// Prints `text` as a paragraph of its own.
    pub fn announce(&mut self, text: Text<'_>) {
        self.paragraph([self.lang.text(text)]);
    }

    /// Wipes the screen and its scrollback, so that the next player cannot read them.
    pub fn clear(&mut self) {
        if io::stdout().is_terminal() {
            self.write("\x1b[H\x1b[2J\x1b[3J");
        }
    }

    /// Puts `question` before the cursor, unless it is there already.
    pub fn prompt(&mut self, question: Text<'_>) {
        if !std::mem::replace(&mut self.asking, true) {
            self.write(&self.lang.text(question));
            self.after_blank = false;
        }
    }

    /// The answer to the open question. It is cancel safe.
    pub async fn answer(&mut self) -> Result<String, Failure> {
        let line = match self.held.take() {
            _ if self.output_closed => None,
            Some(line) => Some(line),
            None => self.lines.recv().await,
        };
        let Some(line) = line else {
            self.print("");
            return Err(Failure::Quit);
        };
        if !self.is_terminal {
            self.write(&format!("{}\n", printable(&line)));
        }
        self.asking = false;
        self.scripted = !self.lines.is_empty();
        Ok(line)
    }

    /// A line that comes while no question is open. It is cancel safe.
    ///
    /// From a pipe it gives only a line that has just been written and passes `is_command`. All others wait for
    /// their question, so that a script plays the same however fast the opponent is.
    pub async fn interjection(&mut self, is_command: Option<fn(&str) -> bool>) -> Result<String, Failure> {
        if self.is_terminal {
            return self.lines.recv().await.ok_or(Failure::Quit);
        }
        if let Some(is_command) = is_command.filter(|_| !self.scripted && self.held.is_none()) {
            match self.lines.recv().await {
                Some(line) if is_command(&line) => return Ok(line),
                line => self.held = line,
            }
        }
        std::future::pending().await
    }

    /// Notes that the piped lines which have come so far are a script, written before the match.
    pub fn expect_script(&mut self) {
        self.scripted = !self.lines.is_empty();
    }

    pub async fn ask(&mut self, question: Text<'_>) -> Result<String, Failure> {
        self.prompt(question);
        self.answer().await
    }

    /// Offers `items` by number, and `zero` as 0. Returns the index of the item, or `None` for 0.
    pub async fn choose(
        &mut self,
        title: &str,
        items: &[String],
        zero: Text<'_>,
    ) -> Result<Option<usize>, Failure> {
        self.paragraph(layout::banner(title, layout::TITLE_WIDTH));
        self.paragraph(layout::menu(items, &self.lang.text(zero)));
        loop {
            let line = self.ask(Text::Choice).await?;
            match layout::menu_choice(self.lang, &line, items, zero) {
                Ok(choice) => return Ok(choice),
                Err(reason) => self.print(&reason),
            }
        }
    }

    fn gap(&mut self) {
        if !self.after_blank {
            self.print("");
        }
    }

    fn write(&mut self, text: &str) {
        let mut output = io::stdout().lock();
        self.output_closed |= output.write_all(text.as_bytes()).and_then(|()| output.flush()).is_err();
    }
}

impl Drop for Console {
    /// Leaves the cursor on a line of its own, for an error or the shell.
    fn drop(&mut self) {
        if self.asking {
            self.write("\n");
        }
    }
}
