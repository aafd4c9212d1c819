//! Applying the rules to every member of an object, at any depth.

use super::judge::{Judge, Ruling, Scope};
use super::member::{Context, Member};
use super::name::Name;
use super::reason::Doubt;
use super::shape::{Shape, is_record};
use super::vocabulary::PROMISES;
use crate::json::Raw;

/// The first stated doubt in `object`, or else the first unclear one. `path` leads to the object.
pub fn doubt_in(object: Raw, path: &[String], judge: Judge) -> Option<Doubt> {
    let mut walk = Walk { judge, path: path.to_vec(), found: None };
    walk.members(object, Context::default());
    walk.found
}

struct Walk {
    judge: Judge,
    path: Vec<String>,
    found: Option<Doubt>,
}

impl Walk {
    fn members(&mut self, object: Raw, context: Context) {
        for (key, value) in object.members() {
            let name = Name::of(&key);
            self.path.push(key.into_owned());
            self.value(&name, value, context);
            self.path.pop();
        }
    }

    fn value(&mut self, name: &Name, value: Raw, context: Context) {
        match self.judge.rule(&Member { name, value, shape: Shape::of(value), context }) {
            Ruling::Harmless => {}
            Ruling::Doubtful(certainty) => {
                if self.found.as_ref().is_none_or(|found| found.certainty < certainty) {
                    self.found = Some(Doubt::of_value(&self.path, value, certainty));
                }
            }
            Ruling::LookInside if value.is_array() => self.items(name, value, context),
            Ruling::LookInside => self.members(value, context.within(name)),
        }
    }

    fn items(&mut self, name: &Name, list: Raw, context: Context) {
        // The items of `"supported": ["solana"]` are things, not promises.
        let unnamed = Name::of("");
        let name = if PROMISES.has(&name.letters()) { &unnamed } else { name };
        // A record in one of the registry's lists is about its own address. `mentions` judges it if that is ours.
        let is_registry = self.judge.scope == Scope::Registry;
        for item in list.items().filter(|&item| !(is_registry && is_record(item))) {
            self.value(name, item, context.nested());
        }
    }
}
