"""What each kind of sentence means. Within a string, a bar separates the wordings."""

import pytest

from voice99.language.commands import (
    AddBot,
    Adjust,
    Arrange,
    Ask,
    AskAbout,
    CardRef,
    Chat,
    Choose,
    Do,
    Explain,
    Join,
    NoSuchCard,
    Number,
    Play,
    Reclaim,
    Remove,
    Side,
    Talking,
    WhatIf,
    WhichCard,
    play_in,
)
from voice99.language.grammar import parse
from voice99.language.typed import typed
from voice99.player.settings import Listening, Speech, Talk

ACE, TWO, FOUR, SIX, EIGHT, TEN, JACK, KING = map(CardRef, "A2468TJK")

SAID_OR_TYPED = [
    # A card.
    (Play(SIX), "play six|Play the 6.|I'd like to play my six|could you lay down the six, please"),
    (Play(SIX), "er, the six|okay I'm gonna throw the six|six six|play play the six|play a six"),
    (Play(SIX), "play sixes|yes, play the six|the six it is|hey dealer, play six|put the six down"),
    (Play(SIX), "I think I'll play my six|I want the six|change it to six"),
    (Play(FOUR), "play for|play the fore|I'm going to play the four"),
    (Play(CardRef("2", "C")), "two of clubs|to of clubs|play 2♣"),
    (Play(CardRef("K", "CS")), "the black king|play my black king"),
    (Play(CardRef(slot=2)), "the middle card|play my 2nd card|second one"),
    (Play(CardRef(slot=-1)), "play the last card"),
    (Play(CardRef(drawn=True)), "the new card|play what I just picked up"),
    # A card and its value.
    (Play(ACE, 11), "ace eleven|use the ace as an eleven|play 11|make the ace 11"),
    (Play(ACE, 1), "ace won|play one|one for the ace"),
    (Play(ACE, Side.LOW), "ace low|the low ace"),
    (Play(ACE, 6), "ace as six"),
    (Play(TEN, Side.MINUS), "subtract ten|ten minus|play the ten down|play -10|ten as a minus"),
    (Play(TEN, Side.PLUS), "ten plus ten|go up ten|10+|put the ten up"),
    (Play(TEN), "lay the ten down|throw down my ten"),
    (Play(JACK, Side.MINUS), "jack minus|subtract the jack"),
    (Choose(Side.MINUS), "minus|go down|take it away|down, not up"),
    (Choose(Side.HIGH), "high|the bigger one"),
    # Numbers and totals.
    (Number(6), "six|6|six please"),
    (Number(84), "eighty-four|eighty for|I think it's 84|that makes 84|84 84|80 plus 4 is 84"),
    (Number(84), "is it 84|it's 84, I think|the answer is 84"),
    (Number(-7), "minus seven|-7|negative 7|\N{MINUS SIGN}7|seven below zero"),
    (Number(105), "a hundred and five|one hundred five|hundred and five|one oh five"),
    (Play(SIX, total=84), "six 84|6=84|play six eighty four|six, that makes 84|six for 84"),
    (Play(SIX, total=6), "play six makes six"),
    (Play(TEN, total=-3), "ten makes minus three|ten, minus three"),
    (Play(ACE, 11, 98), "ace as eleven, ninety eight|ace 11 98"),
    (NoSuchCard(26), "play twenty six|play the 26"),
    (WhichCard(), "play a card|I want to play the|play my|play hearts"),
    (WhichCard((SIX, TWO)), "six two|play the six or the two"),
    # Corrections.
    (Play(SIX), "no six|no, the six|king, I mean six|play the jack, oh no, wait, the six"),
    (Play(SIX), "the six, not the two|don't play the two, play the six|not that one, the six"),
    (Number(85), "eighty four, no, eighty five"),
    (Play(SIX, total=85), "six 84 sorry 85"),
    (Play(TEN, Side.MINUS), "ten up, no, down|ten no minus"),
    (Play(ACE, 11), "ace one, make that eleven"),
    (Do.BACK, "play the six, actually no|six, never mind|king wait|the king, oops|cancel that"),
    # Doubt.
    (Play(SIX, sure=False), "maybe the six|six [unk]|[unk] six|sorry, six|another six"),
    (Do.YES, "yep|um, yes please|sure, do it|yes yes|yes, play it anyway|no, I mean yes"),
    (Do.NO, "nope|no no no|yes, no|no yes|yes but wait|please don't|no, don't play the six"),
    # Questions.
    (WhatIf(KING), "can I play the king|what would the king make|is my king safe"),
    (WhatIf(ACE, 11), "what will the total be if I play ace eleven"),
    (WhatIf(ACE, 11), "what happens if I play the ace as eleven"),
    (Explain(JACK), "help jack|what do jacks do|what's a jack worth"),
    (Ask.TOTAL, "total please|no, what's the total"),
    (Ask.HAND, "what am I holding|have I got any kings|show me my cards"),
    (Ask.CARDS, "cards|what can I play"),
    (Ask.TOKENS, "what's the score|how many nuggets has Mary Ann got"),
    (AskAbout(Ask.LAST_PLAY, "ben"), "what did Ben just play"),
    (Ask.HINT, "should I play the six or the two"),
    # Actions.
    (Do.UNDO, "undo|take that back|whoops, sorry"),
    (Do.CONTINUE, "resume|go on"),
    (Do.TELL_ME, "I don't know|what's the answer"),
    (Do.PLAY_AGAIN, "new game|let's play again"),
    (Do.QUIT, "leave|exit|I want to quit the game"),
    (Do.PAUSE, "one second|wait a minute"),
    (Do.MIC_ON, "Hey, dealer!|mic on"),
    (Do.PLAY_FOR_ME, "play for me|can you choose for me"),
    # Settings.
    (Adjust("rate", -1), "can you talk a bit slower"),
    (Adjust("rate", value=250), "rate 250|set the speed to two hundred and fifty"),
    (Adjust("speech_volume", 1), "a bit louder|turn the volume up"),
    (Adjust("speech_volume", value=50), "volume 50%"),
    (Adjust("sound_volume", value=False), "sounds off|no sound effects"),
    (Adjust("sound_volume", value=True), "turn on the sounds"),
    (Adjust("sound_volume", value=40), "sounds forty"),
    (Adjust("sound_volume", -1), "sounds quieter"),
    (Adjust("talk", value=Talk.BRIEF), "brief|be brief"),
    (Adjust("voice", 1), "next voice|change voice"),
    (Adjust("voice", value="English (America)"), "voice English (America)"),
    (Adjust("microphone", value="USB Audio"), "use mic USB Audio, please"),
    (Adjust("speaker", value=""), "speaker default"),
    (Adjust("speech", value=Speech.SCREEN_READER), "use my screen reader"),
    (Adjust("speech", value=Speech.OWN), "own voice"),
    (Adjust("listening", value=Listening.PUSH_TO_TALK), "push-to-talk"),
    (Adjust("listening", value=Listening.OPEN), "open mic|wake word off"),
    (Adjust("talk_over", value=False), "talk over off"),
    (Adjust("say_totals", value=False), "totals off|stop asking for totals"),
    (Adjust("hand_on_request", value=True), "hand on request|don't read my cards"),
    (Adjust("hand_on_request", value=False), "always read my hand"),
    (Adjust("read_chat", value=False), "mute chat|chat off"),
    (Adjust("name", value="Zoë McKay"), "My name is Zoë McKay."),
    # Set-up and online play.
    (Arrange("nuggets"), "let's play the learning game"),
    (Arrange(count=3), "three opponents"),
    (Arrange(people=4), "four players"),
    (Arrange(levels=("careful", "expert")), "careful and expert"),
    (Arrange("classic", 7, 2, ("random",)), "classic with two easy bots and seven tokens"),
    (Arrange(count=3, levels=("sharp", "careful", "careful")), "a hard bot and two careful"),
    (Join("maple river"), "join Maple-River|join room maple river"),
    (Join(""), "join|join a game"),
    (Ask.CHAT, "chat history|Chat history?|chat log please|read the chat|repeat the chat"),
    (Ask.CHAT, "last message|previous message|any messages"),
    (AskAbout(Ask.CHAT, "bob"), "what did Bob say|what did Bob just say|Bob's last message"),
    (AskAbout(Ask.CHAT, "cy the second"), "what did Cy the second write"),
    (Chat("history is my best subject"), "chat history is my best subject"),
    (Chat("last one to finish loses"), "chat last one to finish loses"),
    (Reclaim(), "that's my seat|give me my seat back|that's me|ask for the seat"),
    (Do.NO, "that's not me|not me|no, that's not my seat|no it isn't"),
    (
        Reclaim("cy"),
        "I want Cy's seat|can I take Cy's seat?|ask for Cy's seat|I'm Cy, that's my seat",
    ),
    (Do.TO_THE_END, "skip to the end|finish the game"),
    (AddBot("sharp"), "add a hard bot"),
    (Remove("2"), "kick player two"),
    (Remove("Sam"), "remove Sam"),
    (Chat("No,  play the 6?"), "chat No,  play the 6?|hey dealer chat: No,  play the 6?"),
]
TYPED_ONLY = [
    (Play(SIX), "p6|p 6|plya 6|play teh six"),
    (Play(KING), "K|pk"),
    (Play(CardRef("T", "H")), "10h|th|play TH"),
    (Play(CardRef("A", "S"), 11), "play as 11"),
    (Play(CardRef("A", "H")), "ah"),
    (Play(ACE, 1), "a1|p a 1"),
    (Play(TEN, Side.PLUS), "t+"),
    (Play(KING, sure=False), "kign|play kimg"),
    (Play(EIGHT, sure=False), "play eigth"),
    (WhatIf(KING), "k?"),
    (Explain(KING), "help k"),
    (Ask.STATUS, "staus|stauts"),
    (Ask.TOTAL, "c"),
    (Ask.HELP, "?|hlep"),
    (Do.YES, "y|ok|play it anyway"),
    (Do.REPEAT, "| "),
]


