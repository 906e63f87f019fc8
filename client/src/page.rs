use crate::text::{Entry, Lang, Text};

/// A numbered menu.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Page {
    pub title: String,
    pub notes: Vec<String>,
    /// An item may have a second line of detail.
    pub items: Vec<String>,
    /// The way out, which is number 0.
    pub zero: String,
    /// A title and lines to show beside the items.
    pub aside: Option<(String, Vec<String>)>,
}

impl Page {
    pub fn new(lang: Lang, title: impl Entry, items: Vec<String>, zero: Text<'_>) -> Page {
        Page { title: lang.text(title), items, zero: lang.text(zero), ..Page::default() }
    }

    /// Each item with its number, and last the way out.
    pub fn numbered(&self) -> Vec<(usize, &str)> {
        (1..).zip(self.items.iter().map(String::as_str)).chain([(0, self.zero.as_str())]).collect()
    }
}
