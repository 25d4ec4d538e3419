//! The replay buffer: the latest positions, in memory.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;

use super::{Shuffle, Side};

/// Enough held-out examples to measure a loss.
const MOST_HELD_OUT: usize = 100_000;
/// A full window has about this many segments, so that a long file leaves it from its start.
const SEGMENTS: usize = 64;

/// Examples by the file that they came from. The oldest make room for new ones.
pub(crate) struct Window<E> {
    /// The oldest first.
    segments: VecDeque<Segment<E>>,
    length: usize,
    capacity: usize,
}

/// A run of games from one file.
struct Segment<E> {
    file: String,
    training: Vec<E>,
    held_out: Vec<E>,
    /// Decides the order in which its examples are drawn.
    seed: u64,
    drawn: AtomicUsize,
}

impl<E> Window<E> {
    pub(super) fn new(capacity: u64) -> Self {
        let capacity = capacity.try_into().unwrap_or(usize::MAX);
        Self { segments: VecDeque::new(), length: 0, capacity }
    }

    /// The number of examples to train on.
    pub fn len(&self) -> usize {
        self.length
    }

    pub(super) fn holds(&self, file: &str) -> bool {
        self.segments.iter().any(|segment| segment.file == file)
    }

    pub(super) fn rename(&mut self, old: &str, new: &str) {
        let segments = self.segments.iter_mut().filter(|segment| segment.file == old);
        segments.for_each(|segment| segment.file = new.to_owned());
    }

    /// Starts a file as the newest, in place of any earlier reading of it.
    pub(super) fn begin(&mut self, file: &str) {
        self.segments.retain(|segment| segment.file != file);
        self.length = self.segments.iter().map(|segment| segment.training.len()).sum();
        self.add_segment(file.to_owned());
    }

    fn add_segment(&mut self, file: String) {
        if let Some(last) = self.segments.back_mut() {
            last.training.shrink_to_fit();
        }
        let (training, held_out, drawn) = Default::default();
        self.segments.push_back(Segment {
            file,
            training,
            held_out,
            seed: fastrand::u64(..),
            drawn,
        });
    }

    /// Adds a game to the newest file.
    pub(super) fn add(&mut self, side: Side, examples: Vec<E>) {
        let newest = self.segments.back_mut().expect("a file is begun before its games");
        match side {
            Side::HeldOut if newest.held_out.len() >= MOST_HELD_OUT => {}
            Side::HeldOut => newest.held_out.extend(examples),
            Side::Training => {
                self.length += examples.len();
                newest.training.extend(examples);
            }
        }
        if newest.training.len() > self.capacity / SEGMENTS {
            let file = newest.file.clone();
            self.add_segment(file);
        }
        while self.length > self.capacity {
            let oldest = &mut self.segments[0].training;
            let shed = oldest.len().min(self.length - self.capacity);
            oldest.truncate(oldest.len() - shed);
            self.length -= shed;
            if oldest.is_empty() {
                self.segments.pop_front();
            }
        }
    }

    /// Draws examples at random from a window that has some. The chance rises evenly from the oldest
    /// to the newest, since a better network labelled those.
    ///
    /// A segment gives each of its examples once before any comes again. Drawing with replacement
    /// would weigh them unevenly, which is as bad as having a quarter fewer.
    pub fn draw(&self, count: usize, random: &mut Rng) -> Vec<&E> {
        let (mut starts, mut orders) = (vec![0], Vec::new());
        for segment in &self.segments {
            orders.push(Shuffle::new(segment.training.len(), &mut Rng::with_seed(segment.seed)));
            starts.push(starts[starts.len() - 1] + segment.training.len());
        }
        let draw = |_| {
            let index = random.usize(..self.length).max(random.usize(..self.length));
            let segment = starts.partition_point(|&start| start <= index) - 1;
            let Segment { training, drawn, .. } = &self.segments[segment];
            &training[orders[segment].at(drawn.fetch_add(1, Relaxed) % training.len())]
        };
        (0..count).map(draw).collect()
    }

    /// The newest of the examples that are never trained on.
    pub(super) fn held_out(&self) -> Vec<&E> {
        let all = self.segments.iter().rev().flat_map(|segment| &segment.held_out);
        all.take(MOST_HELD_OUT).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn window(files: &[(&str, usize)]) -> Window<String> {
        let mut window = Window::new(100);
        for &(file, count) in files {
            window.begin(file);
            (0..count).for_each(|_| window.add(Side::Training, vec![file.to_owned()]));
            window.add(Side::HeldOut, vec![format!("held out of {file}")]);
        }
        window
    }

    /// The percentage of the draws that came from each file.
    fn shares(window: &Window<String>) -> [usize; 3] {
        let drawn = window.draw(100_000, &mut Rng::with_seed(1));
        ["a", "b", "c"].map(|file| (drawn.iter().filter(|it| **it == file).count() + 500) / 1000)
    }

    #[test]
    fn the_oldest_positions_make_room_and_the_newest_are_drawn_most() {
        let window = window(&[("a", 80), ("b", 40), ("c", 50)]);
        assert_eq!((window.len(), shares(&window)), (100, [1, 24, 75]));
        assert_eq!(window.held_out()[0], "held out of c");
    }

    #[test]
    fn no_example_of_a_game_comes_again_before_all_have_come() {
        let mut window = Window::new(100_000);
        window.begin("a");
        window.add(Side::Training, (0..360).collect());
        let mut drawn = window.draw(360, &mut Rng::with_seed(1));
        assert!(!drawn.is_sorted());
        drawn.sort();
        assert!(drawn.into_iter().copied().eq(0..360));
    }

    #[test]
    fn a_file_longer_than_the_window_leaves_its_latest_games() {
        let mut window = Window::new(1000);
        window.begin("long");
        for number in 0..5000 {
            window.add(if number % 10 == 0 { Side::HeldOut } else { Side::Training }, vec![number]);
        }
        let drawn = window.draw(10_000, &mut Rng::with_seed(1));
        assert_eq!((window.len(), drawn.iter().max()), (1000, Some(&&4999)));
        assert!(drawn.into_iter().chain(window.held_out()).all(|&number| number > 3850));
    }

    #[test]
    fn a_file_that_is_too_large_or_read_again_keeps_within_the_capacity() {
        assert_eq!(shares(&window(&[("a", 10), ("b", 500)])), [0, 100, 0]);
        let again = window(&[("a", 10), ("b", 30), ("a", 30)]);
        assert_eq!((again.len(), shares(&again)), (60, [75, 25, 0]));
    }
}
