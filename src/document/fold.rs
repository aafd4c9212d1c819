//! Letters as a search compares them: without case, accents or width, and sorted by how their script forms words.

use std::sync::LazyLock;

/// What a character is to a search.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Class {
    /// White space, punctuation or a symbol.
    Separator,
    /// An accent, a vowel point or a joiner that writers may leave out.
    Optional,
    /// A digit, or a letter of an alphabet such as Latin, Greek or Cyrillic.
    Alphabet,
    /// A letter of a script whose words are short because vowels are implied: Arabic, Hebrew and those of India.
    Consonantal,
    /// A letter of a script with no spaces between words: Thai, Lao, Tibetan, Burmese and Khmer.
    Unspaced,
    /// A character that is a syllable or a word: Chinese, Japanese and Korean.
    Syllable,
}

/// A character's class, and the character that stands for all its variants.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Folded {
    pub class: Class,
    pub letter: char,
}

/// Small letters, and their variants. The accented ones are the canonical decompositions of Unicode 14.0
/// (UnicodeData.txt, Unicode License); the rest are letters that writers and keyboards exchange.
const VARIANTS: [(char, &str); 43] = [
    ('a', "àáâãäåāăąǎǟǡǻȁȃȧḁạảấầẩẫậắằẳẵặ"),
    ('b', "ḃḅḇ"),
    ('c', "çćĉċčḉ"),
    ('d', "ďḋḍḏḑḓđ"),
    ('e', "èéêëēĕėęěȅȇȩḕḗḙḛḝẹẻẽếềểễệ"),
    ('f', "ḟ"),
    ('g', "ĝğġģǧǵḡ"),
    ('h', "ĥȟḣḥḧḩḫẖħ"),
    ('i', "ìíîïĩīĭįǐȉȋḭḯỉịı"),
    ('j', "ĵǰ"),
    ('k', "ķǩḱḳḵ"),
    ('l', "ĺļľḷḹḻḽł"),
    ('m', "ḿṁṃ"),
    ('n', "ñńņňǹṅṇṉṋ"),
    ('o', "òóôõöōŏőơǒǫǭȍȏȫȭȯȱṍṏṑṓọỏốồổỗộớờởỡợøǿ"),
    ('p', "ṕṗ"),
    ('r', "ŕŗřȑȓṙṛṝṟ"),
    ('s', "śŝşšșṡṣṥṧṩſ"),
    ('t', "ţťțṫṭṯṱẗ"),
    ('u', "ùúûüũūŭůűųưǔǖǘǚǜȕȗṳṵṷṹṻụủứừửữự"),
    ('v', "ṽṿ"),
    ('w', "ŵẁẃẅẇẉẘ"),
    ('x', "ẋẍ"),
    ('y', "ýÿŷȳẏẙỳỵỷỹ"),
    ('z', "źżžẑẓẕ"),
    ('α', "άἀἁἂἃἄἅἆἇὰᾀᾁᾂᾃᾄᾅᾆᾇᾰᾱᾲᾳᾴᾶᾷ"),
    ('ε', "έἐἑἒἓἔἕὲ"),
    ('η', "ήἠἡἢἣἤἥἦἧὴᾐᾑᾒᾓᾔᾕᾖᾗῂῃῄῆῇ"),
    ('ι', "ΐίϊἰἱἲἳἴἵἶἷὶῐῑῒῖῗ"),
    ('ο', "όὀὁὂὃὄὅὸ"),
    ('ρ', "ῤῥ"),
    ('σ', "ς"),
    ('υ', "ΰϋύὐὑὒὓὔὕὖὗὺῠῡῢῦῧ"),
    ('ω', "ώὠὡὢὣὤὥὦὧὼᾠᾡᾢᾣᾤᾥᾦᾧῲῳῴῶῷ"),
    ('е', "ё"),
    ('и', "й"),
    // Arabic: alef, yeh, heh, waw and kaf.
    ('\u{627}', "\u{622}\u{623}\u{625}\u{671}"),
    ('\u{64A}', "\u{626}\u{649}\u{6CC}"),
    ('\u{647}', "\u{629}"),
    ('\u{648}', "\u{624}"),
    ('\u{643}', "\u{6A9}"),
    // Devanagari: a nasal is written as a sign, or as na with no vowel.
    ('\u{928}', "\u{901}\u{902}"),
    // Thai: sara am is also written as a ring and sara aa.
    ('\u{E32}', "\u{E33}"),
];

/// The zeros of the digits of Arabic, Persian, Devanagari, Bengali, Thai, Lao, Burmese and Khmer.
const ZEROS: [usize; 8] = [0x660, 0x6F0, 0x966, 0x9E6, 0xE50, 0xED0, 0x1040, 0x17E0];
/// The Devanagari letters from U+0958 on, without their dot.
const UNDOTTED: &str = "कखगजडढफय";
const FIRST_DOTTED: usize = 0x958;
/// Every alphabet but the full-width forms lies below this.
const TABLE_LENGTH: u32 = 0x2000;
/// From a full-width form to its ASCII character.
const WIDTH_OFFSET: usize = 0xFEE0;

