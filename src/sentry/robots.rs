//! robots.txt (RFC 9309).

use crate::url::{Url, percent};

/// The rules of a robots.txt that apply to one agent.
///
/// One text, since a file may have 60,000 of them: a line is `+` to allow or `-` to forbid, and a pattern with its
/// escapes in normal form.
#[derive(Debug, Default)]
pub struct Rules(String);

/// The group that is being read: its `User-agent` lines, and then its rules.
#[derive(Default)]
struct Group {
    names_us: bool,
    names_everyone: bool,
    has_rules: bool,
}

impl Rules {
    /// Merges the groups that name `user_agent`. If there is none, the groups for `*` apply.
    pub fn parse(text: &str, user_agent: &str) -> Self {
        let our_token = product_token(user_agent);
        let mut own: Option<Self> = None;
        let mut general = Self::default();
        let mut group = Group::default();
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
        for (name, value) in lines.filter_map(field) {
            let allows = name.eq_ignore_ascii_case("allow");
            if name.eq_ignore_ascii_case("user-agent") {
                if group.has_rules {
                    group = Group::default();
                }
                group.names_everyone |= value.split_whitespace().next() == Some("*");
                if !our_token.is_empty() && product_token(value).eq_ignore_ascii_case(our_token) {
                    group.names_us = true;
                    own.get_or_insert_default();
                }
            } else if allows || name.eq_ignore_ascii_case("disallow") {
                group.has_rules = true;
                if group.names_us {
                    own.get_or_insert_default().add(allows, value);
                } else if group.names_everyone {
                    general.add(allows, value);
                }
            }
        }
        own.unwrap_or(general)
    }

    fn add(&mut self, allows: bool, pattern: &str) {
        if !pattern.is_empty() {
            self.0.extend([if allows { "+" } else { "-" }, &normalize(pattern), "\n"]);
        }
    }

    /// The `Disallow` line that forbids `url`, if one does. The longest match decides, and `Allow` wins a tie.
    pub fn forbidding(&self, url: &Url) -> Option<String> {
        // A pattern escapes `*` and `$` to mean the characters themselves.
        let path = normalize(url.path_and_query()).replace('*', "%2A").replace('$', "%24");
        let rules = self.0.lines().map(|line| (line.starts_with('+'), &line[1..]));
        let matching = rules.filter(|(_, pattern)| matches(pattern, &path));
        let (allows, pattern) = matching.max_by_key(|&(allows, pattern)| (pattern.len(), allows))?;
        (!allows && url.path() != "/robots.txt").then(|| format!("Disallow: {pattern}"))
    }
}

/// The name and value of a line, without its comment.
fn field(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split('#').next()?.split_once(':')?;
    Some((name.trim(), value.trim()))
}

fn product_token(user_agent: &str) -> &str {
    user_agent.split(|c: char| !c.is_ascii_alphabetic() && c != '-' && c != '_').next().unwrap_or_default()
}

fn normalize(text: &str) -> String {
    let mut encoded = String::new();
    percent::push_encoded(&mut encoded, text);
    let mut normal = String::new();
    percent::push_normalized(&mut normal, &encoded);
    normal
}

/// Takes each piece between stars at its first place, which needs no backtracking.
fn matches(pattern: &str, path: &str) -> bool {
    let is_anchored = pattern.ends_with('$');
    let pattern = pattern.strip_suffix('$').unwrap_or(pattern).replace('$', "%24");
    let mut pieces = pattern.split('*');
    let Some(rest) = path.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let last = if is_anchored { pieces.next_back() } else { Some("") };
    let rest = pieces.try_fold(rest, |rest, piece| rest.split_once(piece).map(|(_, after)| after));
    rest.is_some_and(|rest| last.map_or(rest.is_empty(), |last| rest.ends_with(last)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded::Rng;

    fn allows(robots: &str, path: &str) -> bool {
        let url = Url::parse(&format!("https://a.example{path}")).unwrap();
        Rules::parse(robots, "our-bot/1.0 (+https://b.example)").forbidding(&url).is_none()
    }

    #[test]
    fn our_groups_are_merged_and_replace_the_general_one() {
        for (robots, allowed) in [
            ("", true),
            ("Disallow: /", true),
            ("\u{feff}USER-AGENT : * # all\rdisallow:/a", false),
            ("User-agent: *\nDisallow:", true),
            ("User-agent: other\nDisallow: /", true),
            ("User-agent: our-bot-2\nDisallow: /", true),
            ("User-agent: *\nDisallow: /\nUser-agent: Our-Bot", true),
            ("User-agent: our-bot/2\n\nSitemap: x\nUser-agent: other\nDisallow: /", false),
            ("User-agent: our-bot\nDisallow: /b\nUser-agent: other\nDisallow: /a", true),
            ("User-agent: our-bot\nDisallow: /b\nUser-agent: *\nAllow: /a\nUser-agent: our-bot\nDisallow: /a", false),
        ] {
            assert_eq!(allows(robots, "/a"), allowed, "{robots:?}");
        }
    }

    #[test]
    fn the_longest_match_decides() {
        for (rules, path, allowed) in [
            ("Disallow: /a\nAllow: /a/b", "/a/b/c", true),
            ("Allow: /a\nDisallow: /a/b", "/a/b/c", false),
            ("Disallow: /a\nAllow: /a", "/a", true),
            ("Disallow: /A", "/a", true),
            ("Disallow: /*.gif$", "/x.gif.gif", false),
            ("Disallow: /*.gif$", "/x.gif?y", true),
            ("Disallow: /a$", "/ab", true),
            ("Disallow: /*?q=", "/search?q=1", false),
            ("Disallow: /ツ", "/%e3%83%84", false),
            ("Disallow: /%62az", "/ba%7A", false),
            ("Disallow: /a%2Fb", "/a/b", true),
            ("Disallow: /a-%2A-%24", "/a-*-$", false),
            ("Disallow: /", "/robots.txt", true),
        ] {
            assert_eq!(allows(&format!("User-agent: *\n{rules}"), path), allowed, "{rules:?} {path}");
        }
    }

    #[test]
    fn matching_agrees_with_backtracking() {
        fn slowly(pattern: &[u8], path: &[u8]) -> bool {
            match pattern {
                [] => true,
                [b'$'] => path.is_empty(),
                [b'*', rest @ ..] => (0..=path.len()).any(|skipped| slowly(rest, &path[skipped..])),
                [first, rest @ ..] => path.first() == Some(first) && slowly(rest, &path[1..]),
            }
        }
        let mut rng = Rng::new(6);
        for _ in 0..10_000 {
            let pattern = format!("/{}{}", rng.splice(&["a", "b", "*", "/"], 5), rng.pick(&["", "$"]));
            let path = format!("/{}", rng.splice(&["a", "b", "/"], 6));
            let noise = rng.splice(&["\n", "#", "é", "Sitemap:", "%"], 4);
            let allowed = allows(&format!("User-agent: *\n{noise}\nDisallow: {pattern}"), &path);
            assert_eq!(allowed, !slowly(pattern.as_bytes(), path.as_bytes()), "{pattern} {path}");
        }
    }
}
