//! The commands of `lab wardrobe`, and how their answers are shown.

use serde_json::{Value, json};

use super::model::{Doll, Item, ItemKind, Look, Offence, Wardrobe};
use crate::args::{Answer, Args, Outcome};
use crate::command::Command;
use crate::keyword::Keyword;
use crate::lab::Lab;
use crate::layout::{columns, joined, sections};
use crate::name::{Name, nearest};
use crate::offers::Offer;
use crate::param::{Param, Shape};
use crate::refusal::Noun;
use crate::registry::Entry;
use crate::text::Text;
use crate::values;

impl Lab for Wardrobe {
    const NAME: &str = "wardrobe";
    const TITLE: Text<'static> = Text::WardrobeLab;

    fn commands() -> Vec<Command<Wardrobe>> {
        let item = || Param::entry("item", Wardrobe::items);
        let doll = || Param::entry("doll", Wardrobe::dolls);
        let look = || Param::entry("look", Wardrobe::looks);
        let kind = || Param::keyword::<ItemKind>("kind", Text::Kind);
        let lists = |shape| {
            [("professions", Text::AskProfessions), ("places", Text::AskPlaces)]
                .map(|(name, label)| Param::parsed(name, label, values::names).shaped(shape))
        };
        let profession = || Param::parsed("profession", Text::Profession, Name::new);
        let place = Param::parsed("place", Text::Place, Name::new)
            .offering(|lab, _| known(lab, |item| &item.places).into_iter().map(Offer::new).collect());
        let new_item = [Param::new_name(Wardrobe::items), kind()].into_iter().chain(lists(Shape::Flag));
        let other_item = [item(), Param::rename(), kind().shaped(Shape::Correction)]
            .into_iter()
            .chain(lists(Shape::Correction));
        vec![
            Command::writes("item", Text::AddItem, new_item.collect(), add_item),
            Command::writes(
                "doll",
                Text::AddDoll,
                vec![Param::new_name(Wardrobe::dolls), profession()],
                add_doll,
            ),
            Command::writes(
                "look",
                Text::AddLook,
                vec![Param::new_name(Wardrobe::looks), item().shaped(Shape::Many)],
                add_look,
            ),
            Command::reads("judge", Text::JudgeLook, vec![doll(), look(), place], judge),
            Command::reads("list", Text::ListAll, vec![], list),
            Command::writes("edit-item", Text::EditItem, other_item.collect(), edit_item),
            Command::writes(
                "edit-doll",
                Text::EditDoll,
                vec![doll(), Param::rename(), profession().shaped(Shape::Correction)],
                edit_doll,
            ),
            Command::writes("edit-look", Text::EditLook, vec![look(), item().shaped(Shape::Many)], edit_look),
            Command::writes(
                "rename-look",
                Text::RenameLook,
                vec![look(), Param::parsed("name", Text::Name, Name::new)],
                edit_look,
            ),
            Command::writes("remove-item", Text::RemoveItem, vec![item()], |lab, args| {
                args.removed(&lab.remove_item(args.get("item"))?)
            }),
            Command::writes("remove-doll", Text::RemoveDoll, vec![doll()], |lab, args| {
                args.removed(&lab.remove_doll(args.get("doll"))?)
            }),
            Command::writes("remove-look", Text::RemoveLook, vec![look()], |lab, args| {
                args.removed(&lab.remove_look(args.get("look"))?)
            }),
        ]
    }
}

impl Keyword for ItemKind {
    const ALL: &[ItemKind] =
        &[ItemKind::Top, ItemKind::Bottom, ItemKind::OnePiece, ItemKind::Shoes, ItemKind::Accessory];

    fn words(self) -> &'static [&'static str] {
        match self {
            ItemKind::Top => &["top", "cima", "superior", "blusa"],
            ItemKind::Bottom => &["bottom", "baixo", "inferior"],
            ItemKind::OnePiece => &["one-piece", "vestido", "peça inteira"],
            ItemKind::Shoes => &["shoes", "calçados", "sapato", "sapatos"],
            ItemKind::Accessory => &["accessory"],
        }
    }

    fn label(self) -> Text<'static> {
        Text::ItemKind(self)
    }
}

/// The professions or the places that any item lists, each once.
fn known(lab: &Wardrobe, list: fn(&Item) -> &Vec<Name>) -> Vec<&Name> {
    let mut seen = std::collections::HashSet::new();
    lab.items().values().flat_map(list).filter(|name| seen.insert(name.key())).collect()
}

fn add_item(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let item = lab.add_item(Item {
        name: Name::new(args.get("name"))?,
        kind: ItemKind::parse(args.get("kind"))?,
        professions: values::names(args.get("professions"))?,
        places: values::names(args.get("places"))?,
    })?;
    args.says(Text::Saved(&item.name), json!(item))
}

