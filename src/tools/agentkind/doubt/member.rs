//! A member under judgement, and the kinds of member that the rules tell apart.

use super::name::Name;
use super::shape::{Shape, is_record};
use super::vocabulary::*;
use crate::json::Raw;

/// The Unix time of September 2001. A smaller number is no date.
const MIN_UNIX_SECONDS: f64 = 1e9;

/// What the names above a member say of it.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub is_nested: bool,
    pub is_in_links: bool,
    pub is_in_settings: bool,
    pub is_of_power: bool,
    pub is_in_status: bool,
}

impl Context {
    pub fn nested(self) -> Self {
        Self { is_nested: true, ..self }
    }

    pub fn within(self, name: &Name) -> Self {
        Self {
            is_nested: true,
            is_in_links: self.is_in_links || LINK_SECTIONS.has(&name.letters()),
            is_in_settings: self.is_in_settings || SETTING_SECTIONS.has(&name.letters()),
            is_of_power: name.has(POWERS),
            is_in_status: matches!(name.last(), "status" | "state" | "lifecycle"),
        }
    }
}

pub struct Member<'a> {
    pub name: &'a Name,
    pub value: Raw<'a>,
    pub shape: Shape,
    pub context: Context,
}

impl Member<'_> {
    /// `contract_status`, `status_code`, `"status": {"code": 3}`
    pub fn is_status(&self) -> bool {
        let name = self.name;
        let is_of_status = self.context.is_in_status || name.words().any(|word| word == "status");
        let is_short = matches!(self.shape, Shape::Label | Shape::Number);
        let is_bad_news = self.shape == Shape::Prose && self.words().speaks_of_an_end();
        let is_loose = self.shape == Shape::Label && LOOSE_STATUS_NAMES.has(&name.letters()) && !self.is_no_error();
        STATUS_NAMES.has(name.last())
            || STATUS_NAMES.has(&name.letters())
            || (is_of_status && (is_short || is_bad_news) && STATUS_PARTS.has(name.last()))
            || is_loose
    }

    /// `"is_old": 2`, `"removed": 1`, but not `"version": 1`.
    pub fn is_flag_in_other_words(&self) -> bool {
        let last = self.name.last();
        let is_participle = last.ends_with("ed") && !last.ends_with("eed");
        self.name.is_question || (is_participle && self.value.text().trim_matches('"') == "1")
    }

    /// For a member that says no: `"safe_to_use": false`, but not `"staking_enabled": false` or `"current_price": 0`.
    pub fn breaks_a_promise(&self) -> bool {
        let name = self.name;
        let is_amount = self.value.as_f64().is_some() && !name.is_question && !PROMISES.has(name.last());
        let is_promise = name.has(PROMISES) || name.letters() == "latest";
        is_promise && !is_amount && !name.has(FEATURES) && !name.has(POWERS)
    }

    /// For a member that warns, or names a successor: `null`, `"none"`, `{"date": null, "required": false}`.
    pub fn has_nothing_to_report(&self) -> bool {
        let is_blank = |key: &str, value| match Shape::of(value) {
            Shape::Empty => !Name::of(key).has(PROMISES) && !Name::of(key).has(GOOD_STATUSES),
            Shape::No => matches!(key, "required" | "planned"),
            _ => false,
        };
        let is_blank_object =
            self.shape == Shape::Object && self.value.members().all(|(key, value)| is_blank(&key, value));
        let text = self.value.as_str().unwrap_or_default();
        let says_none = ["none", "n/a", "0"].iter().any(|none| text.eq_ignore_ascii_case(none));
        self.shape.is_nothing() || says_none || is_blank_object
    }

    /// `"Beware of scams"`
    pub fn is_advice(&self) -> bool {
        let words = self.words();
        words.words().next().is_some_and(|first| ADVICE.has(first)) && !words.speaks_of_an_end()
    }

    /// Whether it is about a link or a setting, and says nothing of the contract's state.
    pub fn is_aside(&self) -> bool {
        let letters = self.name.letters();
        match self.shape {
            Shape::Yes => false,
            Shape::No => {
                let is_own_promise = PROMISES.has(&letters) && !matches!(letters.as_str(), "active" | "enabled");
                (self.context.is_in_links || self.context.is_in_settings) && !is_own_promise
            }
            _ => self.context.is_in_links,
        }
    }

    fn is_no_error(&self) -> bool {
        self.name.letters() == "error" && self.has_nothing_to_report()
    }

    /// `"maintenance": {"enabled": false}`
    pub fn is_switched_off(&self) -> bool {
        let mut switches =
            self.value.members().filter(|(_, value)| matches!(Shape::of(*value), Shape::Yes | Shape::No));
        let is_off = |key: &str, value| matches!(key, "active" | "enabled") && Shape::of(value) == Shape::No;
        switches.next().is_some_and(|(key, value)| is_off(&key, value)) && switches.next().is_none()
    }

    /// `"risk_level": "critical"`
    pub fn is_high_risk(&self) -> bool {
        self.name.has(RISKS) && self.words().has(HIGH_GRADES)
    }

    /// `"deployed": "1 May 2026"`, `"launched": 1777593600`
    pub fn is_date_of_event(&self) -> bool {
        let is_year = |digits: &str| digits.len() == 4 && digits.starts_with("20");
        let has_year = self.value.text().split(|c: char| !c.is_ascii_digit()).any(is_year);
        let is_written_date = has_year && self.words().words().all(|word| MONTHS.has_stem_of(word));
        let is_unix_time = self.value.as_f64().is_some_and(|time| time >= MIN_UNIX_SECONDS);
        self.name.last().ends_with("ed") && (is_written_date || is_unix_time)
    }

    /// `"mint_authority_revoked": true`, `"freeze_authority": "disabled"`, `"liquidity": {"locked": true}`
    pub fn gives_up_a_power(&self) -> bool {
        let name = self.name;
        if !self.context.is_of_power && !name.has(POWERS) {
            return name.letters() == "renounced";
        }
        let is_plain =
            |word| word == "mint" || [POWERS, GIVEN_UP, FILLERS, STATUS_NAMES].iter().any(|list| list.has(word));
        let is_given_up = match self.shape {
            Shape::Yes | Shape::Date => name.has(GIVEN_UP),
            Shape::Label => self.words().has_only(&[GIVEN_UP]),
            _ => false,
        };
        is_given_up && name.words().all(is_plain)
    }

    /// Whether it is a record, or a list of nothing else.
    pub fn is_about_others(&self) -> bool {
        is_record(self.value) || (self.shape == Shape::List && self.value.items().all(is_record))
    }

    /// `swapped_to`, but not `audited_by`.
    pub fn is_unknown_relation(&self) -> bool {
        let name = self.name;
        let is_relation = name.has_several_words() && matches!(name.last(), "to" | "by");
        is_relation && !self.shape.is_nothing() && !name.has(RELATIONS)
    }

    /// The words of its value.
    fn words(&self) -> Name {
        Name::of(self.value.text())
    }
}