def cases(table):
    return [(text, command) for command, wordings in table for text in wordings.split("|")]


@pytest.mark.parametrize(("text", "command"), cases(SAID_OR_TYPED))
def test_said_or_typed(text, command):
    # Their reprs are compared, because True == 1.
    assert (
        repr(parse(text, spoken=True).command)
        == repr(parse(text, spoken=False).command)
        == repr(command)
    )


@pytest.mark.parametrize(("text", "command"), cases(TYPED_ONLY))
def test_typed_only(text, command):
    assert parse(text, spoken=False).command == command
    assert parse(text, spoken=True).command == Talking()


def test_a_colon_sends_what_would_be_a_command():
    assert parse("chat: history", spoken=False).command == Chat("history")


def test_the_typed_form_reads_back():
    for command, _ in SAID_OR_TYPED + TYPED_ONLY:
        if getattr(command, "sure", True):
            assert repr(parse(typed(command), spoken=False).command) == repr(command)


def test_the_typed_form_is_the_plain_one():
    commands = (Play(SIX), Play(TEN), Play(KING), Play(ACE, 11), Play(TEN, Side.MINUS), Number(-3))
    expected = ["play 6", "play 10", "play king", "play ace 11", "play 10 minus", "-3"]
    assert [typed(command) for command in commands] == expected


