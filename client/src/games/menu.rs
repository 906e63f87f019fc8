//! What a player can choose at a match, whichever screen offers it.

use batalha_protocol::{Move, Options};

#[derive(Debug, Clone, PartialEq)]
pub enum Choice {
    Play(Move),
    /// Opens the turn's second menu, such as the Pokémon to switch to.
    OpenSubmenu,
    Back,
    /// The next person has the keyboard, and nobody else is looking.
    TakeKeyboard,
    /// Adds the species at these indices of the roster to the team.
    Pick(Vec<usize>),
    Unpick,
    ConfirmTeam,
    Forfeit,
    History,
    Rematch,
    NewOpponent,
    NewMatchWith(Options),
    SaveReplay,
    Analyse,
    Leave,
}

#[derive(Debug, PartialEq)]
pub struct Menu {
    pub title: String,
    pub items: Vec<Item>,
    /// What to say of a line that names no item, where the list of numbers would not help.
    pub no_such_item: Option<String>,
    /// The index of the item that Enter alone means at a terminal.
    pub suggested: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub struct Item {
    pub number: usize,
    pub label: String,
    /// What it does, or why it cannot be chosen now.
    pub choice: Result<Choice, String>,
}

impl Menu {
    pub fn new(title: String) -> Menu {
        Menu { title, items: Vec::new(), no_such_item: None, suggested: None }
    }

    /// Adds an item under the next number.
    pub fn add(&mut self, label: String, choice: Result<Choice, String>) {
        self.items.push(Item { number: self.items.len() + 1, label, choice });
    }

    /// Adds the way out, which comes last and is number 0.
    pub fn add_zero(&mut self, label: String, choice: Choice) {
        self.items.push(Item { number: 0, label, choice: Ok(choice) });
    }
}
