"""What is said of the microphone, and while a voice is being learned."""

from voice99.player.settings import WAKE_WORD

NOT_CAUGHT = "I didn't catch that."
STILL_HERE = "I'm here when you are ready."
NO_MICROPHONE = "This game was started without the microphone. Type your commands."
SURE_TO_STOP = "Only the keyboard can turn the microphone back on. Stop listening anyway?"
SURE_TO_PUSH = "With push to talk, I hear you only after you press Space. Use it anyway?"
SURE_TO_CHANGE = "If that microphone can't hear you, you will need the keyboard. Change anyway?"
OFF_LABEL = "off, F2 turns it on"
IS_OFF = "The microphone is off, and F2 turns it on."
PUSH_LABEL = "press Space to talk"
PUSH = "Press Space to talk."
STILL_LISTENING = "Still listening."
TURNED_OFF = 'Microphone off. To turn it on, press F2 or type "listen".'
CHECKING = "Checking the microphone. After the beep, say: testing, testing."
PUSH_THEN_SPEAK = "Press Space, then speak."
LISTENING = "Listening."
FORGOTTEN = "Your voice is forgotten, and its file is deleted."
NOTHING_TO_FORGET = "I have nothing stored of your voice."
SURE_TO_FORGET = "Delete what I have learned of your voice?"
OFFER = (
    "I keep missing your words. In one minute I can learn your voice, and I keep no"
    " recording. Shall I?"
)
OFFER_DECLINED = 'All right. To do it later, say "learn my voice".'
OFFER_IN_SHORT = "Shall I learn your voice?"
NOT_ONLINE = 'An online room can\'t wait for that. Say "learn my voice" when you have left it.'
NEEDS_MOONSHINE = 'I can learn a voice only while listening with Moonshine. Run "voice99 doctor".'
SAY_EACH_WORD = "Say each word after me."
LESSON_STOPPED = "Lesson stopped. Nothing was kept."
LEARNING = "I am learning your voice."
LEARNED = 'Done. I know your voice now. "Forget my voice" deletes it.'
NONE_HEARD = "I heard none of the words, so nothing was kept."
LESSON_LAPSED = "I heard nothing, so the lesson is over. Nothing was kept."
BEGIN_WITH_WAKE_WORD = f'Begin with "{WAKE_WORD}".'
WAKE_WORD_LABEL = f'say "{WAKE_WORD}"'
_WAYS_OUT = 'Say "skip" to leave a word out, or "cancel" to stop.'
SAY = "Say {word}."
LESSON_HELP = "Say {word}, aloud. " + _WAYS_OUT
ONCE_MORE = "Once more, just this word: {word}."
HALFWAY = "Halfway."
LESSON_BEGINS = f"Say each word after me, as you would in a game. No card is played. {_WAYS_OUT}"
