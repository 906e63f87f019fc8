//! `lab mushrooms`: try mushrooms on test agents.

mod model;

use batalha_words::{LabText as Text, Lang};
use serde_json::json;

use crate::args::{Answer, Args, Outcome};
use crate::command::{Lab, reads, removes, writes};
use crate::layout::{columns, decimal, row, sections};
use crate::name::Name;
use crate::param::{Param, correction};
use crate::refusal::Result;
use crate::values::{self, Keyword};
use model::{Agent, Effect, Height, Mushroom, Simulator};

pub fn lab() -> Lab {
    let kind = || Param::keyword::<Mushroom>("kind", Text::Kind);
    let count = || Param::parsed("count", Text::Count, values::count);
    let agent = || Param::entry("agent", |lab: &Simulator| &lab.agents);
    let height = || Param::parsed("height", Text::Height, parse_height);
    let commands = vec![
        writes("stock", Text::AddStock, [kind(), count()], add_stock),
        writes(
            "agent",
            Text::AddAgent,
            [Param::new_name(|lab: &Simulator| &lab.agents), height()],
            add_agent,
        ),
        writes("on", Text::SwitchOn, [], |lab, args| switch(lab, args, true)),
        writes("off", Text::SwitchOff, [], |lab, args| switch(lab, args, false)),
        writes("test", Text::TestMushroom, [kind(), agent()], test),
        reads("list", Text::ListAll, [], list),
        writes("edit-stock", Text::EditStock, [kind(), count()], edit_stock),
        writes("edit-agent", Text::EditAgent, correction([agent()], [Param::name(), height()]), edit_agent),
        removes("remove-agent", Text::RemoveAgent, agent(), |lab: &mut Simulator, name| {
            lab.agents.remove(name)
        }),
    ];
    Lab::new::<Simulator>("cogumelos", Text::MushroomsLab, commands)
}

impl Keyword for Mushroom {
    const TABLE: &[(Mushroom, Text<'static>, &[&str])] = &[
        (Mushroom::Common, Text::Common, &["common", "comum"]),
        (Mushroom::OneUp, Text::OneUp, &["1-up"]),
        (Mushroom::Poison, Text::Poison, &["poison", "venenoso", "veneno"]),
        (Mushroom::Super, Text::Super, &["super"]),
        (Mushroom::Mega, Text::Mega, &["mega"]),
        (Mushroom::Mini, Text::Mini, &["mini"]),
        (Mushroom::Propeller, Text::Propeller, &["propeller", "hélice"]),
    ];
}

fn size_and_looks(kind: Mushroom) -> (Text<'static>, Text<'static>) {
    match kind {
        Mushroom::Common => (Text::Medium, Text::CommonLooks),
        Mushroom::OneUp => (Text::Medium, Text::OneUpLooks),
        Mushroom::Poison => (Text::Medium, Text::PoisonLooks),
        Mushroom::Super => (Text::Large, Text::CommonLooks),
        Mushroom::Mega => (Text::Large, Text::MegaLooks),
        Mushroom::Mini => (Text::Small, Text::MiniLooks),
        Mushroom::Propeller => (Text::Medium, Text::PropellerLooks),
    }
}

fn effect_label(kind: Mushroom) -> Text<'static> {
    match kind.effect() {
        Effect::Grow(percent) => Text::Grow(percent),
        Effect::Heal => Text::Heal,
        Effect::HalveVitality => Text::HalveVitality,
        Effect::Fly => Text::Fly,
    }
}

fn parse_height(typed: &str) -> Result<Height> {
    Height::new(values::decimal(typed)?)
}

fn add_stock(lab: &mut Simulator, args: &Args) -> Outcome {
    let kind = Mushroom::parse(args.get("kind"))?;
    lab.add_stock(kind, args.count("count")?)?;
    stock_answer(args, kind, lab.stock(kind))
}

fn edit_stock(lab: &mut Simulator, args: &Args) -> Outcome {
    let kind = Mushroom::parse(args.get("kind"))?;
    lab.correct_stock(kind, args.count("count")?);
    stock_answer(args, kind, lab.stock(kind))
}

fn stock_answer(args: &Args, kind: Mushroom, count: u64) -> Outcome {
    args.sentence(Text::InStock(&args.lang.text(kind.label()), count), json!({"kind": kind, "count": count}))
}

fn switch(lab: &mut Simulator, args: &Args, on: bool) -> Outcome {
    lab.is_on = on;
    args.sentence(if on { Text::IsOn } else { Text::IsOff }, json!({"on": on}))
}

fn add_agent(lab: &mut Simulator, args: &Args) -> Outcome {
    agent_answer(args, lab.add_agent(args.name("name")?, parse_height(args.get("height"))?)?)
}

fn edit_agent(lab: &mut Simulator, args: &Args) -> Outcome {
    let (name, height) = (args.optional("name", Name::new)?, args.optional("height", parse_height)?);
    let (id, old) = lab.agents.find(args.get("agent"))?;
    let (name, height) = (name.unwrap_or(old.name.clone()), height.unwrap_or(old.height));
    agent_answer(args, lab.agents.put(id, Agent { name, height, ..*old })?)
}

fn test(lab: &mut Simulator, args: &Args) -> Outcome {
    agent_answer(args, lab.test(Mushroom::parse(args.get("kind"))?, args.get("agent"))?)
}

fn agent_answer(args: &Args, agent: &Agent) -> Outcome {
    Ok(Answer { lines: agent_columns(args.lang, &[agent]), json: json!(agent) })
}

fn list(lab: &Simulator, args: &Args) -> Outcome {
    let lang = args.lang;
    let (mut stock_rows, mut looks_rows, mut stock) = (Vec::new(), Vec::new(), Vec::new());
    for kind in Mushroom::all() {
        let (name, (size, looks)) = (lang.text(kind.label()), size_and_looks(kind));
        stock_rows.push(row([&name, &lab.stock(kind), &lang.text(size), &lang.text(effect_label(kind))]));
        looks_rows.push([name, lang.text(looks)]);
        stock.push(json!({"kind": kind, "count": lab.stock(kind)}));
    }
    let agents: Vec<_> = lab.agents.values().collect();
    let stock_headings = [Text::Kind, Text::Count, Text::SizeColumn, Text::EffectColumn];
    let parts = [
        (Text::Stock, columns(lang, stock_headings, stock_rows)),
        (Text::AppearanceColumn, columns(lang, [Text::Kind, Text::AppearanceColumn], looks_rows)),
        (Text::Agents, agent_columns(lang, &agents)),
    ];
    let mut lines = vec![lang.text(if lab.is_on { Text::IsOn } else { Text::IsOff }), String::new()];
    lines.extend(sections(lang, parts));
    Ok(Answer { lines, json: json!({"on": lab.is_on, "stock": stock, "agents": agents}) })
}

fn agent_columns(lang: Lang, agents: &[&Agent]) -> Vec<String> {
    let rows = agents.iter().map(|agent| {
        let flies = lang.text(if agent.flies { Text::Yes } else { Text::No });
        row([&agent.name, &decimal(lang, agent.height.get()), &agent.vitality, &flies])
    });
    columns(lang, [Text::Name, Text::Height, Text::Vitality, Text::Flies], rows)
}
