//! The commands of `lab mushrooms`, and how their answers are shown.

use serde_json::{Value, json};

use super::model::{Agent, Height, Mushroom, Simulator};
use crate::args::{Answer, Args, Outcome};
use crate::command::Command;
use crate::keyword::Keyword;
use crate::lab::Lab;
use crate::layout::{columns, sections};
use crate::name::Name;
use crate::param::{Param, Shape};
use crate::refusal::Refusal;
use crate::registry::Entry;
use crate::text::{Lang, Text};
use crate::values;

impl Lab for Simulator {
    const NAME: &str = "mushrooms";
    const PORTUGUESE_NAME: &str = "cogumelos";
    const TITLE: Text<'static> = Text::MushroomsLab;

    fn commands() -> Vec<Command<Simulator>> {
        let kind = || Param::keyword::<Mushroom>("kind", Text::Kind);
        let count = || Param::parsed("count", Text::Count, values::count);
        let agent = || Param::entry("agent", Simulator::agents);
        let height = || Param::parsed("height", Text::Height, parse_height);
        vec![
            Command::writes("stock", Text::AddStock, vec![kind(), count()], add_stock),
            Command::writes(
                "agent",
                Text::AddAgent,
                vec![Param::new_name(Simulator::agents), height()],
                add_agent,
            ),
            Command::writes("on", Text::SwitchOn, vec![], |lab, args| switch(lab, args, true)),
            Command::writes("off", Text::SwitchOff, vec![], |lab, args| switch(lab, args, false)),
            Command::writes("test", Text::TestMushroom, vec![kind(), agent()], test),
            Command::reads("list", Text::ListAll, vec![], list),
            Command::writes("edit-stock", Text::EditStock, vec![kind(), count()], edit_stock),
            Command::writes(
                "edit-agent",
                Text::EditAgent,
                vec![agent(), Param::rename(), height().shaped(Shape::Correction)],
                edit_agent,
            ),
            Command::writes("remove-agent", Text::RemoveAgent, vec![agent()], |lab, args| {
                args.removed(&lab.remove_agent(args.get("agent"))?)
            }),
        ]
    }
}

impl Keyword for Mushroom {
    const ALL: &[Mushroom] = &[
        Mushroom::Common,
        Mushroom::OneUp,
        Mushroom::Poison,
        Mushroom::Super,
        Mushroom::Mega,
        Mushroom::Mini,
        Mushroom::Propeller,
    ];

    fn words(self) -> &'static [&'static str] {
        match self {
            Mushroom::Common => &["common", "comum"],
            Mushroom::OneUp => &["1-up"],
            Mushroom::Poison => &["poison", "venenoso", "veneno"],
            Mushroom::Super => &["super"],
            Mushroom::Mega => &["mega"],
            Mushroom::Mini => &["mini"],
            Mushroom::Propeller => &["propeller", "hélice"],
        }
    }

    fn label(self) -> Text<'static> {
        Text::Mushroom(self)
    }
}

fn parse_height(typed: &str) -> Result<Height, Refusal> {
    Height::new(values::decimal(typed)?)
}

fn add_stock(lab: &mut Simulator, args: &Args) -> Outcome {
    let kind = Mushroom::parse(args.get("kind"))?;
    lab.add_stock(kind, values::count(args.get("count"))?)?;
    stock_answer(lab, args, kind)
}

fn edit_stock(lab: &mut Simulator, args: &Args) -> Outcome {
    let kind = Mushroom::parse(args.get("kind"))?;
    lab.correct_stock(kind, values::count(args.get("count"))?);
    stock_answer(lab, args, kind)
}

fn stock_answer(lab: &Simulator, args: &Args, kind: Mushroom) -> Outcome {
    args.sentence(
        Text::InStock(&args.lang.text(kind.label()), lab.stock(kind)),
        json!({"kind": kind, "count": lab.stock(kind)}),
    )
}

fn switch(lab: &mut Simulator, args: &Args, on: bool) -> Outcome {
    lab.switch(on);
    args.sentence(Text::SimulatorIs(on), json!({"on": on}))
}

fn add_agent(lab: &mut Simulator, args: &Args) -> Outcome {
    let name = Name::new(args.get("name"))?;
    let height = parse_height(args.get("height"))?;
    agent_answer(args, lab.add_agent(name, height)?)
}

fn edit_agent(lab: &mut Simulator, args: &Args) -> Outcome {
    let name = args.optional("name", Name::new)?;
    let height = args.optional("height", parse_height)?;
    agent_answer(args, lab.correct_agent(args.get("agent"), name, height)?)
}

fn test(lab: &mut Simulator, args: &Args) -> Outcome {
    let kind = Mushroom::parse(args.get("kind"))?;
    agent_answer(args, lab.test(kind, args.get("agent"))?)
}

fn agent_answer(args: &Args, agent: &Agent) -> Outcome {
    Ok(Answer { lines: agent_columns(args.lang, [agent]), json: agent_json(agent) })
}

fn list(lab: &Simulator, args: &Args) -> Outcome {
    let lang = args.lang;
    let stock_row = |&kind: &Mushroom| {
        [
            lang.text(kind.label()),
            lab.stock(kind).to_string(),
            lang.text(Text::Size(kind.size())),
            lang.text(Text::Effect(kind.effect())),
        ]
    };
    let appearance_row = |&kind: &Mushroom| [lang.text(kind.label()), lang.text(Text::Appearance(kind))];
    let stock_headings = [Text::Kind, Text::Count, Text::SizeColumn, Text::EffectColumn];
    let appearance_headings = [Text::Kind, Text::AppearanceColumn];
    let parts = [
        (Text::Stock, columns(lang, stock_headings, Mushroom::ALL.iter().map(stock_row))),
        (
            Text::AppearanceColumn,
            columns(lang, appearance_headings, Mushroom::ALL.iter().map(appearance_row)),
        ),
        (Text::Agents, agent_columns(lang, lab.agents().values())),
    ];
    let mut lines = vec![lang.text(Text::SimulatorIs(lab.is_on())), String::new()];
    lines.extend(sections(lang, parts));
    let stock: Vec<_> =
        Mushroom::ALL.iter().map(|&kind| json!({"kind": kind, "count": lab.stock(kind)})).collect();
    let agents: Vec<_> = lab.agents().values().map(agent_json).collect();
    Ok(Answer { lines, json: json!({"on": lab.is_on(), "stock": stock, "agents": agents}) })
}

fn agent_columns<'a>(lang: Lang, agents: impl IntoIterator<Item = &'a Agent>) -> Vec<String> {
    let row = |agent: &Agent| {
        [
            agent.name().to_string(),
            crate::text::decimal(lang, agent.height()),
            agent.vitality().to_string(),
            lang.text(Text::YesOrNo(agent.flies())),
        ]
    };
    columns(lang, [Text::Name, Text::Height, Text::Vitality, Text::Flies], agents.into_iter().map(row))
}

fn agent_json(agent: &Agent) -> Value {
    json!({
        "name": agent.name(),
        "height": agent.height(),
        "vitality": agent.vitality(),
        "flies": agent.flies(),
    })
}
