//! Vectors of 32 bytes, one byte an item. The engine is written once over [`Simd`], and each back
//! end computes exactly the same values.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use portable::Portable;

pub(super) const LANES: usize = 32;

/// A vector in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Bytes(pub [u8; LANES]);

/// Byte `index` of a run of vectors.
#[inline(always)]
pub(super) fn byte(vectors: &[Bytes], index: usize) -> u8 {
    vectors[index / LANES].0[index % LANES]
}

#[inline(always)]
pub(super) fn byte_mut(vectors: &mut [Bytes], index: usize) -> &mut u8 {
    &mut vectors[index / LANES].0[index % LANES]
}

/// A set of vector instructions. A value of the type proves that the processor has them.
pub(crate) trait Simd: Copy + Send + 'static {
    /// A vector in registers.
    type Vector: Copy;

    /// Runs `task` in a function of its own, compiled for these instructions. Whatever uses them
    /// must be inlined into it, `task` included: behind a call they are many times slower.
    fn run<R>(self, task: impl FnOnce() -> R) -> R;

    fn load(self, bytes: &Bytes) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Bytes;
    fn splat(self, value: u8) -> Self::Vector;
    /// Wraps round.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Stops at 0.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// 255 where the bytes are equal, 0 elsewhere.
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// A bit for each byte of the result of [`Simd::equal`].
    fn bits(self, mask: Self::Vector) -> u32;
    /// The smallest byte.
    fn least(self, vector: Self::Vector) -> u8;

    /// A bit for each place where the bytes are equal.
    #[inline(always)]
    fn matches(self, a: Self::Vector, b: Self::Vector) -> u32 {
        self.bits(self.equal(a, b))
    }

    /// How many ways each item has to go on, from its live options and how many it still needs:
    /// 0 at a dead end, and [`SATISFIED`] if it needs none.
    #[inline(always)]
    fn branches(self, counts: Self::Vector, needs: Self::Vector) -> Self::Vector {
        let ways = self.sub(self.add(counts, self.splat(1)), needs);
        self.or(ways, self.equal(needs, self.splat(0)))
    }
}

/// The branches of an item that needs no more options.
pub(super) const SATISFIED: u8 = u8::MAX;

/// The most that a counter holds, which keeps every number of branches below [`SATISFIED`].
pub(super) const FULL_COUNTER: u8 = SATISFIED - 1;
