//! Distinct names, numbered in the order they came.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

/// Two slips of the finger are a near miss; more are another word.
const MOST_SLIPS: usize = 2;

/// Names are compared by this many characters, since the comparison is quadratic.
const LONGEST_COMPARED: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    text: String,
    ends: Vec<usize>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Names {
    pub fn name(&self, number: u32) -> &str {
        slice(&self.text, &self.ends, number)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len() as u32).map(|number| self.name(number))
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        let hash = self.hasher.hash_one(name);
        let is_it = |&number: &u32| self.name(number) == name;
        self.numbers.find(hash, is_it).copied()
    }

    /// The number of `name`, which is added if it is new.
    pub fn intern(&mut self, name: &str) -> u32 {
        self.number(name).unwrap_or_else(|| {
            let number = self.ends.len() as u32;
            self.text.push_str(name);
            self.ends.push(self.text.len());
            let hash = |&number: &u32| self.hasher.hash_one(slice(&self.text, &self.ends, number));
            self.numbers.insert_unique(hash(&number), number, hash);
            number
        })
    }

    /// The name that was probably meant by one that is not here.
    pub fn likely_spelling(&self, missing: &str) -> Option<&str> {
        let fold = |name: &str| -> String {
            let start = name.chars().take(LONGEST_COMPARED);
            start.flat_map(char::to_lowercase).collect()
        };
        let missing = fold(missing);
        let allowed = (missing.chars().count() / 2).min(MOST_SLIPS);
        let names = (0..self.ends.len() as u32).map(|number| self.name(number));
        let (slips, nearest) = names
            .map(|name| (strsim::osa_distance(&missing, &fold(name)), name))
            .min_by_key(|&(slips, _)| slips)?;
        (slips <= allowed).then_some(nearest)
    }
}

fn slice<'a>(text: &'a str, ends: &[usize], number: u32) -> &'a str {
    let number = number as usize;
    let start = number.checked_sub(1).map_or(0, |before| ends[before]);
    &text[start..ends[number]]
}
