//! The methods that work on one thread. Each is set up when it first has a turn.

use super::lattice::Lattice;
use super::listing::Listing;
use super::member::Member;
use crate::cheapest::{
    Best, Costed, Diving, Frontier, LocalSearch, Neighbourhoods, Program, Targets, Trees,
};
use crate::find::LatticeSearch;
use crate::run::{Control, Stop};

pub(super) struct SoloMethods {
    pub frontier: Frontier,
    pub listing: Option<Listing>,
    /// These two only where there are weights.
    pub targets: Option<Targets>,
    pub lattice: Option<Lattice>,
    diving: Option<Diving>,
    local: Option<LocalSearch>,
    neighbourhoods: Option<Neighbourhoods>,
}

impl SoloMethods {
    /// The frontier may take `memory` bytes.
    pub fn new(problem: &Costed, memory: usize, control: &Control) -> Self {
        Self {
            frontier: Frontier::new(control.tuning().cheapest.first_frontier_width, memory),
            listing: None,
            targets: problem.has_weights().then(|| Targets::new(memory / 4)),
            lattice: LatticeSearch::suits(&problem.matrix).then(Lattice::default),
            diving: None,
            local: None,
            neighbourhoods: None,
        }
    }

    /// The program that a method would work from, unless it can use no turn for now.
    pub fn program_for<'a>(
        &self,
        member: Member,
        trees: &'a Trees,
        best: &Best,
    ) -> Option<&'a Program> {
        match member {
            Member::Frontier if best.wanted() > 1 || !self.frontier.can_go_on(best.cutoff()) => {
                None
            }
            // Cuts would widen its states.
            Member::Frontier => trees.relaxed(),
            Member::Diving => trees.relaxed().and(Some(trees.strongest())),
            Member::Neighbourhoods => best.least().and(Some(trees.strongest())),
            Member::Targets => {
                let targets = self.targets.as_ref().filter(|_| best.wanted() == 1)?;
                trees.finished().filter(|own| targets.can_go_on(own, best))
            }
            Member::Lattice => self.lattice.as_ref()?.promise().and(Some(trees.opening())),
            _ => Some(trees.opening()),
        }
    }

    /// Whether a method is still on its way to a first result.
    pub fn is_starting(&self, member: Member) -> bool {
        match member {
            Member::Diving => self.diving.as_ref().is_none_or(Diving::is_new),
            Member::Frontier => self.frontier.is_new(),
            Member::Neighbourhoods => self
                .neighbourhoods
                .as_ref()
                .is_none_or(Neighbourhoods::is_new),
            _ => false,
        }
    }

    /// Gives a method about `ticks`, and returns how many it took.
    pub fn take_turn(
        &mut self,
        member: Member,
        problem: &Costed,
        program: &Program,
        best: &Best,
        ticks: u64,
        control: &Control,
    ) -> Result<u64, Stop> {
        let meter = &mut control.meter(member.method()).limited(ticks);
        let mut elsewhere = 0;
        match member {
            Member::Frontier => self.frontier.advance(problem, program, best, meter)?,
            Member::Listing => {
                let listing = self
                    .listing
                    .get_or_insert_with(|| Listing::new(problem, control));
                elsewhere = listing.advance(problem, best, ticks, control)?;
            }
            Member::Diving => {
                let diving = self
                    .diving
                    .get_or_insert_with(|| Diving::new(program.clone()));
                diving.advance(problem, program, best, meter)?;
            }
            Member::LocalSearch => {
                let local = self.local.get_or_insert_with(|| LocalSearch::new(program));
                local.advance(problem, best, meter)?;
            }
            Member::Neighbourhoods => {
                let new = || Neighbourhoods::new(problem);
                let search = self.neighbourhoods.get_or_insert_with(new);
                elsewhere = search.advance(problem, program, best, meter)?;
            }
            Member::Targets => {
                let targets = self.targets.as_mut().expect("the turn was booked");
                elsewhere = targets.advance(problem, program, best, ticks, control)?;
            }
            Member::Lattice => {
                let lattice = self.lattice.as_mut().expect("the turn was booked");
                lattice.advance(problem, best, meter)?;
            }
            Member::Programs | Member::Backtracking => unreachable!("the trees take all threads"),
        }
        Ok(meter.spent() + elsewhere)
    }
}
