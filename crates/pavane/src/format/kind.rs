//! The formats, with their names and extensions.

use std::fmt;
use std::path::Path;

/// A way to write a problem down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Knuth's DLX text.
    Dlx,
    /// A 0/1 matrix. It is read in any layout, and written with spaces under a line `N M`.
    Matrix,
    /// A 0/1 matrix. It is read in any layout, and written with commas and names.
    Csv,
    /// JSON, which spells every problem.
    Json,
    /// miniexact's `< a b > [ x ] a x:red;`, or its numbered `p xcc`. Read only.
    Miniexact,
    /// Either of the two layouts that use the extension `.ec`. Read only.
    Ec,
    /// DIMACS CNF, for SAT solvers. Written only.
    Cnf,
    /// Weighted CNF, for MaxSAT solvers. Written only.
    Wcnf,
    /// The CPLEX LP format, for integer programming solvers. Only 0/1 programs are read.
    Lp,
    /// Rows of column numbers, under the numbers of rows and columns. Read only.
    Sparse,
    /// A 0/1 program in MPS, fixed or free. Read only.
    Mps,
    /// OR-Library's set partitioning format. Read only, and never told by its content.
    Spp,
    /// OR-Library's set covering format. Read only, and never told by its content.
    Scp,
    /// Matrix Market. Read only.
    Mtx,
}

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        use Format::*;
        [
            Dlx, Matrix, Csv, Json, Miniexact, Ec, Cnf, Wcnf, Lp, Sparse, Mps, Spp, Scp, Mtx,
        ]
        .into_iter()
    }

    /// Its name on the command line, which is also how it displays.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dlx => "dlx",
            Self::Matrix => "matrix",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Miniexact => "miniexact",
            Self::Ec => "ec",
            Self::Cnf => "cnf",
            Self::Wcnf => "wcnf",
            Self::Lp => "lp",
            Self::Sparse => "sparse",
            Self::Mps => "mps",
            Self::Spp => "spp",
            Self::Scp => "scp",
            Self::Mtx => "mtx",
        }
    }

    /// The format with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// The format that a file's extension stands for, looking past a final `.gz`.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.to_ascii_lowercase();
        let name = name.to_string_lossy();
        let (_, extension) = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?;
        match extension {
            "tsv" => Some(Self::Csv),
            "dimacs" => Some(Self::Cnf),
            extension => Self::named(extension),
        }
    }

    /// Whether [`read`](super::read) takes it.
    pub fn is_readable(self) -> bool {
        !matches!(self, Self::Cnf | Self::Wcnf)
    }

    /// Whether [`write`](super::write) takes it.
    pub fn is_writable(self) -> bool {
        use Format::*;
        !matches!(self, Miniexact | Ec | Sparse | Mps | Spp | Scp | Mtx)
    }

    /// What to call it in a sentence.
    pub fn description(self) -> &'static str {
        match self {
            Self::Dlx => "DLX text",
            Self::Matrix => "a 0/1 matrix",
            Self::Csv => "a CSV matrix",
            Self::Json => "JSON",
            Self::Miniexact => "miniexact's format",
            Self::Ec => "an .ec file",
            Self::Cnf => "DIMACS CNF",
            Self::Wcnf => "weighted CNF",
            Self::Lp => "an LP file",
            Self::Sparse => "a file of column numbers",
            Self::Mps => "an MPS file",
            Self::Spp => "an OR-Library set partitioning file",
            Self::Scp => "an OR-Library set covering file",
            Self::Mtx => "a Matrix Market file",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
