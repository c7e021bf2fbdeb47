//! Building a problem, validated one item and one option at a time.

use std::iter::repeat_n;
use std::ops::RangeInclusive;

use super::Problem;
use super::error::{BuildError, LARGEST};
use crate::matrix::{Entry, HEAVIEST, OPEN, Role, Tag};

impl Problem {
    /// Starts a problem with named items.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// A problem with `items` primary items, named `1`, `2` and so on, whose options are these
    /// sparse rows of 0-based item numbers.
    ///
    /// ```
    /// let problem = pavane::Problem::from_rows(3, [vec![0, 2], vec![1], vec![1, 2]])?;
    /// assert_eq!(problem.query().solve().found().unwrap().options(), [0, 1]);
    /// # Ok::<(), pavane::BuildError>(())
    /// ```
    pub fn from_rows<R: AsRef<[usize]>>(
        items: usize,
        rows: impl IntoIterator<Item = R>,
    ) -> Result<Self, BuildError> {
        let mut builder = Builder::numbered(items, 0)?;
        for row in rows {
            builder.option(row.as_ref())?;
        }
        Ok(builder.build())
    }

    /// A problem whose options are the rows of a dense matrix of 0s and 1s, or of `bool`s. Its
    /// items are primary, and named `1`, `2` and so on.
    ///
    /// ```
    /// let problem = pavane::Problem::from_matrix([[1, 0, 1], [0, 1, 0], [0, 1, 1]])?;
    /// assert_eq!(problem.query().solve().found().unwrap().options(), [0, 1]);
    /// # Ok::<(), pavane::BuildError>(())
    /// ```
    pub fn from_matrix<T: Copy + TryInto<u8>, R: AsRef<[T]>>(
        rows: impl IntoIterator<Item = R>,
    ) -> Result<Self, BuildError> {
        let mut rows = rows.into_iter().peekable();
        let expected = rows.peek().map_or(0, |first| first.as_ref().len());
        let mut builder = Builder::numbered(expected, 0)?;
        for (row, cells) in rows.enumerate() {
            let found = cells.as_ref().len();
            if found != expected {
                return Err(BuildError::RaggedRow {
                    row,
                    found,
                    expected,
                });
            }
            let mut option = builder.option::<usize>([])?;
            for (column, &cell) in cells.as_ref().iter().enumerate() {
                match cell.try_into() {
                    Ok(0) => {}
                    Ok(1) => option = option.item(column)?,
                    _ => return Err(BuildError::NotBinary { row, column }),
                }
            }
        }
        Ok(builder.build())
    }
}

/// Collects the items and options of a [`Problem`]. Whatever it refuses leaves no trace in it.
///
/// ```
/// let mut builder = pavane::Problem::builder();
/// builder.primary("kitchen")?;
/// builder.bounded("painters", 1..=2)?;
/// builder.secondary("door")?;
/// builder.option(["kitchen", "painters"])?.coloured("door", "red")?.cost(40).label("Monday");
/// assert_eq!(builder.build().option(0).unwrap().to_string(), "kitchen painters door:red");
/// # Ok::<(), pavane::BuildError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Builder {
    problem: Problem,
    /// For each item, the value of `attempts` when an option last held it.
    last_use: Vec<u64>,
    /// How many options were begun, refused ones included.
    attempts: u64,
}

impl Builder {
    /// Starts with items named `1`, `2` and so on, the primary ones first.
    pub(crate) fn numbered(primary: usize, secondary: usize) -> Result<Self, BuildError> {
        if primary.saturating_add(secondary) > LARGEST {
            return Err(BuildError::TooLarge);
        }
        let mut builder = Self::default();
        let roles = repeat_n(Role::ONCE, primary).chain(repeat_n(Role::Secondary, secondary));
        for (role, number) in roles.zip(1usize..) {
            builder.declare(&number.to_string(), role)?;
        }
        Ok(builder)
    }

    /// Adds an item that a solution holds exactly once, and returns its number.
    pub fn primary(&mut self, name: impl AsRef<str>) -> Result<usize, BuildError> {
        self.declare(name.as_ref(), Role::ONCE)
    }

