#![allow(clippy::unwrap_used, clippy::print_stdout)]
use batalha_scripts::*;
use batalha_words::Lang;
use futures_util::StreamExt;
#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut args: Vec<String> = std::env::args().skip(1).collect();
    let mut target = Target::Inside;
    if args[0] == "--server" {
        target = Target::Program(Program::new(&args[1]).unwrap());
        args.drain(..2);
    } else if args[0] == "--against" {
        target = Target::Running(RunningServer {
            address: args[1].clone(),
            fingerprint: None,
            host_key: std::env::var("BATALHA_HOST_KEY").ok(),
        });
        args.drain(..2);
    }
    let sources = find(&args.into_iter().map(Into::into).collect::<Vec<_>>());
    let runner = Runner::new(target, std::time::Duration::from_secs(5), false);
    let run: Vec<_> = sources.iter().zip(runner.run(&sources).collect::<Vec<_>>().await).collect();
    for (s, o) in &run {
        if let Some(t) = report::of_one(s, o, Lang::En) {
            println!("{t}")
        }
    }
    println!("{}", report::summary(&run, Lang::En));
}
