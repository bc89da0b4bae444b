//! The calls by which a script makes a board and finds its way about it.

use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, Map};
use rulepress_game::Seats;
use rulepress_game::table::{Board, Card, Place, Shape, Tiling};
use rulepress_source::diagnostic::{Diagnostic, suggest};

use super::Play;
use super::places::{changing, looking, text_of_card};
use crate::failure::RhaiResult;
use crate::session::Session;
use rulepress_source::SortShared;

const MAX_COLUMNS: i64 = 26;
const MAX_ROWS: i64 = 99;
const TILINGS: [(&str, Tiling); 3] =
    [("square", Tiling::Square), ("diagonals", Tiling::SquareWithDiagonals), ("hex", Tiling::Hex)];

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("board", |place: Dynamic, tiling: &str, columns: i64, rows: i64| {
            changing(|session, play| make(session, play, &place, grid(tiling, columns, rows)?))
        })
        .register_fn("board", |place: Dynamic, links: Map| {
            changing(|session, play| make(session, play, &place, linked(&links)?))
        })
        .register_fn("spaces", |board: Dynamic| {
            on_board(&board, |play, board| Ok(play.places(board.spaces())))
        })
        .register_fn("empty_spaces", |board: Dynamic| {
            on_board(&board, |play, board| {
                Ok(play.places(board.spaces().filter(|&pile| play.table.cards(pile).is_empty())))
            })
        })
        .register_fn("spaces_with", |board: Dynamic, card: Dynamic| spaces_with(&board, &card))
        .register_fn("place_of", |board: Dynamic, card: Dynamic| {
            spaces_with(&board, &card).map(|all| all.into_iter().next().unwrap_or_default())
        })
        .register_fn("lines", |board: Dynamic, length: i64| lines(&board, length))
        .register_fn("has_line", |board: Dynamic, card: Dynamic, length: i64| {
            on_board(&board, |play, board| {
                let (card, length) = (text_of_card(&card)?, length_of_line(board, length)?);
                board.spaces().try_for_each(|pile| play.check_sight(pile))?;
                let is_on_top = |top: &Card| **top == *card;
                let has_it =
                    |space| play.table.cards(board.first + space).last().is_some_and(is_on_top);
                Ok(board.shape.runs(length, has_it).next().is_some())
            })
        })
        .register_fn("neighbors", |space: Dynamic| {
            looking(|session, play| {
                let (board, space) = play.table.layout.space(play.pile(&space)?)?;
                let near = board.shape.neighbors(space);
                session.budget.spend(near.len() as u64)?;
                Ok(play.places(near.into_iter().map(|space| board.first + space)))
            })
        })
        .register_fn("distance", |from: Dynamic, to: Dynamic| {
            between(&from, &to, |play, board, from, to| {
                board.shape.distance(from, to).map(|steps| steps as i64).ok_or_else(|| {
                    let [from, to] = [from, to].map(|space| play.table.place(board.first + space));
                    Diagnostic::error(format!("no links lead from {from} to {to}"))
                        .hint("link them in `board`")
                })
            })
        })
        .register_fn("line", |from: Dynamic, to: Dynamic| {
            between(&from, &to, |play, board, from, to| {
                length_of_line(board, 1)?;
                Ok(play.places(
                    board.shape.line(from, to).into_iter().map(|space| board.first + space),
                ))
            })
        });
}

/// A shape, with the names of its spaces.
type Plan = (Shape, Vec<Arc<str>>);

fn make(
    session: &Session,
    play: &mut Play,
    place: &Dynamic,
    (shape, names): Plan,
) -> Result<(), Diagnostic> {
    session.budget.spend(4 * names.len() as u64)?;
    let place = play.with_place(place, |name, seat| Ok(Place::new(name, seat)))?;
    play.table.make_board(place, shape, names.into_iter(), Seats::ALL)
}

fn grid(tiling: &str, columns: i64, rows: i64) -> Result<Plan, Diagnostic> {
    let (_, tiling) = TILINGS.into_iter().find(|(name, _)| *name == tiling).ok_or_else(|| {
        Diagnostic::error(format!("there is no kind of board `{tiling}`"))
            .hint(suggest(tiling, TILINGS.map(|(name, _)| name)))
    })?;
    if !(1..=MAX_COLUMNS).contains(&columns) || !(1..=MAX_ROWS).contains(&rows) {
        return Err(Diagnostic::error(format!(
            "a board can't have {columns} columns and {rows} rows"
        ))
        .hint(format!("give it from 1 to {MAX_COLUMNS} columns, and from 1 to {MAX_ROWS} rows")));
    }
    let (columns, rows) = (columns as usize, rows as usize);
    let row =
        |row: usize| ('a'..='z').take(columns).map(move |letter| format!("{letter}{row}").into());
    Ok((Shape::Grid { tiling, columns, rows }, (1..=rows).flat_map(row).collect()))
}

