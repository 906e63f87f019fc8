//! All that the client says. A language is one file with one `match`, so a missing line does not build.

pub mod analysis;
mod en;
mod pt;
pub mod race;
pub mod ranking;
pub mod story;

use std::path::Path;

use batalha_protocol::battle::{Element, First, RosterKind, Species};
use batalha_protocol::glori::{Colour, Effect, Mode};
use batalha_protocol::{BadText, EndReason, ErrorCode, Folded, MatchId, Name};
use clap::ValueEnum;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::address::Address;
use crate::replay::Flaw;
use batalha_computer::Level;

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

    /// `number` to two places, with this language's separator.
    pub fn decimal(self, number: f64) -> String {
        format!("{number:.2}").replace('.', if self == Lang::Pt { "," } else { "." })
    }

    pub fn text(self, text: Text<'_>) -> String {
        match self {
            Lang::Pt => pt::translate(text),
            Lang::En => en::translate(text),
        }
    }
}

pub fn join_names<'a>(names: impl IntoIterator<Item = &'a Name>, separator: &str) -> String {
    names.into_iter().map(Name::as_str).collect::<Vec<_>>().join(separator)
}

/// `text` with spaces after it, up to `width` terminal cells.
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// `text` in exactly `width` cells.
pub fn fit(text: &str, width: usize) -> String {
    if text.width() <= width {
        return pad(text, width);
    }
    let mut used = 1;
    let kept = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used <= width
    });
    pad(&kept.chain(['…']).collect::<String>(), width)
}

/// How many of a bar's `cells` are full: at least one while HP is above 0, and all only when unhurt.
pub fn filled_cells(hp: u16, max_hp: u16, cells: usize) -> usize {
    (usize::from(hp) * cells / usize::from(max_hp.max(1))).max(usize::from(hp > 0))
}

/// The indices of the species that `typed` may mean: the one with that number, then those with it in their name.
pub fn search(roster: &[Species], typed: &str) -> Vec<usize> {
    let bare =
        |text: &str| Folded::new(text).as_str().nfd().filter(|&c| !is_combining_mark(c)).collect::<String>();
    let numbered = typed
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1))
        .filter(|&index| index < roster.len());
    let typed = bare(typed.trim());
    let named = (0..roster.len())
        .filter(|&index| Some(index) != numbered && bare(roster[index].name.as_str()).contains(&typed));
    numbered.into_iter().chain(named).collect()
}

#[derive(Debug, Clone, Copy)]
pub enum Text<'a> {
    // Menus
    MenuLabs,
    MenuGlori,
    MenuHost,
    MenuHostOnly,
    MenuWatch,
    MenuReplay,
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
    AnotherName,
    LeftOut,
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
    NothingMatches,
    SearchHint(usize, usize),
    TakeKeyboard(&'a Name),
    TeamOf(&'a Name),
    ConfirmOrder,
    TeamIsSecret,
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
    History,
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

    // The network
    Released(&'a Name),
    PlayGloriWithAnyone,
    SitWith(&'a str),
    StillWaitingAtTables(usize),
    Connecting(&'a Address),
    Servers,
    Searching,
    NothingFound,
    TypeAddress,
    ThisMachine,
    LastUsed,
    NoAnswerYet,
    MatchCount(usize),
    IsWaiting(&'a str),
    Tables,
    PlayAnyone,
    PrivateRoom,
    Matches,
    Ranking,
    HostingAt(&'a str),
    NoNetwork,
    HowToJoin,
    OrType(&'a str),
    StopServer,
    StopServerTitle,
    KeepHosting,
    /// How many, and whether they are kept.
    MatchesInterrupted(usize, bool),
    ReplayFlaw(usize, &'a Flaw),
    StillBeingPlayed(usize),

    // Watching, chat and replays
    ReplayIncomplete(MatchId),
    Watching,
    WatchHint,
    Chat,
    HistoryAndChat,
    NobodyToChat,
    SaveReplay,
    ReplaySaved(&'a Path),
    ReplayNotSaved(&'a str),
    AskReplayFile,
    Replay,
    StepOf(usize, usize),
    BadChat(BadText),

    // The full screen
    MoreRoom(u16, u16),
    TurnNumber(u32),
    YourTurn(&'a Name),
    TimeLeft,
    Deals,
    Takes,
    FlashMiss,
    FlashCritical,
    LeaveMatch,
    KeepPlaying,
    GiveUp,
    GiveUpAs(&'a Name),
    LeaveKeepingSeat,
    KeyMove,
    KeyChoose,
    KeyShortcut,
    KeyConfirm,
    KeyBack,
    KeyLeave,
    KeyScroll,
    KeyUndo,
    KeySearch,
    KeySend,
    KeyChat,
    KeyHistory,
    KeyStep,
    KeyLeap,
    KeyEnds,

    // GLORI
    NotRanked,
    ComputersStillPlaying,
    Glori,
    WhoPlays,
    RaceTable(Mode, u8),
    Colour(Colour),
    Place(u8),
    /// The effect, and the square on which the pawn ends up.
    RollOutcome(Effect, u8),
    RaceEnded(EndReason),
    SeatsHint,
    PairsHint,
    PersonHere,
    PersonOnNetwork,
    Begin,
    Players,
    StartSquare,
    FinishSquare,
    LegendBack,
    LegendForward,
    LegendRestart,
    LegendColours,
    OnSquare(u8),
    OnSquareLosingTurn(u8),
    RollsForOrder,
    RaceOrder(&'a str),
    RollDie,
    RollOrEnter,
    Rolled(&'a Name, u8),
    NeedsExactly(u8),
    Skipped(&'a Name),
    Arrived(&'a Name, &'a str),
    LeftRace(&'a Name, &'a str),
    TakesPlace(&'a Name, &'a str),
    FreeToGo,
    RaceOver,
    Winners(&'a str),
    RaceRow(&'a Name, u32, &'a str),
    MeanRolls(&'a str),

    // Analysis
    AnalyseBattle,
    Analysis,
    Analysing(usize),
    ChartTitle(&'a Name, &'a Name),
    ChancesAt(usize, &'a Name, i32, &'a Name, i32),
    MistakesTitle,
    NoMistakes,
    Mistake(u32, &'a Name, &'a Name),
    BetterMove(&'a str, i32, &'a str, i32),
    ToAttackWith(&'a Name),
    ToBringIn(&'a Name),
    LuckTitle,
    Luck(&'a Name, i32),
    Estimates,
    EstimatesMethod,

    // Failures
    NoSuchFile(&'a Path),
    BattleFlags,
    NotABattle,
    BadTableSize,
    GloriFlags,
    NothingToWatch,
    RosterFileElsewhere,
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
