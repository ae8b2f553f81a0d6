"""The one grammar, for speech and typing alike: words in, a `Said` out."""

from voice99.language.grammar.parser import parse
from voice99.language.grammar.said import Said

__all__ = ["Said", "parse"]
