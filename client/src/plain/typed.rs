//! What a line typed at a match means.

use batalha_protocol::Folded;

use crate::console::layout;
use crate::games::menu::{Choice, Item, Menu};
use crate::text::{Lang, Text};

/// What `line` chooses, by an item's number, its label or its first word. Enter alone chooses a lone item.
pub fn typed_choice(lang: Lang, menu: &Menu, line: &str) -> Result<Choice, String> {
    let is_meant = |item: &&Item| match line.parse::<u32>() {
        Ok(number) => item.number == number,
        Err(_) => line.is_empty() || layout::is_named(&item.label, line),
    };
    let meant: Vec<&Item> = menu.items.iter().filter(is_meant).collect();
    let by_whole_label = menu.items.iter().find(|item| Folded::new(&item.label) == Folded::new(line));
    if let Some(item) = if meant.len() == 1 { Some(meant[0]) } else { by_whole_label } {
        return item.choice.clone();
    }
    let numbers: Vec<_> = menu.items.iter().map(|item| item.number.to_string()).collect();
    Err(menu.no_such_item.clone().unwrap_or_else(|| lang.text(Text::ChooseFrom(&numbers.join(", ")))))
}

pub fn is_command(line: &str) -> bool {
    is_forfeit(line) || chat_text(line).is_some()
}

pub fn chat_text(line: &str) -> Option<&str> {
    let (word, text) = line.split_once(' ').unwrap_or((line, ""));
    if word.eq_ignore_ascii_case("/chat") { Some(text.trim()) } else { None }
}

pub fn is_forfeit(line: &str) -> bool {
    ["desistir", "forfeit"].iter().any(|word| line.eq_ignore_ascii_case(word))
}
