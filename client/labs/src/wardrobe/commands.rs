//! The commands of `lab wardrobe`, and how their answers are shown.

use serde_json::{Value, json};

use super::model::{Doll, Fault, Item, ItemKind, Look, Wardrobe};
use crate::args::{Answer, Args, Outcome};
use crate::command::Command;
use crate::keyword::Keyword;
use crate::lab::Lab;
use crate::layout::{columns, sections, with_commas};
use crate::name::Name;
use crate::offers::Offer;
use crate::param::{Param, Shape};
use crate::refusal::Noun;
use crate::registry::Entry;
use crate::search::nearest;
use crate::text::{Lang, Text};
use crate::values;

impl Lab for Wardrobe {
    const NAME: &str = "wardrobe";
    const PORTUGUESE_NAME: &str = "guarda-roupa";
    const TITLE: Text<'static> = Text::WardrobeLab;

    fn commands() -> Vec<Command<Wardrobe>> {
        let item = || Param::entry("item", Wardrobe::items);
        let doll = || Param::entry("doll", Wardrobe::dolls);
        let look = || Param::entry("look", Wardrobe::looks);
        let kind = || Param::keyword::<ItemKind>("kind", Text::Kind);
        let professions = || Param::parsed("professions", Text::AskProfessions, values::names);
        let places = || Param::parsed("places", Text::AskPlaces, values::names);
        let profession = || Param::parsed("profession", Text::Profession, Name::new);
        let place = Param::parsed("place", Text::Place, Name::new)
            .offering(|lab: &Wardrobe, _| lab.listed_places().into_iter().map(Offer::new).collect());
        let new_item = vec![
            Param::new_name(Wardrobe::items),
            kind(),
            professions().shaped(Shape::Flag),
            places().shaped(Shape::Flag),
        ];
        let corrected_item = vec![
            item(),
            Param::rename(),
            kind().shaped(Shape::Correction),
            professions().shaped(Shape::Correction),
            places().shaped(Shape::Correction),
        ];
        vec![
            Command::writes("item", Text::AddItem, new_item, add_item),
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
            Command::writes("edit-item", Text::EditItem, corrected_item, edit_item),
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

fn add_item(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let item = lab.add_item(Item {
        name: Name::new(args.get("name"))?,
        kind: ItemKind::parse(args.get("kind"))?,
        professions: values::names(args.get("professions"))?,
        places: values::names(args.get("places"))?,
    })?;
    args.sentence(Text::Saved(&item.name), json!(item))
}

fn edit_item(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let (id, old) = lab.items().find(args.get("item"))?;
    let old = old.clone();
    let corrected = Item {
        name: args.optional("name", Name::new)?.unwrap_or(old.name),
        kind: args.optional("kind", ItemKind::parse)?.unwrap_or(old.kind),
        professions: args.optional("professions", values::names)?.unwrap_or(old.professions),
        places: args.optional("places", values::names)?.unwrap_or(old.places),
    };
    let item = lab.correct_item(id, corrected)?;
    args.sentence(Text::Saved(&item.name), json!(item))
}

fn add_doll(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let doll = lab.add_doll(Doll {
        name: Name::new(args.get("name"))?,
        profession: Name::new(args.get("profession"))?,
    })?;
    args.sentence(Text::Saved(&doll.name), json!(doll))
}

fn edit_doll(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let (id, old) = lab.dolls().find(args.get("doll"))?;
    let name = args.optional("name", Name::new)?.unwrap_or(old.name.clone());
    let profession = args.optional("profession", Name::new)?.unwrap_or(old.profession.clone());
    let doll = lab.correct_doll(id, Doll { name, profession })?;
    args.sentence(Text::Saved(&doll.name), json!(doll))
}

fn add_look(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let look = lab.add_look(Name::new(args.get("name"))?, args.all("item"))?.clone();
    args.sentence(Text::Saved(look.name()), look_json(lab, &look))
}

fn edit_look(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let look =
        lab.correct_look(args.get("look"), args.optional("name", Name::new)?, args.all("item"))?.clone();
    args.sentence(Text::Saved(look.name()), look_json(lab, &look))
}

fn judge(lab: &Wardrobe, args: &Args) -> Outcome {
    let lang = args.lang;
    let (_, doll) = lab.dolls().find(args.get("doll"))?;
    let (_, look) = lab.looks().find(args.get("look"))?;
    let place = Name::new(args.get("place"))?;
    let faults = lab.judge(doll, look, &place);
    let suits = faults.is_empty();

    let mut lines = vec![lang.text(Text::Verdict(suits, look.name(), &doll.name, &place))];
    if !suits {
        let rows = faults.iter().map(|fault| fault_row(lang, fault, doll, &place));
        lines.extend(columns(lang, [Text::Noun(Noun::Item), Text::Why], rows));
    }
    lines.extend(spelling_hint(lang, &doll.profession, &lab.listed_professions()));
    lines.extend(spelling_hint(lang, &place, &lab.listed_places()));

    let offenders: Vec<_> = faults.iter().map(|fault| &fault.item.name).collect();
    let faults: Vec<_> = faults.iter().map(fault_json).collect();
    Ok(Answer { lines, json: json!({"suits": suits, "offenders": offenders, "faults": faults}) })
}

fn fault_row(lang: Lang, fault: &Fault<'_>, doll: &Doll, place: &Name) -> [String; 2] {
    let mut reasons = Vec::new();
    if fault.wrong_profession {
        reasons.push(lang.text(Text::NotForProfession(&doll.profession)));
    }
    if fault.wrong_place {
        reasons.push(lang.text(Text::NotForPlace(place)));
    }
    [fault.item.name.to_string(), with_commas(reasons)]
}

fn fault_json(fault: &Fault<'_>) -> Value {
    json!({"item": fault.item.name, "profession": fault.wrong_profession, "place": fault.wrong_place})
}

/// Professions and places are free text, so a likely typo gets a hint rather than a refusal.
fn spelling_hint(lang: Lang, typed: &Name, listed: &[&Name]) -> Option<String> {
    if listed.contains(&typed) {
        return None;
    }
    let meant = nearest(&typed.to_string(), listed)?;
    Some(lang.text(Text::NoItemLists(typed, &meant)))
}

fn list(lab: &Wardrobe, args: &Args) -> Outcome {
    let lang = args.lang;
    let item_row = |item: &Item| {
        [
            item.name.to_string(),
            lang.text(item.kind.label()),
            with_commas(&item.professions),
            with_commas(&item.places),
        ]
    };
    let doll_row = |doll: &Doll| [doll.name.to_string(), doll.profession.to_string()];
    let look_row = |look: &Look| [look.name().to_string(), with_commas(lab.items_of(look).map(Entry::name))];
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
        (Text::Looks, columns(lang, [Text::Name, Text::Items], lab.looks().values().map(look_row))),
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
