//! Putting the options of a solution in order. A sort by comparisons mispredicts so often that it
//! would take longer than finding the solution did.

const WORD: usize = u64::BITS as usize;

/// Ranking takes time by the square of the length.
const MOST_RANKED: usize = 32;

#[derive(Default)]
pub struct Sorter {
    /// A bit for each option of the problem, all clear between two sorts.
    marks: Vec<u64>,
    sorted: Vec<u32>,
}

impl Sorter {
    pub fn new(option_count: usize) -> Self {
        Self {
            marks: vec![0; option_count.div_ceil(WORD)],
            sorted: Vec::new(),
        }
    }

    /// The options must all differ.
    pub fn sort(&mut self, options: &[usize]) -> &[u32] {
        self.sorted.resize(options.len().max(MOST_RANKED), 0);
        let are_small = self.marks.len() * WORD < i16::MAX as usize;
        match options.len() {
            0..=16 if are_small => by_rank::<16>(options, &mut self.sorted),
            0..=MOST_RANKED if are_small => by_rank::<MOST_RANKED>(options, &mut self.sorted),
            count if self.marks.len() <= 4 * count => {
                by_marks(options, &mut self.marks, &mut self.sorted)
            }
            _ => {
                for (slot, &option) in self.sorted.iter_mut().zip(options) {
                    *slot = option as u32;
                }
                self.sorted[..options.len()].sort_unstable();
            }
        }
        &self.sorted[..options.len()]
    }
}

/// Each goes to the place that says how many are smaller, and the padding to the place after.
/// Loops of a fixed length become a few vector steps.
fn by_rank<const LANES: usize>(options: &[usize], sorted: &mut [u32]) {
    let value = |lane| options.get(lane).map_or(i16::MAX, |&own| own as i16);
    let (values, mut ranks): ([i16; LANES], _) = (std::array::from_fn(value), [0i16; LANES]);
    for other in values {
        for lane in 0..LANES {
            ranks[lane] += i16::from(values[lane] > other);
        }
    }
    let sorted = &mut sorted[..LANES];
    for lane in 0..LANES {
        sorted[ranks[lane] as usize % LANES] = values[lane] as u32;
    }
}

fn by_marks(options: &[usize], marks: &mut [u64], sorted: &mut [u32]) {
    options
        .iter()
        .for_each(|option| marks[option / WORD] |= 1 << (option % WORD));
    let mut slots = sorted.iter_mut();
    for (first, word) in (0..).step_by(WORD).zip(marks) {
        let mut word = std::mem::take(word);
        while word != 0
            && let Some(slot) = slots.next()
        {
            (*slot, word) = (first + word.trailing_zeros(), word & (word - 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_agrees_with_a_plain_sort() {
        for option_count in [67, 1009, 32_707, 32_771, 100_003] {
            let mut sorter = Sorter::new(option_count);
            for length in (0..=67)
                .chain([900])
                .filter(|&length| length <= option_count)
            {
                let scattered = |n: usize| option_count - 1 - n * 7919 % option_count;
                let mut options = Vec::from_iter((0..length).map(scattered));
                let sorted = Vec::from_iter(sorter.sort(&options).iter().map(|&own| own as usize));
                options.sort_unstable();
                assert_eq!(sorted, options);
            }
        }
    }
}
