//! Questions and answers over standard input and output.

mod input;
pub mod layout;

use std::future::pending;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use batalha_protocol::printable;
use batalha_server::host::qr;
use crossterm::cursor::MoveTo;
use crossterm::execute;
use crossterm::terminal::{Clear, ClearType};
use tokio::sync::mpsc;

use crate::failure::Failure;
use crate::screen::attention;
use crate::screen::page::Page;
use crate::stop;
use crate::text::{Entry, ErrorText, Lang, Text, is_garbled, spread};
pub use input::chat_text;

const ASIDE_WIDTH: usize = 44;
const SHORTCUTS_A_LINE: usize = 4;

/// Prints a result for a command that asks nothing. If nobody reads it, there is no more to do.
pub fn print_result(text: &str) -> Result<(), Failure> {
    writeln!(io::stdout(), "{text}").map_err(Failure::Output)
}

/// Whether the user has asked for no colour, as <https://no-color.org> describes.
pub fn wants_no_colour() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

pub struct Console {
    pub lang: Lang,
    lines: mpsc::Receiver<String>,
    /// A piped line that came before its question.
    held: Option<String>,
    /// Whether piped lines were already waiting when the last question was answered.
    scripted: bool,
    pub is_terminal: bool,
    /// Whether the cursor stands after a question.
    asking: bool,
    question: String,
    after_blank: bool,
    /// Whether the program goes on when piped input ends.
    is_unattended: bool,
}

impl Console {
    pub fn new(lang: Lang) -> io::Result<Console> {
        stop::on_signal()?;
        Ok(Console {
            lang,
            lines: input::lines()?,
            held: None,
            scripted: false,
            is_terminal: io::stdin().is_terminal(),
            asking: false,
            question: String::new(),
            after_blank: true,
            is_unattended: false,
        })
    }

    pub fn say(&mut self, text: impl Entry) {
        self.print(&self.lang.text(text));
    }

    pub fn print(&mut self, line: &str) {
        if self.asking {
            self.asking = false;
            self.write("\n");
        }
        self.write(&format!("{line}\n"));
        self.after_blank = line.is_empty();
    }

    /// Prints `lines` with one blank line before and after.
    pub fn paragraph<S: AsRef<str>>(&mut self, lines: impl IntoIterator<Item = S>) {
        self.gap();
        for line in lines {
            self.print(line.as_ref());
        }
        self.gap();
    }

    pub fn section(&mut self, title: &str, lines: Vec<String>) {
        self.paragraph(layout::heading(&title.to_uppercase()));
        self.paragraph(lines);
    }

    /// Prints `text` as a paragraph of its own.
    pub fn announce(&mut self, text: impl Entry) {
        self.paragraph([self.lang.text(text)]);
    }

    /// A terminal is told its black and white, since a light one would show its negative.
    pub fn show_qr_code(&mut self, url: &str) {
        let is_dumb = attention::is_dumb_terminal();
        let colours =
            if io::stdout().is_terminal() && !is_dumb { ColorChoice::Always } else { ColorChoice::Never };
        self.gap();
        // The next line that is printed notices a closed output.
        let _ = writeln!(AutoStream::new(io::stdout(), colours), "{}", qr::invitation(self.lang, url));
        self.print("");
    }

    /// Wipes the screen and its scrollback, so that the next player cannot read them.
    pub fn clear(&mut self) {
        if io::stdout().is_terminal() {
            let _ = execute!(io::stdout(), MoveTo(0, 0), Clear(ClearType::All), Clear(ClearType::Purge));
        }
    }

    /// Puts `question` before the cursor, unless it is there already.
    pub fn prompt(&mut self, question: impl Entry) {
        self.put_question(&self.lang.text(question));
    }

    /// Asks for a choice, and shows the number that Enter alone stands for.
    pub fn prompt_suggesting(&mut self, number: usize) {
        self.put_question(&format!("{}[{number}] ", self.lang.text(Text::Choice)));
    }

    fn put_question(&mut self, question: &str) {
        if !self.asking {
            self.asking = true;
            self.write(question);
            question.clone_into(&mut self.question);
            self.after_blank = false;
        }
    }

    /// The answer to the open question. It is cancel safe.
    pub async fn answer(&mut self) -> String {
        let line = self.unseen_answer().await;
        if !self.is_terminal {
            self.write(&format!("{}\n", printable(&line)));
        }
        line
    }

    async fn unseen_answer(&mut self) -> String {
        stop::if_requested().await;
        let line = match self.held.take() {
            Some(line) => Some(line),
            None => self.next_line().await,
        };
        let Some(line) = line else {
            self.print("");
            return if self.is_unattended { pending().await } else { stop::now().await };
        };
        self.asking = false;
        self.scripted = !self.lines.is_empty();
        line
    }

