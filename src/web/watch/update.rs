//! What a tab asks about a match, and what it is told. `page/watch/viewer.js` has the same types.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::feed::{Feed, Followed, Ply};
use crate::game::{Evaluation, Game, Seat};
use crate::web::scene::changes;

/// The tables beyond these are only counted, since drawing them would take a core.
const MOST_BOARDS: usize = 16;

/// What the tab wants to see, and how much of everything it has.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Request {
    wish: Option<Wish>,
    /// A game's id, and how many of its plies.
    known: Option<(u64, usize)>,
    finished_count: u64,
    revision: u64,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Wish {
    /// Whichever game is on that table.
    Table(usize),
    Game(u64),
}

pub(super) fn update<G: Game>(feed: &Feed<G>, request: &Request) -> Value {
    let state = feed.snapshot();
    let wished = request.wish.and_then(|wish| match wish {
        Wish::Table(table) => state.tables.get(table),
        Wish::Game(id) => {
            let mut games = state.tables.iter().chain(&state.uncounted).chain(&state.finished);
            games.find(|game| game.id == id)
        }
    });
    let game = wished.map(|game| {
        let known = request.known.filter(|&(id, _)| id == game.id).map_or(0, |(_, plies)| plies);
        whole_game(feed, game, known.min(game.plies.len()))
    });
    // A lone table needs no small board beside the large one.
    let boards = if state.tables.len() > 1 { MOST_BOARDS } else { 0 };
    let news = state.finished_count.saturating_sub(request.finished_count) as usize;
    let finished = state.finished.iter().skip(state.finished.len().saturating_sub(news));
    json!({
        "title": feed.title,
        "is_over": state.is_over,
        "revision": state.revision,
        "standings": (request.revision != state.revision).then_some(&*state.standings),
        "tables": Vec::from_iter(state.tables.iter().take(boards).map(|game| small_board(game))),
        "table_count": state.tables.len(),
        "finished": Vec::from_iter(finished.map(|game| heading(game))),
        "finished_count": state.finished_count,
        "kept_count": state.finished.len(),
        "wish": request.wish,
        "game": game,
    })
}

fn heading<G: Game>(Followed { id, number, names, ending, plies, .. }: &Followed<G>) -> Value {
    json!({ "id": id, "number": number, "names": names, "ending": ending, "length": plies.len() })
}

fn position_after<G: Game>(followed: &Followed<G>, plies: usize) -> G {
    let mut game = followed.start.clone();
    followed.plies[..plies].iter().for_each(|ply| game.play(ply.played));
    game
}

fn small_board<G: Game>(followed: &Followed<G>) -> Value {
    let mut table = heading(followed);
    table["board"] = json!(position_after(followed, followed.plies.len()).view());
    table
}

/// The plies after the `known` ones, each with what it does to the board, so that the page can step
/// through them by itself.
fn whole_game<G: Game>(feed: &Feed<G>, followed: &Followed<G>, known: usize) -> Value {
    let mut game = position_after(followed, known);
    let (mut board, mut plies) = (game.view(), Vec::new());
    for &Ply { played, search, time, clock } in &followed.plies[known..] {
        let (seat, label, cells) =
            (game.seat_to_move(), (feed.write_move)(&game, played), game.move_view(played));
        game.play(played);
        let before = std::mem::replace(&mut board, game.view());
        plies.push(json!({
            "seat": seat,
            "label": label,
            "cells": cells,
            "changes": changes(&before, &board),
            "highlighted": board.highlighted,
            "score": search.map(|(evaluation, _)| score(evaluation, seat)),
            "depth": search.map(|(_, depth)| depth),
            "time": time.map(milliseconds),
            "clock": clock.map(milliseconds),
        }));
    }
    let [first, second] = Seat::ALL.map(|seat| followed.first_clocks[seat].map(milliseconds));
    json!({
        "heading": heading(followed),
        "start": followed.start.view(),
        "first_number": (feed.move_number)(&followed.start),
        "first_clocks": { "first": first, "second": second },
        "known": known,
        "plies": plies,
        "to_move": game.seat_to_move(),
        "thought": milliseconds(followed.last_moved.elapsed()),
        "rules_ending": board.ending,
    })
}

/// Both players' scores are shown from the first seat's side.
fn score(evaluation: Evaluation, mover: Seat) -> Value {
    let sign = if mover == Seat::First { 1 } else { -1 };
    match evaluation {
        Evaluation::Centipawns(score) => json!({ "centipawns": sign * i64::from(score) }),
        Evaluation::WinIn(plies) => json!({ "winner": mover, "plies": plies }),
        Evaluation::LossIn(plies) => json!({ "winner": !mover, "plies": plies }),
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis() as u64
}
