//! The commands of `lab monsters`, and how their answers are shown.

use serde_json::{Value, json};

use super::model::{Bestiary, Monster, Player, Sighting};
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
    const TITLE: Text<'static> = Text::MonstersLab;

    fn commands() -> Vec<Command<Bestiary>> {
        let monster = || Param::entry("monster", Bestiary::monsters);
        let player = || Param::entry("player", Bestiary::players);
        let description = || Param::parsed("description", Text::Description, Name::new);
        let free_number = Param::checked("number", Text::Number, |lab: &Bestiary, typed| {
            lab.require_free_number(values::count(typed)?, None)
        });
        let other_number = Param::parsed("number", Text::Number, values::count).shaped(Shape::Correction);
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
                vec![monster(), Param::rename(), other_number, description().shaped(Shape::Correction)],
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
    let (name, number) = (Name::new(args.get("name"))?, values::count(args.get("number"))?);
    let monster = lab.add_monster(Monster::new(name, number, Name::new(args.get("description"))?))?;
    args.says(Text::Saved(monster.name()), json!(monster))
}

fn edit_monster(lab: &mut Bestiary, args: &Args) -> Outcome {
    let (id, old) = lab.monsters().find(args.get("monster"))?;
    let corrected = Monster::new(
        args.optional("name", Name::new)?.unwrap_or(old.name().clone()),
        args.optional("number", values::count)?.unwrap_or(old.number()),
        args.optional("description", Name::new)?.unwrap_or(old.description().clone()),
    );
    let monster = lab.correct_monster(id, corrected)?;
    args.says(Text::Saved(monster.name()), json!(monster))
}

fn add_player(lab: &mut Bestiary, args: &Args) -> Outcome {
    let player = lab.add_player(Name::new(args.get("name"))?)?;
    args.says(Text::Saved(player.name()), player_json(player))
}

fn edit_player(lab: &mut Bestiary, args: &Args) -> Outcome {
    let player = lab.rename_player(args.get("player"), Name::new(args.get("name"))?)?;
    args.says(Text::Saved(player.name()), player_json(player))
}

fn meet(lab: &mut Bestiary, args: &Args) -> Outcome {
    let sighting = lab.meet(args.get("player"), args.get("monster"))?;
    let (is_first, mut json) = (sighting.encounters == 1, sighting_json(&sighting));
    json["first"] = is_first.into();
    let news = is_first.then(|| args.lang.text(Text::NewInCollection(sighting.monster.name())));
    Ok(Answer { lines: news.into_iter().chain(sighting_columns(args.lang, &[sighting])).collect(), json })
}

fn unmeet(lab: &mut Bestiary, args: &Args) -> Outcome {
    let sighting = lab.unmeet(args.get("player"), args.get("monster"))?;
    Ok(Answer { json: sighting_json(&sighting), lines: sighting_columns(args.lang, &[sighting]) })
}

fn agenda(lab: &Bestiary, args: &Args) -> Outcome {
    let met = lab.agenda(args.get("player"))?;
    Ok(Answer { lines: sighting_columns(args.lang, &met), json: met.iter().map(sighting_json).collect() })
}

fn list(lab: &Bestiary, args: &Args) -> Outcome {
    let (lang, mut monsters) = (args.lang, lab.monsters().values().collect::<Vec<_>>());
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

fn sighting_columns(lang: Lang, sightings: &[Sighting<'_>]) -> Vec<String> {
    let row = |Sighting { monster, encounters }: &Sighting<'_>| {
        [
            monster.number().to_string(),
            monster.name().to_string(),
            encounters.to_string(),
            monster.description().to_string(),
        ]
    };
    columns(lang, [Text::Number, Text::Name, Text::Encounters, Text::Description], sightings.iter().map(row))
}

fn sighting_json(Sighting { monster, encounters }: &Sighting<'_>) -> Value {
    json!({"name": monster.name(), "number": monster.number(), "description": monster.description(), "encounters": encounters})
}

fn player_json(player: &Player) -> Value {
    json!({"name": player.name(), "monsters": player.collection_size()})
}
