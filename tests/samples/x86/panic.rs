//! A panic that runs destructors and is caught.

use std::collections::HashMap;
use std::hint::black_box;

struct Noisy(usize);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn look_up(index: usize) -> String {
    let _noisy = Noisy(index);
    let squares: HashMap<_, _> = (0..40).map(|number| (number, number * number)).collect();
    format!("{} {:.2}", squares[&black_box(index)], (index as f64).sqrt())
}

fn main() {
    for index in [3, 50, 39] {
        println!("{:?}", std::panic::catch_unwind(|| look_up(index)).map_err(|_| "caught"));
    }
}
