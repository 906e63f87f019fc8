//! The commands of `lab houses`, and how their answers are shown.

use serde_json::{Value, json};

use super::model::{Behaviour, School, Student};
use super::year::{HOUSES, House, Record, Year};
use crate::args::{Answer, Args, Outcome};
use crate::command::Command;
use crate::keyword::Keyword;
use crate::lab::Lab;
use crate::layout::{columns, sections, with_commas};
use crate::name::Name;
use crate::offers::Offer;
use crate::param::{Param, Shape};
use crate::refusal::{Noun, Refusal};
use crate::registry::Entry;
use crate::text::{Lang, Text};
use crate::values;

const MOST_POINTS: i64 = 1_000_000_000;
const BAR_WIDTH: u128 = 30;

impl Lab for School {
    const NAME: &str = "houses";
    const PORTUGUESE_NAME: &str = "casas";
    const TITLE: Text<'static> = Text::HousesLab;

    fn commands() -> Vec<Command<School>> {
        let student = || Param::checked("student", Text::Enrolment, check_student).offering(student_offers);
        let year = || Param::checked("year", Text::Noun(Noun::Year), check_year).offering(year_offers);
        let row = Param::parsed("row", Text::Row, values::count).offering(record_offers);
        let free_number = Param::checked("number", Text::Enrolment, |lab: &School, typed| {
            lab.require_free_number(values::count(typed)?, None)
        });
        let corrected_number =
            Param::parsed("number", Text::Enrolment, values::count).shaped(Shape::Correction);
        let behaviour = || Param::entry("behaviour", School::behaviours);
        let points = || Param::parsed("points", Text::Points, parse_points);
        vec![
            Command::writes(
                "student",
                Text::AddStudent,
                vec![Param::parsed("name", Text::Name, Name::new), free_number],
                enrol,
            ),
            Command::writes(
                "assign",
                Text::AssignHouse,
                vec![student(), Param::keyword::<House>("house", Text::HouseColumn)],
                assign,
            ),
            Command::writes(
                "behaviour",
                Text::AddBehaviour,
                vec![Param::new_name(School::behaviours), points()],
                add_behaviour,
            ),
            Command::writes(
                "open",
                Text::OpenYear,
                vec![Param::parsed("year", Text::Noun(Noun::Year), parse_year)],
                open,
            ),
            Command::writes("record", Text::AddRecord, vec![student(), behaviour()], record),
            Command::reads("ranking", Text::ShowRanking, vec![year().shaped(Shape::Optional)], ranking),
            Command::writes("close", Text::CloseYear, vec![], |lab, args| {
                let year = lab.close()?;
                winners(lab, args, year)
            }),
            Command::reads("winner", Text::ShowWinner, vec![year()], |lab, args| {
                winners(lab, args, parse_year(args.get("year"))?)
            }),
            Command::reads("list", Text::ListAll, vec![], list),
            Command::writes(
                "edit-student",
                Text::EditStudent,
                vec![student(), Param::rename(), corrected_number],
                edit_student,
            ),
            Command::writes(
                "edit-behaviour",
                Text::EditBehaviour,
                vec![behaviour(), Param::rename(), points().shaped(Shape::Correction)],
                edit_behaviour,
            ),
            Command::writes("remove-student", Text::RemoveStudent, vec![student()], |lab, args| {
                args.removed(&lab.remove_student(student_number(args)?)?)
            }),
            Command::writes("remove-behaviour", Text::RemoveBehaviour, vec![behaviour()], |lab, args| {
                args.removed(&lab.remove_behaviour(args.get("behaviour"))?)
            }),
            Command::writes("remove-record", Text::RemoveRecord, vec![row], |lab, args| {
                lab.remove_record(args.get("row"))?;
                args.removed(&args.get("row").trim())
            }),
            Command::writes("remove-year", Text::RemoveYear, vec![], |lab, args| {
                args.removed(&lab.cancel_year()?)
            }),
        ]
    }
}

impl Keyword for House {
    const ALL: &[House] = &HOUSES;

