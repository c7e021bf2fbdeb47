//! The item of least rank among very many, at a cost that follows the changes and not the items.
//! It is what keeps a search a million levels deep from being quadratic.

/// The key of an item that is out of the running.
const OUT: u64 = u64::MAX;

/// A binary tree in an array. Leaves hold a rank and an item, and the rest the least key below.
pub(crate) struct Tournament {
    keys: Vec<u64>,
    /// The items whose leaves are out of date.
    touched: Vec<u32>,
    /// Whether each item is in `touched`, or does not play and so never needs to be.
    noted: Vec<bool>,
}

impl Tournament {
    pub fn new(items: u32, players: impl Iterator<Item = u32>) -> Self {
        let (items, touched) = (items as usize, players.collect());
        Self {
            keys: vec![OUT; 2 * items],
            touched,
            noted: vec![true; items],
        }
    }

    /// Notes that an item's rank may have changed.
    #[inline(never)]
    pub fn touch(&mut self, item: u32) {
        if !std::mem::replace(&mut self.noted[item as usize], true) {
            self.touched.push(item);
        }
    }

    /// The first of the items of least rank, if any has one.
    pub fn winner(&mut self, work: &mut u64, rank: impl Fn(u32) -> Option<u32>) -> Option<u32> {
        for item in self.touched.drain(..) {
            self.noted[item as usize] = false;
            let mut place = self.noted.len() + item as usize;
            let mut key = rank(item).map_or(OUT, |rank| u64::from(rank) << 32 | u64::from(item));
            while place > 0 && self.keys[place] != key {
                self.keys[place] = key;
                key = key.min(self.keys[place ^ 1]);
                place /= 2;
                *work += 2;
            }
        }
        (self.keys[1] != OUT).then_some(self.keys[1] as u32)
    }
}