def said(text):
    return parse(text, spoken=True)


def test_ate_may_have_been_ace():
    assert said("play ate").command == Play(EIGHT)
    assert said("play ate").sounds_like == {"A"}
    assert said("play eight").sounds_like == said("play a six").sounds_like == frozenset()


def test_corrections_are_known_by_their_beginning():
    for text in ("no six", "um, sorry, I mean six", "not the two, the six"):
        assert said(text).corrects
    for text in ("six", "two, no, six", "wait, six", "north", ""):
        assert not said(text).corrects


@pytest.mark.parametrize(
    ("text", "answer"),
    cases(
        [
            (6, "it's six|okay, that makes six|four, five, six|make it six|well, six"),
            (47, "four seven|4 7|it's four seven|fortyseven|40 7|forty 7|make it 47"),
            (105, "one oh five|1 0 5"),
        ]
    ),
)
def test_an_answer_to_a_sum_is_no_sure_card(text, answer):
    for spoken in (True, False):
        words = parse(text, spoken=spoken)
        assert words.answer == Number(answer)
        assert not getattr(play_in(words.command), "sure", False)


def test_the_wake_word_counts_only_at_the_front():
    assert said("Hey, dealer. Play six.").has_wake_word
    for text in ("play six", "I said hey dealer", "hey dealership"):
        assert not said(text).has_wake_word


@pytest.mark.parametrize(
    ("words", "plainest"),
    [
        ("play the ladder", "ladder"),
        ("daily deal", "today's deal"),
        ("what's my rating", "rating"),
        ("what's Leo's rating", "rating for leo"),
        ("how's Leo doing", "how is leo doing"),
        ("change player", "switch player"),
        ("I'm six", "i am 6 years old"),
        ("she's seven and a half", "i am 7 years old"),
        ("start at level three", "level 3"),
        ("I can't do it", "count with me"),
        ("play the action deck", "actions"),
        ("challenge Cobra", "play against cobra"),
        ("use a British woman's voice", "british female voice"),
        ("a natural voice", "nicer voice"),
    ],
)
def test_players_levels_and_voices(words, plainest):
    for spoken in (True, False):
        assert typed(parse(words, spoken=spoken).command) == plainest