    fn words(self) -> &'static [&'static str] {
        match self {
            House::Blue => &["Azul"],
            House::Yellow => &["Amarela", "amarelo"],
            House::Red => &["Vermelha", "vermelho"],
            House::Green => &["Verde"],
        }
    }

    fn label(self) -> Text<'static> {
        Text::House(self)
    }
}

fn parse_year(typed: &str) -> Result<u16, Refusal> {
    values::whole_number(typed, 1..=9999).map(|year| year as u16)
}

fn parse_points(typed: &str) -> Result<i32, Refusal> {
    values::whole_number(typed, -MOST_POINTS..=MOST_POINTS).map(|points| points as i32)
}

fn check_student(lab: &School, typed: &str) -> Result<(), Refusal> {
    lab.student(values::count(typed)?)?;
    Ok(())
}

fn check_year(lab: &School, typed: &str) -> Result<(), Refusal> {
    lab.year(parse_year(typed)?)?;
    Ok(())
}

fn student_offers(lab: &School, _: &Args) -> Vec<Offer> {
    lab.students().values().map(|student| Offer::described(student.number(), student.name())).collect()
}

fn year_offers(lab: &School, _: &Args) -> Vec<Offer> {
    lab.years().iter().map(|year| Offer::new(year.number())).collect()
}

fn record_offers(lab: &School, _: &Args) -> Vec<Offer> {
    let offer = |record: ListedRecord<'_>| {
        Offer::described(record.row, format!("{}: {}", record.student.name(), record.behaviour.name()))
    };
    current_records(lab).into_iter().map(offer).collect()
}

fn student_number(args: &Args) -> Result<u64, Refusal> {
    values::count(args.get("student"))
}

fn enrol(lab: &mut School, args: &Args) -> Outcome {
    let student = lab.enrol(Name::new(args.get("name"))?, values::count(args.get("number"))?)?;
    args.sentence(Text::Saved(student.name()), json!(student))
}

fn edit_student(lab: &mut School, args: &Args) -> Outcome {
    let student = lab.correct_student(
        student_number(args)?,
        args.optional("name", Name::new)?,
        args.optional("number", values::count)?,
    )?;
    args.sentence(Text::Saved(student.name()), json!(student))
}

fn assign(lab: &mut School, args: &Args) -> Outcome {
    let house = House::parse(args.get("house"))?;
    let student = lab.assign(student_number(args)?, house)?;
    args.sentence(Text::Assigned(student.name(), &args.lang.text(house.label())), json!(student))
}

fn add_behaviour(lab: &mut School, args: &Args) -> Outcome {
    let behaviour = lab.add_behaviour(Name::new(args.get("name"))?, parse_points(args.get("points"))?)?;
    args.sentence(Text::Saved(behaviour.name()), json!(behaviour))
}

fn edit_behaviour(lab: &mut School, args: &Args) -> Outcome {
    let behaviour = lab.correct_behaviour(
        args.get("behaviour"),
        args.optional("name", Name::new)?,
        args.optional("points", parse_points)?,
    )?;
    args.sentence(Text::Saved(behaviour.name()), json!(behaviour))
}

fn open(lab: &mut School, args: &Args) -> Outcome {
    let year = parse_year(args.get("year"))?;
    lab.open(year)?;
    args.sentence(Text::YearOpened(year), json!({"year": year, "open": true}))
}

fn record(lab: &mut School, args: &Args) -> Outcome {
    let Record { house, points, .. } = lab.record(student_number(args)?, args.get("behaviour"))?;
    args.sentence(
        Text::Recorded(points, &args.lang.text(house.label())),
        json!({"house": house, "points": points}),
    )
}

fn ranking(lab: &School, args: &Args) -> Outcome {
    let lang = args.lang;
    let year = match args.optional("year", parse_year)? {
        Some(number) => lab.year(number)?,
        None => lab.latest_year()?,
    };
    let totals = year.ranking();
    let largest = totals.iter().map(|(_, points)| points.unsigned_abs()).max().unwrap_or(0);
    let rows =
        totals.map(|(house, points)| [lang.text(house.label()), points.to_string(), bar(points, largest)]);
    let block = columns(lang, [Text::HouseColumn, Text::Points, Text::Blank], rows);
    let json = totals.iter().map(|(house, points)| json!({"house": house, "points": points})).collect();
    Ok(Answer { lines: sections(lang, [(Text::YearIs(year.number(), year.is_open()), block)]), json })
}

