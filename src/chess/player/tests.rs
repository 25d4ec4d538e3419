//! What the searching players report, and to whom.

use std::time::Instant;

use super::*;
use crate::game::{Limits, Record};

#[test]
fn current_moves_are_reported_only_on_request_and_repeat_the_last_lines() {
    let record = Record::new(Chess::new(Position::start(), false));
    for wants_current_move in [false, true] {
        let control = Control::since(Instant::now() - Duration::from_secs(4), false);
        let limits = Limits { nodes: Some(30_000), ..Limits::default() };
        let request = Request { control, wants_current_move, ..Request::new(&record, limits) };
        let mut reports = Vec::new();
        engine().choose(&request, &mut |report| reports.push(report.clone())).unwrap();
        let mut turns = reports.windows(2).filter(|pair| pair[1].current_move.is_some()).peekable();
        assert_eq!(turns.peek().is_some(), wants_current_move);
        assert!(turns.all(|pair| pair[0].lines == pair[1].lines && pair[0].nodes <= pair[1].nodes));
        assert_eq!(reports.last().unwrap().current_move, None);
    }
}
