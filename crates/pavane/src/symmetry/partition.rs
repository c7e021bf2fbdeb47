//! An ordered partition of a graph's vertices into cells that cannot yet be told apart.
//!
//! A cell is a run of `order`, known by the place where it starts. Refinement splits cells by how
//! many neighbours their vertices have in other cells. What it does depends on places and counts
//! alone, never on the numbers of vertices, so equivalent choices lead to equivalent partitions.

use std::collections::VecDeque;

use super::graph::Graph;

pub(super) struct Partition {
    pub order: Vec<u32>,
    place: Vec<u32>,
    /// The cell of each vertex.
    cell: Vec<u32>,
    /// Where each cell ends.
    end: Vec<u32>,
    /// The cells that were split off, oldest first.
    trail: Vec<u32>,
    /// The cells that others have yet to be compared with.
    splitters: VecDeque<u32>,
    queued: Vec<bool>,
    /// Each vertex's number of neighbours in the current splitter.
    counts: Vec<u32>,
    /// How many vertices of each cell have such neighbours. They gather at its end.
    touched: Vec<u32>,
    touched_cells: Vec<u32>,
    reached: Vec<u32>,
}

/// The outcome of comparing every cell with one splitter.
pub(super) struct Round {
    /// Equivalent rounds have equal digests.
    pub digest: u64,
    pub ticks: usize,
}

impl Partition {
    /// One cell for each kind of vertex.
    pub fn new(graph: &Graph) -> Self {
        let vertices = graph.vertices();
        let mut order: Vec<u32> = (0..vertices as u32).collect();
        order[..graph.points].sort_by_key(|&vertex| graph.kind(vertex));
        let (mut place, mut cell, mut end) =
            (vec![0; vertices], vec![0; vertices], vec![0; vertices]);
        let (mut splitters, mut queued) = (VecDeque::new(), vec![false; vertices]);
        let mut next = 0;
        for run in order.chunk_by(|&a, &b| graph.kind(a) == graph.kind(b)) {
            let start = next;
            for &vertex in run {
                (place[vertex as usize], cell[vertex as usize]) = (next, start);
                next += 1;
            }
            (end[start as usize], queued[start as usize]) = (next, true);
            splitters.push_back(start);
        }
        Self {
            order,
            place,
            cell,
            end,
            trail: Vec::new(),
            splitters,
            queued,
            counts: vec![0; vertices],
            touched: vec![0; vertices],
            touched_cells: Vec::new(),
            reached: Vec::new(),
        }
    }

    /// The first largest cell among the first `points` places, unless all are single vertices.
    pub fn largest_cell(&self, points: usize) -> Option<&[u32]> {
        let (mut start, mut largest) = (0, 0..0);
        while start < points {
            let cell = start..self.end[start] as usize;
            start = cell.end;
            if cell.len() > largest.len() {
                largest = cell;
            }
        }
        (largest.len() > 1).then(|| &self.order[largest])
    }

    /// Gives a vertex a cell of its own.
    pub fn single_out(&mut self, vertex: u32) {
        let cell = self.cell[vertex as usize];
        let last = self.end[cell as usize] - 1;
        self.move_to(vertex, last);
        self.split_off(cell, last);
        self.enqueue(last);
    }

    /// A point for [`Partition::undo`] to come back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for cell in self.splitters.drain(..) {
            self.queued[cell as usize] = false;
        }
        for start in self.trail.drain(mark..).rev().map(|start| start as usize) {
            let parent = self.cell[self.order[start - 1] as usize];
            self.end[parent as usize] = self.end[start];
            for &vertex in &self.order[start..self.end[start] as usize] {
                self.cell[vertex as usize] = parent;
            }
        }
    }

    /// Uses the next splitter; `None` once no cell can be split any further.
    pub fn refine(&mut self, graph: &Graph) -> Option<Round> {
        let splitter = self.splitters.pop_front()? as usize;
        self.queued[splitter] = false;
        let (mut reached, mut edges) = (std::mem::take(&mut self.reached), 0);
        for &vertex in &self.order[splitter..self.end[splitter] as usize] {
            let neighbours = graph.neighbours.get(vertex);
            edges += neighbours.len();
            for &neighbour in neighbours {
                let count = &mut self.counts[neighbour as usize];
                if *count == 0 {
                    reached.push(neighbour);
                }
                *count += 1;
            }
        }
        for &vertex in &reached {
            let cell = self.cell[vertex as usize] as usize;
            if self.end[cell] as usize - cell > 1 {
                if self.touched[cell] == 0 {
                    self.touched_cells.push(cell as u32);
                }
                self.touched[cell] += 1;
                self.move_to(vertex, self.end[cell] - self.touched[cell]);
            }
        }
        self.touched_cells.sort_unstable();
        let mut digest = splitter as u64;
        while let Some(cell) = self.touched_cells.pop() {
            self.split(cell, &mut digest);
        }
        let ticks = 10 + 2 * edges + 10 * reached.len();
        reached.drain(..).for_each(|v| self.counts[v as usize] = 0);
        self.reached = reached;
        Some(Round { digest, ticks })
    }

    /// Splits a touched cell by its vertices' counts.
    fn split(&mut self, cell: u32, digest: &mut u64) {
        let end = self.end[cell as usize];
        let first_touched = end - std::mem::take(&mut self.touched[cell as usize]);
        let run = &mut self.order[first_touched as usize..end as usize];
        let counts = &self.counts;
        if !run.is_sorted_by_key(|&vertex| counts[vertex as usize]) {
            run.sort_unstable_by_key(|&vertex| counts[vertex as usize]);
            for (&vertex, place) in run.iter().zip(first_touched..) {
                self.place[vertex as usize] = place;
            }
        }
        let mark = self.mark();
        for place in (first_touched..end).rev() {
            let count_at = |place: u32| self.counts[self.order[place as usize] as usize];
            if place == first_touched || count_at(place - 1) != count_at(place) {
                let fact = u64::from(place) << 32 | u64::from(count_at(place));
                *digest = (digest.rotate_left(23) ^ fact).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                if place > cell {
                    self.split_off(cell, place);
                }
            }
        }
        // Hopcroft's saving: counts against the largest part follow from those against the rest.
        let length = |part: &u32| self.end[*part as usize] - part;
        let parts = self.trail[mark..].iter().copied().chain([cell]);
        let largest = parts.max_by_key(length);
        let spared = largest.filter(|_| !self.queued[cell as usize]);
        for index in mark..=self.trail.len() {
            let part = self.trail.get(index).copied().unwrap_or(cell);
            if Some(part) != spared {
                self.enqueue(part);
            }
        }
    }

    fn split_off(&mut self, cell: u32, start: u32) {
        let end = std::mem::replace(&mut self.end[cell as usize], start);
        self.end[start as usize] = end;
        for &vertex in &self.order[start as usize..end as usize] {
            self.cell[vertex as usize] = start;
        }
        self.trail.push(start);
    }

    fn enqueue(&mut self, cell: u32) {
        if !std::mem::replace(&mut self.queued[cell as usize], true) {
            self.splitters.push_back(cell);
        }
    }

    fn move_to(&mut self, vertex: u32, place: u32) {
        let from = std::mem::replace(&mut self.place[vertex as usize], place);
        let other = std::mem::replace(&mut self.order[place as usize], vertex);
        if other != vertex {
            (self.order[from as usize], self.place[other as usize]) = (other, from);
        }
    }
}
