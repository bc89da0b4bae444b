//! A roll's average, by which rolls are put in order.

use super::exact::{Solver, distribution_of};
use super::{Notation, Operator, Pool, Sides, Term, check, parse};
use crate::{Budget, Cutoff};
use rulepress_source::diagnostic::Diagnostic;

impl Notation {
    /// Gives no advice: the text may be a name that only looks like a roll.
    pub fn mean_of(text: &str, budget: &Budget) -> Result<f64, Diagnostic> {
        let (term, _) = parse::parse(text)?;
        check::check(&term, text, budget)?;
        mean(&term, budget)
    }
}

/// Sums of plain dice need no distribution, however many dice there are.
fn mean(term: &Term, budget: &Budget) -> Result<f64, Diagnostic> {
    let of = |term| mean(term, budget);
    Ok(match term {
        Term::Number(number) => *number as f64,
        Term::Binary(Operator::Add, left, right) => of(left)? + of(right)?,
        Term::Binary(Operator::Subtract, left, right) => of(left)? - of(right)?,
        Term::Binary(Operator::Multiply, left, right) => of(left)? * of(right)?,
        Term::Pool(pool) if is_plain(pool) => match &pool.sides {
            Sides::Numbered(sides) => of(&pool.count)? * (of(sides)? + 1.0) / 2.0,
            Sides::Fudge => 0.0,
            Sides::Listed(faces) => {
                of(&pool.count)? * faces.iter().sum::<i64>() as f64 / faces.len() as f64
            }
        },
        _ => {
            let totals = Solver { cutoff: Cutoff::Counted, budget }.totals(term)?;
            distribution_of(totals, 0.0, budget)?.mean().unwrap_or_default()
        }
    })
}

fn is_plain(pool: &Pool) -> bool {
    pool.rerolls.is_empty()
        && pool.explosion.is_none()
        && pool.keeps.is_empty()
        && pool.success.is_none()
}
