//! Each lab's rules, refusals, corrections and removals.

use super::Lab;

#[test]
fn each_mushroom_acts_on_the_current_value() {
    Lab::new("mushrooms").script(
        r#"
        agent Mário 1,5 => {"height": 1.5, "vitality": 100, "flies": false}
        on; stock comum 1; stock super 1; stock mega 1; stock mini 1; stock hélice 1; stock 1-up 1
        stock poison 3; stock venenoso 4 => {"count": 7}
        test common mario => {"height": 2.25, "vitality": 100, "flies": false}
        test super mario => {"height": 4.5}
        test mega mario => {"height": 49.5}
        test propeller mario => {"height": 49.5, "flies": true}
        test mini mario => {"height": 24.75, "flies": true}
        test poison mario => {"vitality": 50}; test poison mario => {"vitality": 25}
        test poison mario => {"vitality": 12}; test poison mario => {"vitality": 6}
        test poison mario => {"vitality": 3}; test poison mario => {"vitality": 1}
        test poison mario => {"vitality": 0}
        test 1-up mario => {"height": 24.75, "vitality": 100, "flies": true}
        test poison mario !! in stock
    "#,
    );
}

#[test]
fn a_test_needs_the_simulator_stock_and_a_possible_height() {
    Lab::new("mushrooms").script(
        r#"
        agent Mario 2; stock mega 1; stock mini 1
        test mega Mario !! simulator is off
        on; test super Mario !! in stock
        test mega Maroi !! Did you mean 'Mario'?
        stock mgea 1 !! Did you mean 'mega'?
        agent Luigi 0 !! above 0; agent Luigi -1 !! above 0; agent Luigi inf !! finite
        agent Luigi NaN !! finite; agent Luigi tall !! not a number
        edit-agent Mario --height 1e308; test mega Mario !! finite
        edit-agent Mario --height 5e-324; test mini Mario !! above 0
        edit-agent Mario --height 0 !! above 0; edit-agent Mario !! at least one new value
        edit-agent Mario --name Luigi --height 2 => {"name": "Luigi", "height": 2.0}
        off; test mini Luigi !! simulator is off
        edit-stock mega 5 => {"count": 5}
        remove-agent Luigi; list => {"agents": []}
    "#,
    );
}

#[test]
fn names_ignore_case_accents_and_spaces_and_print_as_first_typed() {
    Lab::new("monsters").script(
        r#"
        monster " Dragão " 1 Fogo; player José
        player " JOSE " !! already exists: José
        player " " !! 1 to 500 characters
        meet jose " DRAGAO" => {"name": "Dragão"}
        meet Jsoe Dragão !! Did you mean 'José'?
        meet José Dargao !! Did you mean 'Dragão'?
    "#,
    );
}

#[test]
fn numbers_are_whole_and_dates_exist() {
    Lab::new("outbreak").script(
        "
        region A city 1.000 !! ambiguous; region A city 1,000 !! ambiguous
        region A city 1.5 !! not a whole number; region A city ten !! not a whole number
        region A city 99999999999999999999 !! not between
        region A cidade 1000
        bulletin A 2026-02-29 1 1 !! not a date; bulletin A 12/25/2026 1 1 !! not a date
        bulletin A 01/02/03 1 1 !! not a date; bulletin A 29/02/2028 1 1
    ",
    );
}

