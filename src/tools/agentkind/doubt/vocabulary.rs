//! The words that the rules know. A word that is in none of the harmless lists casts doubt.

/// Words in lower case, with a space between them.
#[derive(Clone, Copy)]
pub struct Words(&'static str);

impl Words {
    pub fn has(self, word: &str) -> bool {
        self.0.split(' ').any(|own| own == word)
    }

    pub fn has_stem_of(self, word: &str) -> bool {
        self.0.split(' ').any(|stem| word.starts_with(stem))
    }
}

// Words that warn. These lists only tell a stated doubt from an unclear one, and find a warning in a label.

/// Stems that say that something has ended or is broken.
pub const ENDED: Words = Words(
    "abandoned archived breached canceled cancelled compromis deactivated decommission defunct deleted delisted \
     deprecat destroyed disabled discontinued drained expired exploit failed flagged frozen hacked halted inactive \
     invalid legacy migrated obsolete outdated paused quarantin rejected removed replaced retire revocation revoke \
     selfdestruct shutdown sunset superseded suspend terminated unofficial unsafe unsupported untrusted unverified withdrawn",
);
/// Stems that a registry also uses to warn of other people's contracts and sites.
pub const FRAUD: Words = Words(
    "banned blacklist blocked blocklist counterfeit denylist fake fraud honeypot imposter impostor malicious phishing \
     rugged rugpull scam spam suspicious",
);
/// They warn only as a whole name: `emergency` does, and `emergency_contact` does not.
pub const TROUBLES: Words = Words("breach dead emergency eol hack incident maintenance rug");
pub const RISKS: Words = Words("danger risk severity threat");
pub const HIGH_GRADES: Words = Words("critical extreme high severe");
pub const SUCCESSORS: Words = Words("instead migration moved redirect replacement successor successors");
pub const PREDECESSORS: Words =
    Words("former from history old predecessor predecessors prev previous prior replaces supersedes");
pub const NEGATIONS: Words = Words("never no non not");
pub const EXPIRIES: Words = Words(
    "activeuntil endoflife expiration expirationdate expirationtime expires expiresat expireson expiry expirydate \
     expirytime notafter validthrough validto validuntil",
);

// Words that make a member a status or a promise.

pub const STATUS_NAMES: Words = Words(
    "alert alerts availability condition disposition flag flags health lifecycle phase stage standing state status \
     statuses validity verdict verification warning warnings",
);
/// A status if their value is a label. They also name sections and prose.
pub const LOOSE_STATUS_NAMES: Words = Words("error mode outcome reputation result security trust");
/// The last word of a member that has the value of a status: `status_code`.
pub const STATUS_PARTS: Words = Words("code kind label level message name text type value");
/// What a flag can promise, so that it casts doubt when it is false.
pub const PROMISES: Words = Words(
    "accepted active alive allowed allowlisted approved authentic authorised authorized available canonical certified \
     confirmed current deployed enabled endorsed genuine healthy inuse launched legit legitimate live maintained \
     official ok operational passed real recommended safe secure success supported trusted trustworthy usable valid \
     validated verified whitelisted",
);

// Harmless words.

/// The only values of an entry's own `status`.
pub const OFFICIAL_STATUSES: Words = Words("active canonical current deployed live official verified");
/// The values of any other status, besides the promises.
pub const GOOD_STATUSES: Words = Words(
    "all audited beta clean complete completed done final finalized ga good green listed mainnet normal online only \
     pass passed prod production public published read readonly released resolved running stable successful systems up",
);
/// What an official contract, or its registry, can be.
pub const TRAITS: Words = Words(
    "audit audited beta bridged burnable cached capped checksum checksummed cors default doxxed featured fixed free \
     freezable fungible governance immutable indexed initialized kyc latest listed machine main mainnet mintable multisig \
     mutable native only open optimization optimized optimizer ownable pausable permit primary production proxy public \
     read readable readonly sensitive signed stable stablecoin supports timelock timelocked tradable tradeable trading \
     transferable upgradable upgradeable wrapped",
);
/// Parts of a contract that may be on or off without a bearing on whether it is official.
pub const FEATURES: Words = Words(
    "api auth authentication bridge bridging burn burning cache coingecko cors discover discovery etherscan explorer \
     faucet fee fees freeze governance mcp minting optimization optimizer search snapshot snapshots solscan source \
     sourcify staking supply tax verify voting",
);
/// Words that add nothing to the rest of a name.
pub const FILLERS: Words = Words(
    "address api by can case code contract currently data entry erc has is metadata officially on registry spl team token",
);
/// Powers over a token, and funds. Giving one up is a good sign, though its words sound like warnings.
pub const POWERS: Words = Words("authorities authority freeze liquidity lp minting owner ownership");
pub const GIVEN_UP: Words = Words("burned burnt disabled locked renounced revoked");
/// In `audited_by` and `pegged_to`.
pub const RELATIONS: Words = Words(
    "added approved audited backed belongs bridged built checked controlled created curated deployed developed generated \
     governed issued maintained managed minted operated owned pegged powered provided published reviewed signed updated \
     used verified",
);
/// The last word of a member whose text is a name, an id or a link, whatever words are in it.
pub const DESCRIPTIONS: Words = Words(
    "account address addresses chain contract contracts handle icon id image logo mint mints name network program slug \
     standard symbol ticker title",
);
/// Members whose texts are links or contacts, even under a name such as `status`.
pub const LINK_SECTIONS: Words = Words("api contact endpoints links social socials urls");
/// Members about something else than the contract, in which a switch may be off.
pub const SETTING_SECTIONS: Words =
    Words("auth authentication cache capabilities compiler cors features optimizer pagination ratelimit ratelimits");
/// The first word of a short warning that is advice to the reader: "Beware of scams".
pub const ADVICE: Words = Words("always beware dyor");
/// In a record of a fake, the members that name the real thing.
pub const ORIGINALS: Words =
    Words("copies imitates imitating impersonated impersonates impersonating mimics of original target");
pub const MONTHS: Words = Words("apr aug dec feb jan jul jun mar may nov oct sep");
/// The names of places that may have the official address.
pub const ADDRESS_PLACES: Words = Words(
    "addresses allowlist asset assets audit audits base ca chain chains contracts default deployment deployments example \
     examples id index info links list main mainnet market markets meta mint mints network networks pair pairs pool pools \
     primary project quote tokens whitelist",
);
