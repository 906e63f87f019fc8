//! `lab wardrobe`: does a look suit a doll and a place?

mod model;

use batalha_words::{LabText as Text, Lang};
use serde_json::{Value, json};

use crate::args::{Answer, Args, Outcome};
use crate::command::{Lab, reads, removes, writes};
use crate::layout::{columns, row, sections, with_commas};
use crate::menu::offers::Offer;
use crate::name::Name;
use crate::param::{Param, Shape, correction};
use crate::search::nearest;
use crate::values::{self, Keyword};
use model::{Doll, Fault, Item, ItemKind, Look, Wardrobe};

pub fn lab() -> Lab {
    let item = || Param::entry("item", |lab: &Wardrobe| &lab.items);
    let items = || item().shaped(Shape::Many);
    let doll = || Param::entry("doll", |lab: &Wardrobe| &lab.dolls);
    let look = || Param::entry("look", |lab: &Wardrobe| &lab.looks);
    let kind = || Param::keyword::<ItemKind>("kind", Text::Kind);
    let professions =
        || Param::parsed("professions", Text::AskProfessions, values::names).shaped(Shape::Flag);
    let places = || Param::parsed("places", Text::AskPlaces, values::names).shaped(Shape::Flag);
    let profession = || Param::parsed("profession", Text::Profession, Name::new);
    let place = Param::parsed("place", Text::Place, Name::new)
        .offering(|lab: &Wardrobe, _| lab.listed_places().into_iter().map(Offer::new).collect());
    let new_item = [Param::new_name(|lab: &Wardrobe| &lab.items), kind(), professions(), places()];
    let corrected_item = correction([item()], [Param::name(), kind(), professions(), places()]);
    let commands = vec![
        writes("item", Text::AddItem, new_item, add_item),
        writes("doll", Text::AddDoll, [Param::new_name(|lab: &Wardrobe| &lab.dolls), profession()], add_doll),
        writes("look", Text::AddLook, [Param::new_name(|lab: &Wardrobe| &lab.looks), items()], add_look),
        reads("judge", Text::JudgeLook, [doll(), look(), place], judge),
        reads("list", Text::ListAll, [], list),
        writes("edit-item", Text::EditItem, corrected_item, edit_item),
        writes("edit-doll", Text::EditDoll, correction([doll()], [Param::name(), profession()]), edit_doll),
        writes("edit-look", Text::EditLook, [look(), items()], edit_look),
        writes("rename-look", Text::RenameLook, [look(), Param::name()], edit_look),
        removes("remove-item", Text::RemoveItem, item(), Wardrobe::remove_item),
        removes("remove-doll", Text::RemoveDoll, doll(), |lab: &mut Wardrobe, name| lab.dolls.remove(name)),
        removes("remove-look", Text::RemoveLook, look(), |lab: &mut Wardrobe, name| lab.looks.remove(name)),
    ];
    Lab::new::<Wardrobe>("guarda-roupa", Text::WardrobeLab, commands)
}

