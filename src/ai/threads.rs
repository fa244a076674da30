//! Sharing jobs among threads, where there are any.

use std::ops::Range;

/// Runs each job, and merges the results in the order of the jobs. With 0 threads, it uses every core.
pub(super) fn map_reduce<T: Send>(
    #[cfg_attr(target_family = "wasm", expect(unused_variables))] threads: usize,
    jobs: Range<u64>,
    job: impl Fn(u64) -> T + Send + Sync,
    merge: impl Fn(T, T) -> T + Send + Sync,
) -> Option<T> {
    #[cfg(not(target_family = "wasm"))]
    if threads != 1
        && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build()
    {
        use rayon::prelude::*;
        let count = usize::try_from(jobs.end.saturating_sub(jobs.start)).unwrap_or(usize::MAX);
        // One job at a time, since they are long and unequal.
        let indices = (0..count).into_par_iter().with_max_len(1);
        return pool.install(|| indices.map(|index| job(jobs.start + index as u64)).reduce_with(merge));
    }
    jobs.map(job).reduce(merge)
}
