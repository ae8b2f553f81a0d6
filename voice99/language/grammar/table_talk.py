"""Everyday words that are no command. Without these decoys, a recogniser hears commands in them."""

from voice99.language.grammar.cards import RANK_ALONE
from voice99.language.grammar.templates import Templates

_WORDS = """
    alexa already also always anyone around away bad because been before being better big boy
    came cat chair coffee cold come cool could day dear dinner does dog doing door drink earlier
    eat even ever every face fight find fine fire food friend from fun funny gate girl give god
    going gone good got great had happy has hate he heaven hello her here hi him his hive home
    house hungry into jacket kid kind kitchen knew lace late later laugh light like line live
    look love luck lucky made man may maybe mean might mind mine mom money morning mum music must
    never nice night nobody none nothing off often oh old once only other our outside pack pay
    people phone place played player plays pretty pray quick quite race rain really ring room said
    same saw school see seen she shine should sign sing sir siri sister sit slay sleep some someone
    soon space spring stay still sweet talk tea team tell than their them there these they thing
    think those though thought through time today together told tomorrow tonight took true tv
    very walk want was watch water weather week went were when while white who why wife will win
    wine wish with wonder work would wow year yesterday yet you your
"""

# These sound much like a card or "yes". A recogniser that does not know them hears only that.
_RHYMES = """
    age aid aim base blue bore bring case chess chicks clean core date den dive drive fate fix floor
    force fork form green guess hen ice keen kick lack mate men mess mix more pace pen picks pour
    rack sack shoe shore sick snow sticks stack store tack tan tent threw tick tie toe tone tool
    town track war wing wore yell zoo fellow follow hollow
"""

# A recogniser that did not know these would hear only the play in them.
REFUSALS = Templates[bool](
    {
        "(don't play [the]|do not play the|not [the]) <card> | play it anyway | seven up": True,
        "(i won't play|i can't play|i don't want to play|never play|i played) the <card>": True,
    },
    card=RANK_ALONE,
)
DECOYS = frozenset(f"{_WORDS} {_RHYMES}".split())
