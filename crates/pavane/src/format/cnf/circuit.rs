//! Clauses, and gates whose outputs they define in both directions (Tseitin's transformation).

/// A variable's number, negated for its complement; or a constant.
pub type Literal = i64;

pub const TRUE: Literal = Literal::MAX;
pub const FALSE: Literal = -TRUE;

pub struct Circuit {
    variables: Literal,
    /// The clauses, each ended by 0.
    literals: Vec<Literal>,
}

impl Circuit {
    /// A circuit whose inputs are the variables `1..=inputs`.
    pub fn new(inputs: usize) -> Self {
        Self {
            variables: inputs as Literal,
            literals: Vec::new(),
        }
    }

    pub fn variables(&self) -> Literal {
        self.variables
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Literal]> {
        let ended = self.literals.split_inclusive(|&literal| literal == 0);
        ended.map(|clause| &clause[..clause.len() - 1])
    }

    /// Requires that one of the literals be true.
    pub fn require(&mut self, clause: impl IntoIterator<Item = Literal>) {
        let start = self.literals.len();
        self.literals
            .extend(clause.into_iter().filter(|&literal| literal != FALSE));
        if self.literals[start..].contains(&TRUE) {
            self.literals.truncate(start);
        } else if self.literals.len() == start {
            // Not every solver's parser takes an empty clause.
            let variable = self.fresh();
            self.literals.extend([variable, 0, -variable, 0]);
        } else {
            self.literals.push(0);
        }
    }

    pub fn or(&mut self, inputs: impl IntoIterator<Item = Literal>) -> Literal {
        let inputs: Vec<_> = inputs.into_iter().filter(|&input| input != FALSE).collect();
        match inputs[..] {
            [] => FALSE,
            [only] => only,
            _ if inputs.contains(&TRUE) => TRUE,
            _ => {
                let output = self.fresh();
                for &input in &inputs {
                    self.require([-input, output]);
                }
                self.require(inputs.into_iter().chain([-output]));
                output
            }
        }
    }

    pub fn and(&mut self, a: Literal, b: Literal) -> Literal {
        -self.or([-a, -b])
    }

    pub fn xor(&mut self, a: Literal, b: Literal) -> Literal {
        let output = self.fresh();
        for (a, b, output) in [
            (a, b, -output),
            (-a, -b, -output),
            (a, -b, output),
            (-a, b, output),
        ] {
            self.require([a, b, output]);
        }
        output
    }

    fn fresh(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }
}
