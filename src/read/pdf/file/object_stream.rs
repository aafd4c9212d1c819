//! A stream that holds other objects (clause 7.5.7).

use super::lexer::Lexer;
use super::object::Object;
use super::parser;
use crate::read::pdf::budget::Budget;
use crate::util::order::Order;

pub struct ObjectStream {
    data: Vec<u8>,
    /// Sorted by number.
    members: Vec<Member>,
}

struct Member {
    number: u32,
    offset: u32,
}

impl ObjectStream {
    /// `first` is where the index ends and the objects start.
    pub fn new(mut data: Vec<u8>, first: u32, budget: &Budget) -> Option<Self> {
        data.shrink_to_fit();
        budget.objects.spend(data.len())?;
        let mut index = Lexer::new(data.get(..first as usize)?, 0).map_while(|token| token.index());
        let mut members = Vec::new();
        while let Some(number) = index.next() {
            budget.objects.spend(2 * size_of::<Member>())?;
            budget.work.spend(4 * size_of::<Member>())?;
            members.push(Member { number, offset: first.saturating_add(index.next()?) });
        }
        members.order_by_key(|member| member.number);
        Some(Self { data, members })
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.members.iter().map(|member| member.number)
    }

    pub fn get(&self, number: u32, budget: &Budget) -> Option<Object> {
        let index = self.members.binary_search_by_key(&number, |member| member.number).ok()?;
        parser::direct(&mut Lexer::new(&self.data, self.members[index].offset as usize), budget)
    }
}
