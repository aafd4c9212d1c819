//! Domains under which strangers can have names, such as `com`, `co.uk` and `github.io`.

/// Few calls ever look at it, so it is searched as text and costs no memory until then.
const RULES: &str = include_str!("public_suffixes.txt");

/// Whether `domain` is a public suffix. It is in lower-case ASCII.
pub fn is_public_suffix(domain: &str) -> bool {
    let Some((_, parent)) = domain.split_once('.') else { return true };
    let has_rule = |prefix: &str, name: &str| RULES.contains(&format!("\n{prefix}{name}\n"));
    has_rule("", domain) || has_rule("*.", domain) || (has_rule("*.", parent) && !has_rule("!", domain))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_wildcard_and_exception_rules() {
        for suffix in ["com", "unlisted", "co.uk", "github.io", "any.ck", "kobe.jp", "xn--55qx5d.cn"] {
            assert!(is_public_suffix(suffix), "{suffix}");
        }
        for site in ["example.com", "example.co.uk", "me.github.io", "www.ck", "a.any.ck", "city.kobe.jp"] {
            assert!(!is_public_suffix(site), "{site}");
        }
    }
}
