//! Many short lists in one allocation.

/// A sequence of lists, stored end to end. There are fewer than 2³² values in all.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lists<T> {
    /// List `n` is `values[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self {
            starts: vec![0],
            values: Vec::new(),
        }
    }
}

impl<T> Lists<T> {
    /// Sorts `(list, value)` pairs into `count` lists, keeping their order within each.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self
    where
        T: Clone + Default,
    {
        // Until the values are placed, each list's start stands one slot late, as its cursor.
        let mut starts = vec![0u32; count + 2];
        for (list, _) in pairs.clone() {
            starts[list as usize + 2] += 1;
        }
        for slot in 2..starts.len() {
            starts[slot] += starts[slot - 1];
        }
        let mut values = vec![T::default(); starts[count + 1] as usize];
        pairs.for_each(|(list, value)| {
            let cursor = &mut starts[list as usize + 1];
            values[*cursor as usize] = value;
            *cursor += 1;
        });
        starts.pop();
        Self { starts, values }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn get(&self, list: u32) -> &[T] {
        let list = list as usize;
        &self.values[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.starts
            .windows(2)
            .map(|ends| &self.values[ends[0] as usize..ends[1] as usize])
    }

    /// Every list's values, in order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    #[inline(always)]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    /// Adds a value to the last list.
    pub fn append(&mut self, value: T) {
        self.values.push(value);
        let last = self.len();
        self.starts[last] += 1;
    }

    /// Drops every list after the first `count`.
    pub fn truncate(&mut self, count: usize) {
        self.starts.truncate(count + 1);
        self.values.truncate(self.starts[self.len()] as usize);
    }
}
