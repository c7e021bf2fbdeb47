//! Keeping a byte for each item that says how many live options hold it, and picking the item to
//! branch on. There are three ways to bring the counters up to date. All give the same bytes, and
//! each node takes the cheapest.

use super::bits::{self, WORD};
use super::frame::{Frame, WIDEST_ROW, row_of};
use super::simd::{Bytes, FULL_COUNTER, LANES, SATISFIED, Simd, byte_mut};

/// The live options of a node, and how many they are.
#[derive(Clone, Copy)]
pub(super) struct Live<'a> {
    pub set: &'a [u64],
    pub size: usize,
}

/// Sets `counts` for a node from those of its parent, and returns the ticks that it took.
#[inline(always)]
pub(super) fn update(
    simd: impl Simd,
    frame: &Frame,
    (before, old_counts): (Live, &[Bytes]),
    (after, counts): (Live, &mut [Bytes]),
    rooms: &[Bytes],
) -> usize {
    let (items, removed) = (open_count(simd, rooms), before.size - after.size);
    let recount_ticks = |items: usize| items * (frame.words + 2) / 2;
    let by_rows = (1..=WIDEST_ROW).contains(&frame.vectors);
    let ticks = recount_ticks(frame.heavy.len())
        + 2 * frame.words
        + if by_rows {
            removed.min(after.size) * (frame.vectors + 2) / 4
        } else {
            removed * (2 + frame.layout.options.values().len() / frame.option_count())
        };
    if recount_ticks(items) <= ticks {
        for vector in 0..frame.vectors {
            counts[vector] = Bytes::default();
            let mut open = open_lanes(simd, &rooms[vector]);
            while open != 0 {
                recount(
                    frame,
                    after.set,
                    vector * LANES + bits::pop(&mut open),
                    counts,
                );
            }
        }
        return recount_ticks(items);
    }
    // Counters wrap round in both directions, so only the heavy items' can come out wrong.
    let start = (removed < after.size).then_some((before.set, old_counts));
    match frame.vectors {
        1 => add_rows::<1>(simd, frame, start, after.set, counts),
        2 => add_rows::<2>(simd, frame, start, after.set, counts),
        3 => add_rows::<3>(simd, frame, start, after.set, counts),
        4 => add_rows::<4>(simd, frame, start, after.set, counts),
        _ => {
            counts.copy_from_slice(old_counts);
            decrement(frame, before.set, after.set, counts);
        }
    }
    for &item in &frame.heavy {
        recount(frame, after.set, item, counts);
    }
    ticks
}

/// Counts the live options of an item afresh.
#[inline(always)]
pub(super) fn recount(frame: &Frame, live: &[u64], item: usize, counts: &mut [Bytes]) {
    let count = bits::common(frame.column(item), live);
    *byte_mut(counts, item) = count.min(FULL_COUNTER.into()) as u8;
}

/// How many items have room. Only their counters mean anything.
#[inline(always)]
pub(super) fn open_count(simd: impl Simd, rooms: &[Bytes]) -> usize {
    let mut count = 0;
    for room in rooms {
        count += open_lanes(simd, room).count_ones() as usize;
    }
    count
}

#[inline(always)]
fn open_lanes(simd: impl Simd, rooms: &Bytes) -> u64 {
    u64::from(!simd.matches(simd.load(rooms), simd.splat(0)))
}

/// Adds up the rows of the live options; or, from a `start`, subtracts those that have gone.
#[inline(always)]
fn add_rows<const VECTORS: usize>(
    simd: impl Simd,
    frame: &Frame,
    start: Option<(&[u64], &[Bytes])>,
    live: &[u64],
    counts: &mut [Bytes],
) {
    let rows = frame.rows.as_chunks::<VECTORS>().0;
    let mut sums = [simd.splat(0); VECTORS];
    for index in 0..frame.option_count().div_ceil(WORD) {
        let word = live[index] ^ start.map_or(0, |(before, _)| before[index]);
        if word != 0 {
            add_word::<_, VECTORS, 4>(simd, &rows[row_of(index * WORD)..], word, &mut sums);
        }
    }
    for vector in 0..VECTORS {
        let sum = sums[vector];
        counts[vector] = simd.store(match start {
            Some((_, old_counts)) => simd.sub(simd.load(&old_counts[vector]), sum),
            None => sum,
        });
    }
}

/// Adds the rows of the options in one word, `AT_ONCE` between tests for the end.
#[inline(always)]
pub(super) fn add_word<S: Simd, const VECTORS: usize, const AT_ONCE: usize>(
    simd: S,
    rows: &[[Bytes; VECTORS]],
    mut word: u64,
    sums: &mut [S::Vector; VECTORS],
) {
    let rows = &rows[..=WORD];
    loop {
        for _ in 0..AT_ONCE {
            let row = &rows[bits::pop(&mut word)];
            for vector in 0..VECTORS {
                sums[vector] = simd.add(sums[vector], simd.load(&row[vector]));
            }
        }
        if word == 0 {
            return;
        }
    }
}

#[inline(always)]
fn decrement(frame: &Frame, before: &[u64], after: &[u64], counts: &mut [Bytes]) {
    for index in 0..after.len() {
        let mut gone = before[index] ^ after[index];
        while gone != 0 {
            let option = index * WORD + bits::pop(&mut gone);
            for &column in frame.layout.options.get(option as u32) {
                if (column as usize) < frame.layout.items {
                    let count = byte_mut(counts, column as usize);
                    *count = count.wrapping_sub(1);
                }
            }
        }
    }
}

/// What a node's counters say.
pub(super) enum NodeKind {
    /// Some item has too few options left.
    DeadEnd,
    /// No item needs another option.
    Satisfied,
    /// The first of the items with the fewest branches.
    Branch(usize),
}

#[inline(always)]
pub(super) fn judge<S: Simd>(
    simd: S,
    frame: &Frame,
    counts: &[Bytes],
    rooms: &[Bytes],
) -> NodeKind {
    let (rooms, slacks) = (&rooms[..counts.len()], &frame.layout.slacks[..counts.len()]);
    let mut least = simd.splat(SATISFIED);
    for vector in 0..counts.len() {
        least = simd.min(
            least,
            branches(simd, &counts[vector], &rooms[vector], &slacks[vector]),
        );
    }
    let fewest = match simd.least(least) {
        0 => return NodeKind::DeadEnd,
        SATISFIED => return NodeKind::Satisfied,
        fewest => simd.splat(fewest),
    };
    let mut item = 0;
    for vector in (0..counts.len()).rev() {
        let found = simd.matches(
            branches(simd, &counts[vector], &rooms[vector], &slacks[vector]),
            fewest,
        );
        let first = vector * LANES + found.trailing_zeros() as usize;
        item = std::hint::select_unpredictable(found != 0, first, item);
    }
    NodeKind::Branch(item)
}

#[inline(always)]
fn branches<S: Simd>(simd: S, counts: &Bytes, rooms: &Bytes, slacks: &Bytes) -> S::Vector {
    simd.branches(
        simd.load(counts),
        simd.sub(simd.load(rooms), simd.load(slacks)),
    )
}
