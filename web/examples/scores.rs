#![no_std]

fn largest<T: PartialOrd + Copy>(items: &[T]) -> Option<T> {
    let mut best = *items.first()?;
    for &item in items {
        if item > best {
            best = item;
        }
    }
    Some(best)
}

#[inline(never)]
pub fn best_score(points: &[u32], bonuses: &[u8], weights: &[f64]) -> Option<f64> {
    let points = largest(points)? + u32::from(largest(bonuses)?);
    Some(f64::from(points) * largest(weights)?)
}
