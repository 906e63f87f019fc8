//! Stored battles flat out, on a disk that is fast and slow by turns.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tokio::time::sleep;

use crate::crowd::Crowd;
use crate::process::Process;
use crate::sample::{REPEATS, SAMPLE, measure, median};
use crate::subject::data_folder;

const BATTLES: usize = 2000;
/// For the moves in flight to be answered, after the disk changes speed.
const SETTLE: Duration = Duration::from_millis(400);

pub async fn run() {
    let (data, scratch) = (data_folder(), data_folder());
    let slow_file = scratch.path().join("slow");
    let process = Process::start(
        Process::server_command(Some(data.path()))
            .env("LD_PRELOAD", compile_shim(scratch.path()))
            .env("SLOW_SYNC_FILE", &slow_file),
    );
    eprintln!("Disk: warming up {BATTLES} battles");
    let crowd = Crowd::join(process.address, BATTLES, None);
    // By then battles are ending as fast as they begin.
    crowd.until(|tally| tally.knockouts >= BATTLES * 2).await;

    let slow_syncs = || fs::metadata(&slow_file).expect("the count of syncs").len();
    let (mut fast, mut slow, mut syncs) = (Vec::new(), Vec::new(), 0);
    for repeat in 1..=REPEATS {
        eprintln!("Disk, repeat {repeat}/{REPEATS}");
        sleep(SETTLE).await;
        fast.push(measure(&crowd, SAMPLE).await.per_second);

        fs::write(&slow_file, "").expect("a slow disk");
        sleep(SETTLE).await;
        let before = slow_syncs();
        slow.push(measure(&crowd, SAMPLE).await.per_second);
        let slowed = slow_syncs() - before;
        assert!(slowed > 0, "the shim slowed no sync");
        syncs += slowed;
        fs::remove_file(&slow_file).expect("a fast disk");
    }

    let ratio = median(slow.iter().zip(&fast).map(|(slow, fast)| slow / fast));
    let per_sync = slow.iter().sum::<f64>() * SAMPLE.as_secs_f64() / syncs as f64;
    let [fast, slow] = [fast, slow].map(|rates| median(rates.into_iter()));
    println!("\n| disk | moves a second | × fast |\n|---|---|---|");
    println!("| fast | {fast:.0} | |\n| 30 ms a sync | {slow:.0} | {ratio:.2} |");
    println!(
        "{BATTLES} stored battles. The ratio is the median of paired samples. A slow sync served {per_sync:.0} moves.\n"
    );
}

fn compile_shim(folder: &Path) -> PathBuf {
    let library = folder.join("slow_sync.so");
    let status = Command::new("cc")
        .args(["-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-o"])
        .arg(&library)
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/load/slow_sync.c"))
        .status()
        .expect("a C compiler called cc");
    assert!(status.success(), "the shim does not compile");
    library
}
