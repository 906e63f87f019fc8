//! The keys, alike on every system.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// A character of a paste. It is text for a field, and never a choice.
    Pasted(char),
    Enter,
    /// An Enter that came with more right behind it, as in a paste that the terminal did not mark.
    LineBreak,
    Esc,
    Backspace,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    /// Nothing was pressed, but the screen is out of date.
    Redraw,
    /// Ctrl-C, or the terminal has closed.
    Quit,
}
