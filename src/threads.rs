//! Sharing jobs among threads, where there are any.

use std::ops::Range;

/// Runs each job, and merges the results in the order of the jobs. It stops at an error. With 0 threads, it uses
/// every core.
pub(crate) fn map_reduce<T: Send, E: Send>(
    #[cfg_attr(target_family = "wasm", expect(unused_variables))] threads: usize,
    jobs: Range<u64>,
    job: impl Fn(u64) -> Result<T, E> + Send + Sync,
    merge: impl Fn(T, T) -> T + Send + Sync,
) -> Result<Option<T>, E> {
    #[cfg(not(target_family = "wasm"))]
    if threads != 1
        && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build()
    {
        use rayon::prelude::*;
        let count = usize::try_from(jobs.end.saturating_sub(jobs.start)).unwrap_or(usize::MAX);
        // One job at a time, since they are long and unequal.
        let results = (0..count).into_par_iter().with_max_len(1).map(|index| job(jobs.start + index as u64));
        return pool.install(|| results.try_reduce_with(|a, b| Ok(merge(a, b)))).transpose();
    }
    jobs.map(job).try_fold(None, |merged, result| {
        result.map(|result| Some(if let Some(merged) = merged { merge(merged, result) } else { result }))
    })
}