fn linked(links: &Map) -> Result<Plan, Diagnostic> {
    let mut pairs = Vec::new();
    for (name, near) in links {
        let near = near
            .read_lock::<Array>()
            .and_then(|near| near.iter().map(|it| text_of_card(it).ok()).collect());
        let near: Vec<_> = near.ok_or_else(|| {
            Diagnostic::error(format!("the links of `{name}` are not a list of names"))
                .hint("write them as in `#{harbor: [\"market\", \"fort\"]}`")
        })?;
        pairs.extend(near.into_iter().map(|other| (name.as_str(), other)));
    }
    let mut names: Vec<&str> =
        links.keys().map(|it| it.as_str()).chain(pairs.iter().map(|(_, it)| it.as_str())).collect();
    names.sort_shared(Ord::cmp);
    names.dedup();
    let mut near = vec![std::collections::BTreeSet::new(); names.len()];
    for (one, other) in pairs.iter().filter(|(one, other)| *one != other.as_str()) {
        let [one, other] =
            [*one, other.as_str()].map(|name| names.partition_point(|it| *it < name));
        near[one].insert(other);
        near[other].insert(one);
    }
    let shape = Shape::Linked(near.into_iter().map(Vec::from_iter).collect());
    Ok((shape, names.into_iter().map(Arc::from).collect()))
}

#[inline]
fn on_board<T>(
    board: &Dynamic,
    act: impl FnOnce(&Play, &Board) -> Result<T, Diagnostic>,
) -> RhaiResult<T> {
    looking(|session, play| {
        let board = play.with_place(board, |name, seat| play.table.layout.board(name, seat))?;
        session.budget.spend(board.shape.size() as u64 / 2)?;
        act(play, board)
    })
}

fn between<T>(
    from: &Dynamic,
    to: &Dynamic,
    act: impl FnOnce(&Play, &Board, usize, usize) -> Result<T, Diagnostic>,
) -> RhaiResult<T> {
    looking(|session, play| {
        let (one, other) = (play.pile(from)?, play.pile(to)?);
        let ((board, from), (other_board, to)) =
            (play.table.layout.space(one)?, play.table.layout.space(other)?);
        if board.first != other_board.first {
            let [one, other] = [one, other].map(|pile| play.table.place(pile));
            return Err(Diagnostic::error(format!("{one} and {other} are on different boards"))
                .hint("give two spaces of one board"));
        }
        let is_linked = matches!(board.shape, Shape::Linked(_));
        session.budget.spend(if is_linked { board.shape.size() as u64 } else { 2 })?;
        act(play, board, from, to)
    })
}

fn spaces_with(board: &Dynamic, card: &Dynamic) -> RhaiResult<Array> {
    on_board(board, |play, board| {
        let card = text_of_card(card)?;
        board.spaces().try_for_each(|pile| play.check_sight(pile))?;
        Ok(play.places(
            board.spaces().filter(|&pile| play.table.cards(pile).iter().any(|it| **it == *card)),
        ))
    })
}

fn lines(board: &Dynamic, length: i64) -> RhaiResult<Array> {
    looking(|session, play| {
        let board = play.with_place(board, |name, seat| play.table.layout.board(name, seat))?;
        let length = length_of_line(board, length)?;
        let runs = board.shape.runs(length, |_| true).map(|run| {
            session.budget.spend(length as u64)?;
            Ok(play.places(run.into_iter().map(|space| board.first + space)).into())
        });
        runs.collect()
    })
}

fn length_of_line(board: &Board, length: i64) -> Result<usize, Diagnostic> {
    if matches!(board.shape, Shape::Linked(_)) {
        return Err(Diagnostic::error(format!(
            "the board {} is not a grid, so it has no lines",
            board.place
        ))
        .hint("list its lines yourself, in a constant or in the data"));
    }
    if !(1..=MAX_ROWS).contains(&length) {
        return Err(Diagnostic::error(format!("a line can't be {length} spaces long"))
            .hint(format!("give a length from 1 to {MAX_ROWS}")));
    }
    Ok(length as usize)
}

impl Play {
    /// As a script writes them.
    fn places(&self, piles: impl Iterator<Item = usize>) -> Array {
        let written = |place: &Place| match place.seat {
            Some(seat) => vec![(*place.name).into(), Dynamic::from_int(seat as i64)].into(),
            None => Dynamic::from(rhai::ImmutableString::from(&*place.name)),
        };
        piles.map(|pile| written(self.table.place(pile))).collect()
    }
}
