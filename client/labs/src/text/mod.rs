//! All that the labs say. A language is one file of exhaustive matches, so a missing line does not build.

mod en;
mod pt;

use crate::houses::House;
use crate::mushrooms::{Effect, Mushroom, Size};
use crate::name::Name;
use crate::refusal::{Noun, Refusal};
use crate::{outbreak, wardrobe};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lang {
    Pt,
    En,
}

impl Lang {
    pub(crate) fn text(self, text: Text<'_>) -> String {
        match self {
            Lang::Pt => pt::translate(text),
            Lang::En => en::translate(text),
        }
    }

    pub(crate) fn refusal(self, refusal: &Refusal) -> String {
        match self {
            Lang::Pt => pt::explain(refusal),
            Lang::En => en::explain(refusal),
        }
    }

    /// `number` to two places, or as a power of ten where that would hide it or fill the line.
    pub(crate) fn decimal(self, number: f64) -> String {
        let text =
            if (0.01..1e9).contains(&number) { format!("{number:.2}") } else { format!("{number:.2e}") };
        if self == Lang::Pt { text.replace('.', ",") } else { text }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Text<'a> {
    // Menus and tables
    Labs,
    Back,
    Ask(&'a str),
    AskOptional(&'a str),
    AskCorrection(&'a str),
    AskAnother(&'a str),
    NoneToChoose(&'a str),
    NothingYet,
    CannotBeUndone,
    Saved(&'a Name),
    Removed(&'a str),
    ListAll,
    Blank,
    Name,
    Kind,
    Number,
    Row,
    YesOrNo(bool),
    Noun(Noun),

    // Mushrooms
    MushroomsLab,
    AddStock,
    AddAgent,
    SwitchOn,
    SwitchOff,
    TestMushroom,
    EditStock,
    EditAgent,
    RemoveAgent,
    Count,
    Height,
    Vitality,
    Flies,
    Stock,
    Agents,
    SizeColumn,
    EffectColumn,
    LooksColumn,
    InStock(&'a str, u64),
    SimulatorIs(bool),
    Mushroom(Mushroom),
    Looks(Mushroom),
    Size(Size),
    Effect(Effect),

    // Monsters
    MonstersLab,
    AddMonster,
    AddPlayer,
    Meet,
    ShowAgenda,
    Unmeet,
    EditMonster,
    EditPlayer,
    RemoveMonster,
    RemovePlayer,
    Description,
    Encounters,
    Monsters,
    Players,
    NewInCollection(&'a Name),

    // Houses
    HousesLab,
    AddStudent,
    AssignHouse,
    AddBehaviour,
    OpenYear,
    AddRecord,
    ShowRanking,
    CloseYear,
    ShowWinner,
    EditStudent,
    EditBehaviour,
    RemoveStudent,
    RemoveBehaviour,
    RemoveRecord,
    RemoveYear,
    Enrolment,
    HouseColumn,
    Points,
    Students,
    Behaviours,
    Years,
    OpenRecords,
    Assigned(&'a Name, &'a str),
    YearOpened(u16),
    Recorded(i32, &'a str),
    WonBy(u16, &'a str),
    NobodyWon(u16),
    YearIs(u16, bool),
    House(House),

    // Outbreak
    OutbreakLab,
    AddRegion,
    AddBulletin,
    ShowReport,
    ListRegions,
    EditRegion,
    EditBulletin,
    RemoveRegion,
    RemoveBulletin,
    Population,
    Within,
    Date,
    DateColumn,
    Until,
    Cases,
    Deaths,
    Healthy,
    Zombies,
    Uncovered,
    BulletinSaved(usize, &'a Name, u64),
    RegionKind(outbreak::Kind),

    // Wardrobe
    WardrobeLab,
    AddItem,
    AddDoll,
    AddLook,
    JudgeLook,
    EditItem,
    EditDoll,
    EditLook,
    RenameLook,
    RemoveItem,
    RemoveDoll,
    RemoveLook,
    AskProfessions,
    AskPlaces,
    Profession,
    Professions,
    Place,
    Places,
    Items,
    Dolls,
    LookList,
    Why,
    NotForProfession(&'a Name),
    NotForPlace(&'a Name),
    NoItemLists(&'a Name, &'a str),
    Verdict(bool, &'a Name, &'a Name, &'a Name),
    ItemKind(wardrobe::Kind),
}
