//! Memory after some finished battles, and after ten times as many.

use crate::crowd::Crowd;
use crate::subject::Subject;

pub async fn run() {
    const SOME: usize = 1500;
    for subject in [Subject::InMemory, Subject::Stored] {
        let (process, _folder) = subject.start();
        let crowd = Crowd::join(process.address, 200, None);
        for battles in [SOME, SOME * 10] {
            eprintln!("{}: playing {battles} battles", subject.name());
            crowd.until(|tally| tally.knockouts >= battles * 2).await;
            println!(
                "Resident memory ({}), after {battles} finished battles: {:.1} MiB",
                subject.name(),
                process.kibibytes() / 1024.0
            );
        }
    }
}
