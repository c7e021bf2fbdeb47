//! Threads that share pieces of work.
//!
//! A worker runs in slices of about a millisecond and touches nothing shared within one. Between
//! two, it reads a flag that says whether work is wanted, and if so splits some off. The pool runs
//! in rounds: when [`Pool::run`] returns, every thread has ended and the workers can be examined,
//! which is all that a checkpoint or a progress report needs.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::{Control, Step, Stop, lock, side_by_side};

/// One thread's share of a search, with whatever it has found.
pub(crate) trait Worker: Send {
    type Piece: Send;

    /// Takes up a piece. The one before it, if any, is exhausted.
    fn start(&mut self, piece: Self::Piece);

    /// Works for a slice. `Exhausted` asks for another piece, and `Broken` ends the whole search.
    fn advance(&mut self) -> Step;

    /// Gives away some of the present piece, if that is possible and worth it.
    fn split(&mut self) -> Option<Self::Piece> {
        None
    }
}

/// Aligned so that no two workers share a cache line.
#[repr(align(128))]
struct Slot<W> {
    worker: W,
    busy: bool,
}

pub(crate) struct Pool<W: Worker, H> {
    slots: Vec<Slot<W>>,
    waiting: VecDeque<W::Piece>,
    spawn: H,
}

impl<W: Worker, H: FnMut(usize) -> W> Pool<W, H> {
    /// `spawn` makes the workers, from their index, when they are first needed. One thread takes
    /// the pieces in order.
    pub fn new(pieces: impl IntoIterator<Item = W::Piece>, spawn: H) -> Self {
        Self {
            slots: Vec::new(),
            waiting: pieces.into_iter().collect(),
            spawn,
        }
    }

    /// Works until everything is `Exhausted`, a worker has `Broken` off, or `pause` has passed.
    /// After a pause or a stop nothing is lost, and another call goes on.
    pub fn run(&mut self, control: &Control, pause: Option<Instant>) -> Result<Step, Stop> {
        if self.slots.is_empty() && control.threads() > 1 {
            let alone = Duration::from_micros(control.tuning().alone_micros);
            let step = self.round(1, control, Some(Instant::now() + alone))?;
            if step != Step::Paused {
                return Ok(step);
            }
        }
        loop {
            let step = self.round(control.threads(), control, pause)?;
            // A slot stays busy if its thread was refused, or started too late.
            match self.slots.iter().position(|slot| slot.busy) {
                Some(busy) if step == Step::Exhausted => self.slots.swap(0, busy),
                _ => return Ok(step),
            }
        }
    }

    pub fn workers(&self) -> impl Iterator<Item = &W> {
        self.slots.iter().map(|slot| &slot.worker)
    }

    pub fn into_workers(self) -> impl Iterator<Item = W> {
        self.slots.into_iter().map(|slot| slot.worker)
    }

    /// The pieces that no worker has taken up.
    pub fn waiting(&self) -> impl Iterator<Item = &W::Piece> {
        self.waiting.iter()
    }

    fn round(
        &mut self,
        threads: usize,
        control: &Control,
        pause: Option<Instant>,
    ) -> Result<Step, Stop> {
        for index in self.slots.len()..threads {
            self.slots.push(Slot {
                worker: (self.spawn)(index),
                busy: false,
            });
        }
        let round = Round {
            wanted: AtomicBool::new(false),
            over: AtomicBool::new(false),
            changed: Condvar::new(),
            queue: Mutex::new(Queue {
                waiting: &mut self.waiting,
                present: 1,
                idle: 0,
                end: None,
            }),
            control,
            pause,
        };
        let work = |(index, slot): &mut (usize, &mut Slot<W>)| {
            round.queue().present += usize::from(*index > 0);
            round.work(slot);
        };
        let mut slots = Vec::from_iter(self.slots.iter_mut().enumerate());
        // A thread leaves a round that has not ended only by a panic.
        side_by_side(&mut slots, work, || round.end(Ok(Step::Paused)));
        let end = round.queue().end;
        end.expect("a thread leaves only when the round has ended")
    }
}

/// What the threads of one round share.
struct Round<'a, P> {
    queue: Mutex<Queue<'a, P>>,
    changed: Condvar,
    /// Whether a thread is idle. This and `over` mirror the queue, to spare the lock.
    wanted: AtomicBool,
    over: AtomicBool,
    control: &'a Control,
    pause: Option<Instant>,
}

struct Queue<'a, P> {
    waiting: &'a mut VecDeque<P>,
    /// The calling thread, and the others as they arrive. So no round ends before the first slot
    /// has had its turn.
    present: usize,
    idle: usize,
    end: Option<Result<Step, Stop>>,
}

impl<'a, P> Round<'a, P> {
    fn work(&self, slot: &mut Slot<impl Worker<Piece = P>>) {
        while !self.over.load(Relaxed) {
            if !slot.busy {
                let Some(piece) = self.take() else { return };
                slot.worker.start(piece);
                slot.busy = true;
            }
            if let Err(stop) = self.control.check() {
                return self.end(Err(stop));
            }
            match slot.worker.advance() {
                Step::Broken => return self.end(Ok(Step::Broken)),
                Step::Exhausted => slot.busy = false,
                Step::Paused if self.wanted.load(Relaxed) => {
                    if let Some(piece) = slot.worker.split() {
                        self.offer(piece);
                    }
                }
                Step::Paused => {}
            }
            if self.pause.is_some_and(|pause| Instant::now() >= pause) {
                return self.end(Ok(Step::Paused));
            }
        }
    }

    /// Waits for a piece; `None` if the round ends first.
    fn take(&self) -> Option<P> {
        let mut queue = self.queue();
        while queue.end.is_none() {
            if let Some(piece) = queue.waiting.pop_front() {
                self.update_wanted(&queue);
                return Some(piece);
            }
            if queue.idle + 1 == queue.present {
                // The lock is kept, so that a thread that arrives now finds the round over.
                self.end_with(queue, Ok(Step::Exhausted));
                break;
            }
            queue.idle += 1;
            self.update_wanted(&queue);
            queue = self
                .changed
                .wait(queue)
                .unwrap_or_else(PoisonError::into_inner);
            queue.idle -= 1;
        }
        None
    }

    fn offer(&self, piece: P) {
        let mut queue = self.queue();
        queue.waiting.push_back(piece);
        self.update_wanted(&queue);
        self.changed.notify_one();
    }

    fn update_wanted(&self, queue: &Queue<P>) {
        let wanted = queue.waiting.len() < queue.idle;
        self.wanted.store(wanted, Relaxed);
    }

    fn end(&self, reason: Result<Step, Stop>) {
        self.end_with(self.queue(), reason);
    }

    /// The first reason stands, except that a worker who breaks off has the answer.
    fn end_with(&self, mut queue: MutexGuard<Queue<P>>, reason: Result<Step, Stop>) {
        if queue.end.is_none() || reason == Ok(Step::Broken) {
            queue.end = Some(reason);
        }
        self.over.store(true, Relaxed);
        self.changed.notify_all();
    }

    fn queue(&self) -> MutexGuard<'_, Queue<'a, P>> {
        lock(&self.queue)
    }
}