    /// Adds a primary item that a solution holds as often as `bounds` say, and returns its number.
    /// An upper bound of [`u32::MAX`] stands for none.
    pub fn bounded(
        &mut self,
        name: impl AsRef<str>,
        bounds: RangeInclusive<u32>,
    ) -> Result<usize, BuildError> {
        let (name, (low, high)) = (name.as_ref(), bounds.into_inner());
        if low > high {
            let name = name.into();
            return Err(BuildError::ReversedBounds { name, low, high });
        }
        self.declare(name, Role::Primary { low, high })
    }

    /// Adds a primary item that a solution holds `low` times or more, and returns its number.
    pub fn at_least(&mut self, name: impl AsRef<str>, low: u32) -> Result<usize, BuildError> {
        self.bounded(name, low..=OPEN)
    }

    /// Adds an item that a solution holds at most once, or with one colour throughout, and
    /// returns its number.
    pub fn secondary(&mut self, name: impl AsRef<str>) -> Result<usize, BuildError> {
        self.declare(name.as_ref(), Role::Secondary)
    }

    /// Adds an option that holds these items, given by name or by number. What it returns can add
    /// coloured and weighted items, a cost and a label.
    pub fn option<I: ItemRef>(
        &mut self,
        items: impl IntoIterator<Item = I>,
    ) -> Result<OptionBuilder<'_>, BuildError> {
        self.check_room()?;
        self.attempts += 1;
        let index = self.problem.option_count();
        self.problem.matrix.push_option([]);
        let builder = self;
        let option = OptionBuilder { builder, index };
        items.into_iter().try_fold(option, OptionBuilder::item)
    }

    /// The finished problem.
    pub fn build(self) -> Problem {
        self.problem
    }

    fn declare(&mut self, name: &str, role: Role) -> Result<usize, BuildError> {
        self.check_room()?;
        if name.is_empty() {
            return Err(BuildError::EmptyName);
        }
        let index = self.problem.items.intern(name) as usize;
        if index < self.problem.item_count() {
            return Err(BuildError::DuplicateItem { name: name.into() });
        }
        self.problem.matrix.push_item(role);
        self.last_use.push(0);
        Ok(index)
    }

    fn check_room(&self) -> Result<(), BuildError> {
        let problem = &self.problem;
        let size = problem.item_count() + problem.option_count() + problem.entry_count();
        (size < LARGEST).then_some(()).ok_or(BuildError::TooLarge)
    }

    /// Adds an entry to `option`, which is the last.
    fn append(&mut self, option: usize, key: Key, usage: Use) -> Result<(), BuildError> {
        self.check_room()?;
        let (items, matrix) = (&self.problem.items, &mut self.problem.matrix);
        let count = matrix.item_count();
        let item = match key {
            Key::Index(index) if index < count => index as u32,
            Key::Index(index) => {
                return Err(BuildError::ItemOutOfRange {
                    option,
                    index,
                    count,
                });
            }
            Key::Name(name) => items.number(name).ok_or_else(|| BuildError::UnknownItem {
                name: name.into(),
                likely: items.likely_spelling(name).map(String::from),
            })?,
        };
        if std::mem::replace(&mut self.last_use[item as usize], self.attempts) == self.attempts {
            let name = items.name(item).into();
            return Err(BuildError::RepeatedItem { option, name });
        }
        let (role, name) = (matrix.role(item), || items.name(item).into());
        let tag = match usage {
            Use::Plain => Tag::PLAIN,
            Use::Coloured(_) if role.is_primary() => {
                let name = name();
                return Err(BuildError::ColouredPrimary { option, name });
            }
            Use::Coloured("") => {
                let name = name();
                return Err(BuildError::EmptyColour { option, name });
            }
            Use::Coloured(colour) => Tag::coloured(self.problem.colours.intern(colour) + 1),
            Use::Weighted(_) if !role.is_primary() => {
                let name = name();
                return Err(BuildError::WeightedSecondary { option, name });
            }
            Use::Weighted(weight) if !(1..=HEAVIEST).contains(&weight) => {
                let name = name();
                return Err(BuildError::WeightOutOfRange {
                    option,
                    name,
                    weight,
                });
            }
            // Exactly this many could not be told from at least this many.
            Use::Weighted(2..) if role.bounds().0 == OPEN => {
                let name = name();
                return Err(BuildError::BoundTooLarge { option, name });
            }
            Use::Weighted(weight) => Tag::weighted(weight),
        };
        matrix.options_mut().append(Entry { item, tag });
        Ok(())
    }
}

