//! All that the client says. A language is one file with one `match`, so a missing line does not build.

mod en;
mod pt;
pub mod ranking;
pub mod story;

use batalha_protocol::battle::{Element, First, RosterKind};
use batalha_protocol::{BadText, ErrorCode, MatchId, Name};
use clap::ValueEnum;
use unicode_width::UnicodeWidthStr;

use crate::address::Address;
use crate::bot::Level;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Lang {
    Pt,
    En,
}

impl Lang {
    /// Portuguese is the course's language, so it also serves where no language is set.
    pub fn of_locale(locale: Option<&str>) -> Lang {
        let language =
            locale.and_then(|locale| locale.split(['-', '_', '.', '@']).next()).unwrap_or_default();
        if matches!(language, "" | "pt" | "C" | "POSIX") { Lang::Pt } else { Lang::En }
    }

    pub fn other(self) -> Lang {
        if self == Lang::Pt { Lang::En } else { Lang::Pt }
    }

    pub fn text(self, text: Text<'_>) -> String {
        match self {
            Lang::Pt => pt::translate(text),
            Lang::En => en::translate(text),
        }
    }
}

/// `text` with spaces after it, up to `width` terminal cells.
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

#[derive(Debug, Clone, Copy)]
pub enum Text<'a> {
    // Menus
    MenuLocalRanking,
    MenuServerRanking,
    MenuRegister,
    Title,
    MenuSolo,
    MenuLocal,
    MenuJoin,
    MenuMore,
    MenuOptions,
    MenuOtherLanguage,
    Quit,
    Back,
    Choice,
    ChooseFrom(&'a str),
    OptionLevel(Level),
    OptionRoster(RosterKind),
    OptionFirst(First),
    OptionMaxSwitches(Option<u8>),

    // Sitting down
    StillWaiting,
    AskName,
    AskNameOfSeat(usize),
    BadName(BadText),
    NameInUse(&'a Name),
    ComputerName,
    AskAddress,
    BadAddress,
    AskRoom,
    BadRoom(BadText),
    Connected(&'a Address, &'a Name),
    WaitingForPlayers(usize),
    WaitingInRoom(&'a str),
    WaitingFor(&'a str),
    WaitingForOrder(&'a str),
    WaitingForRematch,
    NotAsked,
    ForfeitHint,

    // Choosing a team
    Roster,
    OrderHint,
    ChoosesOrder(&'a Name),
    HandOver(&'a Name),
    AskPosition(usize),
    AlreadyPicked,
    NoSuchPokemon(usize),
    WrongCount(usize),
    OrderTitle,

    // The battle
    Element(Element),
    BattleBegins,
    ActivePokemon(&'a Name),
    CoinChose(&'a Name),
    TurnOf(&'a str),
    Active,
    Opponent,
    ChooseAction,
    Attack,
    Switch,
    NobodyToSwitch,
    SelectPokemon,
    TagActive,
    TagFainted,
    ChooseNext(&'a Name),
    Attacked(&'a Name, &'a Name),
    BaseDamage(u32),
    Advantage(&'a str, &'a str),
    Multiplier(u32),
    Critical,
    Missed,
    FinalDamage(u32),
    TookDamage(&'a Name, u32),
    Fainted(&'a Name),
    Switched(&'a Name, &'a Name, &'a Name),
    SentOut(&'a Name, &'a Name),
    SwitchWarning(u32, u32),
    BriefHit(&'a Name, &'a Name, u32),
    BriefCritical(&'a Name, &'a Name, u32),
    BriefMiss(&'a Name, &'a Name),

    // The end
    BattleOver,
    AllFainted(&'a str),
    Forfeited(&'a str),
    TimedOut(&'a str),
    Abandoned(&'a str),
    EndlessSwitching(u32),
    TurnLimit(u32),
    Winner(&'a str),
    Draw,
    NoWinner,
    TotalTurns(u32),
    Criticals(u32),
    Misses(u32),
    TopDamage(&'a str),
    Nobody,
    WhatNext,
    ShowHistory,
    HistoryTitle,
    PlayAgain,
    NewOpponent,
    PlayWithLimit(u8),
    RematchOffered(&'a Name),
    OpponentLeft,
    MatchNumber(MatchId),

    // Coming back
    /// Whether the server said that it was shutting down.
    LinkLost(bool),
    LinkBack,
    Away(&'a Name, Option<u64>),
    Returned(&'a Name),
    SecondsLeft(u64),
    InterruptedGame,
    ContinueAs(&'a str),
    SomeoneElse,
    ContinueGame(&'a str),
    GiveUpAndStartAnother,
    Resumed,
    InterruptedGameKept(&'a str),
    OtherGameRunning,
    CannotKeep(&'a str),
    PlayingInMemory,
    SeatNotSaved(&'a str),

    // Records
    NoRanking,
    ColumnName,
    ColumnPoints,
    ColumnWins,
    ColumnPlayed,
    NameRegistered(&'a Name),
    Registered(&'a Name, &'a str),
    KeySaved,
    KeyNotSaved(&'a str),

    // Failures
    MatchGone,
    AlreadyRegistered(&'a Name),
    RepeatedName(&'a Name),
    Refused(ErrorCode, &'a str),
    UnknownHost(&'a str),
    NothingListens(&'a Address),
    NoAnswer(&'a Address),
    NotBatalha(&'a Address),
    ConnectionLost(&'a Address),
    BrokenRules,
    TooManyNames(usize),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_language_follows_the_locale() {
        for locale in [None, Some("C"), Some("C.UTF-8"), Some("POSIX"), Some("pt-BR"), Some("pt_PT.UTF-8")] {
            assert_eq!(Lang::of_locale(locale), Lang::Pt, "{locale:?}");
        }
        for locale in ["en-US", "de", "ca_ES"] {
            assert_eq!(Lang::of_locale(Some(locale)), Lang::En, "{locale}");
        }
    }
}