    /// A line that comes while no question is open. It is cancel safe.
    ///
    /// From a pipe it gives only a line that has just been written and passes `is_command`. All others wait for
    /// their question, so that a script plays the same however fast the opponent is.
    pub async fn interjection(&mut self, is_command: Option<fn(&str) -> bool>) -> String {
        if self.is_terminal {
            let Some(line) = self.next_line().await else { return stop::now().await };
            return line;
        }
        if let Some(is_command) = is_command
            && !self.scripted
            && self.held.is_none()
        {
            match self.next_line().await {
                Some(line) if is_command(&line) => return line,
                line => self.held = line,
            }
        }
        pending().await
    }

    /// Notes that the piped lines which have come so far are a script, written before the match.
    pub fn expect_script(&mut self) {
        self.scripted = !self.lines.is_empty();
    }

    pub async fn ask(&mut self, question: &str, suggestion: &str) -> String {
        let hint = if suggestion.is_empty() { String::new() } else { format!("[{suggestion}] ") };
        self.put_question(&format!("{question}{hint}"));
        let line = self.answer().await;
        if line.is_empty() { suggestion.to_owned() } else { line }
    }

    pub async fn ask_secret(&mut self, question: &str) -> String {
        if !self.is_terminal {
            self.print(question);
            return self.unseen_answer().await;
        }
        #[cfg(unix)]
        let _hidden = match input::hide_typing() {
            Ok(hidden) => hidden,
            Err(error) => return stop::with(Failure::System(error)).await,
        };
        self.ask(question, "").await
    }

    pub async fn choose(&mut self, page: &Page) -> Option<usize> {
        let title = page.title.trim_end_matches([':', ' ']).to_uppercase();
        self.paragraph(layout::banner(&title, layout::TITLE_WIDTH));
        self.paragraph(page.alerts.iter().chain(&page.notes).chain(&page.clock));
        for (title, lines) in &page.asides {
            let lay_out =
                |line: &String| if line.contains('\t') { spread(line, ASIDE_WIDTH) } else { line.clone() };
            self.section(title, lines.iter().map(|line| lay_out(line).trim_end().to_owned()).collect());
        }
        let items = page.numbered();
        let rows = items.iter().map(|&(number, label)| layout::item(number, label));
        if !page.marks.is_empty() {
            self.paragraph(layout::in_columns(&page.cells()));
        } else if page.asides.is_empty() {
            self.paragraph(page.header.clone().into_iter().chain(rows));
        } else {
            // They must not read as the last lines of an aside.
            self.section(&title, rows.collect());
        }
        let shortcuts: Vec<_> =
            page.shortcuts.iter().map(|(letter, label)| format!("{letter} - {label}")).collect();
        self.paragraph(shortcuts.chunks(SHORTCUTS_A_LINE).map(|line| line.join("   ")));
        let urgent = page.urgent.and_then(|index| items.get(index)).map(|(number, _)| number.to_string());
        loop {
            self.is_unattended = page.is_unattended && !self.is_terminal;
            let line = self.ask(&self.lang.text(Text::Choice), urgent.as_deref().unwrap_or_default()).await;
            self.is_unattended = false;
            if let Some(index) = page.index_of_letter(&line) {
                return Some(index);
            }
            match layout::typed_item(self.lang, &items, &line) {
                Ok(index) => return (index < page.items.len()).then_some(index),
                Err(_) if page.items.is_empty() && !shortcuts.is_empty() => {
                    self.print(&shortcuts.join("   "))
                }
                Err(reason) => self.print(&reason),
            }
        }
    }

    /// A person whose line is not UTF-8 is asked again. A script has no other line to give.
    async fn next_line(&mut self) -> Option<String> {
        loop {
            let line = self.lines.recv().await;
            attention::end_call();
            if !line.as_deref().is_some_and(is_garbled) {
                return line;
            } else if !self.is_terminal {
                return stop::with(Failure::Usage(ErrorText::NotUtf8)).await;
            }
            let was_asking = std::mem::take(&mut self.asking);
            self.say(ErrorText::NotUtf8);
            if was_asking {
                self.put_question(&self.question.clone());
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
        if let Err(error) = output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
            stop::request_with(Failure::Output(error));
        }
    }
}

impl Drop for Console {
    /// Leaves the cursor on a line of its own, for an error or the shell.
    fn drop(&mut self) {
        attention::end_call();
        if self.asking {
            self.write("\n");
        }
    }
}
