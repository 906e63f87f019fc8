//! `lab outbreak`: bulletins of a zombie epidemic.

mod model;
mod region;
mod tree;

use batalha_words::LabText as Text;
use jiff::civil::Date;
use serde_json::{Value, json};

use crate::args::{Answer, Args, Outcome};
use crate::command::{Lab, reads, writes};
use crate::layout::{columns, row};
use crate::menu::offers::Offer;
use crate::name::Name;
use crate::param::{Param, Shape, correction};
use crate::values::{self, Keyword};
use model::World;
use region::{Bulletin, Region, RegionKind, without_slash};
use tree::tree;

pub fn lab() -> Lab {
    let region = || Param::checked("region", Text::Region, World::find).offering(region_offers);
    let parent = Param::checked("in", Text::Within, World::find).offering(region_offers);
    let is_leaf = |lab: &World, typed: &str| lab.get(&lab.find(typed)?).require_no_subregions();
    let leaf = Param::checked("region", Text::Region, is_leaf).offering(region_offers);
    let name = Param::parsed("name", Text::Name, |typed| without_slash(Name::new(typed)?));
    let kind = || Param::keyword::<RegionKind>("kind", Text::Kind);
    let population = || Param::parsed("population", Text::Population, values::count);
    let date = || Param::parsed("date", Text::Date, values::date);
    let until = Param::parsed("until", Text::Until, values::date).shaped(Shape::OptionalFlag);
    let cases = || Param::parsed("cases", Text::Cases, values::count);
    let deaths = || Param::parsed("deaths", Text::Deaths, values::count);
    let bulletin = || [region(), Param::parsed("row", Text::Row, values::count).offering(bulletin_offers)];
    let new_region = [name, kind(), population(), parent.shaped(Shape::OptionalFlag)];
    let corrected_region = correction([region()], [Param::name(), kind(), population()]);
    let corrected_bulletin = correction(bulletin(), [date(), cases(), deaths()]);
    let commands = vec![
        writes("region", Text::AddRegion, new_region, add_region),
        writes("bulletin", Text::AddBulletin, [leaf, date(), cases(), deaths()], add_bulletin),
        reads("report", Text::ShowReport, [region(), until], report),
        reads("list", Text::ListRegions, [region().shaped(Shape::Optional)], list),
        writes("edit-region", Text::EditRegion, corrected_region, edit_region),
        writes("edit-bulletin", Text::EditBulletin, corrected_bulletin, edit_bulletin),
        writes("remove-region", Text::RemoveRegion, [region()], remove_region),
        writes("remove-bulletin", Text::RemoveBulletin, bulletin(), remove_bulletin),
    ];
    Lab::new::<World>("surto", Text::OutbreakLab, commands)
}

