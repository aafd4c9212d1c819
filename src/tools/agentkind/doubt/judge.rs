//! The rules for one member of an entry, of the object around the list, or of the root document.

use std::time::{SystemTime, UNIX_EPOCH};

use super::member::Member;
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
        if (letters == "abi" && member.shape == Shape::List) || member.gives_up_a_power() {
            Harmless
        } else if name.has(NEGATIONS) && member.shape == Shape::No && name.warns() {
            STATED
        } else if name.names_a_successor() {
            rule_successor(member)
        } else if name.warns() {
            self.rule_warning(member)
        } else if name.has(PREDECESSORS) && member.is_about_others() {
            Harmless
        } else if member.is_aside() {
            rule_description(member)
        } else if EXPIRIES.has(&letters) {
            self.rule_expiry(member)
        } else if member.is_status() {
            self.rule_status(member)
        } else if PROMISES.has(&letters) {
            self.rule_promise(member)
        } else if member.is_unknown_relation() {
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
            _ if member.has_nothing_to_report() => Harmless,
            Shape::Object if member.is_switched_off() => Harmless,
            Shape::Yes => STATED,
            // Whether they have the official address is for `mentions` to say.
            _ if names_others => Harmless,
            Shape::Link if is_general || member.context.is_in_links => Harmless,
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
        let is_notice = member.name.words().any(|word| word.starts_with("warning"));
        let is_list_of_faults = is_notice || matches!(member.name.last(), "flag" | "flags" | "alert" | "alerts");
        match member.shape {
            Shape::Empty | Shape::Date | Shape::Link => Harmless,
            Shape::List | Shape::Object => LookInside,
            Shape::Prose if is_notice || member.name.last() == "verification" => Harmless,
            Shape::Label if is_notice && member.is_advice() => Harmless,
            _ if is_list_of_faults && member.has_nothing_to_report() => Harmless,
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
            _ if member.is_date_of_event() => Harmless,
            Shape::Object if Shape::of(member.value.get("value")) == Shape::No => STATED,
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
            Shape::Number | Shape::Label if member.is_flag_in_other_words() => self.rule_true_flag(name),
            Shape::No if member.breaks_a_promise() => UNCLEAR,
            Shape::Label if self.scope == Scope::Entry && member.is_high_risk() => UNCLEAR,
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

    /// `expires_at`, `valid_until`. Only an ISO 8601 date or a Unix time can be known to lie ahead.
    fn rule_expiry(self, member: &Member) -> Ruling {
        let seconds = self.now.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        let text = member.value.as_str().unwrap_or_default();
        let is_past = match (member.shape, member.value.as_f64()) {
            (Shape::Number, Some(time)) if time > MAX_UNIX_SECONDS => time / 1e3 < seconds,
            (Shape::Number, Some(time)) => time < seconds,
            (Shape::Date, _) => text.trim() < date::timestamp(self.now).as_str(),
            (Shape::No | Shape::Empty, _) => false,
            _ if Name::of(&text).has_only(&[NEGATIONS]) => false,
            _ => return UNCLEAR,
        };
        if is_past { STATED } else { Harmless }
    }
}

fn rule_successor(member: &Member) -> Ruling {
    let is_guide = member.shape == Shape::Link && member.context.is_in_links;
    match member.shape {
        _ if member.has_nothing_to_report() || is_guide => Harmless,
        // A migration may as well have led to this contract.
        _ if member.name.words().any(|word| word == "migration") => UNCLEAR,
        _ => STATED,
    }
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
    let words = Name::of(&text);
    let denies_a_promise = words.has(NEGATIONS) && words.has(PROMISES) && words.has_only(&[NEGATIONS, PROMISES]);
    first.warns() || denies_a_promise || words.letters().starts_with("donotuse")
}