/// The `largest` total fills the width. Rounding up gives even one point a cell.
fn bar(points: i64, largest: u64) -> String {
    if largest == 0 {
        return String::new();
    }
    let cells = (u128::from(points.unsigned_abs()) * BAR_WIDTH).div_ceil(u128::from(largest));
    let cell = if points < 0 { "░" } else { "█" };
    cell.repeat(cells as usize)
}

fn winners(lab: &School, args: &Args, year: u16) -> Outcome {
    let lang = args.lang;
    let winners = lab.year(year)?.winners().ok_or(Refusal::YearIsOpen(year))?;
    if winners.houses.is_empty() {
        return args.sentence(Text::NobodyWon(year), json!(winners));
    }
    let houses = with_commas(winners.houses.iter().map(|house| lang.text(house.label())));
    let lines = vec![
        lang.text(Text::WonBy(year, &houses)),
        format!("{}: {}", lang.text(Text::Students), with_commas(&winners.students)),
    ];
    Ok(Answer { lines, json: json!(winners) })
}

fn list(lab: &School, args: &Args) -> Outcome {
    Ok(Answer { lines: list_lines(lab, args.lang), json: list_json(lab) })
}

fn list_lines(lab: &School, lang: Lang) -> Vec<String> {
    let student_rows = lab.students().values().map(|student| {
        let house = student.house().map(|house| lang.text(house.label()));
        [student.number().to_string(), student.name().to_string(), house.unwrap_or_default()]
    });
    let behaviour_rows = lab
        .behaviours()
        .values()
        .map(|behaviour| [behaviour.name().to_string(), behaviour.points().to_string()]);
    let mut years: Vec<_> =
        lab.years().iter().map(|year| lang.text(Text::YearIs(year.number(), year.is_open()))).collect();
    if years.is_empty() {
        years.push(lang.text(Text::NothingYet));
    }
    let record_rows = current_records(lab).into_iter().map(|record| {
        [
            record.row.to_string(),
            record.student.name().to_string(),
            record.behaviour.name().to_string(),
            record.points.to_string(),
        ]
    });
    let record_headings = [Text::Row, Text::Name, Text::Noun(Noun::Behaviour), Text::Points];
    let parts = [
        (Text::Students, columns(lang, [Text::Enrolment, Text::Name, Text::HouseColumn], student_rows)),
        (Text::Behaviours, columns(lang, [Text::Name, Text::Points], behaviour_rows)),
        (Text::Years, years),
        (Text::OpenRecords, columns(lang, record_headings, record_rows)),
    ];
    sections(lang, parts)
}

fn list_json(lab: &School) -> Value {
    let year_json = |year: &Year| json!({"year": year.number(), "open": year.is_open()});
    let record_json = |record: ListedRecord<'_>| {
        json!({
            "row": record.row,
            "student": record.student.number(),
            "behaviour": record.behaviour.name(),
            "house": record.house,
            "points": record.points,
        })
    };
    json!({
        "students": lab.students().values().collect::<Vec<_>>(),
        "behaviours": lab.behaviours().values().collect::<Vec<_>>(),
        "years": lab.years().iter().map(year_json).collect::<Vec<_>>(),
        "records": current_records(lab).into_iter().map(record_json).collect::<Vec<_>>(),
    })
}

/// A [`Record`] with its row, and with its student and behaviour looked up.
struct ListedRecord<'a> {
    row: usize,
    student: &'a Student,
    behaviour: &'a Behaviour,
    house: House,
    points: i32,
}

fn current_records(lab: &School) -> Vec<ListedRecord<'_>> {
    let Ok(year) = lab.current_year() else { return Vec::new() };
    let mut listed = Vec::new();
    for (index, record) in year.records().iter().enumerate() {
        if let Some(student) = lab.students().get(&record.student)
            && let Some(behaviour) = lab.behaviours().get(record.behaviour)
        {
            listed.push(ListedRecord {
                row: index + 1,
                student,
                behaviour,
                house: record.house,
                points: record.points,
            });
        }
    }
    listed
}
