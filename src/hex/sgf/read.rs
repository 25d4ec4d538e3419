//! Turns the games of an SGF file into trees.

use std::rc::Rc;

use super::replay::Dialect;
use super::syntax::{GameText, Key, Property, Token, games, text_of};
use super::write::letter;
use crate::game::{
    Action, BySeat, GameTree, Heading, Nag, NodeId, OpeningSink, Outcome, Seat, Settings,
};
use crate::hex::{FreePlay, Hex, Move};
use crate::storage::{ReadError, TextFile};

/// SGF's marks on moves: each NAG with its property and value. Of two rows, the first is read.
pub(super) const NAG_PROPERTIES: [(Nag, &str, &str); 7] = [
    (Nag::GOOD, "TE", "1"),
    (Nag::MISTAKE, "BM", "1"),
    (Nag::BRILLIANT, "TE", "2"),
    (Nag::BLUNDER, "BM", "2"),
    (Nag::INTERESTING, "IT", ""),
    (Nag::DUBIOUS, "DO", ""),
    (Nag::ONLY_MOVE, "TE", "1"),
];

pub(super) fn read(
    file: &mut TextFile<'_>,
    settings: &Settings,
    sink: &mut OpeningSink<'_, Hex>,
) -> Result<(), ReadError> {
    let text = text_of(file)?;
    let _ = games(&text).try_for_each(|game| {
        let line = game.as_ref().map_or(0, |game| game.line);
        sink(line, game.and_then(|game| tree(&game, settings)))
    });
    Ok(())
}

pub(super) fn heading(tree: &GameTree<Hex>) -> Heading {
    // The game's details may stand in any node of the main line.
    let tag = |wanted: &str| {
        let mut later = tree.main_line().flat_map(|id| &tree.node(id).notes.properties);
        let in_node = || later.find(|(name, _)| name == wanted).map(|(_, value)| &**value);
        Heading::known(tree.tag(wanted).or_else(in_node))
    };
    let colour = |seat| letter(Dialect::of_tree(tree).seat(seat));
    let players = BySeat::from_fn(|seat| tag(&format!("P{}", colour(seat))));
    let result = tag("RE").unwrap_or_default().to_ascii_uppercase();
    let winner = Seat::ALL.into_iter().find(|&seat| result.starts_with(colour(seat)));
    let is_drawn = matches!(&*result, "0" | "DRAW");
    Heading {
        players,
        outcome: winner.map(Outcome::Win).or(is_drawn.then_some(Outcome::Draw)),
        event: tag("EV"),
        date: tag("DT"),
    }
}

/// How far a line has been read.
#[derive(Clone)]
struct Place {
    node: NodeId,
    /// `None` after a fault in a variation, whose nodes are then only kept as they were written.
    board: Option<Rc<FreePlay>>,
}

/// A game that has a swap of pieces has the swap rule too.
fn tree(game: &GameText<'_>, settings: &Settings) -> Result<GameTree<Hex>, ReadError> {
    let (start, dialect) = (game.start(settings)?, game.dialect());
    let mut tree = GameTree::new(start);
    let mut place = Place { node: NodeId::ROOT, board: Some(Rc::new(FreePlay::new(start))) };
    let (mut branches, mut rest) = (Vec::new(), &game.tokens[..]);
    let (mut is_root, mut is_main, mut swap_rule) = (true, true, false);
    while let [first, after @ ..] = rest {
        let length = match first {
            Token::Property(_) => step_length(rest, is_root),
            Token::Node => 1,
            Token::Open => {
                branches.push(place.clone());
                1
            }
            Token::Close => {
                if let Some(board) = place.board.as_ref().filter(|_| is_main) {
                    swap_rule |=
                        board.record(settings.swap || game.allows_swap()).start().swap_rule;
                }
                (place, is_main, rest) = (branches.pop().unwrap_or(place), false, after);
                continue;
            }
        };
        let step;
        (step, rest) = rest.split_at(length);
        if !matches!(first, Token::Property(_)) {
            continue;
        }
        let properties: Vec<_> = step.iter().filter_map(Token::property).collect();
        let actions = match actions(&mut place, dialect, &properties, rest) {
            Err(fault) if is_main => return Err(fault),
            result => result.unwrap_or_default(),
        };
        swap_rule |= actions.iter().any(|action| matches!(action, Action::Move(Move::Swap)));
        add_step(&mut tree, &mut place.node, actions, &properties, std::mem::take(&mut is_root));
    }
    tree.positions_mut().for_each(|position| position.swap_rule = swap_rule);
    Ok(tree)
}

