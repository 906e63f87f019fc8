//! `lab`: the only place where the game meets the labs.

use std::path::PathBuf;

use batalha_labs::{Dialogue, Invocation};

use crate::failure::Failure;
use crate::screen::Screen;
use crate::screen::page::Page;
use crate::screen::plain::console::print_result;
use crate::text::Lang;

/// A command opens no screen, so that it leaves a script's input alone.
pub async fn run(
    invocation: &Invocation,
    lang: Lang,
    screen: impl FnOnce() -> Result<Screen, Failure>,
) -> Result<(), Failure> {
    match invocation.run(&folder(invocation)?, lang) {
        Some(outcome) => print_result(&outcome.map_err(Failure::Explained)?),
        None => menu(&mut screen()?, invocation).await,
    }
}

pub async fn menu(screen: &mut Screen, invocation: &Invocation) -> Result<(), Failure> {
    let lang = screen.lang();
    batalha_labs::run_menu(screen, invocation, &folder(invocation)?, lang).await
}

fn folder(invocation: &Invocation) -> Result<PathBuf, Failure> {
    match invocation.folder() {
        Some(folder) => Ok(folder),
        None => crate::saved::path("labs").map_err(Failure::System),
    }
}

impl Dialogue for Screen {
    type Stop = Failure;

    async fn choose(
        &mut self,
        title: String,
        items: Vec<String>,
        zero: String,
    ) -> Result<Option<usize>, Failure> {
        Ok(Screen::choose(self, &Page { title, items, zero, ..Page::default() }).await)
    }

    async fn ask(&mut self, question: String, offers: &[String]) -> Result<Option<String>, Failure> {
        if let (Screen::Plain(console), [_, ..]) = (&mut *self, offers) {
            console.paragraph(offers);
        }
        Ok(self.ask_suggesting(&question, "").await)
    }

    async fn show(&mut self, title: String, lines: Vec<String>) -> Result<(), Failure> {
        Screen::show(self, &title, lines).await;
        Ok(())
    }

    fn is_interactive(&self) -> bool {
        Screen::is_interactive(self)
    }

    fn has_cursor(&self) -> bool {
        self.is_live()
    }

    fn say(&mut self, line: String) {
        self.tell(line);
    }
}
