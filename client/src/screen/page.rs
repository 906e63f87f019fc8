use batalha_protocol::{Folded, Name};

use crate::text::{Entry, Lang, Text, fit_name};
use crate::tournament::Board;

/// So many columns, with names of this width, fit the smallest screen.
pub const COLUMNS: usize = 3;
const NAME_WIDTH: usize = 18;

/// A numbered menu.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Page {
    pub title: String,
    /// Notes that come first, and stand out.
    pub alerts: Vec<String>,
    pub notes: Vec<String>,
    /// The names of the columns, where the items are the rows of a table.
    pub header: Option<String>,
    /// An item may have a second line of detail.
    pub items: Vec<String>,
    /// The numbers of the items, where they are not simply 1, 2, 3.
    pub numbers: Vec<usize>,
    /// The index of the item that the cursor starts on.
    pub suggested: usize,
    /// The index of an item that asks for an answer. When it comes, Enter chooses it.
    pub urgent: Option<usize>,
    /// The way out, which is number 0. It is not listed if it is empty.
    pub zero: String,
    /// Whether the way out leaves more than this page.
    pub quits: bool,
    /// Whether the items are names, and last "Type a name". Typing then moves the cursor.
    pub lists_names: bool,
    /// Whether a paste on the full screen chooses the index after the last item, and goes to the next question.
    pub takes_paste: bool,
    /// One for each of the first items. A page that has any shows its items in columns.
    pub marks: Vec<char>,
    /// Whether it stays when piped input ends.
    pub is_unattended: bool,
    /// Titles, each with lines to show beside the items.
    pub asides: Vec<(String, Vec<String>)>,
    /// More choices, each by a letter. Their indices follow those of the items.
    pub shortcuts: Vec<(char, String)>,
    /// A countdown. Plain mode does not print the page again for each second of it.
    pub clock: Option<String>,
    /// On the full screen, a tournament to draw in place of the asides. The items are then its tables.
    pub board: Option<Board>,
    /// An address that the full screen draws as a QR code, where it has room.
    pub qr_code: Option<String>,
}

impl Page {
    pub fn new(lang: Lang, title: impl Entry, items: Vec<String>, zero: Text<'_>) -> Page {
        let quits = matches!(zero, Text::Quit | Text::StopServer);
        Page { title: lang.text(title), items, zero: lang.text(zero), quits, ..Page::default() }
    }

    /// Each item with its number, and last the way out.
    pub fn numbered(&self) -> Vec<(usize, &str)> {
        let numbers = (0..).map(|index| self.number_of(index));
        let way_out = (!self.zero.is_empty()).then_some((0, self.zero.as_str()));
        numbers.zip(self.items.iter().map(String::as_str)).chain(way_out).collect()
    }

    /// Each item with its number and its mark, all as wide as a column.
    pub fn cells(&self) -> Vec<String> {
        let marks = self.marks.iter().copied().chain(std::iter::repeat(' '));
        let cell = |((number, item), mark)| {
            format!("{number:>3} {mark} {}", fit_name(&Name::sanitized(item), NAME_WIDTH))
        };
        self.numbered().into_iter().zip(marks).map(cell).collect()
    }

    pub fn index_of(&self, number: usize) -> Option<usize> {
        (0..self.items.len()).find(|&index| self.number_of(index) == number)
    }

    /// The name that is `typed`, or else the first that begins so, or else the last item.
    pub fn index_of_name(&self, typed: &str) -> usize {
        let (typed, last) = (Folded::new(typed), self.items.len().saturating_sub(1));
        let names = || self.items[..last].iter().map(|item| Folded::new(item));
        let same = names().position(|name| name == typed);
        same.or_else(|| names().position(|name| name.as_str().starts_with(typed.as_str()))).unwrap_or(last)
    }

    pub fn index_of_letter(&self, typed: &str) -> Option<usize> {
        let position =
            self.shortcuts.iter().position(|(letter, _)| typed.eq_ignore_ascii_case(&letter.to_string()))?;
        Some(self.items.len() + position)
    }

    /// Whether it has something beside its items that may be too long to see.
    pub fn scrolls(&self) -> bool {
        !self.asides.is_empty() || self.board.is_some()
    }

    pub fn highest_number(&self) -> usize {
        self.numbers.iter().copied().max().unwrap_or(self.items.len())
    }

    fn number_of(&self, index: usize) -> usize {
        self.numbers.get(index).copied().unwrap_or(index + 1)
    }
}
