use std::ops::RangeInclusive;
use std::path::PathBuf;

/// Why a command did nothing. The catalogues put it into words.
#[derive(Debug)]
pub enum Refusal {
    /// The most characters that a name may have.
    BadName(usize),
    EmptyList,
    NotWhole(String),
    AmbiguousNumber(String),
    OutOfRange(String, RangeInclusive<i64>),
    NotANumber(String),
    NotADate(String),
    NotOneOf {
        typed: String,
        words: Vec<&'static str>,
        nearest: Option<String>,
    },
    /// What was typed, and how many rows there are.
    NoSuchRow(String, usize),
    Exists(Noun, String),
    Unknown {
        noun: Noun,
        typed: String,
        nearest: Option<String>,
    },
    /// The number, and who has it.
    NumberTaken(u64, String),
    /// What cannot be removed, and the kind and names of the entries that use it.
    InUse(String, Noun, Vec<String>),
    NothingToChange,

    SimulatorOff,
    OutOfStock,
    StockFull,
    BadHeight,

    /// The player, and the monster.
    NeverMet(String, String),

    NoOpenYear,
    NoYears,
    YearIsOpen(u16),
    NoHouse(String),
    HouseIsFixed(String, u16),
    YearHasRecords(u16),

    SlashInName,
    AmbiguousRegion(String, Vec<String>),
    KindNotSmaller(String),
    HasBulletins(String),
    HasSubregions(String),
    /// The region, and how many of its people no other subregion covers.
    TooManyPeople(String, u64),
    /// The region, and how many healthy people it has left.
    TooManyVictims(String, u64),
    /// The region, and the fewest people that it can have.
    TooFewPeople(String, u64),

    IncompleteLook(String),
    ItemTwice(String),

    /// The file, and the line at which it stops making sense, if there is one.
    Damaged(PathBuf, Option<usize>),
    LaterFormat(PathBuf, u32),
    File(PathBuf, std::io::Error),
}

/// A kind of entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Noun {
    Agent,
    Monster,
    Player,
    Student,
    Behaviour,
    Year,
    Region,
    Item,
    Doll,
    Look,
}
