"""lz-string's `compressToBase64`, in which links hold their JSON. Its libraries have no limit.

It is LZW. A code stands for a phrase met before, for a new letter that follows it, or for the end.
Codes are as wide as the number of phrases needs, and are written with the lowest bit first.
"""

from string import ascii_lowercase, ascii_uppercase, digits

from pipeline.errors import RequestError

MAX_UNPACKED_CHARACTERS = 1_000_000

_BASE64 = f"{ascii_uppercase}{ascii_lowercase}{digits}+/"
_SIX_BITS = {ord(letter): f"{number:06b}" for number, letter in enumerate(_BASE64)}
_LETTER_BITS = (8, 16)  # After the codes 0 and 1.
_END = 2


def pack(text: str) -> str:
    """Compresses ASCII text as lz-string does."""
    codes: dict[str, int] = {}
    bits, phrase, at = [], "", 0

    def write(number: int, width: int) -> None:
        bits.append(f"{number:0{width}b}"[::-1])

    while True:
        width = (_END + len(codes) + bool(phrase)).bit_length()
        if at == len(text):
            write(_END, width)
            break
        letter, end = text[at], at + 1
        is_new = letter not in codes
        codes.setdefault(letter, _END + 1 + len(codes))
        codes.setdefault(phrase + letter, _END + 1 + len(codes))
        while end < len(text) and not is_new and text[at : end + 1] in codes:
            end += 1
        phrase, at = text[at:end], end
        write(0 if is_new else codes[phrase], width)
        if is_new:
            write(ord(letter), _LETTER_BITS[0])
    stream = "".join(bits)
    sixes = (stream[start : start + 6].ljust(6, "0") for start in range(0, len(stream) + 1, 6))
    packed = "".join(_BASE64[int(six, 2)] for six in sixes)
    return packed + "=" * (-len(packed) % 4)


def unpack(packed: str) -> str:
    """Undoes `pack`, and ignores whatever follows the end. Raises ValueError for damaged text."""
    stream, at = packed.translate(_SIX_BITS), 0

    def read(width: int) -> int:
        nonlocal at
        at += width
        if at > len(stream):
            raise ValueError("there is no end")
        return int(stream[at - width : at][::-1], 2)

    phrases, parts, length = [""] * (_END + 1), [""], 0
    while (code := read((len(phrases) - (not length)).bit_length())) != _END:
        last = parts[-1]
        if code > len(phrases) or (code == len(phrases) and not last):
            raise ValueError("there is no such phrase")
        if code < _END:
            phrase = chr(read(_LETTER_BITS[code]))
        else:
            phrase = phrases[code] if code < len(phrases) else last + last[:1]
        if (length := length + len(phrase)) > MAX_UNPACKED_CHARACTERS:
            raise RequestError(
                f"The link unpacks to more than the limit of {MAX_UNPACKED_CHARACTERS:,} "
                "characters, far more than a puzzle needs. Check where it came from."
            )
        if code < _END:
            phrases.append(phrase)
        if last:
            phrases.append(last + phrase[0])
        parts.append(phrase)
    return "".join(parts)
