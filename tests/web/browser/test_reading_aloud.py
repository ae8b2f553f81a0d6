"""The page's voice and sounds, over stand-ins for the browsers that can't run here."""

import pytest
from playwright.sync_api import expect

# WebKit's SpeechSynthesis::speak on iOS returns with no event until it is called in a gesture.
IPHONE = """
navigator.audioSession = { type: "auto" };
let isRestricted = true;
const speak = speechSynthesis.speak;
speechSynthesis.speak = (utterance) => {
  const gestures = ["click", "touchend", "keyup", "change"];
  if (window.event?.isTrusted && gestures.includes(window.event.type)) isRestricted = false;
  if (!isRestricted) speak(utterance);
};
"""
# Chromium refuses with an error until the page has been touched.
ANDROID = """
let isTouched = false;
addEventListener("pointerup", () => (isTouched = true), true);
const speak = speechSynthesis.speak;
speechSynthesis.speak = (utterance) =>
  isTouched ? speak(utterance) : setTimeout(() => utterance.onerror({ error: "not-allowed" }));
"""
NO_VOICE = """
speechSynthesis.speak = (utterance) =>
  setTimeout(() => utterance.onerror({ error: "synthesis-failed" }));
"""
# Firefox with no voice sends no event, and claims to be speaking for ever.
SILENT = """
speechSynthesis.speak = () => {};
Object.defineProperty(speechSynthesis, "speaking", { value: true });
"""
# It finishes no sentence while it is held.
SLOW_VOICE = """
window.isHeld = false;
speechSynthesis.speak = (utterance) => {
  heard.voice.push(utterance.text);
  utterance.onstart();
  const end = () => (isHeld ? setTimeout(end, 20) : utterance.onend());
  setTimeout(end);
};
"""
PRESS_MINUS_TWICE = 'for (const _ of [1, 2]) document.getElementById("minus").click()'


@pytest.fixture
def listener(host, guest):
    """Bob, who has had the page read aloud and has just reloaded it in this browser."""

    def reload_in(browser):
        ann = host()
        bob = guest(ann.link).join("Bob")
        bob.press(bob["speak"])
        bob.hears("Reading aloud.", by="voice")
        bob.page.add_init_script(f"{{{browser}}}")
        bob.page.reload()
        return ann, bob

    return reload_in


@pytest.mark.parametrize("browser", [IPHONE, ANDROID], ids=["iPhone", "Android"])
def test_the_first_touch_after_a_reload_brings_the_voice_back(listener, browser):
    ann, bob = listener(browser)
    bob.hears("Connected again.")
    bob.hears("Touch the page")
    bob.sees("reply", "Touch the page")
    bob.press(bob["players"])
    bob.hears("Connected again.", by="voice")
    ann.send("chat hello")
    bob.hears("Ann says: hello", by="voice")
    assert "Ann says: hello" not in bob.page.evaluate("heard.live")
    if browser is IPHONE:
        assert bob.page.evaluate("navigator.audioSession.type") == "playback"


@pytest.mark.parametrize("browser", [NO_VOICE, SILENT], ids=["Chromium", "Firefox"])
def test_a_browser_with_no_voice_says_so_and_speaks_through_the_screen_reader(listener, browser):
    ann, bob = listener(browser)
    bob.hears("voice does not work")
    expect(bob["reply"]).to_contain_text("voice does not work")
    ann.send("chat hello")
    bob.hears("Ann says: hello")


def test_a_sentence_of_the_pages_own_does_not_silence_the_game(listener):
    ann, bob = listener(SLOW_VOICE)
    bob.hears("Connected again.", by="voice")
    bob.page.evaluate("isHeld = true")
    ann.send("chat one"), bob.hears("Ann says: one", by="voice")
    bob.take_in(), bob.page.evaluate(PRESS_MINUS_TWICE)
    expect(bob["reply"]).to_contain_text("A second press")
    ann.send("chat two")
    bob.page.evaluate("isHeld = false")
    bob.hears("A second press", by="voice"), bob.hears("Ann says: two", by="voice")