fn edit_item(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let (id, old) = lab.items().find(args.get("item")).map(|(id, item)| (id, item.clone()))?;
    let corrected = Item {
        name: args.optional("name", Name::new)?.unwrap_or(old.name),
        kind: args.optional("kind", ItemKind::parse)?.unwrap_or(old.kind),
        professions: args.optional("professions", values::names)?.unwrap_or(old.professions),
        places: args.optional("places", values::names)?.unwrap_or(old.places),
    };
    let item = lab.correct_item(id, corrected)?;
    args.says(Text::Saved(&item.name), json!(item))
}

fn add_doll(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let doll = lab.add_doll(Doll {
        name: Name::new(args.get("name"))?,
        profession: Name::new(args.get("profession"))?,
    })?;
    args.says(Text::Saved(&doll.name), json!(doll))
}

fn edit_doll(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let (id, old) = lab.dolls().find(args.get("doll")).map(|(id, doll)| (id, doll.clone()))?;
    let name = args.optional("name", Name::new)?.unwrap_or(old.name);
    let doll = lab.correct_doll(
        id,
        Doll { name, profession: args.optional("profession", Name::new)?.unwrap_or(old.profession) },
    )?;
    args.says(Text::Saved(&doll.name), json!(doll))
}

fn add_look(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let look = lab.add_look(Name::new(args.get("name"))?, args.all("item"))?.clone();
    args.says(Text::Saved(look.name()), look_json(lab, &look))
}

fn edit_look(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let look =
        lab.correct_look(args.get("look"), args.optional("name", Name::new)?, args.all("item"))?.clone();
    args.says(Text::Saved(look.name()), look_json(lab, &look))
}

fn judge(lab: &Wardrobe, args: &Args) -> Outcome {
    let ((_, doll), (_, look)) = (lab.dolls().find(args.get("doll"))?, lab.looks().find(args.get("look"))?);
    let (lang, place) = (args.lang, Name::new(args.get("place"))?);
    let offences = lab.judge(doll, look, &place);
    let mut lines = vec![lang.text(Text::Verdict(offences.is_empty(), look.name(), &doll.name, &place))];
    let row = |offence: &Offence<'_>| {
        let faults = [
            (offence.wrong_profession, Text::NotForProfession(&doll.profession)),
            (offence.wrong_place, Text::NotForPlace(&place)),
        ];
        [
            offence.item.name.to_string(),
            joined(faults.into_iter().filter(|&(applies, _)| applies).map(|(_, text)| lang.text(text))),
        ]
    };
    if !offences.is_empty() {
        lines.extend(columns(lang, [Text::Noun(Noun::Item), Text::Why], offences.iter().map(row)));
    }
    // These are free text, so a slip is no refusal, but it is worth a word.
    for (typed, known) in
        [(&doll.profession, known(lab, |item| &item.professions)), (&place, known(lab, |item| &item.places))]
    {
        let meant = nearest(&typed.to_string(), &known).filter(|_| !known.contains(&typed));
        lines.extend(meant.map(|meant| lang.text(Text::NoItemLists(typed, &meant))));
    }
    let reasons = offences.iter().map(|offence| json!({"item": offence.item.name, "profession": offence.wrong_profession, "place": offence.wrong_place}));
    let offenders: Vec<_> = offences.iter().map(|offence| &offence.item.name).collect();
    Ok(Answer {
        lines,
        json: json!({"suits": offences.is_empty(), "offenders": offenders, "faults": reasons.collect::<Value>()}),
    })
}

fn list(lab: &Wardrobe, args: &Args) -> Outcome {
    let lang = args.lang;
    let item_row = |item: &Item| {
        [item.name.to_string(), lang.text(item.kind.label()), joined(&item.professions), joined(&item.places)]
    };
    let doll_row = |doll: &Doll| [doll.name.to_string(), doll.profession.to_string()];
    let look_row = |look: &Look| [look.name().to_string(), joined(lab.items_of(look).map(Entry::name))];
    let parts = [
        (
            Text::Items,
            columns(
                lang,
                [Text::Name, Text::Kind, Text::Professions, Text::Places],
                lab.items().values().map(item_row),
            ),
        ),
        (Text::Dolls, columns(lang, [Text::Name, Text::Profession], lab.dolls().values().map(doll_row))),
        (Text::LookList, columns(lang, [Text::Name, Text::Items], lab.looks().values().map(look_row))),
    ];
    let json = json!({
        "items": lab.items().values().collect::<Vec<_>>(),
        "dolls": lab.dolls().values().collect::<Vec<_>>(),
        "looks": lab.looks().values().map(|look| look_json(lab, look)).collect::<Value>(),
    });
    Ok(Answer { lines: sections(lang, parts), json })
}

fn look_json(lab: &Wardrobe, look: &Look) -> Value {
    json!({"name": look.name(), "items": lab.items_of(look).map(Entry::name).collect::<Vec<_>>()})
}