impl Keyword for RegionKind {
    const TABLE: &[(RegionKind, Text<'static>, &[&str])] = &[
        (RegionKind::Country, Text::Country, &["country"]),
        (RegionKind::State, Text::State, &["state"]),
        (RegionKind::City, Text::City, &["city", "município"]),
    ];
}

fn region_offers(lab: &World, _: &Args) -> Vec<Offer> {
    lab.addresses().into_iter().map(|address| Offer::new(address.path)).collect()
}

fn add_region(lab: &mut World, args: &Args) -> Outcome {
    let (name, kind) = (args.name("name")?, RegionKind::parse(args.get("kind"))?);
    let region = Region::new(name, kind, args.count("population")?)?;
    let parent = args.optional("in", |typed| lab.find(typed))?;
    // Made first, because `add` takes the region.
    let answer = args.sentence(Text::Saved(region.name()), region_json(&region, None));
    lab.add(region, parent.as_ref())?;
    answer
}

fn edit_region(lab: &mut World, args: &Args) -> Outcome {
    let address = lab.find(args.get("region"))?;
    let (name, kind) = (args.optional("name", Name::new)?, args.optional("kind", RegionKind::parse)?);
    lab.correct(&address, name, kind, args.optional("population", values::count)?)?;
    args.sentence(Text::Saved(lab.get(&address).name()), region_json(lab.get(&address), None))
}

fn remove_region(lab: &mut World, args: &Args) -> Outcome {
    let address = lab.find(args.get("region"))?;
    lab.remove(&address)?;
    args.removed(&address.path)
}

fn add_bulletin(lab: &mut World, args: &Args) -> Outcome {
    let region = lab.get_mut(&lab.find(args.get("region"))?);
    let cases = args.count("cases")?;
    let deaths = args.count("deaths")?;
    region.add_bulletin(Bulletin { date: values::date(args.get("date"))?, cases, deaths })?;
    bulletin_answer(args, region, region.bulletins().len() - 1)
}

fn edit_bulletin(lab: &mut World, args: &Args) -> Outcome {
    let region = lab.get_mut(&lab.find(args.get("region"))?);
    let index = values::row_index(args.get("row"), region.bulletins().len())?;
    let old = region.bulletins()[index];
    let corrected = Bulletin {
        date: args.optional("date", values::date)?.unwrap_or(old.date),
        cases: args.optional("cases", values::count)?.unwrap_or(old.cases),
        deaths: args.optional("deaths", values::count)?.unwrap_or(old.deaths),
    };
    region.correct_bulletin(index, corrected)?;
    bulletin_answer(args, region, index)
}

fn remove_bulletin(lab: &mut World, args: &Args) -> Outcome {
    let region = lab.get_mut(&lab.find(args.get("region"))?);
    let index = values::row_index(args.get("row"), region.bulletins().len())?;
    let date = region.remove_bulletin(index).date;
    args.removed(&format!("{} {date}", region.name()))
}

fn bulletin_offers(lab: &World, args: &Args) -> Vec<Offer> {
    let Ok(address) = lab.find(args.get("region")) else { return Vec::new() };
    let mut offers = Vec::new();
    for (index, Bulletin { date, cases, deaths }) in lab.get(&address).bulletins().iter().enumerate() {
        offers.push(Offer::described(index + 1, format!("{date}: {cases}, {deaths}")));
    }
    offers
}

fn bulletin_answer(args: &Args, region: &Region, index: usize) -> Outcome {
    let json = bulletin_json(index + 1, &region.bulletins()[index]);
    args.sentence(Text::BulletinSaved(index + 1, region.name(), region.census(None).healthy), json)
}

fn report(lab: &World, args: &Args) -> Outcome {
    let region = lab.get(&lab.find(args.get("region"))?);
    let until = args.optional("until", values::date)?;
    let lines = tree(args.lang, std::slice::from_ref(region), until);
    Ok(Answer { lines, json: region_json(region, until) })
}

/// All the regions, or the bulletins of one.
fn list(lab: &World, args: &Args) -> Outcome {
    let Some(address) = args.optional("region", |typed| lab.find(typed))? else {
        let json = lab.regions().iter().map(|region| region_json(region, None)).collect();
        return Ok(Answer { lines: tree(args.lang, lab.regions(), None), json });
    };
    let bulletins = lab.get(&address).bulletins().iter().zip(1..);
    let rows = bulletins.clone().map(|(it, number)| row([&number, &it.date, &it.cases, &it.deaths]));
    let lines = columns(args.lang, [Text::Row, Text::DateColumn, Text::Cases, Text::Deaths], rows);
    Ok(Answer { lines, json: bulletins.map(|(bulletin, number)| bulletin_json(number, bulletin)).collect() })
}

fn region_json(region: &Region, until: Option<Date>) -> Value {
    let mut json = json!(region.census(until));
    json["name"] = json!(region.name());
    json["kind"] = json!(region.kind());
    json["uncovered"] = if region.subregions().is_empty() { Value::Null } else { json!(region.uncovered()) };
    json["subregions"] = region.subregions().iter().map(|below| region_json(below, until)).collect();
    json
}

fn bulletin_json(row: usize, bulletin: &Bulletin) -> Value {
    json!({"row": row, "date": bulletin.date, "cases": bulletin.cases, "deaths": bulletin.deaths})
}
