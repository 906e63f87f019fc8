//! How often `hard` wins, how well the analysis foretells results, and the training of the network behind both.
//!
//! `cargo bench -p batalha-computer -- [opponents | rosters | worst | calibration] [BATTLES]`, or `-- train`.
//! Its seeds give the same battles and weights only with the `rand` of `Cargo.lock`.

#![allow(clippy::expect_used, clippy::print_stdout, reason = "a benchmark reports to a terminal")]

mod calibration;
mod fight;
mod hunt;
mod learner;
mod parallel;
mod players;
mod practice;
mod rival;
mod rosters;
mod script;
mod sparring;
mod strength;
mod training;

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let battles = args.iter().find_map(|arg| arg.parse().ok()).unwrap_or(500).max(1);
    let parts = [
        ("opponents", strength::opponents as fn(usize)),
        ("rosters", strength::rosters),
        ("worst", strength::worst),
        ("calibration", calibration::calibrate),
    ];
    match args.iter().find(|arg| arg.parse::<usize>().is_err()).map(String::as_str) {
        Some("train") => {
            let file = concat!(env!("CARGO_MANIFEST_DIR"), "/src/weights.bin");
            std::fs::write(file, training::train()).expect("a file for the weights");
        }
        wanted => {
            assert!(
                wanted.is_none_or(|wanted| parts.iter().any(|&(name, _)| name == wanted)),
                "no such part"
            );
            for (_, run) in parts.into_iter().filter(|&(name, _)| wanted.is_none_or(|wanted| wanted == name))
            {
                run(battles);
            }
        }
    }
}
