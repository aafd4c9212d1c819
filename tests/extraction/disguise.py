"""Changed copies of a page. The data is nearly all English, and the model must not lean on that."""
import html
import re
import zlib

PIECE = re.compile(r"(?is)(<!--.*?-->|<(?:script|style)\b.*?</(?:script|style)\s*>|<[a-z/!](?:\"[^\"]*\"|[^>\"])*>)")
META_CONTENT = re.compile(r"(?i)(\bcontent=\")([^\"]* [^\"]*)")
NAMES = re.compile(r"(?i)(\s(?:class|id|aria-label|data-testid)=\")([^\"]*)")
LANDMARK = re.compile(r"(?i)<(/?)(?:article|aside|footer|header|main|nav|section)(?=[\s>])")
ROLE = re.compile(r"(?i)\srole=\"[^\"]*\"")
FULL_WIDTH = str.maketrans(".,?!:", "。，？！：")
NO_STOPS = str.maketrans("", "", ".,?!:;")


def letters(word, first, count, length):
    """The same word always gives the same letters."""
    return "".join(chr(first + zlib.crc32(f"{at}{word.lower()}".encode()) % count) for at in range(length))


def like_chinese(text):
    """Dense, with no spaces or capitals."""
    return re.sub(r"([A-Za-z]+) ?", lambda word: letters(word[1], 0x4E00, 3000, (len(word[1]) + 4) // 4), text).translate(FULL_WIDTH)


def like_thai(text):
    """With no capitals or punctuation. The spaces stay, since scoring needs them and no feature counts them."""
    return re.sub(r"[A-Za-z]+", lambda word: letters(word[0], 0xE01, 46, len(word[0])), text).translate(NO_STOPS)


def in_script(script):
    def disguise(source, reference):
        def markup(piece):
            return META_CONTENT.sub(lambda content: content[1] + script(content[2]), piece) if piece.startswith("<meta") else piece

        pieces = enumerate(PIECE.split(source))
        pieces = (markup(piece) if at % 2 else html.escape(script(html.unescape(piece))) for at, piece in pieces)
        return "".join(pieces), script(reference)

    return disguise


def without_names(source, reference):
    """As if classes and ids were generated, or in another language."""
    def scramble(names):
        return names[1] + re.sub(r"[A-Za-z]{2,}", lambda word: letters(word[0], ord("a"), 26, 6), names[2])

    return NAMES.sub(scramble, source), reference


def without_marks(source, reference):
    """As if written before tags and roles said what each part is."""
    return without_names(ROLE.sub("", LANDMARK.sub(r"<\1div", source)), reference)


DISGUISES = {
    "like Chinese": in_script(like_chinese),
    "like Thai": in_script(like_thai),
    "without names": without_names,
    "without marks": without_marks,
}
