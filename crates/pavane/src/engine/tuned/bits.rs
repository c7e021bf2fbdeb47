//! Sets of options as words of bits.

pub(super) const WORD: usize = u64::BITS as usize;

/// A frame's sets are whole blocks of this many words, a vector each, so no loop has a remainder.
pub(super) const BLOCK: usize = 4;

/// The members of a set, ascending.
#[inline(always)]
pub(super) fn members(set: &[u64]) -> Members<'_> {
    Members {
        set,
        next: 0,
        word: 0,
    }
}

pub(super) struct Members<'a> {
    set: &'a [u64],
    /// The word after the one that is being read.
    next: usize,
    word: u64,
}

impl Iterator for Members<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.word = *self.set.get(self.next)?;
            self.next += 1;
        }
        Some((self.next - 1) * WORD + pop(&mut self.word))
    }
}

/// Removes the lowest bit of a word and returns its position, which is [`WORD`] if there is none.
#[inline(always)]
pub(super) fn pop(word: &mut u64) -> usize {
    let position = word.trailing_zeros() as usize;
    *word &= word.wrapping_sub(1);
    position
}

#[inline(always)]
pub(super) fn size(set: &[u64]) -> usize {
    common(set, set)
}

/// The size of the intersection of two sets of whole blocks.
#[inline(always)]
pub(super) fn common(a: &[u64], b: &[u64]) -> usize {
    let a = a.as_chunks::<BLOCK>().0;
    let (b, mut counts) = (&b.as_chunks::<BLOCK>().0[..a.len()], 0);
    for block in 0..a.len() {
        for word in 0..BLOCK {
            counts += (a[block][word] & b[block][word]).count_ones() as usize;
        }
        keep_rolled();
    }
    counts
}

/// Keeps the compiler from vectorising the loop around it. Loops over blocks are a few turns long,
/// and the set-up of a wider loop costs more than they do.
#[inline(always)]
pub(super) fn keep_rolled() {
    std::hint::black_box(());
}

#[inline(always)]
pub(super) fn insert(set: &mut [u64], member: usize) {
    set[member / WORD] |= 1 << (member % WORD);
}

/// Removes from `set` the members of `other`; both are whole blocks.
#[inline(always)]
pub(super) fn subtract(set: &mut [u64], other: &[u64]) {
    let set = set.as_chunks_mut::<BLOCK>().0;
    let other = &other.as_chunks::<BLOCK>().0[..set.len()];
    for block in 0..set.len() {
        let (mut words, other) = (set[block], other[block]);
        for word in 0..BLOCK {
            words[word] &= !other[word];
        }
        set[block] = words;
        keep_rolled();
    }
}

/// Makes `set` hold exactly the numbers below `count`.
#[inline(always)]
pub(super) fn fill(set: &mut [u64], count: usize) {
    for word in 0..set.len() {
        let bits = count.saturating_sub(word * WORD).min(WORD) as u32;
        set[word] = !u64::MAX.unbounded_shl(bits);
    }
}
