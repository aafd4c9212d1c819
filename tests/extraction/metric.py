"""How well an extracted text matches a page's reference text or snippets."""
import re
from collections import Counter
from collections.abc import Sequence

# Link targets, list numbers and the languages of code blocks are Markdown, not text.
MARKUP = re.compile(r"(?<=\])\((?:[^()\s]|\([^()\s]*\))*\)|^\s*\d+\.(?= )|(?<=```)\w+$|\\(?=_)", re.MULTILINE)
CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uac00-\ud7af"
WORD = re.compile(f"[{CJK}]|[^\\W{CJK}]+")

Scores = tuple[float, float, float]


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def score(markdown: str, reference: str) -> Scores:
    """Precision, recall and F1 of the words of one page, as WCXB defines them."""
    got, wanted = Counter(words(MARKUP.sub("", markdown))), Counter(words(reference))
    common = (got & wanted).total()
    if not common:
        return 0.0, 0.0, 0.0
    return common / got.total(), common / wanted.total(), 2 * common / (got.total() + wanted.total())


def joined(text: str) -> str:
    return " ".join(words(text.replace("_", " ").replace("\xad", "")))


def score_snippets(markdown: str, wanted: Sequence[str], unwanted: Sequence[str]) -> Scores:
    """Precision, recall and F1 of a page that has snippets in place of a text."""
    got = joined(MARKUP.sub("", markdown))
    right, wrong = (sum(joined(text) in got for text in texts if joined(text)) for texts in (wanted, unwanted))
    if not right:
        return 0.0, 0.0, 0.0
    return right / (right + wrong), right / len(wanted), 2 * right / (right + wrong + len(wanted))