/// How many of the properties that `tokens` start with make one node of a tree: those of a node of
/// SGF, but with a move apart from the root, from a set-up and from another move.
fn step_length(tokens: &[Token<'_>], is_root: bool) -> usize {
    let (mut has_move, mut has_set_up) = (false, false);
    let fits = |&(index, property): &(usize, &Property<'_>)| {
        let (moves, sets_up) = (property.mover().is_some(), property.sets_up());
        let clashes = moves && (is_root || has_set_up) || has_move && (moves || sets_up);
        (has_move, has_set_up) = (has_move || moves, has_set_up || sets_up);
        index == 0 || !clashes
    };
    tokens.iter().map_while(Token::property).enumerate().take_while(fits).count()
}

/// Plays a step. A move out of turn is two actions: a set-up that gives the turn, and the move.
fn actions(
    place: &mut Place,
    dialect: Dialect,
    properties: &[&Property<'_>],
    later: &[Token<'_>],
) -> Result<Vec<Action<Hex>>, ReadError> {
    let Some(mut shared) = place.board.take() else { return Ok(Vec::new()) };
    let board = Rc::make_mut(&mut shared);
    let (start, plies) = (*board.since_edit().start(), board.since_edit().moves().len());
    properties.iter().try_for_each(|property| dialect.apply(property, later, board))?;
    let record = board.since_edit();
    let is_edited = *record.start() != start || record.moves().len() < plies;
    let set_up = is_edited.then(|| Action::SetUp(Box::new(*record.start())));
    let played = record.moves().get(if is_edited { 0 } else { plies }).copied();
    place.board = Some(shared);
    Ok(set_up.into_iter().chain(played.map(Action::Move)).collect())
}

/// Adds a step's nodes after `last`, and gives the last of them its properties.
fn add_step(
    tree: &mut GameTree<Hex>,
    last: &mut NodeId,
    mut actions: Vec<Action<Hex>>,
    properties: &[&Property<'_>],
    is_first: bool,
) {
    let mover = properties.iter().find_map(|property| property.mover());
    let is_root = is_first && mover.is_none();
    let action = actions.pop().unwrap_or(Action::Nothing);
    if let Some((turn, mover)) = actions.pop().zip(mover) {
        *last = tree.add(*last, turn);
        tree.notes_mut(*last).properties.push(("PL".to_owned(), letter(mover).to_owned()));
    }
    match action {
        Action::SetUp(position) if is_root => tree.start = *position,
        _ if is_root => {}
        action => *last = tree.add(*last, action),
    }
    for property in properties {
        let (name, value) = (property.name(), property.text());
        let mark = NAG_PROPERTIES.iter().find(|row| (row.1, row.2) == (&*name, &*value));
        // The root says how to read the whole file, wherever these stood.
        let is_tag = is_root || matches!(property.key, Some(Key::Size | Key::Game)) || name == "CA";
        match mark {
            Some(&(nag, ..)) => tree.notes_mut(*last).nags.push(nag),
            None if name == "C" => tree.notes_mut(*last).comments.push(value),
            None if is_tag => tree.tags.push((name, value)),
            None => tree.notes_mut(*last).properties.push((name, value)),
        }
    }
}
