"""Words, scores, and which blocks of a page make up its reference text."""
import re
from collections import Counter, defaultdict

# Link targets, list numbers and the languages of code blocks are Markdown, not text.
MARKUP = re.compile(r"(?<=\])\((?:[^()\s]|\([^()\s]*\))*\)|^\s*\d+\.(?= )|(?<=```)\w+$|\\(?=_)", re.MULTILINE)
WORD = re.compile(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+")
SHINGLE = 3


def words(text):
    return WORD.findall(text.lower())


def score(markdown, reference):
    """Precision, recall and F1 of the words of one page, as WCXB defines them."""
    got, wanted = Counter(words(MARKUP.sub("", markdown))), Counter(words(reference))
    common = (got & wanted).total()
    if not common:
        return 0.0, 0.0, 0.0
    return common / got.total(), common / wanted.total(), 2 * common / (got.total() + wanted.total())


def common_runs(page, reference):
    """Each longest run of words that both lists have, as (length, start in page, start in reference)."""
    starts = defaultdict(list)
    for at in range(len(reference) - SHINGLE + 1):
        starts[tuple(reference[at:at + SHINGLE])].append(at)
    for here in range(len(page) - SHINGLE + 1):
        for there in starts.get(tuple(page[here:here + SHINGLE]), ())[:50]:
            if here and there and page[here - 1] == reference[there - 1]:
                continue
            length = SHINGLE
            while here + length < len(page) and there + length < len(reference) and page[here + length] == reference[there + length]:
                length += 1
            yield length, here, there


def label(blocks, reference):
    """For each block, its number of words and the share of them that are in the reference, each of whose words counts once."""
    blocks, reference = [words(block) for block in blocks], words(reference)
    page = [word for block in blocks for word in block]
    matched, source = [False] * len(page), [None] * len(reference)

    def pair(length, here, there):
        for a, b in zip(range(here, here + length), range(there, there + length)):
            if not matched[a] and source[b] is None:
                matched[a], source[b] = True, a

    for length, here, there in sorted(common_runs(page, reference), key=lambda run: (-run[0], run[1])):
        free = sum(not matched[here + step] and source[there + step] is None for step in range(length))
        if free >= max(SHINGLE, length / 2):
            pair(length, here, there)

    spans, short = [], defaultdict(list)
    for block in blocks:
        start = spans[-1][1] if spans else 0
        spans.append((start, start + len(block)))
        if 0 < len(block) < SHINGLE:
            short[tuple(block)].append(start)

    # A block too short for a run goes to the copy of it that is nearest to the words before.
    near = next((at for at in source if at is not None), 0)
    for there in range(len(reference)):
        for length in range(SHINGLE - 1, 0, -1):
            if there + length <= len(reference) and all(at is None for at in source[there:there + length]):
                free = [here for here in short.get(tuple(reference[there:there + length]), ()) if not matched[here]]
                here = min(free, key=lambda here: abs(here - near), default=None)
                if here is not None and abs(here - near) < 200:
                    pair(length, here, there)
        near = near if source[there] is None else source[there]

    # Where the reference rewords a block that it mostly quotes, single words count too.
    left = Counter(word for word, at in zip(reference, source) if at is None)
    for start, end in spans:
        if sum(matched[start:end]) * 4 >= end - start:
            for at in range(start, end):
                if not matched[at] and left[page[at]] > 0:
                    matched[at], left[page[at]] = True, left[page[at]] - 1
    return [(end - start, sum(matched[start:end]) / max(1, end - start)) for start, end in spans]
