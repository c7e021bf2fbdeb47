//! Looking names up is most of the work of reading, and nearly all names are short. A short name
//! fits in a machine word, so this finds its item with one multiplication and one comparison.

/// The eighth byte of a key holds the length.
const LONGEST: usize = 7;

/// With this many slots for each item, few names lose theirs to another.
const SLOTS_PER_ITEM: usize = 16;

/// A table larger than the processor's caches would be no faster than the problem's own.
const MOST_SLOTS: usize = 1 << 16;

/// 2⁶⁴ over the golden ratio, for Fibonacci hashing.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// A cache of item numbers. It may forget a name, but never mistakes one.
pub struct ShortNames {
    slots: Vec<(u64, usize)>,
}

impl ShortNames {
    pub fn new(items: usize) -> Self {
        let slots = (items * SLOTS_PER_ITEM)
            .clamp(1, MOST_SLOTS)
            .next_power_of_two();
        Self {
            slots: vec![(u64::MAX, 0); slots],
        }
    }

    /// Remembers the name that is the first `length` bytes of `text`.
    pub fn insert(&mut self, text: &[u8], length: usize, item: usize) {
        if let Some(key) = key(text, length) {
            let slot = self.slot(key);
            self.slots[slot] = (key, item);
        }
    }

    /// The item whose name is the first `length` bytes of `text`, if it is remembered.
    #[inline]
    pub fn get(&self, text: &[u8], length: usize) -> Option<usize> {
        let key = key(text, length)?;
        let (held, item) = self.slots[self.slot(key)];
        (held == key).then_some(item)
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        ((key ^ key >> 29).wrapping_mul(SPREAD) >> 48) as usize & (self.slots.len() - 1)
    }
}

#[inline]
fn key(text: &[u8], length: usize) -> Option<u64> {
    let bytes = u64::from_le_bytes(*text.first_chunk().filter(|_| length <= LONGEST)?);
    Some(bytes & ((1 << (8 * length)) - 1) | (length as u64) << 56)
}
