/** Holds a seat in a room, and gets it back after a reload, a lost connection or a lost host. */

import { copy, element, fill } from "./dom.js";
import { ask, dial } from "./line.js";
import { forget, keep, player, remember, secret, slug } from "./memory.js";
import { hush, say } from "./narrator.js";
import { log, runClock, show } from "./table.js";

const RUN = secret();
const LINES_KEPT = 60;
const HICCUP_MS = 1500; // The player is not told of a loss of connection shorter than this.
const TAKEOVER_MS = 40_000; // The longest takeover, which is when only one guest is left.
const LOST = "Connection lost. Trying again.";
const NOBODY =
  "I can't reach the host, and no other player's computer has taken the game over." +
  " Check your network, or ask for a new link. I will keep trying.";

/** @param {import("./memory.js").Seat} seat
 * @param {{seated: () => void, ended: (sentence: string) => void, trouble: (text: string) => void}} on */
export function takeSeat(seat, on) {
  /** @type {ReturnType<typeof dial> | null} */
  let line = null;
  /** @type {number | undefined} */
  let retry;
  let lostAt = 0;
  let isLive = false;
  let isOver = false;
  const asked = new Set();

  function connect() {
    clearTimeout(retry);
    line?.hangUp();
    const { token, code, whereabouts } = seat;
    const { name, speaks: paced, preferences } = player;
    const kept = { place: whereabouts?.place ?? "", settings: preferences?.settings ?? "" };
    const site = new URL(".", location.href).href;
    const sit = { token, run: RUN, site, name, code, paced, ...kept };
    line = dial({ type: "take_seat", ...sit }, hear, lost);
  }

  /** @param {Output} message */
  function hear(message) {
    if (message.type === "news") return tell(message);
    if (message.type !== "ended") return;
    line?.hangUp();
    if (message.then === "retry" && seat.whereabouts) return lost();
    if (message.then === "forget") forget(seat);
    end(message.sentence);
  }

  /** @param {News} news */
  function tell(news) {
    const isFirst = !isLive;
    [isLive, lostAt] = [true, 0];
    if (news.preferences) remember({ preferences: news.preferences });
    seat.code = news.table?.code ?? seat.code;
    seat.whereabouts = news.whereabouts ?? seat.whereabouts;
    seat.log = [...seat.log, ...news.lines].slice(-LINES_KEPT);
    keep(seat);
    if (isFirst) on.seated();
    if (news.table) show(news.table);
    runClock(news.seconds_left);
    log(news.lines, LINES_KEPT);
    if (news.lines.length) fill(element("latest"), news.lines.slice(-3).join(" "));
    if (news.hush) hush();
    for (const each of news.speech) {
      say(each, () => isLive && line?.send({ type: "spoken", utterance: each.utterance }));
    }
    if (news.copy) line?.send({ type: "copied", worked: copy(news.copy) });
  }

  function lost() {
    if (!seat.whereabouts) return end("I can't reach the room. Check your network and the link.");
    const { heirs } = seat.whereabouts;
    [line, isLive] = [null, false];
    lostAt ||= Date.now();
    const waited = Date.now() - lostAt;
    const isHopeless = heirs && waited > (heirs.length ? TAKEOVER_MS : HICCUP_MS);
    if (waited > HICCUP_MS) on.trouble(isHopeless ? NOBODY : LOST);
    runClock(null);
    retry = setTimeout(connect, Math.min(200 + waited / 10, 5000) * (1 + Math.random() / 2));
    for (const heir of heirs ?? []) follow(heir);
  }

  /** Keeps asking `heir` whether it has taken the room over. If it has, this leaves the seat with
   * it and opens its page. The link holds only a ticket, which works once and only at that host.
   * This runs apart from `connect`, because a frozen old host would hold up every attempt there.
   * @param {string} heir */
  async function follow(heir) {
    if (asked.has(heir)) return;
    asked.add(heir);
    while (!isLive && !isOver) {
      const [ticket, parcel] = [secret(), JSON.stringify({ player, seat: { ...seat, log: [] } })];
      const room_id = seat.whereabouts?.room_id ?? "";
      // An empty parcel goes first, so that only a program that hosts the room sees the seat.
      const hosts = await ask({ type: "deposit", room_id, ticket, parcel: "" }, heir);
      const answer =
        hosts?.type === "parcel" && !isLive
          ? await ask({ type: "deposit", room_id, ticket, parcel }, heir)
          : null;
      if (answer?.type === "parcel" && !isLive && !isOver) {
        stop();
        location.replace(`${heir.replace(/^ws/, "http")}/#${slug(seat.code ?? "")}/${ticket}`);
      }
      const pause = Date.now() - lostAt < TAKEOVER_MS ? 300 : 5000;
      await new Promise((wake) => setTimeout(wake, pause));
    }
    asked.delete(heir);
  }

  function stop() {
    [isLive, isOver] = [false, true];
    clearTimeout(retry);
    line?.hangUp();
    runClock(null);
  }

  /** @param {string} sentence */
  function end(sentence) {
    stop();
    on.ended(sentence);
  }

  fill(element("log"));
  log(seat.log, LINES_KEPT);
  connect();
  return {
    stop,
    /** Returns whether it was sent. Nothing is queued, because a late play could be the wrong one.
     * @param {Input} message */
    send(message) {
      if (isLive) line?.send(message);
      return isLive;
    },
    /** Checks the connection at once, when the phone has woken or has found its network again. */
    wake() {
      if (line) line.check();
      else if (!isOver) connect();
    },
  };
}
