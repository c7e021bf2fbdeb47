//! Methods that find a solution, or show that there is none, but cannot say what is left of their
//! work. Each works on a whole matrix, and gives solutions in that matrix's own numbering.

mod beliefs;
mod conflicts;
mod learning;
mod messages;
mod reinforcement;
mod restarts;

pub(crate) use beliefs::Beliefs;
pub(crate) use conflicts::Conflicts;
pub(crate) use learning::Learning;
pub(crate) use messages::suits_beliefs;
pub(crate) use reinforcement::Reinforcement;
pub(crate) use restarts::{Guide, Restarts};