/// Folds characters by a table that is built on first use.
#[derive(Clone, Copy)]
pub struct Folder(&'static [Folded]);

impl Folder {
    pub fn new() -> Self {
        static TABLE: LazyLock<Vec<Folded>> = LazyLock::new(table);
        Self(&TABLE)
    }

    #[inline]
    pub fn fold(self, c: char) -> Folded {
        match self.0.get(c as usize) {
            Some(folded) => *folded,
            None if matches!(c, '！'..='～') => self.0[c as usize - WIDTH_OFFSET],
            None => Folded { class: class(c), letter: c },
        }
    }

    /// The folded words of `text`, with one space between them.
    pub fn words(self, text: &str) -> String {
        let mut words = String::with_capacity(text.len());
        for folded in text.chars().map(|c| self.fold(c)) {
            match folded.class {
                Class::Optional => {}
                Class::Separator if words.is_empty() || words.ends_with(' ') => {}
                Class::Separator => words.push(' '),
                _ if folded.letter == 'ß' => words.push_str("ss"),
                _ => words.push(folded.letter),
            }
        }
        words.truncate(words.trim_end().len());
        words
    }
}

fn table() -> Vec<Folded> {
    let all = '\0'..char::from_u32(TABLE_LENGTH).expect("no surrogate");
    let mut letters: Vec<char> = all.clone().collect();
    for (letter, variants) in VARIANTS {
        variants.chars().for_each(|variant| letters[variant as usize] = letter);
    }
    for (offset, letter) in UNDOTTED.chars().enumerate() {
        letters[FIRST_DOTTED + offset] = letter;
    }
    let mut table = Vec::with_capacity(letters.len());
    for c in all {
        let small = c.to_lowercase().next().unwrap_or(c);
        table.push(Folded { class: class(c), letter: letters.get(small as usize).copied().unwrap_or(small) });
    }
    for zero in ZEROS {
        for (offset, letter) in ('0'..='9').enumerate() {
            table[zero + offset] = Folded { class: Class::Alphabet, letter };
        }
    }
    table
}

fn class(c: char) -> Class {
    match u32::from(c) {
        0x3041..=0x3096 | 0x30A1..=0x30FA | 0x30FC | 0x3005 | 0xFF66..=0xFF9D => Class::Syllable,
        0x3400..=0x9FFF | 0xAC00..=0xD7A3 | 0xF900..=0xFAFF | 0x20000..=0x3FFFF => Class::Syllable,
        0xAD | 0x300..=0x36F | 0x200B..=0x200F | 0xFE00..=0xFE0F | 0xFEFF => Class::Optional,
        // Hebrew points, Arabic vowel signs and the tatweel.
        0x591..=0x5BD | 0x5BF | 0x5C1 | 0x5C2 | 0x5C7 | 0x640 | 0x64B..=0x65F | 0x670 => Class::Optional,
        // The Devanagari dot and virama, and the ring of the Thai sara am.
        0x93C | 0x94D | 0xE4D => Class::Optional,
        // Tone marks and viramas are not alphabetic to Unicode, so these blocks name their punctuation instead.
        0x964 | 0x965 | 0xF04..=0xF14 | 0x104A | 0x104B | 0x17D4..=0x17DA => Class::Separator,
        0x900..=0xDFF => Class::Consonantal,
        0xE00..=0x109F | 0x1780..=0x17FF => Class::Unspaced,
        _ if !c.is_alphanumeric() => Class::Separator,
        0x590..=0x8FF | 0x1200..=0x139F => Class::Consonantal,
        _ => Class::Alphabet,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_word_fold_alike() {
        for (one, other) in [
            ("Straße", "STRASSE"),
            ("İSTANBUL ılık", "istanbul ILIK"),
            ("ΟΔΟΣ", "οδός"),
            ("Tiếng Việt, Đà Nẵng", "Tie\u{302}\u{301}ng Viet da nang"),
            ("ЁЛКА", "елка"),
            ("أَحْمَد مدرسة", "احمد مدرسـه"),
            ("\u{95B}रा १९४७", "ज\u{93C}रा 1947"),
            ("हिन्दी केन्द्र", "हिंदी केंद्र"),
            ("น้ำ", "น\u{E4D}\u{E49}\u{E32}"),
            ("ＡＢＣ１", "abc1"),
            ("  Getting-started! ", "getting started"),
        ] {
            assert_eq!(Folder::new().words(one), Folder::new().words(other));
        }
    }

    #[test]
    fn marks_that_spell_a_word_stay_in_it() {
        for word in ["किताबी", "แข็งแกร่ง", "தமிழ்", "データ"] {
            assert_eq!(Folder::new().words(word), word);
        }
    }
}
