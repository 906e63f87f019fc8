use std::thread;

/// The results of `job` for each number below `count`, in that order, whatever the number of cores.
pub fn in_parallel<T: Send>(count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let share = count.div_ceil(thread::available_parallelism().map_or(1, usize::from)).max(1);
    let job = &job;
    thread::scope(|scope| {
        let workers: Vec<_> = (0..count)
            .step_by(share)
            .map(|first| scope.spawn(move || (first..count.min(first + share)).map(job).collect::<Vec<_>>()))
            .collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker's results")).collect()
    })
}
