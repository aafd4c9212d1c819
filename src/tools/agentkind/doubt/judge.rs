//! The rules for one member of an entry, of the object around the list, or of the root document.

use std::time::{SystemTime, UNIX_EPOCH};

use super::name::Name;
use super::reason::Certainty;
use super::shape::{Shape, is_record};
use super::vocabulary::*;
use crate::json::Raw;
use crate::util::date;

/// A Unix time above this is in milliseconds: in seconds it would be in the year 5138.
const MAX_UNIX_SECONDS: f64 = 1e11;

/// What the members under judgement speak of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Entry,
    /// All entries. Here a warning that holds a list is about other addresses.
    Registry,
}

#[derive(Clone, Copy)]
pub struct Judge {
    pub scope: Scope,
    /// Whether a flag such as `testnet` would contradict the network.
    pub is_on_mainnet: bool,
    pub now: SystemTime,
}

/// What the names above a member say of it.
#[derive(Clone, Copy, Default)]
pub struct Context {
    is_nested: bool,
    is_aside: bool,
    is_of_power: bool,
    is_in_status: bool,
}

pub struct Member<'a> {
    pub name: &'a Name,
    pub value: Raw<'a>,
    pub shape: Shape,
    pub context: Context,
}

pub enum Ruling {
    Harmless,
    Doubtful(Certainty),
    /// By what the list or object has in it.
    LookInside,
}

use Ruling::{Harmless, LookInside};
const STATED: Ruling = Ruling::Doubtful(Certainty::Stated);
const UNCLEAR: Ruling = Ruling::Doubtful(Certainty::Unclear);

impl Judge {
    pub(super) fn rule(self, member: &Member) -> Ruling {
        let name = member.name;
        let letters = name.letters();
        // An ABI names functions such as `paused`, and says nothing of the state.
        if letters == "abi" || gives_up_a_power(member) {
            Harmless
        } else if name.has(NEGATIONS) && member.shape == Shape::No && name.warns() {
            STATED
        } else if is_successor(name) {
            rule_successor(member)
        } else if name.warns() {
            self.rule_warning(member)
        } else if name.has(PREDECESSORS) && is_about_others(member) {
            Harmless
        } else if member.context.is_aside {
            rule_description(member)
        } else if EXPIRIES.has(&letters) && self.is_past(member.value) {
            STATED
        } else if STATUS_NAMES.has(name.last()) || STATUS_NAMES.has(&letters) {
            self.rule_status(member)
        } else if PROMISES.has(&letters) {
            self.rule_promise(member)
        } else if is_unknown_relation(member) {
            UNCLEAR
        } else {
            self.rule_other(member)
        }
    }

    /// `deprecated`, `revoked_at`, `scams`
    fn rule_warning(self, member: &Member) -> Ruling {
        let name = member.name;
        let names_others = name.has_several_words() && (DESCRIPTIONS.has(name.last()) || name.last() == "from");
        let is_registry = self.scope == Scope::Registry;
        let is_general = is_registry && name.speaks_of_fraud();
        let may_be_address = |item: Raw| item.as_str().is_some() || is_record(item);
        match member.shape {
            Shape::No | Shape::Empty => Harmless,
            Shape::Yes => STATED,
            // Whether they have the official address is for `mentions` to say.
            _ if names_others => Harmless,
            Shape::Link if is_general || member.context.is_aside => Harmless,
            Shape::Prose if is_general && name.has_several_words() => Harmless,
            Shape::List | Shape::Object if is_general => Harmless,
            Shape::List if is_registry && member.value.items().all(may_be_address) => Harmless,
            _ => STATED,
        }
    }

    /// `status`, `contract_state`, `lifecycle`
    fn rule_status(self, member: &Member) -> Ruling {
        let is_own = !member.context.is_nested && matches!(member.name.letters().as_str(), "status" | "state");
        if is_own && self.scope == Scope::Entry {
            let is_official = member.value.as_str().is_some_and(|text| OFFICIAL_STATUSES.has(&text.to_lowercase()));
            return if is_official { Harmless } else { STATED };
        }
        let is_notice = member.name.words().any(|word| word.starts_with("warning") || word == "verification");
        match member.shape {
            Shape::Empty | Shape::Date | Shape::Link => Harmless,
            Shape::List | Shape::Object => LookInside,
            Shape::Prose if is_notice => Harmless,
            Shape::No if is_notice || matches!(member.name.last(), "flag" | "flags" | "alert" | "alerts") => Harmless,
            Shape::Number if member.value.as_f64() == Some(200.0) => Harmless,
            _ => rule_status_value(member.value),
        }
    }

    /// `official`, `is_valid`
    fn rule_promise(self, member: &Member) -> Ruling {
        let is_own = !member.context.is_nested && self.scope == Scope::Entry;
        if is_own && matches!(member.name.letters().as_str(), "official" | "active" | "enabled") {
            let is_true = member.value.text().trim_matches('"').eq_ignore_ascii_case("true");
            return if is_true { Harmless } else { STATED };
        }
        match member.shape {
            Shape::Yes | Shape::Date | Shape::Link => Harmless,
            Shape::No | Shape::Empty => STATED,
            Shape::List | Shape::Object if !is_own => LookInside,
            // As in `"version": {"current": "1.2"}`.
            _ if member.context.is_nested && Name::of(member.value.text()).letters().len() <= 1 => Harmless,
            _ if is_own && OFFICIAL_STATUSES.has(&member.name.letters()) => STATED,
            _ => UNCLEAR,
        }
    }