impl Keyword for ItemKind {
    const TABLE: &[(ItemKind, Text<'static>, &[&str])] = &[
        (ItemKind::Top, Text::Top, &["top", "cima", "superior", "blusa"]),
        (ItemKind::Bottom, Text::Bottom, &["bottom", "baixo", "inferior"]),
        (ItemKind::OnePiece, Text::OnePiece, &["one-piece", "vestido", "peça inteira"]),
        (ItemKind::Shoes, Text::Shoes, &["shoes", "calçados", "sapato", "sapatos"]),
        (ItemKind::Accessory, Text::Accessory, &["accessory"]),
    ];
}

fn add_item(lab: &mut Wardrobe, args: &Args) -> Outcome {
    args.saved(lab.items.add(Item {
        name: args.name("name")?,
        kind: ItemKind::parse(args.get("kind"))?,
        professions: values::names(args.get("professions"))?,
        places: values::names(args.get("places"))?,
    })?)
}

fn edit_item(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let (id, old) = lab.items.find(args.get("item"))?;
    let old = old.clone();
    let corrected = Item {
        name: args.optional("name", Name::new)?.unwrap_or(old.name),
        kind: args.optional("kind", ItemKind::parse)?.unwrap_or(old.kind),
        professions: args.optional("professions", values::names)?.unwrap_or(old.professions),
        places: args.optional("places", values::names)?.unwrap_or(old.places),
    };
    args.saved(lab.correct_item(id, corrected)?)
}

fn add_doll(lab: &mut Wardrobe, args: &Args) -> Outcome {
    args.saved(lab.dolls.add(Doll { name: args.name("name")?, profession: args.name("profession")? })?)
}

fn edit_doll(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let (id, old) = lab.dolls.find(args.get("doll"))?;
    let name = args.optional("name", Name::new)?.unwrap_or(old.name.clone());
    let profession = args.optional("profession", Name::new)?.unwrap_or(old.profession.clone());
    args.saved(lab.dolls.put(id, Doll { name, profession })?)
}

fn add_look(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let look = lab.add_look(args.name("name")?, args.all("item"))?.clone();
    args.sentence(Text::Saved(&look.name), look_json(lab, &look))
}

fn edit_look(lab: &mut Wardrobe, args: &Args) -> Outcome {
    let look =
        lab.correct_look(args.get("look"), args.optional("name", Name::new)?, args.all("item"))?.clone();
    args.sentence(Text::Saved(&look.name), look_json(lab, &look))
}

fn judge(lab: &Wardrobe, args: &Args) -> Outcome {
    let lang = args.lang;
    let (_, doll) = lab.dolls.find(args.get("doll"))?;
    let (_, look) = lab.looks.find(args.get("look"))?;
    let place = args.name("place")?;
    let faults = lab.judge(doll, look, &place);
    let suits = faults.is_empty();

    let verdict = if suits { Text::Suits } else { Text::DoesNotSuit };
    let mut lines = vec![lang.text(verdict(&look.name, &doll.name, &place))];
    if !suits {
        let rows = faults.iter().map(|fault| fault_row(lang, fault, doll, &place));
        lines.extend(columns(lang, [Text::Item, Text::Why], rows));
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
    let meant = nearest(typed, listed)?;
    Some(lang.text(Text::NoItemLists(typed, &meant)))
}

fn list(lab: &Wardrobe, args: &Args) -> Outcome {
    let lang = args.lang;
    let items = lab.items.values().map(|item| {
        let kind = lang.text(item.kind.label());
        row([&item.name, &kind, &with_commas(&item.professions), &with_commas(&item.places)])
    });
    let dolls = lab.dolls.values().map(|doll| row([&doll.name, &doll.profession]));
    let looks = lab.looks.values().map(|look| row([&look.name, &with_commas(item_names(lab, look))]));
    let parts = [
        (Text::Items, columns(lang, [Text::Name, Text::Kind, Text::Professions, Text::Places], items)),
        (Text::Dolls, columns(lang, [Text::Name, Text::Profession], dolls)),
        (Text::Looks, columns(lang, [Text::Name, Text::Items], looks)),
    ];
    let json = json!({
        "items": lab.items.values().collect::<Vec<_>>(),
        "dolls": lab.dolls.values().collect::<Vec<_>>(),
        "looks": lab.looks.values().map(|look| look_json(lab, look)).collect::<Value>(),
    });
    Ok(Answer { lines: sections(lang, parts), json })
}

fn look_json(lab: &Wardrobe, look: &Look) -> Value {
    json!({"name": look.name, "items": item_names(lab, look)})
}

fn item_names<'a>(lab: &'a Wardrobe, look: &'a Look) -> Vec<&'a Name> {
    lab.items_of(look).map(|item| &item.name).collect()
}
