//! Solutions on their way from a search to an iterator. The search keeps only a little ahead: it
//! waits when its buffer is full, and soon after the reader stops asking.

use std::ops::ControlFlow;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use pavane::{Problem, Query};
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::task::{Conditions, POLL, Task, Terms, lock};

/// The most numbers in the buffer: a few milliseconds' work for Python to turn into lists.
const MOST_BUFFERED: usize = 1 << 16;

#[derive(Default)]
struct Buffer {
    lists: Vec<Vec<usize>>,
    numbers: usize,
    is_awaited: bool,
    /// The search has ended, or the reader has gone.
    is_closed: bool,
}

#[derive(Default)]
pub struct Channel {
    buffer: Mutex<Buffer>,
    changed: Condvar,
}

impl Channel {
    pub fn send(&self, list: Vec<usize>) -> ControlFlow<()> {
        let is_full = |buffer: &mut Buffer| buffer.numbers >= MOST_BUFFERED && !buffer.is_closed;
        let waited = self.changed.wait_while(lock(&self.buffer), is_full);
        let mut buffer = waited.unwrap_or_else(PoisonError::into_inner);
        buffer.numbers += list.len() + 1;
        buffer.lists.push(list);
        if std::mem::take(&mut buffer.is_awaited) {
            self.changed.notify_all();
        }
        if buffer.is_closed {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// A query that stands still while no one waits for a solution.
    pub fn query<'a>(
        self: &Arc<Self>,
        conditions: &Conditions,
        problem: &'a Problem,
    ) -> Result<Query<'a>, Failure> {
        let channel = Arc::clone(self);
        conditions.paced_query(problem, move || {
            let is_idle = |buffer: &mut Buffer| !buffer.is_awaited && !buffer.is_closed;
            drop(channel.changed.wait_while(lock(&channel.buffer), is_idle));
        })
    }

    /// Sends each solution that passes `filter`, with its options in ascending order.
    pub fn send_all(
        &self,
        query: &Query,
        filter: impl Fn(&[usize]) -> bool + Sync,
    ) -> Result<(), Failure> {
        let send = |_: &mut (), options: &[usize]| {
            if !filter(options) {
                return ControlFlow::Continue(());
            }
            let mut options = options.to_vec();
            options.sort_unstable();
            self.send(options)
        };
        query.fold(|| (), send)?;
        Ok(())
    }

    /// What has come within one [`POLL`], and whether that is the last.
    fn receive(&self) -> (Vec<Vec<usize>>, bool) {
        let mut buffer = lock(&self.buffer);
        buffer.is_awaited = buffer.lists.is_empty();
        self.changed.notify_all();
        let is_empty = |buffer: &mut Buffer| buffer.lists.is_empty() && !buffer.is_closed;
        let waited = self.changed.wait_timeout_while(buffer, POLL, is_empty);
        let (mut buffer, _) = waited.unwrap_or_else(PoisonError::into_inner);
        buffer.numbers = 0;
        self.changed.notify_all();
        (std::mem::take(&mut buffer.lists), buffer.is_closed)
    }
}

/// Closes a channel when it is dropped.
struct End(Arc<Channel>);

impl Drop for End {
    fn drop(&mut self) {
        lock(&self.0.buffer).is_closed = true;
        self.0.changed.notify_all();
    }
}

/// Lists of numbers, in batches.
#[pyclass(frozen, module = "pavane._native")]
pub struct Stream(Option<Search>);

struct Search {
    task: Task<()>,
    reader: End,
}

impl Drop for Stream {
    /// To close an inherited search would be to wait for its locks.
    fn drop(&mut self) {
        std::mem::forget(self.0.take_if(|search| search.task.is_inherited()));
    }
}

impl Stream {
    pub fn start(
        terms: Terms,
        work: impl FnOnce(&Conditions, &Arc<Channel>) -> Result<(), Failure> + Send + 'static,
    ) -> PyResult<Self> {
        let reader = End(Arc::default());
        let writer = End(Arc::clone(&reader.0));
        let task = Task::start(terms, move |conditions| work(conditions, &{ writer }.0))?;
        Ok(Self(Some(Search { task, reader })))
    }
}

#[pymethods]
impl Stream {
    /// The next lists. There are none at the end, after which this must not be called again.
    fn take(&self, py: Python) -> PyResult<Vec<Vec<usize>>> {
        let Search { task, reader } = self.0.as_ref().expect("only a drop takes the search");
        loop {
            task.attend(py)?;
            match py.detach(|| reader.0.receive()) {
                (lists, _) if !lists.is_empty() => return Ok(lists),
                (none, true) => return task.wait(py).map(|()| none),
                (_, false) => {}
            }
        }
    }
}
