//! The window: its keys, and the bars above and below every screen.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::execute;
use crossterm::style::Print;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Wrap};
use tokio::sync::{mpsc, watch};
use tokio::time::Instant;

use super::keyboard;
use super::signals::Signals;
use super::terminal::{self, Terminal};
use crate::connection::routes::{self, Routes};
use crate::play::timing::PAUSE;
use crate::screen::attention;
use crate::screen::page::Page;
use crate::screen::plain::console::wants_no_colour;
use crate::screen::widgets::keys::Key;
use crate::screen::widgets::{self, theme};
use crate::stop;
use crate::text::{InvitationText, Lang, Text};

const MIN_WIDTH: u16 = 80;
const MIN_HEIGHT: u16 = 24;
/// Beyond this, lines are too long to follow.
const MAX_WIDTH: u16 = 150;
/// How many the title bar names. The list of who is here has them all.
const MOST_LINKS: usize = 1;

pub struct Tui {
    pub lang: Lang,
    /// Lines for the next page to show. A key clears them.
    pub notices: Vec<String>,
    /// Stays in the title bar, and may change while any screen is shown.
    pub banner: watch::Receiver<Option<String>>,
    /// Covers the title bar until the next key.
    pub news_bar: watch::Sender<Option<String>>,
    news: watch::Receiver<Option<String>>,
    routes: watch::Receiver<Routes>,
    /// The last menu and its cursor, so that a menu which is shown again keeps its place.
    pub menu: Page,
    pub cursor: usize,
    /// How many lines of that menu's aside are scrolled out of sight.
    pub aside_top: usize,
    /// The start of a name that has been typed at that menu.
    pub typed_name: String,
    /// Whether that menu is still waiting for its answer.
    pub is_choosing: bool,
    /// A key that one screen has read and left for the next.
    pub put_back: Option<Key>,
    /// Until then, a key was meant for a screen that has gone.
    deaf_until: Instant,
    has_room: bool,
    no_colour: bool,
    is_linux_console: bool,
    signals: Signals,
    keys: mpsc::Receiver<Key>,
    terminal: Terminal,
}

/// What stands around every screen.
#[derive(Default)]
pub struct Chrome<'a> {
    pub title: String,
    pub clock: Option<Span<'a>>,
    /// Each key with what it does.
    pub keys: Vec<(&'a str, Text<'a>)>,
}

impl Tui {
    pub fn new(lang: Lang) -> io::Result<Tui> {
        // Crossterm would obey `NO_COLOR` by itself, and take the black and white of a QR code too.
        crossterm::style::force_color_output(true);
        let (news_bar, news) = watch::channel(None);
        // Before raw mode, so that no signal can leave it on.
        stop::on_signal()?;
        Ok(Tui {
            news_bar,
            news,
            routes: routes::follow(),
            lang,
            notices: Vec::new(),
            banner: watch::channel(None).1,
            menu: Page::default(),
            cursor: 0,
            aside_top: 0,
            typed_name: String::new(),
            is_choosing: false,
            put_back: None,
            deaf_until: Instant::now(),
            has_room: true,
            no_colour: wants_no_colour(),
            is_linux_console: std::env::var_os("TERM").is_some_and(|term| term == "linux"),
            signals: Signals::listen()?,
            terminal: Terminal::enter()?,
            keys: keyboard::listen()?,
        })
    }

    /// The next key. It is cancel safe.
    pub async fn key(&mut self) -> Key {
        let key = self.key_or_line_break().await;
        if key == Key::LineBreak { Key::Enter } else { key }
    }

    pub async fn key_or_line_break(&mut self) -> Key {
        stop::if_requested().await;
        if let Some(key) = self.put_back.take() {
            return key;
        }
        let key = tokio::select! {
            biased;
            followed = self.signals.follow(&mut self.terminal) => followed.ok().map(|()| Key::Redraw),
            key = self.keys.recv() => key,
            Ok(()) = self.banner.changed() => Some(Key::Redraw),
            Ok(()) = self.news.changed() => Some(Key::Redraw),
            Ok(()) = self.routes.changed() => Some(Key::Redraw),
        };
        match key {
            None | Some(Key::Quit) => stop::now().await,
            // Nobody should make a move that they cannot see.
            Some(key) if key == Key::Redraw || !self.has_room || Instant::now() < self.deaf_until => {
                Key::Redraw
            }
            Some(key) => {
                attention::end_call();
                self.notices.clear();
                self.news_bar.send_if_modified(|news| news.take().is_some());
                key
            }
        }
    }

