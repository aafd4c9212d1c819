"""Changed copies of a page. The data is mostly recent and in Latin letters, and the model must not lean on that."""
import html
import re
import zlib
from collections.abc import Callable, Sequence
from functools import cache

import metric

Change = Callable[[str], str]

PIECE = re.compile(r"(?is)(<!--.*?-->|<(?:script|style)\b.*?</(?:script|style)\s*>|<[a-z/!](?:\"[^\"]*\"|[^>\"])*>)")
META_CONTENT = re.compile(r"(?i)(\bcontent=\")([^\"]* [^\"]*)")
NAMES = re.compile(r"(?i)(\s(?:class|id|aria-label|data-testid)=\")([^\"]*)")
LANDMARK = re.compile(r"(?i)<(/?)(?:article|aside|footer|header|main|nav|section)(?=[\s>])")
DECLARATION = re.compile(
    r"(?i)\s(?:role|itemtype|itemprop|aria-[a-z]+)=\"[^\"]*\"|<meta[^>]*\bog:[^>]*>|application/ld\+json"
)
HEADING = re.compile(r"(?i)<(/?)h([1-6])(?:\s[^>]*)?>")
PARAGRAPH = re.compile(r"(?i)</?p(?:\s[^>]*)?>")
TEXT_ELEMENT = re.compile(r"(?s)<(p|li|h[2-4])[\s>].{,3000}?</\1>")
SHORT_ARTICLE_WORDS = 90
FEWEST_CUT_WORDS = 3
FULL_WIDTH = str.maketrans(".,?!:", "。，？！：")
NO_STOPS = str.maketrans("", "", ".,?!:;")


@cache
def letters(word: str, first: int, count: int, length: int) -> str:
    """The same word always gives the same letters."""
    return "".join(chr(first + zlib.crc32(f"{at}{word.lower()}".encode()) % count) for at in range(length))


def like_chinese(text: str) -> str:
    """Dense, with no spaces or capitals."""
    text = re.sub(r"([A-Za-z]+) ?", lambda word: letters(word[1], 0x4E00, 3000, (len(word[1]) + 4) // 4), text)
    return text.translate(FULL_WIDTH)


def like_thai(text: str) -> str:
    """With no capitals or punctuation. The spaces stay, since scoring needs them and no feature counts them."""
    return re.sub(r"[A-Za-z]+", lambda word: letters(word[0], 0xE01, 46, len(word[0])), text).translate(NO_STOPS)


def in_script(script: Change) -> Change:
    def markup(piece: str) -> str:
        if not piece.startswith("<meta"):
            return piece
        return META_CONTENT.sub(lambda content: content[1] + script(content[2]), piece)

    def disguise(source: str) -> str:
        pieces = enumerate(PIECE.split(source))
        return "".join(markup(piece) if at % 2 else html.escape(script(html.unescape(piece))) for at, piece in pieces)

    return disguise


def without_names(source: str, kept_share: float = 0.0) -> str:
    """As if classes and ids were generated, or in another language."""
    def scramble_word(word: re.Match[str]) -> str:
        is_kept = zlib.crc32(word[0].lower().encode(), len(source)) % 100 < 100 * kept_share
        return word[0] if is_kept else letters(word[0], ord("a"), 26, 6)

    return NAMES.sub(lambda names: names[1] + re.sub(r"[A-Za-z]{2,}", scramble_word, names[2]), source)


def without_marks(source: str) -> str:
    """As if written before tags, roles and metadata said what each part is."""
    return without_names(DECLARATION.sub("", LANDMARK.sub(r"<\1div", source)), kept_share=0.5)


def like_old_tables(source: str) -> str:
    """As if laid out with tables, with line breaks for paragraphs and bold type for headings."""
    source = LANDMARK.sub(lambda tag: "</td></tr></table" if tag[1] else "<table><tr><td", DECLARATION.sub("", source))
    source = HEADING.sub(lambda tag: "</b></div>" if tag[1] else f"<div class=h{tag[2]}><b>", source)
    return without_names(PARAGRAPH.sub("<br><br>", source), kept_share=0.3)


def words_in(element: str) -> str:
    return " ".join(metric.words(html.unescape(PIECE.sub(" ", element))))


def shortened(source: str, main_text: str) -> tuple[str, str]:
    """An article cut down to a news item, so that the comments and columns around it outweigh it, and its text."""
    text = f" {' '.join(metric.words(main_text))} "
    room = SHORT_ARTICLE_WORDS

    def cut(element: re.Match[str]) -> str:
        nonlocal text, room
        phrase = f" {words_in(element[0])} "
        count = len(phrase.split())
        if count < FEWEST_CUT_WORDS or phrase not in text:
            return element[0]
        if room > 0:
            room -= count if element[1] == "p" else 0
            return element[0]
        before, _, after = text.rpartition(phrase)
        text = f"{before} {after}"
        return ""

    short = TEXT_ELEMENT.sub(cut, source)
    # Otherwise much of it is in tables or code, or there was little to cut.
    is_news_item = room <= 0 and len(text.split()) < 3 * SHORT_ARTICLE_WORDS and "<pre" not in short
    return (short, text) if is_news_item else (source, main_text)


def shortened_to_snippets(source: str, wanted: Sequence[str]) -> str:
    """Without the paragraphs between those that have the snippets."""
    snippets = [" ".join(metric.words(snippet)) for snippet in wanted]
    texts = {element.start(): words_in(element[0]) for element in TEXT_ELEMENT.finditer(source)}
    places = [[start for start, text in texts.items() if snippet in text] for snippet in snippets]
    kept = [starts[0] for starts in places if len(starts) == 1]
    if not kept or len(kept) < len(snippets):
        return source

    def cut(element: re.Match[str]) -> str:
        return "" if min(kept) < element.start() < max(kept) and element.start() not in kept else element[0]

    return TEXT_ELEMENT.sub(cut, source)


# For each disguise, how it changes a page and how it changes the page's main text.
DISGUISES: dict[str, tuple[Change, Change]] = {
    "like Chinese": (in_script(like_chinese), like_chinese),
    "like Chinese, without marks": (lambda source: without_marks(in_script(like_chinese)(source)), like_chinese),
    "like Thai": (in_script(like_thai), like_thai),
    "without names": (without_names, str),
    "without marks": (without_marks, str),
    "like old tables": (like_old_tables, str),
}
