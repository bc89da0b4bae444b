//! A page's computed parts: fenced blocks, and the expressions in its prose.

mod audit;
mod block;
mod body;
mod book;
mod cards;
mod effort;
mod example;
mod expect;
mod expression;
mod figure;
mod kind;
mod live;
mod odds;
mod order;
mod paths;
mod rolled_table;
mod scene;
mod sort_keys;
pub mod study;
mod table;
mod vary;

pub use audit::audit;
pub use block::{Block, Content, Shown};
pub use body::Body;
pub use book::{Book, Computation};
pub use cards::Cards;
pub use example::Example;
pub use expect::Blessing;
pub use expression::Expression;
pub use figure::{Bar, Figure};
pub use kind::Kind;
pub use odds::{Bound, Look, MAX_OUTCOMES_SHOWN, Measure, Odds};
pub(crate) use paths::result_heading;
pub use paths::{data_at, heading_from};
pub use scene::has_scene;
pub(crate) use sort_keys::sort_keys;
pub use table::{Cell, Row, Table};
pub use vary::{Axis, Vary};

use block::Checks;
use paths::value_at;

/// One page's blocks and expressions, in the order that they were written.
#[derive(Debug, Default)]
pub struct Sheet {
    pub blocks: Vec<Block>,
    pub expressions: Vec<Expression>,
}
