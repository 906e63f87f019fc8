//! The commands of `lab monsters`, and how their answers are shown.

use serde_json::{Value, json};

use super::model::{AgendaEntry, Bestiary, Monster, Player};
use crate::args::{Answer, Args, Outcome};
use crate::command::Command;
use crate::lab::Lab;
use crate::layout::{columns, sections};
use crate::name::Name;
use crate::param::{Param, Shape};
use crate::registry::Entry;
use crate::text::{Lang, Text};
use crate::values;

impl Lab for Bestiary {
    const NAME: &str = "monsters";
    const PORTUGUESE_NAME: &str = "monstros";
    const TITLE: Text<'static> = Text::MonstersLab;

    fn commands() -> Vec<Command<Bestiary>> {
        let monster = || Param::entry("monster", Bestiary::monsters);
        let player = || Param::entry("player", Bestiary::players);
        let description = || Param::parsed("description", Text::Description, Name::new);
        let free_number = Param::checked("number", Text::Number, |lab: &Bestiary, typed| {
            lab.require_free_number(values::count(typed)?, None)
        });
        let corrected_number = Param::parsed("number", Text::Number, values::count).shaped(Shape::Correction);
        vec![
            Command::writes(
                "monster",
                Text::AddMonster,
                vec![Param::new_name(Bestiary::monsters), free_number, description()],
                add_monster,
            ),
            Command::writes("player", Text::AddPlayer, vec![Param::new_name(Bestiary::players)], add_player),
            Command::writes("meet", Text::Meet, vec![player(), monster()], meet),
            Command::reads("agenda", Text::ShowAgenda, vec![player()], agenda),
            Command::reads("list", Text::ListAll, vec![], list),
            Command::writes("unmeet", Text::Unmeet, vec![player(), monster()], unmeet),
            Command::writes(
                "edit-monster",
                Text::EditMonster,
                vec![monster(), Param::rename(), corrected_number, description().shaped(Shape::Correction)],
                edit_monster,
            ),
            Command::writes("edit-player", Text::EditPlayer, vec![player(), Param::rename()], edit_player),
            Command::writes("remove-monster", Text::RemoveMonster, vec![monster()], |lab, args| {
                args.removed(&lab.remove_monster(args.get("monster"))?)
            }),
            Command::writes("remove-player", Text::RemovePlayer, vec![player()], |lab, args| {
                args.removed(&lab.remove_player(args.get("player"))?)
            }),
        ]
    }
}

fn add_monster(lab: &mut Bestiary, args: &Args) -> Outcome {
    let name = Name::new(args.get("name"))?;
    let number = values::count(args.get("number"))?;
    let description = Name::new(args.get("description"))?;
    let monster = lab.add_monster(Monster::new(name, number, description))?;
    args.sentence(Text::Saved(monster.name()), json!(monster))
}

fn edit_monster(lab: &mut Bestiary, args: &Args) -> Outcome {
    let (id, old) = lab.monsters().find(args.get("monster"))?;
    let corrected = Monster::new(
        args.optional("name", Name::new)?.unwrap_or(old.name().clone()),
        args.optional("number", values::count)?.unwrap_or(old.number()),
        args.optional("description", Name::new)?.unwrap_or(old.description().clone()),
    );
    let monster = lab.correct_monster(id, corrected)?;
    args.sentence(Text::Saved(monster.name()), json!(monster))
}

fn add_player(lab: &mut Bestiary, args: &Args) -> Outcome {
    let player = lab.add_player(Name::new(args.get("name"))?)?;
    args.sentence(Text::Saved(player.name()), player_json(player))
}

fn edit_player(lab: &mut Bestiary, args: &Args) -> Outcome {
    let player = lab.rename_player(args.get("player"), Name::new(args.get("name"))?)?;
    args.sentence(Text::Saved(player.name()), player_json(player))
}

fn meet(lab: &mut Bestiary, args: &Args) -> Outcome {
    let entry = lab.meet(args.get("player"), args.get("monster"))?;
    let is_first = entry.encounters == 1;
    let mut json = entry_json(&entry);
    json["first"] = json!(is_first);
    let mut lines = Vec::new();
    if is_first {
        lines.push(args.lang.text(Text::NewInCollection(entry.monster.name())));
    }
    lines.extend(agenda_columns(args.lang, &[entry]));
    Ok(Answer { lines, json })
}

fn unmeet(lab: &mut Bestiary, args: &Args) -> Outcome {
    let entry = lab.unmeet(args.get("player"), args.get("monster"))?;
    Ok(Answer { json: entry_json(&entry), lines: agenda_columns(args.lang, &[entry]) })
}

fn agenda(lab: &Bestiary, args: &Args) -> Outcome {
    let met = lab.agenda(args.get("player"))?;
    Ok(Answer { lines: agenda_columns(args.lang, &met), json: met.iter().map(entry_json).collect() })
}

fn list(lab: &Bestiary, args: &Args) -> Outcome {
    let lang = args.lang;
    let mut monsters: Vec<_> = lab.monsters().values().collect();
    monsters.sort_by_key(|monster| monster.number());
    let monster_row = |monster: &&Monster| {
        [monster.number().to_string(), monster.name().to_string(), monster.description().to_string()]
    };
    let player_row = |player: &Player| [player.name().to_string(), player.collection_size().to_string()];
    let parts = [
        (
            Text::Monsters,
            columns(lang, [Text::Number, Text::Name, Text::Description], monsters.iter().map(monster_row)),
        ),
        (Text::Players, columns(lang, [Text::Name, Text::Monsters], lab.players().values().map(player_row))),
    ];
    let players: Vec<_> = lab.players().values().map(player_json).collect();
    Ok(Answer { lines: sections(lang, parts), json: json!({"monsters": monsters, "players": players}) })
}

fn agenda_columns(lang: Lang, entries: &[AgendaEntry<'_>]) -> Vec<String> {
    let row = |AgendaEntry { monster, encounters }: &AgendaEntry<'_>| {
        [
            monster.number().to_string(),
            monster.name().to_string(),
            encounters.to_string(),
            monster.description().to_string(),
        ]
    };
    columns(lang, [Text::Number, Text::Name, Text::Encounters, Text::Description], entries.iter().map(row))
}

fn entry_json(entry: &AgendaEntry<'_>) -> Value {
    json!({
        "name": entry.monster.name(),
        "number": entry.monster.number(),
        "description": entry.monster.description(),
        "encounters": entry.encounters,
    })
}

fn player_json(player: &Player) -> Value {
    json!({"name": player.name(), "monsters": player.collection_size()})
}
