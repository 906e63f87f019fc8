//! What a line typed at a match means.

use batalha_protocol::Folded;

use super::console::{chat_text, layout};
use crate::games::menu::{Choice, Menu};
use crate::text::Lang;

/// What `line` chooses, by an item's number, its label or its first word. Enter alone chooses a lone item.
pub fn typed_choice(lang: Lang, menu: &Menu, line: &str) -> Result<Choice, String> {
    if menu.items.len() == 1 && line.is_empty() {
        return menu.items[0].choice.clone();
    }
    let items: Vec<_> = menu.items.iter().map(|item| (item.number, item.label.as_str())).collect();
    let by_whole_label = items.iter().position(|(_, label)| Folded::new(label) == Folded::new(line));
    match (layout::typed_item(lang, &items, line), by_whole_label) {
        (Ok(index), _) | (Err(_), Some(index)) => menu.items[index].choice.clone(),
        (Err(numbers), None) => Err(menu.no_such_item.clone().unwrap_or(numbers)),
    }
}

pub fn is_command(line: &str) -> bool {
    is_forfeit(line) || chat_text(line).is_some()
}

pub fn is_forfeit(line: &str) -> bool {
    ["desistir", "forfeit"].iter().any(|word| line.eq_ignore_ascii_case(word))
}
