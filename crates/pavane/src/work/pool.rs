//! Threads that share pieces of work.
//!
//! A worker runs in slices of about a millisecond and touches nothing shared within one. Between
//! two, it reads a flag that says whether work is wanted, and if so splits some off. The pool runs
//! in rounds: when [`Pool::run`] returns, every thread has ended and the workers can be examined,
//! which is all that a checkpoint or a progress report needs.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::Step;
use crate::solve::{Control, Stop};

/// How long the calling thread works alone, so that small problems never pay for threads.
const ALONE: Duration = Duration::from_millis(1);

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
struct Seat<W> {
    worker: W,
    busy: bool,
}

pub(crate) struct Pool<W: Worker, H> {
    seats: Vec<Seat<W>>,
    waiting: VecDeque<W::Piece>,
    hire: H,
}

impl<W: Worker, H: FnMut(usize) -> W> Pool<W, H> {
    /// `hire` makes the workers, from their index, when they are first needed. One thread takes
    /// the pieces in order.
    pub fn new(pieces: impl IntoIterator<Item = W::Piece>, hire: H) -> Self {
        Self {
            seats: Vec::new(),
            waiting: pieces.into_iter().collect(),
            hire,
        }
    }

    /// Works until everything is `Exhausted`, a worker has `Broken` off, or `pause` has passed.
    /// After a pause or a stop nothing is lost, and another call goes on.
    pub fn run(&mut self, control: &Control, pause: Option<Instant>) -> Result<Step, Stop> {
        if self.seats.is_empty() && control.threads() > 1 {
            let step = self.round(1, control, Some(Instant::now() + ALONE))?;
            if step != Step::Paused {
                return Ok(step);
            }
        }
        loop {
            let step = self.round(control.threads(), control, pause)?;
            // A seat stays busy if the system refused it a thread.
            match self.seats.iter().position(|seat| seat.busy) {
                Some(unattended) if step == Step::Exhausted => self.seats.swap(0, unattended),
                _ => return Ok(step),
            }
        }
    }

    pub fn workers(&self) -> impl Iterator<Item = &W> {
        self.seats.iter().map(|seat| &seat.worker)
    }

    pub fn into_workers(self) -> impl Iterator<Item = W> {
        self.seats.into_iter().map(|seat| seat.worker)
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
        for index in self.seats.len()..threads {
            self.seats.push(Seat {
                worker: (self.hire)(index),
                busy: false,
            });
        }
        let round = Round {
            wanted: AtomicBool::new(false),
            over: AtomicBool::new(false),
            changed: Condvar::new(),
            board: Mutex::new(Board {
                waiting: &mut self.waiting,
                present: 1,
                idle: 0,
                end: None,
            }),

            control,
            pause,
        };
        let (own, others) = self.seats.split_at_mut(1);
        thread::scope(|scope| {
            for seat in others {
                round.board().present += 1;
                let spawned = thread::Builder::new().spawn_scoped(scope, || round.attend(seat));
                if spawned.is_err() {
                    round.board().present -= 1;
                    break;
                }
            }
            round.attend(&mut own[0]);
        });
        let end = round.board().end;
        end.expect("a thread leaves only when the round has ended")
    }
}

/// What the threads of one round share.
struct Round<'a, P> {
    board: Mutex<Board<'a, P>>,
    changed: Condvar,
    /// Whether a thread is idle. This and `over` mirror the board, to spare the lock.
    wanted: AtomicBool,
    over: AtomicBool,

    control: &'a Control,
    pause: Option<Instant>,
}

struct Board<'a, P> {
    waiting: &'a mut VecDeque<P>,
    present: usize,
    idle: usize,
    end: Option<Result<Step, Stop>>,
}

impl<'a, P> Round<'a, P> {
    fn attend(&self, seat: &mut Seat<impl Worker<Piece = P>>) {
        let _release_the_others = EndOnPanic(self);
        while !self.over.load(Relaxed) {
            if !seat.busy {
                let Some(piece) = self.take() else { return };
                seat.worker.start(piece);
                seat.busy = true;
            }
            if let Err(stop) = self.control.check() {
                return self.end(Err(stop));
            }
            match seat.worker.advance() {
                Step::Broken => return self.end(Ok(Step::Broken)),
                Step::Exhausted => seat.busy = false,
                Step::Paused if self.wanted.load(Relaxed) => {
                    if let Some(piece) = seat.worker.split() {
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
        let mut board = self.board();
        while board.end.is_none() {
            if let Some(piece) = board.waiting.pop_front() {
                self.advertise(&board);
                return Some(piece);
            }
            if board.idle + 1 == board.present {
                drop(board);
                self.end(Ok(Step::Exhausted));
                break;
            }
            board.idle += 1;
            self.advertise(&board);
            board = (self.changed.wait(board)).unwrap_or_else(PoisonError::into_inner);
            board.idle -= 1;
        }
        None
    }

    fn offer(&self, piece: P) {
        let mut board = self.board();
        board.waiting.push_back(piece);
        self.advertise(&board);
        self.changed.notify_one();
    }

    fn advertise(&self, board: &Board<P>) {
        let wanted = board.waiting.len() < board.idle;
        self.wanted.store(wanted, Relaxed);
    }

    /// The first reason stands, except that a worker who breaks off has the answer.
    fn end(&self, reason: Result<Step, Stop>) {
        let mut board = self.board();
        if board.end.is_none() || reason == Ok(Step::Broken) {
            board.end = Some(reason);
        }
        self.over.store(true, Relaxed);
        self.changed.notify_all();
    }

    fn board(&self) -> MutexGuard<'_, Board<'a, P>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Lets a panic in a caller's visitor reach the caller, where the other threads would wait for ever.
struct EndOnPanic<'r, 'a, P>(&'r Round<'a, P>);

impl<P> Drop for EndOnPanic<'_, '_, P> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.end(Ok(Step::Broken));
        }
    }
}
