//! Joins the pieces of a page's rules, and finds the sets that touch each other. All distances are in points.

use crate::read::pdf::budget::Budget;
use crate::read::pdf::geometry::Rect;
use crate::util::order::Order;

/// Rules this near to each other touch.
pub const TOUCH: f32 = 2.5;
/// A page with more joined rules in one direction is a picture.
const MOST_RULES: usize = 1024;

/// A horizontal or a vertical rule.
#[derive(Clone, Copy)]
pub struct Rule {
    /// Its place across its own direction.
    pub at: f32,
    pub from: f32,
    pub to: f32,
}

impl Rule {
    pub fn reaches(self, place: f32) -> bool {
        self.from - TOUCH <= place && place <= self.to + TOUCH
    }
}

/// Each list is sorted by `at`.
#[derive(Default)]
pub struct Rules {
    pub horizontal: Vec<Rule>,
    pub vertical: Vec<Rule>,
}

impl Rules {
    pub fn join(pieces: impl Iterator<Item = Rect>) -> Self {
        let mut rules = Self::default();
        for piece in pieces {
            if piece.width() > piece.height() {
                rules.horizontal.push(Rule { at: piece.center().y, from: piece.x0, to: piece.x1 });
            } else {
                rules.vertical.push(Rule { at: piece.center().x, from: piece.y0, to: piece.y1 });
            }
        }
        Self { horizontal: joined(rules.horizontal), vertical: joined(rules.vertical) }
    }

    /// The sets of touching rules that could be the borders of several cells.
    pub fn networks(&self, budget: &Budget) -> Vec<Self> {
        if budget.work.spend(2 * self.horizontal.len() * self.vertical.len()).is_none() {
            return Vec::new();
        }
        let mut rest = Self { horizontal: self.horizontal.clone(), vertical: self.vertical.clone() };
        let mut networks = Vec::new();
        while let Some(seed) = rest.vertical.pop() {
            let mut network = Self { horizontal: Vec::new(), vertical: vec![seed] };
            let mut seen_vertical = 0;
            let mut seen_horizontal = 0;
            while seen_vertical < network.vertical.len() {
                take_crossing(&network.vertical[seen_vertical..], &mut rest.horizontal, &mut network.horizontal);
                seen_vertical = network.vertical.len();
                take_crossing(&network.horizontal[seen_horizontal..], &mut rest.vertical, &mut network.vertical);
                seen_horizontal = network.horizontal.len();
            }
            if network.horizontal.len() >= 3 {
                network.horizontal.order_by(|a, b| a.at.total_cmp(&b.at));
                network.vertical.order_by(|a, b| a.at.total_cmp(&b.at));
                networks.push(network);
            }
        }
        networks
    }

    pub fn bounds(&self) -> Option<Rect> {
        let across = self.horizontal.iter().map(|rule| Rect { x0: rule.from, y0: rule.at, x1: rule.to, y1: rule.at });
        let down = self.vertical.iter().map(|rule| Rect { x0: rule.at, y0: rule.from, x1: rule.at, y1: rule.to });
        across.chain(down).reduce(Rect::union)
    }
}

fn take_crossing(known: &[Rule], rest: &mut Vec<Rule>, taken: &mut Vec<Rule>) {
    for rule in known {
        taken.extend(rest.extract_if(.., |other| rule.reaches(other.at) && other.reaches(rule.at)));
    }
}

/// Rules at nearly one place get the same place, and those that touch there become one.
fn joined(mut pieces: Vec<Rule>) -> Vec<Rule> {
    pieces.order_by(|a, b| a.at.total_cmp(&b.at));
    let mut rules: Vec<Rule> = Vec::new();
    for group in pieces.chunk_by_mut(|a, b| b.at - a.at < TOUCH) {
        let at = group[0].at;
        group.order_by(|a, b| a.from.total_cmp(&b.from));
        for piece in group {
            match rules.last_mut() {
                Some(last) if last.at == at && last.reaches(piece.from) => last.to = last.to.max(piece.to),
                _ => rules.push(Rule { at, ..*piece }),
            }
        }
    }
    if rules.len() > MOST_RULES { Vec::new() } else { rules }
}