    fn rule_other(self, member: &Member) -> Ruling {
        let name = member.name;
        let is_text = member.value.as_str().is_some();
        match member.shape {
            _ if is_text && DESCRIPTIONS.has(name.last()) && !name.is_question && !member.context.is_in_status => {
                Harmless
            }
            Shape::Yes => self.rule_true_flag(name),
            Shape::Number | Shape::Label if name.is_question => self.rule_true_flag(name),
            Shape::No if name.has(PROMISES) && !name.has(FEATURES) && !name.has(POWERS) => UNCLEAR,
            Shape::No if self.is_on_mainnet && name.letters() == "mainnet" => UNCLEAR,
            Shape::Label if member.context.is_in_status => rule_status_value(member.value),
            _ => rule_description(member),
        }
    }

    fn rule_true_flag(self, name: &Name) -> Ruling {
        let is_test_network = matches!(name.letters().as_str(), "testnet" | "devnet");
        let is_known = name.has_only(&[PROMISES, TRAITS, FEATURES, FILLERS]);
        if is_known || (is_test_network && !self.is_on_mainnet) { Harmless } else { UNCLEAR }
    }

    /// For an ISO 8601 date or a Unix time.
    fn is_past(self, value: Raw) -> bool {
        let seconds = self.now.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        match (Shape::of(value), value.as_f64(), value.as_str()) {
            (Shape::Number, Some(time), _) if time > MAX_UNIX_SECONDS => time / 1e3 < seconds,
            (Shape::Number, Some(time), _) => time < seconds,
            (Shape::Date, _, Some(text)) => text.trim() < date::timestamp(self.now).as_str(),
            _ => false,
        }
    }
}

/// `"mint_authority_revoked": true`, `"freeze_authority": "disabled"`, `"liquidity": {"locked": true}`
fn gives_up_a_power(member: &Member) -> bool {
    let name = member.name;
    if !member.context.is_of_power && !name.has(POWERS) {
        return name.letters() == "renounced";
    }
    let is_plain = |word| word == "mint" || [POWERS, GIVEN_UP, FILLERS, STATUS_NAMES].iter().any(|list| list.has(word));
    let is_given_up = match member.shape {
        Shape::Yes | Shape::Date => name.has(GIVEN_UP),
        Shape::Label => Name::of(member.value.text()).has_only(&[GIVEN_UP]),
        _ => false,
    };
    is_given_up && name.words().all(is_plain)
}

/// `successor`, `new_address`, `replaced_by`, `migrated_to`
fn is_successor(name: &Name) -> bool {
    let is_new = name.words().next() == Some("new") && matches!(name.last(), "address" | "contract" | "mint" | "token");
    let points_on = name.warns() && name.words().any(|word| word == "to" || word == "by");
    is_new || points_on || name.has(SUCCESSORS)
}

fn rule_successor(member: &Member) -> Ruling {
    let is_guide = member.shape == Shape::Link && member.context.is_aside;
    match member.shape {
        _ if member.shape.is_nothing() || is_guide => Harmless,
        // A migration may as well have led to this contract.
        _ if member.name.words().any(|word| word == "migration") => UNCLEAR,
        _ => STATED,
    }
}

/// Whether a member is a record, or a list of nothing else.
fn is_about_others(member: &Member) -> bool {
    is_record(member.value) || (member.shape == Shape::List && member.value.items().all(is_record))
}

/// `swapped_to`, but not `audited_by`.
fn is_unknown_relation(member: &Member) -> bool {
    let name = member.name;
    let is_relation = name.has_several_words() && matches!(name.last(), "to" | "by");
    is_relation && !member.shape.is_nothing() && !name.has(RELATIONS)
}

fn rule_status_value(value: Raw) -> Ruling {
    let words = Name::of(&value.as_str().unwrap_or_default());
    if words.has_only(&[PROMISES, GOOD_STATUSES]) {
        Harmless
    } else if words.warns() {
        STATED
    } else {
        UNCLEAR
    }
}

/// A description is harmless, unless it is a bare warning: `"tags": ["scam"]`, `"type": "legacy"`.
fn rule_description(member: &Member) -> Ruling {
    match member.shape {
        Shape::List | Shape::Object => LookInside,
        Shape::Label if !DESCRIPTIONS.has(member.name.last()) && is_warning(member.value) => UNCLEAR,
        _ => Harmless,
    }
}

/// Only its first word counts, since "Beware of scams" is prose.
fn is_warning(label: Raw) -> bool {
    let text = label.as_str().unwrap_or_default();
    let first = Name::of(text.split_whitespace().next().unwrap_or_default());
    first.warns() || Name::of(&text).letters().starts_with("donotuse")
}

impl Context {
    pub fn nested(self) -> Self {
        Self { is_nested: true, ..self }
    }

    pub fn within(self, name: &Name) -> Self {
        Self {
            is_nested: true,
            is_aside: self.is_aside || ASIDES.has(&name.letters()),
            is_of_power: name.has(POWERS),
            is_in_status: matches!(name.last(), "status" | "state" | "lifecycle"),
        }
    }
}