    /// For a screen that comes unasked.
    pub fn ignore_keys_on_their_way(&mut self) {
        self.deaf_until = Instant::now() + PAUSE;
    }

    pub fn draw(&mut self, chrome: Chrome<'_>, body: impl FnOnce(&mut Frame<'_>, Rect)) {
        let drawn = self.terminal.draw(|frame| {
            let area = frame.area();
            self.has_room = area.width >= MIN_WIDTH && area.height >= MIN_HEIGHT;
            if !self.has_room {
                let plea = self.lang.text(Text::MoreRoom(MIN_WIDTH, MIN_HEIGHT));
                frame.render_widget(Paragraph::new(plea).wrap(Wrap { trim: true }), area);
                return;
            }
            let rows = Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]);
            let [top, middle, bottom] = rows.areas(area.centered_horizontally(Constraint::Max(MAX_WIDTH)));
            let mut links = self.routes.borrow().in_words(self.lang);
            if self.routes.borrow().lacks_relay {
                links.insert(0, self.lang.text(InvitationText::NoRelayLabel));
            }
            chrome.draw(frame, self.lang, self.banner.borrow().as_deref(), &links, [top, bottom]);
            if let Some(news) = self.news.borrow().as_deref() {
                frame.render_widget(Clear, top);
                frame.render_widget(Line::from(news).centered().fg(theme::WARNING).reversed().bold(), top);
            }
            body(frame, middle);
            if self.is_linux_console {
                theme::fit_the_linux_console(frame.buffer_mut());
            }
            if self.no_colour {
                theme::drop_colours(frame.buffer_mut());
            }
        });
        // A terminal that cannot be written to has closed.
        if drawn.is_err() {
            stop::request();
        }
    }

    /// The terminal itself wraps `line`, and so knows it for one line when it is copied.
    pub async fn show_to_copy(&mut self, title: &str, note: &str, line: &str) {
        let notices = self.notices.clone();
        loop {
            let (keys, mut row) = (vec![("Enter", Text::KeyConfirm)], None);
            self.draw(Chrome { title: title.to_owned(), keys, clock: None }, |frame, area| {
                let text = notices.iter().map(String::as_str).chain(["", note]);
                let text = text.flat_map(|text| widgets::wrap(text, area.width, Style::new()));
                row = Some(widgets::lines(frame, area, text).y + 1);
            });
            if let Some(row) = row {
                let _ = execute!(io::stdout(), MoveTo(0, row), Print(line));
            }
            if matches!(self.key().await, Key::Enter | Key::Esc) {
                // Ratatui does not know of the line, and would leave it there.
                let _ = self.terminal.wipe();
                return;
            }
        }
    }
}

impl Drop for Tui {
    /// Leaves on the terminal whatever was said too late to be seen.
    fn drop(&mut self) {
        terminal::restore();
        for notice in &self.notices {
            let _ = writeln!(io::stdout(), "{notice}");
        }
    }
}

impl Chrome<'_> {
    fn draw(
        self,
        frame: &mut Frame<'_>,
        lang: Lang,
        banner: Option<&str>,
        links: &[String],
        [top, bottom]: [Rect; 2],
    ) {
        let mut corner: Line<'_> = links.iter().take(MOST_LINKS).map(|link| format!("{link}  ")).collect();
        let banner = banner.map(|banner| format!("{banner} ").bold());
        let has_room = |banner: &Span<'_>| {
            links.is_empty() || corner.width() + banner.width() <= usize::from(top.width) * 3 / 4
        };
        corner.extend(self.clock.or(banner.filter(has_room)));
        let [left, right] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(corner.width() as u16)])
                .spacing(1)
                .areas(top);
        let name = " BATALHA ".fg(theme::ACCENT).reversed().bold();
        frame.render_widget(Line::from(vec![name, " ".into(), self.title.bold()]), left);
        frame.render_widget(corner, right);
        let hints = self.keys.into_iter().flat_map(|(key, does)| {
            [format!(" {key}").fg(theme::ACCENT).bold(), format!(" {} ", lang.text(does)).into()]
        });
        frame.render_widget(hints.collect::<Line<'_>>(), bottom);
    }
}
