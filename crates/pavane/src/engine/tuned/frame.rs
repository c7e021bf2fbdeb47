//! A subproblem in dense form: a set of options for each column, and a vector of items for each
//! option.

use super::bits::{self, BLOCK, WORD};
use super::layout::Layout;
use super::simd::{Bytes, FULL_COUNTER, LANES, byte_mut};

/// Up to this many vectors of counters, an option is subtracted from them as a row of bytes. Past
/// it, changing its few counters one by one is cheaper.
pub(super) const WIDEST_ROW: usize = 4;

/// Where an option's row is. The rows of each word's options are followed by an empty one, at which
/// the lowest bit of an empty word points, so rows can be added several at a time with no test.
#[inline(always)]
pub(super) fn row_of(option: usize) -> usize {
    option + option / WORD
}

#[derive(Default)]
pub(super) struct Frame {
    pub layout: Layout,
    /// The length of a set of options.
    pub words: usize,
    /// The length of a run of counters.
    pub vectors: usize,
    /// For an item, the options that hold it; for a colour, those that clash with it.
    columns: Vec<u64>,
    /// For each option, a 1 in each item that it holds; see [`row_of`]. Empty past [`WIDEST_ROW`].
    pub rows: Vec<Bytes>,
    /// The items with more options than a counter can hold.
    pub heavy: Vec<usize>,
}

impl Frame {
    /// Builds the dense form of `layout`.
    #[inline(always)]
    pub fn index(&mut self) {
        let layout = &self.layout;
        let (options, items) = (layout.labels.len(), layout.items);
        let (words, vectors) = (options.div_ceil(WORD * BLOCK) * BLOCK, layout.rooms.len());
        (self.words, self.vectors) = (words, vectors);
        self.columns.clear();
        self.columns.resize(layout.columns() * words, 0);
        self.rows.clear();
        let row_items = if vectors <= WIDEST_ROW {
            self.rows.resize(
                options.div_ceil(WORD) * (WORD + 1) * vectors,
                Bytes::default(),
            );
            items
        } else {
            0
        };

        let (columns, rows) = (&mut self.columns[..], &mut self.rows[..]);
        for (option, held) in layout.options.iter().enumerate() {
            for &column in held {
                let column = column as usize;
                bits::insert(columns, column * words * WORD + option);
                if column < row_items {
                    *byte_mut(rows, row_of(option) * vectors * LANES + column) = 1;
                }
            }
        }

        let colours = || {
            let owners = layout.owners.iter().map(|&owner| owner as usize);
            (items..)
                .zip(owners)
                .filter(|(column, owner)| column != owner)
        };
        for (colour, owner) in colours() {
            (0..words)
                .for_each(|word| columns[owner * words + word] |= columns[colour * words + word]);
        }
        for (colour, owner) in colours() {
            (0..words)
                .for_each(|word| columns[colour * words + word] ^= columns[owner * words + word]);
        }

        self.heavy.clear();
        if options > FULL_COUNTER.into() {
            let size = |item: usize| bits::size(&columns[item * words..][..words]);
            self.heavy
                .extend((0..items).filter(|&item| size(item) > FULL_COUNTER.into()));
        }
    }

    #[inline(always)]
    pub fn column(&self, column: usize) -> &[u64] {
        &self.columns[column * self.words..][..self.words]
    }

    pub fn columns(&self) -> &[u64] {
        &self.columns
    }

    pub fn option_count(&self) -> usize {
        self.layout.labels.len()
    }
}
