//! Solutions and problems on their way to standard output.

mod problem;
mod render;
mod stream;

use std::io;

use pavane::Problem;
pub use problem::{save_problem, write_problem};
pub use render::{Renderer, Style};
pub use stream::Stream;

/// Prints solutions as they come. [`Printer::finish`] must follow the last.
pub struct Printer<'a> {
    renderer: Renderer<'a>,
    stream: Stream,
    printed: bool,
}

impl<'a> Printer<'a> {
    pub fn new(problem: &'a Problem, style: Style) -> Self {
        Self {
            renderer: Renderer::new(problem, style),
            stream: Stream::new(),
            printed: false,
        }
    }

    /// Prints the solution with these options, numbered from 0 and in any order.
    pub fn print(&mut self, options: &[usize]) -> io::Result<()> {
        let follows = std::mem::replace(&mut self.printed, true);
        self.stream.append(|text| {
            if follows {
                text.extend_from_slice(self.renderer.style().separator());
            }
            self.renderer.render(options, text);
        })
    }

    /// Prints what the style says when there is no solution, which may be nothing.
    pub fn print_none(&mut self) -> io::Result<()> {
        let style = self.renderer.style();
        self.stream
            .append(|text| text.extend_from_slice(style.no_solution()))
    }

    /// Writes out whatever is still buffered.
    pub fn finish(self) -> io::Result<()> {
        self.stream.finish()
    }
}
