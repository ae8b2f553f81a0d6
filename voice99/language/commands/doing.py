"""The orders that take no argument. `grammar.templates` explains how phrases are written.

Only the usual wordings stand here, and every way to consent. Any other is for the `reader`.
"""

from voice99.language.commands.declaring import Declaration, Declared, Risk, Topic

_YES = "(yes|yeah|yep/yup/yea/aye/sure/absolutely/definitely/of course/certainly/affirmative)"
_DO_IT = """(go ahead|do it/play it/play it anyway/do it anyway/play anyway/go for it/confirm
    /correct/that's (right|correct)/i'm sure/let's do it/please do/sure thing)"""
_NO = "(no|nope/nah/know/naw)"
_GAME = "[/[the|this|my] game]"
_MICROPHONE = "[the/my] microphone"


class Do(Declared):
    """Orders, and the answers "yes" and "no"."""

    YES = Declaration(
        "yes",
        f"""{_YES} | {_DO_IT} | (yes|yeah) please | yes i did
        | (yes|yeah) (go ahead|do it|play it [anyway])
        / {_YES} ({_YES}|{_DO_IT}|i (do|did|am|know|would)|it is|go on|okay|that one|sir|anyway)""",
        risk=Risk.CONSENT,
    )
    PLAY_FOR_ME = Declaration(
        "play for me",
        """play for me / (can|could) you (play|choose|pick) for me / you (choose|pick)
        / (play|pick|choose) (a card|one|something|my turn) for me / (choose|pick) for me""",
        risk=Risk.CONSENT,
    )
    NO = Declaration(
        "no",
        f"""{_NO} | no thanks / no way | [/{_NO}] (don't [do it|play it/do that/play that/play])
        | [/{_NO}] keep it / [{_NO}] (not (that [one]|yet|now|really)|that's (wrong|not right))
        / wrong / (absolutely|definitely|of course|certainly|better|i'd rather) not
        / i don't (think so|want to) / {_NO} i (don't|didn't)
        / {_YES} [but] (wait|hold on|hang on)""",
        risk=Risk.REFUSAL,
    )
    BACK = Declaration(
        "back",
        """[go] back | cancel [/that|it] | never mind / forget (it|that) / escape
        / (a different|another) card / the other (one|card) / scratch that""",
        topic=Topic.STEER,
        risk=Risk.REFUSAL,
    )
    REPEAT = Declaration(
        "repeat",
        """repeat [that/it] | say (that/it) again | again | what | pardon [/me] | what did you say
        | huh / say again / sorry""",
        topic=Topic.STEER,
        risk=Risk.NONE,
    )
    HUSH = Declaration(
        "stop",
        "stop [talking/it/that] | [be] quiet | shut up / hush / shush / shh / [that's] enough",
        topic=Topic.STEER,
        risk=Risk.REFUSAL,
    )
    START = Declaration(
        "start",
        "start [the game/game] | begin | let's (go|play) / deal / i (want|would like) to play",
    )
    # For a hand to be read in a shared game, or a room's game to begin. Elsewhere it is "start".
    READY = Declaration("ready", "[i'm/we're] ready")
    MUTE = Declaration("mute", "mute")
    UNMUTE = Declaration("unmute", "unmute / un mute", risk=Risk.NONE)
    THANKS = Declaration("thanks", "thanks | thank you", risk=Risk.NONE)
    GOOD_GAME = Declaration("good game", "good game | well played / gg", risk=Risk.NONE)
    LEARN = Declaration("kids game", "[play/start] [/the/a] kids game | learn sums")
    COUNT_WITH_ME = Declaration("count with me", "count with me | help me count")
    COPY_LINK = Declaration("copy the link", "copy [the] link")
    OPEN_ROOM = Declaration("open the room", "open the room")
    UNLIST_ROOM = Declaration("hide the room", "hide the room")
    HINTS_ON = Declaration("hints on", "hints on")
    HINTS_OFF = Declaration("hints off", "hints off | no hints")
    PLAY_AGAIN = Declaration(
        "play again", "play again | new game | rematch / let's play again", topic=Topic.STEER
    )
    # Back to the choice of rules, opponents and tokens.
    SET_UP = Declaration("set up", "set up | change [the] (rules|opponents) / [main] menu")
    PAUSE = Declaration(
        "pause",
        f"""pause {_GAME} | hold on | wait | hang on | let me think | wait a (minute|second)
        | (just|hang on|hold on) a second | just a (minute|moment) / one (second|moment|minute)""",
        topic=Topic.STEER,
    )
    # After a pause, or with a saved game.
    CONTINUE = Declaration("continue", f"(continue|resume) {_GAME} | go on | carry on")
    SAVED_GAMES = Declaration("saved games", "[my|list] saved games", topic=Topic.STEER)
    DELETE = Declaration("delete", "delete [it|the saved game]")
    # Or leave a room.
    QUIT = Declaration(
        "quit",
        f"[i] quit {_GAME} | (exit|leave) {_GAME} | goodbye / good bye / bye / leave [the] room",
        topic=Topic.STEER,
    )
    SAVE = Declaration("save", "save [the game/game]")
    UNDO = Declaration(
        "oops", "oops | whoops | undo [that|it] | take (that|it) back", topic=Topic.STEER
    )
    DRAW = Declaration("draw", "[/i] draw [a card/card/one]")
    PASS = Declaration("pass", "[/i] pass")
    TELL_ME = Declaration(
        "tell me", "tell me [the answer] | i don't know [/the answer] | what's the answer"
    )
    TUTORIAL = Declaration("tutorial", "tutorial | teach me / start [the] tutorial")
    GUIDE = Declaration("guide", "[detailed] guide", topic=Topic.ASK)
    NEXT = Declaration("next", "next [section]")
    PREVIOUS = Declaration("previous", "previous [section]")
    SKIP = Declaration("skip", "skip [[the] tutorial]")
    MIC_OFF = Declaration(
        "stop listening",
        f"stop listening | microphone off | mute {_MICROPHONE}",
        topic=Topic.MICROPHONE,
    )
    MIC_ON = Declaration("listen", "listen | start listening | microphone on")
    MIC_CHECK = Declaration(
        "check microphone",
        f"(check|test) {_MICROPHONE} | microphone (check|test) | can you hear me",
        topic=Topic.MICROPHONE,
    )
    HELLO = Declaration(
        "hello",
        """hello [there] / hi [there] | (hello/hi/hey) can you hear me
        | [hello] (are you [still] (there|listening)|[is] (anyone|anybody) there)""",
    )
    LEARN_VOICE = Declaration("learn my voice", "learn my voice", topic=Topic.MICROPHONE)
    FORGET_VOICE = Declaration(
        "forget my voice", "(forget|delete) my voice", topic=Topic.MICROPHONE
    )
    PLAY_OFFLINE = Declaration("play offline", "[play] offline / (just|only) me")
    PLAY_ONLINE = Declaration("play online", "[play] online")
    HOST = Declaration("host", "host [a game/a room]")