/// How an option holds an item.
#[derive(Clone, Copy)]
enum Use<'a> {
    Plain,
    Coloured(&'a str),
    Weighted(u32),
}

/// The option that was just added to a [`Builder`]. An error here takes the whole option back.
#[derive(Debug)]
pub struct OptionBuilder<'a> {
    builder: &'a mut Builder,
    index: usize,
}

impl OptionBuilder<'_> {
    /// The option's number, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Adds an item without a colour.
    pub fn item(self, item: impl ItemRef) -> Result<Self, BuildError> {
        self.entry(item.key(), Use::Plain)
    }

    /// Adds a secondary item with a colour.
    pub fn coloured(self, item: impl ItemRef, colour: impl AsRef<str>) -> Result<Self, BuildError> {
        self.entry(item.key(), Use::Coloured(colour.as_ref()))
    }

    /// Adds a primary item with a weight from 1 to [`i32::MAX`], which counts as holding the item
    /// that many times. If that is above the item's upper bound, the option is never chosen.
    ///
    /// ```
    /// let mut builder = pavane::Problem::builder();
    /// builder.bounded("hours", 12..=12)?;
    /// for hours in [4, 6, 8] {
    ///     builder.option::<&str>([])?.weighted("hours", hours)?;
    /// }
    /// assert_eq!(builder.build().query().solve().found().unwrap().options(), [0, 2]);
    /// # Ok::<(), pavane::BuildError>(())
    /// ```
    pub fn weighted(self, item: impl ItemRef, weight: u32) -> Result<Self, BuildError> {
        self.entry(item.key(), Use::Weighted(weight))
    }

    /// Sets the option's cost.
    pub fn cost(self, cost: i64) -> Self {
        let costs = &mut self.builder.problem.costs;
        costs.resize(self.index, 0);
        costs.push(cost);
        self
    }

    /// Gives the option a name for people to read. It need not be unique.
    pub fn label(self, label: impl AsRef<str>) -> Self {
        let labels = &mut self.builder.problem.labels;
        labels.insert(self.index, label.as_ref().into());
        self
    }

    fn entry(self, key: Key, usage: Use) -> Result<Self, BuildError> {
        let Err(error) = self.builder.append(self.index, key, usage) else {
            return Ok(self);
        };
        let problem = &mut self.builder.problem;
        problem.matrix.options_mut().truncate(self.index);
        problem.costs.truncate(self.index);
        problem.labels.remove(&self.index);
        Err(error)
    }
}

use sealed::Key;

/// A way to refer to an item: its name, or its 0-based number as a `usize`.
pub trait ItemRef: sealed::Keyed {}

impl<T: sealed::Keyed + ?Sized> ItemRef for T {}

mod sealed {
    pub enum Key<'a> {
        Name(&'a str),
        Index(usize),
    }

    pub trait Keyed {
        fn key(&self) -> Key<'_>;
    }

    impl Keyed for usize {
        fn key(&self) -> Key<'_> {
            Key::Index(*self)
        }
    }

    impl Keyed for str {
        fn key(&self) -> Key<'_> {
            Key::Name(self)
        }
    }

    impl Keyed for String {
        fn key(&self) -> Key<'_> {
            Key::Name(self)
        }
    }

    impl<T: Keyed + ?Sized> Keyed for &T {
        fn key(&self) -> Key<'_> {
            (**self).key()
        }
    }
}
