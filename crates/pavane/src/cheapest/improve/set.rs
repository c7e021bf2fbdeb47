//! A set of numbers that can be changed and sampled in constant time.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// A choice among many variables or constraints looks at this many.
pub(super) const SAMPLE: usize = 48;

pub(super) struct Set {
    pub members: Vec<u32>,
    places: Vec<Option<u32>>,
}

impl Set {
    pub fn new(size: usize, has: impl Fn(usize) -> bool) -> Self {
        let mut set = Self {
            members: Vec::new(),
            places: vec![None; size],
        };
        (0..size).for_each(|number| set.put(number as u32, has(number)));
        set
    }

    pub fn put(&mut self, number: u32, is_member: bool) {
        match (self.places[number as usize], is_member) {
            (None, true) => {
                self.places[number as usize] = Some(self.members.len() as u32);
                self.members.push(number);
            }
            (Some(place), false) => {
                self.members.swap_remove(place as usize);
                if let Some(&moved) = self.members.get(place as usize) {
                    self.places[moved as usize] = Some(place);
                }
                self.places[number as usize] = None;
            }
            _ => {}
        }
    }

    /// All the members, or as many as a sample has at even steps from a random one.
    pub fn sample(&self, random: &mut ChaCha8Rng) -> impl Iterator<Item = u32> + use<'_> {
        let step = self.members.len().div_ceil(SAMPLE).max(1);
        let first = if step > 1 {
            random.random_range(0..step as u32)
        } else {
            0
        };
        self.members
            .iter()
            .copied()
            .skip(first as usize)
            .step_by(step)
    }
}
