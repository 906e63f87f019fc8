//! The commands of `lab houses`, and how their answers are shown.

use serde_json::{Value, json};

use super::model::{Behaviour, School, Student};
use super::year::{HOUSES, House, Record, Year};
use crate::args::{Answer, Args, Outcome};
use crate::command::Command;
use crate::keyword::Keyword;
use crate::lab::Lab;
use crate::layout::{columns, joined, sections};
use crate::name::Name;
use crate::offers::Offer;
use crate::param::{Param, Shape};
use crate::refusal::{Noun, Refusal};
use crate::registry::Entry;
use crate::text::Text;
use crate::values;

const MOST_POINTS: i64 = 1_000_000_000;
const BAR_WIDTH: u128 = 30;

impl Lab for School {
    const NAME: &str = "houses";
    const TITLE: Text<'static> = Text::HousesLab;

    fn commands() -> Vec<Command<School>> {
        let student = || {
            Param::checked("student", Text::Enrolment, |lab: &School, typed| {
                lab.student(values::count(typed)?).map(drop)
            })
            .offering(|lab, _| {
                lab.students()
                    .values()
                    .map(|student| Offer::described(student.number(), student.name()))
                    .collect()
            })
        };
        let year = || {
            Param::checked("year", Text::Noun(Noun::Year), |lab: &School, typed| {
                lab.year(Some(parse_year(typed)?)).map(drop)
            })
            .offering(|lab, _| lab.years().iter().map(|year| Offer::new(year.number())).collect())
        };
        let row = Param::parsed("row", Text::Row, values::count).offering(|lab: &School, _| {
            let rows = record_rows(lab, lab.open_year().map_or(&[], Year::records));
            rows.map(|[row, student, behaviour, _]| Offer::described(row, format!("{student}: {behaviour}")))
                .collect()
        });
        let free_number = Param::checked("number", Text::Enrolment, |lab: &School, typed| {
            lab.require_free_number(values::count(typed)?, None)
        });
        let other_number = Param::parsed("number", Text::Enrolment, values::count).shaped(Shape::Correction);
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
                lab.close().and_then(|year| winners(lab, args, year))
            }),
            Command::reads("winner", Text::ShowWinner, vec![year()], |lab, args| {
                winners(lab, args, parse_year(args.get("year"))?)
            }),
            Command::reads("list", Text::ListAll, vec![], list),
            Command::writes(
                "edit-student",
                Text::EditStudent,
                vec![student(), Param::rename(), other_number],
                edit_student,
            ),
            Command::writes(
                "edit-behaviour",
                Text::EditBehaviour,
                vec![behaviour(), Param::rename(), points().shaped(Shape::Correction)],
                edit_behaviour,
            ),
            Command::writes("remove-student", Text::RemoveStudent, vec![student()], |lab, args| {
                args.removed(&lab.remove_student(enrolment(args)?)?)
            }),
            Command::writes("remove-behaviour", Text::RemoveBehaviour, vec![behaviour()], |lab, args| {
                args.removed(&lab.remove_behaviour(args.get("behaviour"))?)
            }),
            Command::writes("remove-record", Text::RemoveRecord, vec![row], |lab, args| {
                lab.remove_record(args.get("row")).and_then(|()| args.removed(&args.get("row").trim()))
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
    values::whole(typed, 1..=9999).map(|year| year as u16)
}

fn parse_points(typed: &str) -> Result<i32, Refusal> {
    values::whole(typed, -MOST_POINTS..=MOST_POINTS).map(|points| points as i32)
}

fn enrolment(args: &Args) -> Result<u64, Refusal> {
    values::count(args.get("student"))
}

fn enrol(lab: &mut School, args: &Args) -> Outcome {
    let student = lab.enrol(Name::new(args.get("name"))?, values::count(args.get("number"))?)?;
    args.says(Text::Saved(student.name()), json!(student))
}

fn edit_student(lab: &mut School, args: &Args) -> Outcome {
    let student = lab.correct_student(
        enrolment(args)?,
        args.optional("name", Name::new)?,
        args.optional("number", values::count)?,
    )?;
    args.says(Text::Saved(student.name()), json!(student))
}

fn assign(lab: &mut School, args: &Args) -> Outcome {
    let house = House::parse(args.get("house"))?;
    let student = lab.assign(enrolment(args)?, house)?;
    args.says(Text::Assigned(student.name(), &args.lang.text(house.label())), json!(student))
}

fn add_behaviour(lab: &mut School, args: &Args) -> Outcome {
    let behaviour = lab.add_behaviour(Name::new(args.get("name"))?, parse_points(args.get("points"))?)?;
    args.says(Text::Saved(behaviour.name()), json!(behaviour))
}

fn edit_behaviour(lab: &mut School, args: &Args) -> Outcome {
    let behaviour = lab.correct_behaviour(
        args.get("behaviour"),
        args.optional("name", Name::new)?,
        args.optional("points", parse_points)?,
    )?;
    args.says(Text::Saved(behaviour.name()), json!(behaviour))
}

fn open(lab: &mut School, args: &Args) -> Outcome {
    let year = parse_year(args.get("year"))?;
    lab.open(year)?;
    args.says(Text::YearOpened(year), json!({"year": year, "open": true}))
}

fn record(lab: &mut School, args: &Args) -> Outcome {
    let Record { house, points, .. } = lab.record(enrolment(args)?, args.get("behaviour"))?;
    args.says(
        Text::Recorded(points, &args.lang.text(house.label())),
        json!({"house": house, "points": points}),
    )
}

fn ranking(lab: &School, args: &Args) -> Outcome {
    let year = lab.year(args.optional("year", parse_year)?)?;
    let totals = year.ranking();
    let longest = totals.iter().map(|(_, points)| points.unsigned_abs()).max().unwrap_or(0).max(1);
    let row = |&(house, points): &(House, i64)| {
        let cells = (u128::from(points.unsigned_abs()) * BAR_WIDTH).div_ceil(longest.into()) as usize;
        [args.lang.text(house.label()), points.to_string(), if points < 0 { "░" } else { "█" }.repeat(cells)]
    };
    let rows = columns(args.lang, [Text::HouseColumn, Text::Points, Text::Blank], totals.iter().map(row));
    let json = totals.iter().map(|(house, points)| json!({"house": house, "points": points})).collect();
    Ok(Answer { lines: sections(args.lang, [(Text::YearIs(year.number(), year.is_open()), rows)]), json })
}

fn winners(lab: &School, args: &Args, year: u16) -> Outcome {
    let (lang, winners) = (args.lang, lab.year(Some(year))?.winners().ok_or(Refusal::YearIsOpen(year))?);
    if winners.houses.is_empty() {
        return args.says(Text::NobodyWon(year), json!(winners));
    }
    let houses = joined(winners.houses.iter().map(|house| lang.text(house.label())));
    let lines = vec![
        lang.text(Text::WonBy(year, &houses)),
        format!("{}: {}", lang.text(Text::Students), joined(&winners.students)),
    ];
    Ok(Answer { lines, json: json!(winners) })
}

fn list(lab: &School, args: &Args) -> Outcome {
    let (lang, records) = (args.lang, lab.open_year().map_or(&[][..], Year::records));
    let student_row = |student: &Student| {
        let house = student.house().map(|house| lang.text(house.label()));
        [student.number().to_string(), student.name().to_string(), house.unwrap_or_default()]
    };
    let behaviour_row =
        |behaviour: &Behaviour| [behaviour.name().to_string(), behaviour.points().to_string()];
    let years = lab.years().iter().map(|year| lang.text(Text::YearIs(year.number(), year.is_open())));
    let parts = [
        (
            Text::Students,
            columns(
                lang,
                [Text::Enrolment, Text::Name, Text::HouseColumn],
                lab.students().values().map(student_row),
            ),
        ),
        (
            Text::Behaviours,
            columns(lang, [Text::Name, Text::Points], lab.behaviours().values().map(behaviour_row)),
        ),
        (
            Text::Years,
            if lab.years().is_empty() { vec![lang.text(Text::NothingYet)] } else { years.collect() },
        ),
        (
            Text::OpenRecords,
            columns(
                lang,
                [Text::Row, Text::Name, Text::Noun(Noun::Behaviour), Text::Points],
                record_rows(lab, records),
            ),
        ),
    ];
    let record_json = |(row, record): (usize, &Record)| {
        let (student, behaviour) =
            (lab.students().get(&record.student), lab.behaviours().get(record.behaviour));
        json!({"row": row, "student": student.map(Student::number), "behaviour": behaviour.map(Entry::name), "house": record.house, "points": record.points})
    };
    let json = json!({
        "students": lab.students().values().collect::<Vec<_>>(),
        "behaviours": lab.behaviours().values().collect::<Vec<_>>(),
        "years": lab.years().iter().map(|year| json!({"year": year.number(), "open": year.is_open()})).collect::<Value>(),
        "records": (1..).zip(records).map(record_json).collect::<Value>(),
    });
    Ok(Answer { lines: sections(lang, parts), json })
}

fn record_rows(lab: &School, records: &[Record]) -> impl Iterator<Item = [String; 4]> {
    (1_usize..).zip(records).filter_map(|(row, record)| {
        let (student, behaviour) =
            (lab.students().get(&record.student)?, lab.behaviours().get(record.behaviour)?);
        Some([
            row.to_string(),
            student.name().to_string(),
            behaviour.name().to_string(),
            record.points.to_string(),
        ])
    })
}
