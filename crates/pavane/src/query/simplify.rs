//! A smaller problem with the same solutions.

use super::Query;
use crate::matrix::{Lists, Residual, Role};
use crate::plan::preparation_ticks;
use crate::problem::{BuildError, Builder, Problem};
use crate::run::{Control, Method, Outcome, Stop};
use crate::simplify::simplify;

/// The budget, in units of [`preparation_ticks`]. Most problems need only a few.
const THOROUGH: u64 = 500;

/// Options written between two looks at the clock.
const OPTIONS_PER_CHECK: u32 = 4096;

/// The name of the item that stands for the options that every solution has.
const TAKEN: &str = "taken";

/// The result of [`Query::simplify`].
#[derive(Clone, Debug)]
pub struct Simplified {
    problem: Problem,
    originals: Lists<usize>,
    taken: Vec<usize>,
}

impl Simplified {
    /// A problem whose solutions match the original's one to one, at the same costs. Items keep
    /// their names, but their weights and bounds may be scaled down.
    ///
    /// If any options are [taken](Simplified::taken), a new first option stands for them all and
    /// bears their cost. It is the only option of a new item, `taken`. (There are more of both if
    /// that cost would overflow, and the name grows if it is in use.)
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The original options that were found to be in every solution, ascending.
    pub fn taken(&self) -> &[usize] {
        &self.taken
    }

    /// The original options that these options of the smaller problem stand for, ascending; `None`
    /// if it has no such option.
    pub fn restore(&self, options: &[usize]) -> Option<Vec<usize>> {
        let mut originals = Vec::new();
        for &option in options {
            self.problem.option(option)?;
            originals.extend(self.originals.get(option as u32));
        }
        originals.sort_unstable();
        Some(originals)
    }

    fn new(original: &Problem, residual: &Residual, control: &Control) -> Result<Self, Stop> {
        let mut taken: Vec<usize> = residual.taken.iter().map(|&n| n as usize).collect();
        taken.sort_unstable();
        let mut writer = Writer {
            original,
            builder: Problem::builder(),
            originals: Lists::default(),
        };
        const SOUND: &str = "a part of a problem is a problem";
        writer.add_taken(&taken).expect(SOUND);
        let first = writer.originals.len();
        for (&item, &role) in residual.items.iter().zip(residual.matrix.roles()) {
            writer.add_item(item, role).expect(SOUND);
        }
        for own in 0..residual.options.len() as u32 {
            if own % OPTIONS_PER_CHECK == 0 {
                control.check()?;
            }
            writer.add_option(residual, own, first).expect(SOUND);
        }
        Ok(Self {
            problem: writer.builder.build(),
            originals: writer.originals,
            taken,
        })
    }
}

/// Gives a residual its names and costs back.
struct Writer<'a> {
    original: &'a Problem,
    builder: Builder,
    originals: Lists<usize>,
}

impl Writer<'_> {
    fn add_taken(&mut self, mut taken: &[usize]) -> Result<(), BuildError> {
        let original = self.original;
        let numbered = (2..).map(|number| format!("{TAKEN}{number}"));
        let names = std::iter::once(TAKEN.to_owned()).chain(numbered);
        for name in names.filter(|name| original.item_named(name).is_none()) {
            let sums = taken.iter().scan(0i64, |sum, &option| {
                *sum = sum.checked_add(original.option_at(option as u32).cost())?;
                Some(*sum)
            });
            let Some((last, cost)) = sums.enumerate().last() else {
                break;
            };
            let item = self.builder.primary(name)?;
            let option = self.builder.option([item])?;
            if cost != 0 {
                option.cost(cost);
            }
            self.originals.push(taken[..=last].iter().copied());
            taken = &taken[last + 1..];
        }
        Ok(())
    }

    fn add_item(&mut self, item: u32, role: Role) -> Result<usize, BuildError> {
        let name = self.original.item_at(item).name();
        match role {
            Role::Primary { low, high } => self.builder.bounded(name, low..=high),
            Role::Secondary => self.builder.secondary(name),
        }
    }

    /// The residual's items have been added from the number `first` on.
    fn add_option(
        &mut self,
        residual: &Residual,
        own: u32,
        first: usize,
    ) -> Result<(), BuildError> {
        let old = self.original.option_at(residual.options[own as usize]);
        let mut new = self.builder.option::<usize>([])?;
        for entry in residual.matrix.option(own) {
            let item = first + entry.item as usize;
            new = match self.original.colour_name(entry.colour()) {
                Some(colour) => new.coloured(item, colour)?,
                None if entry.weight() > 1 => new.weighted(item, entry.weight())?,
                None => new.item(item)?,
            };
        }
        if old.cost() != 0 {
            new = new.cost(old.cost());
        }
        if let Some(label) = old.label() {
            new.label(label);
        }
        self.originals.push([old.index()]);
        Ok(())
    }
}

impl Query<'_> {
    /// A smaller problem with the same solutions. Options that are forced, by the caller or by an
    /// item with none to spare, are taken. Options that would leave an item uncoverable are
    /// dropped, and so are items that rule out nothing more than others do.
    ///
    /// The work has a budget, which grows with the size of the problem. [`Outcome::Found`] does not
    /// mean that there is a solution.
    pub fn simplify(&self) -> Outcome<Simplified> {
        let control = self.control();
        let residual = self.root().and_then(|root| {
            let ticks = THOROUGH * preparation_ticks(&root.matrix, &control);
            simplify(
                root,
                &mut control.meter(Method::Simplification).limited(ticks),
            )
        });
        control.answered_by(Method::Simplification);
        let named = |residual: Residual| {
            control.check()?;
            Simplified::new(self.problem, &residual, &control)
        };
        residual.map(named).transpose().into()
    }
}
