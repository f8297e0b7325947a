//! The one place that knows whether there are threads.

/// Maps `items` in order, on all cores if each of them gets at least `batch` items.
pub fn map<Item: Sync, Output: Send>(
    items: &[Item],
    batch: usize,
    work: impl Fn(&Item) -> Output + Sync + Send,
) -> Vec<Output> {
    #[cfg(feature = "threads")]
    if items.len() >= 2 * batch {
        use rayon::prelude::*;
        return items.par_iter().with_min_len(batch).map(work).collect();
    }
    #[cfg(not(feature = "threads"))]
    let _ = batch;
    items.iter().map(work).collect()
}