#[test]
fn a_date_needs_its_whole_year_but_no_padding() {
    let lab = Lab::new("outbreak");
    lab.script("region A city 1");
    for date in ["2026-01-05", "2026-1-5", "5/1/2026", "005/001/2026", " 05/01/2026 "] {
        assert_eq!(lab.json(&format!(r#"bulletin A "{date}" 0 0"#))["date"], "2026-01-05");
    }
    for date in [
        "26-01-05",
        "05-01-2026",
        "2026/01/05",
        "5/1/026",
        "5/1/+2026",
        "5/1/-2026",
        "5/ 1/2026",
        "0000-01-05",
    ] {
        lab.refuses(&format!(r#"bulletin A "{date}" 0 0"#), "not a date");
    }
}

#[test]
fn names_that_only_look_alike_in_ascii_stay_apart() {
    Lab::new("monsters").script(
        r#"
        player Bjørn; player Bjorn; player 马; player 妈
        list => {"players": [{"name": "Bjørn"}, {"name": "Bjorn"}, {"name": "马"}, {"name": "妈"}]}
    "#,
    );
}

#[test]
fn each_player_counts_their_own_encounters() {
    let lab = Lab::new("monsters");
    lab.script(
        r#"
        monster Yeti 10 Cold; monster Imp 9 Small; player Ana; player Bia
        monster yeti 3 Again !! already exists; monster Orc 10 Green !! belongs to Yeti
        meet Ana Yeti => {"name": "Yeti", "number": 10, "description": "Cold", "encounters": 1}
        meet Ana Yeti => {"encounters": 2}; meet Ana Imp; agenda Bia => []
        agenda Ana => [{"number": 9, "encounters": 1}, {"number": 10, "encounters": 2}]
    "#,
    );
    lab.run("meet Bia Yeti").shows(&["added to the collection"]);
    assert!(!lab.run("meet Bia Yeti").shows(&["Cold"]).output.contains("collection"));
    lab.script(
        r#"
        edit-monster Imp --number 10 !! belongs to Yeti; edit-monster Imp --name YETI !! already exists
        edit-player Ana --name bia !! already exists
        edit-monster Yeti --name Troll --number 1; edit-player Ana --name Eva
        agenda Eva => [{"name": "Troll", "encounters": 2}, {"name": "Imp"}]
        remove-monster Troll !! Eva, Bia
        unmeet Eva Imp; unmeet Eva Imp !! never met; remove-monster Imp
        remove-player Eva; remove-player Bia; remove-monster Troll
        list => {"monsters": [], "players": []}
    "#,
    );
}

fn school() -> Lab {
    let lab = Lab::new("houses");
    lab.script("student Ana 1; student Bia 2; student Ana 3; assign 1 blue; assign 2 Verde");
    lab.script("behaviour Help 10; behaviour Late -4");
    lab
}

#[test]
fn years_open_once_and_hold_students_to_their_houses() {
    school().script(r#"
        student Caio 1 !! belongs to Ana; behaviour HELP 1 !! already exists; assign 1 purple !! not one of
        record 1 Help !! No year is open; close !! No year is open; ranking !! No year
        open 2026; open 2027 !! still open; winner 2026 !! still open
        record 3 Help !! no house; record 9 Help !! not found; record 1 Hlep !! Did you mean 'Help'?
        assign 1 red !! only between years; assign 1 Azul; assign 3 yellow
        record 2 Help; record 2 Late; record 1 Late
        ranking => [{"house": "Verde", "points": 6}, {"house": "Amarela"}, {"house": "Vermelha"}, {"points": -4}]
        close => {"houses": ["Verde"], "students": ["Bia"]}
        open 2026 !! already exists; assign 2 red; edit-student 2 --name Bea; open 2027
        ranking => [{"points": 0}, {"points": 0}, {"points": 0}, {"points": 0}]
        ranking 2026 => [{"house": "Verde", "points": 6}, {}, {}, {}]
        winner 2026 => {"houses": ["Verde"], "students": ["Bia"]}; winner 2020 !! not found
    "#);
}

#[test]
fn a_tie_is_shared_and_nobody_wins_without_a_positive_total() {
    school().script(
        r#"
        open 2026; record 1 Help; record 2 Help
        close => {"houses": ["Azul", "Verde"], "students": ["Ana", "Bia"]}
        open 2027; record 1 Late; close => {"houses": [], "students": []}
    "#,
    );
}

#[test]
fn a_record_keeps_its_points_and_what_it_uses() {
    school().script(
        r#"
        open 2026; record 1 Help; edit-behaviour Help --points 1; record 1 Help
        edit-student 1 --number 2 !! belongs to Bia; edit-student 1 --number 7
        ranking => [{"house": "Azul", "points": 11}, {}, {}, {}]
        remove-student 7 !! 2026; remove-behaviour Help !! 2026; remove-year !! has records
        remove-record 3 !! no row 3; remove-record 1; ranking => [{"points": 1}, {}, {}, {}]
        remove-record 1; remove-student 7; remove-behaviour Help; remove-year; open 2026
    "#,
    );
}

fn world() -> Lab {
    let lab = Lab::new("outbreak");
    lab.script(
        "region Brasil country 1000; region SP state 600 --in Brasil; region Campinas city 100 --in SP",
    );
    lab
}

#[test]
fn regions_nest_by_kind_and_population() {
    world().script(
        r#"
        region RJ state 401 --in Brasil !! leave 400; region RJ state 400 --in Brasil
        region X state 1 --in SP !! smaller kind; region X country 1 --in SP !! smaller kind
        region A/B city 1 !! cannot hold a /; region campinas city 1 --in SP !! already exists
        region Campinas city 7 --in RJ; report Campinas !! Brasil/SP/Campinas, Brasil/RJ/Campinas
        report brasil/sp/campinas => {"population": 100}; report RJ/Campinas => {"population": 7}
        region Campinas city 3; report Campinas => {"population": 3}
        report Brazil !! Did you mean 'Brasil'?
        edit-region SP --population 601 !! does not fit; edit-region SP --population 99 !! add up to 100
        edit-region SP --kind city !! smaller kind; edit-region SP --name rj !! already exists
        remove-region RJ !! Campinas; remove-region RJ/Campinas
        bulletin RJ 2026-01-01 1 0; region Rio city 1 --in RJ !! has bulletins
        remove-region RJ !! has bulletins; remove-bulletin RJ 1; remove-region RJ
    "#,
    );
}

#[test]
fn bulletins_take_from_the_healthy_in_any_date_order() {
    let lab = world();
    lab.script(
        r#"
        bulletin Campinas 2026-03-02 50 10; bulletin Campinas 01/03/2026 5 1; bulletin Campinas 2026-03-01 4 0
        bulletin Campinas 2026-01-01 30 1 !! 30 healthy; bulletin SP 2026-03-01 1 1 !! has subregions
        bulletin Campinas 2026-03-01 -1 0 !! negative; bulletin Campinas 2026-03-01 0 -1 !! negative
        report Brasil => {"population": 1000, "healthy": 930, "zombies": 59, "deaths": 11, "uncovered": 400}
        report SP --until 01/03/2026 => {"healthy": 590, "zombies": 9, "deaths": 1}
        report SP --until 2026-02-28 => {"healthy": 600}
        edit-region Campinas --population 69 !! add up to 70
        edit-bulletin Campinas 1 --cases 81 !! healthy; edit-bulletin Campinas 1 --cases 80
        report Campinas => {"healthy": 0}
        remove-bulletin Campinas 4 !! no row 4; remove-bulletin Campinas 1; report Campinas => {"healthy": 90}
    "#,
    );
    lab.run("report Brasil").shows(&["Brasil", "SP", "Campinas", "not covered", "500", "not covered", "400"]);
}

#[test]
fn no_sum_overflows() {
    let most = i64::MAX;
    Lab::new("mushrooms")
        .script(&format!("stock mega {most}; stock mega {most}; stock mega 2 !! cannot hold"));
    Lab::new("outbreak")
        .script(&format!(
            "
        region A country {most}; region B city {most} --in A; region C city {most} --in A !! does not fit
        bulletin B 2026-01-01 {most} {most} !! healthy; bulletin B 2026-01-01 {most} 0
        bulletin B 2026-01-01 0 1 !! healthy
    "
        ))
        .script(r#"report A => {"healthy": 0, "zombies": 9223372036854775807}"#);
    school().script(r#"
        behaviour Huge 1000000001 !! not between; behaviour Huge 1000000000
        open 2026; record 1 Huge; record 1 Huge; record 1 Huge; ranking => [{"points": 3000000000}, {}, {}, {}]
    "#);
}

fn wardrobe() -> Lab {
    let lab = Lab::new("wardrobe");
    lab.script(
        r#"
        item Shirt top --professions Médica,Chef --places "Work, Park"
        item Jeans bottom --professions Chef --places Work,Park
        item Dress one-piece --professions Médica --places Work
        item Boots shoes --professions Médica,Chef --places Work,Park
        item Clogs shoes --professions Chef --places Work
        item Hat accessory --professions Médica,Chef --places Park
        item Ring acessório --professions Chef --places Park
        doll Ana medica; doll Bia Chef; look Casual Shirt Jeans Boots Hat
    "#,
    );
    lab
}

#[test]
fn a_look_is_a_whole_outfit() {
    let lab = wardrobe();
    for mix in [
        "Shirt Jeans",
        "Dress",
        "Boots Hat",
        "Shirt Boots",
        "Jeans Boots",
        "Dress Shirt Boots",
        "Dress Shirt Jeans Boots",
        "Dress Boots Clogs",
    ] {
        lab.refuses(&format!("look New {mix}"), "needs one pair of shoes");
    }
    lab.script(
        "
        look New Dress Boots Hat hat !! twice; look New Dress Bots !! Did you mean 'Boots'?
        look casual Dress Boots !! already exists; look New Dress Boots Hat Ring
        doll ANA Chef !! already exists; item hat top --professions A --places B !! already exists
    ",
    );
}

#[test]
fn a_verdict_names_each_item_at_fault_and_follows_corrections() {
    let lab = wardrobe();
    lab.run("judge Ana Casual Work").shows(&["does not suit", "Jeans", "profession", "Hat", "place"]);
    lab.script(r#"
        judge Bia Casual PARK => {"suits": true, "offenders": []}
        judge Ana Casual Work => {"suits": false, "offenders": ["Jeans", "Hat"]}
        edit-doll Ana --profession Chef; edit-item Hat --name Cap --places Work
        judge Ana Casual Work => {"suits": true}
        edit-item Jeans --kind top !! Casual; remove-item Jeans !! Casual
        edit-look Casual Shirt Boots !! needs one pair; edit-look Casual Dress Boots; remove-item Jeans
        rename-look Casual Smart; judge Ana Smart Work => {"offenders": ["Dress"]}
        remove-look Smart; remove-item Dress; remove-doll Ana; list => {"looks": [], "dolls": [{"name": "Bia"}]}
    "#);
}
