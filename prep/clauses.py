"""Silver simplifications: English sentences cut at clause boundaries, by rule.

In plain parallel text the source already gives away the target's grade, so a model
learns to ignore the tag. A second, easier target for the same source makes it matter.
"""

import re

_LEAST_WORDS = 5
_SINGULAR = "is|was|has|means|makes|allows|includes|can|could|will|would|may|might"
_VERB = f"(?:{_SINGULAR}|are|were|have|had|do|does|did|should|must|[a-z]{{3,}}ed)\\b"
_PRONOUN = r"(?:I|we|you|he|she|they|it|there)\b"
_CLAUSE = rf"(?={_PRONOUN} [a-z]|(?!{_VERB}|[a-z]+ly\b)(?:[\w'-]+ ){{1,5}}{_VERB})"
_TO_THE_END = r"(?=[^,]*$)"  # otherwise the main clause may go on after it

# A boundary, and the words that open the new sentence.
_RULES = [
    (re.compile(pattern), opening)
    for pattern, opening in [
        (rf"; {_CLAUSE}", ""),
        (rf"(?:, and {_CLAUSE}| and (?={_PRONOUN} {_VERB}))", ""),
        (rf",? (?:but|yet) {_CLAUSE}", "But "),
        (rf", (?:although|though|whereas|while) {_CLAUSE}{_TO_THE_END}", "But "),
        (rf", so (?!that\b){_CLAUSE}", "So "),
        (rf"(?:,? because|, since) (?!of\b){_CLAUSE}{_TO_THE_END}", "This is because "),
        (rf", which (?=(?:{_SINGULAR}|[a-z]+(?:ed|es))\b){_TO_THE_END}", "This "),
        (rf", which (?=(?:are|were|have)\b){_TO_THE_END}", "These "),
        (rf", where {_CLAUSE}{_TO_THE_END}", "There, "),
        (rf", (?:including|such as) (?!.* {_VERB})", "This includes "),
    ]
]
_HAS_VERB = re.compile(rf"\b{_VERB}")
_OPEN_ENDED = re.compile(r"^(?:If|When|While|Although|Because|Since|As)\b[^,]*$")


def split_clauses(text: str) -> str:
    """The text with a full stop at every boundary that leaves two whole clauses."""
    cuts = sorted(
        (match.start(), match.end(), opening)
        for pattern, opening in _RULES
        for match in pattern.finditer(text)
    )
    for start, end, opening in cuts:
        before, after = text[:start], text[end:]
        if _can_stand_alone(before) and len(after.split()) >= _LEAST_WORDS:
            rest = opening + after
            return f"{before}. {split_clauses(rest[0].upper() + rest[1:])}"
    return text


def _can_stand_alone(clause: str) -> bool:
    return (
        len(clause.split()) >= _LEAST_WORDS
        and clause[-1] not in ".,;:!?"
        and clause.count("(") == clause.count(")")
        and _HAS_VERB.search(clause) is not None
        and not _OPEN_ENDED.match(clause)
    )
