//! The plain screen or the full one. Commands talk to either through this, so each is written once.
//!
//! A question gives `None` if the player goes back.

pub mod attention;
pub mod banner;
pub mod full;
pub mod page;
pub mod plain;
pub mod widgets;

use std::io::{self, IsTerminal};

use tokio::sync::watch;

use crate::connection::known_server::KnownServer;
use crate::connection::login::TOLD_TO_WAIT;
use crate::connection::routes;
use crate::connection::session::Session;
use crate::failure::Failure;
use crate::games::report::Report;
use crate::play::party::Party;
use crate::play::state::Exit;
use crate::play::view::View;
use crate::text::{Entry, Lang, RoomText, Text};
use banner::Banner;
use full::Tui;
use page::Page;
use plain::console::Console;

pub enum Screen {
    Plain(Console),
    Full(Box<Tui>),
}

impl Screen {
    pub fn open(lang: Lang, plain: bool) -> Result<Screen, Failure> {
        let screen = if Screen::would_be_full(plain) {
            Tui::new(lang).map(Box::new).map(Screen::Full)
        } else {
            Console::new(lang).map(Screen::Plain)
        };
        screen.map_err(Failure::System)
    }

    pub fn would_be_full(plain: bool) -> bool {
        !plain && !attention::is_dumb_terminal() && io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    pub fn lang(&self) -> Lang {
        match self {
            Screen::Plain(console) => console.lang,
            Screen::Full(tui) => tui.lang,
        }
    }

    pub fn set_lang(&mut self, lang: Lang) {
        match self {
            Screen::Plain(console) => console.lang = lang,
            Screen::Full(tui) => tui.lang = lang,
        }
    }

    /// Whether a person is typing. A script is asked no optional question, as it has no line ready for it.
    pub fn is_interactive(&self) -> bool {
        match self {
            Screen::Plain(console) => console.is_terminal,
            Screen::Full(_) => true,
        }
    }

    /// Whether a page can change while it is shown, rather than being printed again.
    pub fn is_live(&self) -> bool {
        matches!(self, Screen::Full(_))
    }

    pub fn say(&mut self, text: impl Entry) {
        self.tell(self.lang().text(text));
    }

    /// Says what went wrong, for a flow that goes on after it.
    pub fn fail(&mut self, failure: &Failure) {
        self.tell(failure.explain(self.lang()));
    }

    /// The same for any failure that leaves its session of use.
    pub fn fail_unless_fatal<T: Default>(&mut self, outcome: Result<T, Failure>) -> Result<T, Failure> {
        match outcome {
            Err(failure) if !failure.ends_session() => {
                self.fail(&failure);
                Ok(T::default())
            }
            outcome => outcome,
        }
    }

    pub fn tell(&mut self, line: String) {
        match self {
            Screen::Plain(console) => console.print(&line),
            Screen::Full(tui) => tui.notices.push(line),
        }
    }

    /// On the full screen it covers the title bar until the next key.
    pub fn news_banner(&self) -> Banner {
        if let Screen::Full(tui) = self { Banner::Drawn(tui.news_bar.clone()) } else { Banner::Printed }
    }

    pub fn show_banner(&mut self, line: String) -> Banner {
        match self {
            Screen::Plain(console) => {
                console.paragraph([line]);
                Banner::Printed
            }
            Screen::Full(tui) => {
                let (sender, receiver) = watch::channel(Some(line));
                tui.banner = receiver;
                Banner::Drawn(sender)
            }
        }
    }

    pub async fn ask(&mut self, question: impl Entry) -> Option<String> {
        self.ask_suggesting(&self.lang().text(question), "").await
    }

    /// Asks for what `label` names. An empty line goes back.
    pub async fn ask_for(&mut self, label: impl Entry) -> Option<String> {
        let question = format!("{}: ", self.lang().text(label));
        self.ask_suggesting(&question, "").await.filter(|typed| !typed.is_empty())
    }

    /// Asks for a line. Enter alone gives the `suggestion`.
    pub async fn ask_suggesting(&mut self, question: &str, suggestion: &str) -> Option<String> {
        match self {
            Screen::Plain(console) => Some(console.ask(question, suggestion).await),
            Screen::Full(tui) => tui.ask(question, suggestion, false).await,
        }
    }

    /// Asks for a name that a page's list lacks, and suggests whatever was typed at that list.
    pub async fn ask_unlisted_name(&mut self) -> Option<String> {
        let typed = if let Screen::Full(tui) = self { tui.typed_name.clone() } else { String::new() };
        self.ask_suggesting(&self.lang().text(RoomText::AskWhom), &typed)
            .await
            .filter(|name| !name.is_empty())
    }

    /// Asks for a line that onlookers must not see.
    pub async fn ask_secret(&mut self, question: impl Entry) -> Option<String> {
        let question = self.lang().text(question);
        match self {
            Screen::Plain(console) => Some(console.ask_secret(&question).await),
            Screen::Full(tui) => tui.ask(&question, "", true).await,
        }
    }

    /// The index of the item chosen, or `None` for the way out. It is cancel safe.
    pub async fn choose(&mut self, page: &Page) -> Option<usize> {
        match self {
            Screen::Plain(console) => console.choose(page).await,
            Screen::Full(tui) => tui.choose(page).await,
        }
    }

    /// Offers `entries` by their texts, and returns the value of the one chosen.
    pub async fn pick<T: Clone>(
        &mut self,
        title: impl Entry,
        entries: &[(T, impl Entry + Copy)],
        zero: Text<'_>,
    ) -> Option<T> {
        let lang = self.lang();
        let page = Page::new(lang, title, entries.iter().map(|&(_, text)| lang.text(text)).collect(), zero);
        Some(entries[self.choose(&page).await?].0.clone())
    }

    /// The first choice is the harmless one, since one Enter too many would choose it.
    pub async fn confirm(&mut self, title: impl Entry, note: &str, no_and_yes: [impl Entry; 2]) -> bool {
        let lang = self.lang();
        let mut page = Page::new(lang, title, no_and_yes.map(|text| lang.text(text)).into(), Text::Back);
        page.notes = note.lines().map(str::to_owned).collect();
        self.choose(&page).await == Some(1)
    }

    /// Shows lines to read.
    pub async fn show(&mut self, title: &str, lines: Vec<String>) {
        match self {
            Screen::Plain(console) => console.section(title, lines),
            Screen::Full(tui) => tui.show(title, lines).await,
        }
    }

    /// Says whether the host asked for the next address, which the full screen offers if it `has_others`.
    pub async fn show_qr_code(&mut self, url: &str, has_others: bool) -> bool {
        match self {
            Screen::Plain(console) => {
                console.show_qr_code(url);
                false
            }
            Screen::Full(tui) => tui.show_qr_code(url, has_others).await,
        }
    }

    /// Wipes what has been printed, so that the next person here cannot read it.
    pub fn clear(&mut self) {
        if let Screen::Plain(console) = self {
            console.clear();
        }
    }

    /// For a screen that comes unasked.
    pub fn ignore_keys_on_their_way(&mut self) {
        if let Screen::Full(tui) = self {
            tui.ignore_keys_on_their_way();
        }
    }

    /// Puts `doing` on the full screen, for a wait that takes no key.
    pub fn show_wait(&mut self, doing: Text<'_>) {
        if let Screen::Full(tui) = self {
            tui.draw_wait(doing, Vec::new());
        }
    }

    /// Waits for `work`, which the player may interrupt.
    pub async fn busy<T>(&mut self, doing: Text<'_>, work: impl Future<Output = T>) -> Option<T> {
        let Screen::Full(tui) = self else { return Some(work.await) };
        tokio::select! {
            biased;
            outcome = work => Some(outcome),
            () = tui.wait(doing) => None,
        }
    }

    /// Waits for `work` on `server`, and says so if the server makes a login wait for its turn.
    pub async fn connecting<T>(
        &mut self,
        server: &KnownServer,
        work: impl Future<Output = Result<T, Failure>>,
    ) -> Result<Option<T>, Failure> {
        let name = server.name.clone().filter(|_| server.address.invitation.is_some());
        let (mut work, place) = (Box::pin(work), name.unwrap_or_else(|| server.address.to_string()));
        tokio::select! {
            outcome = self.busy(Text::Connecting(place.trim_end_matches('.')), &mut work) => return outcome.transpose(),
            () = TOLD_TO_WAIT.notified() => {}
        }
        if let Screen::Plain(console) = self {
            console.say(Text::WaitingToGetIn);
        }
        self.busy(Text::WaitingToGetIn, work).await.transpose()
    }

    /// Finds out who `server` is, and says whether it encrypts.
    pub async fn meet(&mut self, server: &KnownServer) -> Result<Option<KnownServer>, Failure> {
        let server = self.connecting(server, server.identify()).await?;
        let Some(server) = server else { return Ok(None) };
        self.say(server.protection());
        if server.address.invitation.is_some() {
            self.follow_routes();
        }
        Ok(Some(server))
    }

    /// From now on, says whether links are direct or relayed. The full screen always has that in its title bar.
    pub fn follow_routes(&self) {
        if let Screen::Plain(console) = self {
            routes::print_changes(console.lang, |line| Banner::Printed.change(line.to_owned()));
        }
    }

    /// Shows a `line` so that it can be copied whole.
    pub async fn show_to_copy(&mut self, title: impl Entry, note: impl Entry, line: &str) {
        let (title, note) = (self.lang().text(title), self.lang().text(note));
        match self {
            Screen::Plain(console) => console.paragraph([&note, line]),
            Screen::Full(tui) => tui.show_to_copy(&title, &note, line).await,
        }
    }

    /// Plays or watches until the player leaves, or is called away.
    pub async fn play(&mut self, party: &mut Party) -> Result<Exit, Failure> {
        party.state.takes_keys = self.is_interactive();
        party.session().into_iter().for_each(Session::unsubscribe);
        let outcome = match self {
            Screen::Plain(console) => plain::play(console, party).await,
            Screen::Full(tui) => full::play(tui, party).await,
        };
        if matches!(outcome, Ok(Exit::Called) | Err(_)) {
            self.ignore_keys_on_their_way();
        }
        outcome
    }

    pub async fn replay(&mut self, view: &View) {
        match self {
            Screen::Plain(console) => plain::retell(console, view),
            Screen::Full(tui) => full::replay(tui, view, None).await,
        }
    }

    pub async fn show_analysis(&mut self, view: &View, report: &Report) {
        match self {
            Screen::Plain(console) => plain::analysis(console, report),
            Screen::Full(tui) => full::analysis(tui, view, report).await,
        }
    }
}
