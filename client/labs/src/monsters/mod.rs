//! `lab monsters`: each player's agenda of encounters.

mod model;

use batalha_words::LabText as Text;
use serde_json::{Value, json};

use crate::args::{Answer, Args, Outcome};
use crate::command::{Lab, reads, removes, writes};
use crate::layout::{columns, row, sections};
use crate::name::Name;
use crate::param::{Param, correction};
use crate::values;
use model::{AgendaEntry, Bestiary, Monster, Player};

pub fn lab() -> Lab {
    let monster = || Param::entry("monster", |lab: &Bestiary| &lab.monsters);
    let player = || Param::entry("player", |lab: &Bestiary| &lab.players);
    let description = || Param::parsed("description", Text::Description, Name::new);
    let is_free = |lab: &Bestiary, typed: &str| lab.require_free_number(values::count(typed)?, None);
    let free_number = Param::checked("number", Text::Number, is_free);
    let number = Param::parsed("number", Text::Number, values::count);
    let new_monster = [Param::new_name(|lab: &Bestiary| &lab.monsters), free_number, description()];
    let corrected_monster = correction([monster()], [Param::name(), number, description()]);
    let commands = vec![
        writes("monster", Text::AddMonster, new_monster, add_monster),
        writes("player", Text::AddPlayer, [Param::new_name(|lab: &Bestiary| &lab.players)], add_player),
        writes("meet", Text::Meet, [player(), monster()], meet),
        reads("agenda", Text::ShowAgenda, [player()], agenda),
        reads("list", Text::ListAll, [], list),
        writes("unmeet", Text::Unmeet, [player(), monster()], unmeet),
        writes("edit-monster", Text::EditMonster, corrected_monster, edit_monster),
        writes("edit-player", Text::EditPlayer, correction([player()], [Param::name()]), edit_player),
        removes("remove-monster", Text::RemoveMonster, monster(), Bestiary::remove_monster),
        removes("remove-player", Text::RemovePlayer, player(), Bestiary::remove_player),
    ];
    Lab::new::<Bestiary>("monstros", Text::MonstersLab, commands)
}

fn add_monster(lab: &mut Bestiary, args: &Args) -> Outcome {
    let (name, number) = (args.name("name")?, args.count("number")?);
    args.saved(lab.add_monster(Monster { name, number, description: args.name("description")? })?)
}

fn edit_monster(lab: &mut Bestiary, args: &Args) -> Outcome {
    let (id, old) = lab.monsters.find(args.get("monster"))?;
    let name = args.optional("name", Name::new)?.unwrap_or(old.name.clone());
    let number = args.optional("number", values::count)?.unwrap_or(old.number);
    let description = args.optional("description", Name::new)?.unwrap_or(old.description.clone());
    args.saved(lab.correct_monster(id, Monster { name, number, description })?)
}

fn add_player(lab: &mut Bestiary, args: &Args) -> Outcome {
    let player = lab.add_player(args.name("name")?)?;
    args.sentence(Text::Saved(&player.name), player_json(player))
}

fn edit_player(lab: &mut Bestiary, args: &Args) -> Outcome {
    let player = lab.rename_player(args.get("player"), args.name("name")?)?;
    args.sentence(Text::Saved(&player.name), player_json(player))
}

fn meet(lab: &mut Bestiary, args: &Args) -> Outcome {
    let entry = lab.meet(args.get("player"), args.get("monster"))?;
    let (mut lines, mut json) = (agenda_columns(args, &[entry]), entry_json(&entry));
    let is_first = entry.encounters == 1;
    json["first"] = json!(is_first);
    if is_first {
        lines.insert(0, args.lang.text(Text::NewInCollection(&entry.monster.name)));
    }
    Ok(Answer { lines, json })
}

fn unmeet(lab: &mut Bestiary, args: &Args) -> Outcome {
    let entry = lab.unmeet(args.get("player"), args.get("monster"))?;
    Ok(Answer { lines: agenda_columns(args, &[entry]), json: entry_json(&entry) })
}

fn agenda(lab: &Bestiary, args: &Args) -> Outcome {
    let met = lab.agenda(args.get("player"))?;
    Ok(Answer { lines: agenda_columns(args, &met), json: met.iter().map(entry_json).collect() })
}

fn list(lab: &Bestiary, args: &Args) -> Outcome {
    let lang = args.lang;
    let mut monsters: Vec<_> = lab.monsters.values().collect();
    monsters.sort_by_key(|monster| monster.number);
    let monster_rows =
        monsters.iter().map(|monster| row([&monster.number, &monster.name, &monster.description]));
    let player_rows = lab.players.values().map(|player| row([&player.name, &player.collection_size()]));
    let parts = [
        (Text::Monsters, columns(lang, [Text::Number, Text::Name, Text::Description], monster_rows)),
        (Text::Players, columns(lang, [Text::Name, Text::Monsters], player_rows)),
    ];
    let players: Vec<_> = lab.players.values().map(player_json).collect();
    Ok(Answer { lines: sections(lang, parts), json: json!({"monsters": monsters, "players": players}) })
}

fn agenda_columns(args: &Args, entries: &[AgendaEntry<'_>]) -> Vec<String> {
    let rows = entries.iter().map(|AgendaEntry { monster, encounters }| {
        row([&monster.number, &monster.name, encounters, &monster.description])
    });
    columns(args.lang, [Text::Number, Text::Name, Text::Encounters, Text::Description], rows)
}

fn entry_json(entry: &AgendaEntry<'_>) -> Value {
    let mut json = json!(entry.monster);
    json["encounters"] = json!(entry.encounters);
    json
}

fn player_json(player: &Player) -> Value {
    json!({"name": player.name, "monsters": player.collection_size()})
}
