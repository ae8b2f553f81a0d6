/** Holds a seat in a room, and gets it back after a reload, a lost connection or a lost host. */

import { copy, element, field, fill } from "./dom.js";
import { ask, dial, pause, SITE } from "./line.js";
import { forget, keep, player, remember, savedSeat, secret, slug } from "./memory.js";
import { hush, say } from "./narrator.js";
import { showLines } from "./reply.js";
import { log, runClock, show } from "./table.js";
import { answered } from "./taps.js";
import { drafts, restore, settle } from "./typing.js";

const RUN = secret();
const LINES_KEPT = 60;
const LARGEST_PARCEL = 15_000; // A host takes messages of up to 16 KiB.
const HICCUP_MS = 1500; // The player is not told of a wait shorter than this.
const SEARCH_MS = 15_000; // The time for a takeover, once the old host is known to have stopped.
const TAKEOVER_MS = 40_000; // The longest takeover, which is when only one guest is left.
const NOBODY =
  "I can't reach the host. The room may have closed, or the network may be down." +
  " I will keep trying.";
export const UNREACHABLE =
  "I can't reach the room. It may have closed, or the network may be down.";

/** @param {import("./memory.js").Seat} seat
 * @param {{seated: () => void, waits: (why: string) => void, moved: (link: string) => void,
 *   ended: (why: string) => void}} on */
export function takeSeat(seat, on) {
  /** @type {ReturnType<typeof dial> | null} */
  let line = null;
  /** @type {number | undefined} */
  let retry;
  let waitingSince = Date.now();
  let missingSince = 0; // This is when the site first said that the room is not there.
  let hasFailed = false;
  let isLive = false;
  let isOver = false;
  let focus = seat.drafts?.focus;
  const asked = new Set();
  const explaining = setInterval(explain, 250);
  const waited = () => Date.now() - waitingSince;

  function connect() {
    clearTimeout(retry);
    line?.hangUp();
    const saved = savedSeat(seat.code);
    if (saved && saved.token !== seat.token) Object.assign(seat, saved); // Another tab has joined.
    // The token is stored before it is used, so that a reload or a second tab takes the same seat.
    save();
    const { token, code, whereabouts } = seat;
    const { name, speaks: paced, preferences } = player;
    const kept = { place: whereabouts?.place ?? "", settings: preferences?.settings ?? "" };
    const sit = { token, run: RUN, site: SITE, name, code, paced, unanswered: drafts().sent };
    line = dial({ type: "take_seat", ...sit, ...kept }, hear, lost);
  }

  function save() {
    seat.drafts = drafts();
    const saved = savedSeat(seat.code);
    if (isLive || !saved || saved.token === seat.token) keep(seat);
  }

  /** @param {Output} message */
  function hear(message) {
    if (message.type === "news") return tell(message);
    if (message.type !== "ended") return;
    line?.hangUp();
    if (message.then === "retry" && seat.whereabouts) return lost();
    if (message.then === "search") {
      missingSince ||= Date.now();
      if (seat.whereabouts?.heirs?.length && Date.now() - missingSince < SEARCH_MS) return lost();
      seat.whereabouts = null; // A later room may get the same code.
      save();
    }
    if (message.then === "forget") forget(seat);
    end(message.sentence);
  }

  /** @param {News} news */
  function tell(news) {
    const isFirst = !isLive;
    [isLive, missingSince] = [true, 0];
    if (news.preferences) remember({ preferences: news.preferences, name: news.preferences.name });
    seat.code = news.table?.code ?? seat.code;
    seat.whereabouts = news.whereabouts ?? seat.whereabouts;
    seat.log = [...seat.log, ...news.lines].slice(-LINES_KEPT);
    news.receipts.forEach(settle);
    if (isFirst) on.seated();
    if (news.table) show(news.table, news.answers);
    if (focus) field(focus).focus(); // The player was typing there when the last page went.
    focus = "";
    save();
    runClock(news.seconds_left);
    log(news.lines, LINES_KEPT);
    showLines(news.lines, news.answers);
    if (news.answers) answered();
    if (news.hush) hush();
    for (const each of news.speech) {
      say(each, () => isLive && line?.send({ type: "spoken", utterance: each.utterance }));
    }
    if (news.copy) line?.send({ type: "copied", worked: copy(news.copy) });
  }

  function lost() {
    if (!seat.whereabouts) return end(UNREACHABLE);
    if (isLive) waitingSince = Date.now();
    [line, isLive, hasFailed] = [null, false, true];
    runClock(null);
    retry = setTimeout(connect, Math.min(200 + waited() / 10, 5000) * (1 + Math.random() / 2));
    for (const heir of seat.whereabouts.heirs ?? []) follow(heir);
  }

  /** Says why the player is waiting, and no more than the page can know. */
  function explain() {
    if (isLive || waited() < HICCUP_MS) return;
    const heirs = seat.whereabouts?.heirs;
    if (!hasFailed) on.waits("Taking your seat.");
    else if (!navigator.onLine) on.waits("This device has no network. I will keep trying.");
    else if (heirs && (!heirs.length || waited() > TAKEOVER_MS)) on.waits(NOBODY);
    else on.waits("Connection lost. Trying again.");
  }

  /** Keeps asking `heir` whether it has taken the room over. If it has, this leaves the seat with
   * it and opens its page. The link holds only a ticket, which works once and only at that host.
   * This runs apart from `connect`, because a frozen old host would hold up every attempt there.
   * @param {string} heir */
  async function follow(heir) {
    if (asked.has(heir)) return;
    asked.add(heir);
    const [ticket, room_id] = [secret(), seat.whereabouts?.room_id ?? ""];
    /** @param {string} parcel */
    const takes = async (parcel) =>
      (await ask({ type: "deposit", room_id, ticket, parcel }, heir))?.type === "parcel" &&
      !isLive &&
      !isOver;
    while (!isLive && !isOver) {
      // An empty parcel goes first, so that only a program that hosts the room sees the seat.
      if ((await takes("")) && (await takes(packed()))) {
        stop();
        on.moved(`${heir.replace(/^ws/, "http")}/#${slug(seat.code ?? "")}/${ticket}`);
      }
      await pause(waited() < TAKEOVER_MS ? 300 : 5000);
    }
    asked.delete(heir);
  }

  /** All that the new host's page needs, with as much of the log as fits.
   * @returns {string} */
  function packed(log = seat.log) {
    const parcel = JSON.stringify({ player, seat: { ...seat, log, drafts: drafts() } });
    const fits = new Blob([JSON.stringify(parcel)]).size <= LARGEST_PARCEL;
    return fits || !log.length ? parcel : packed(log.slice(1));
  }

  function stop() {
    [isLive, isOver] = [false, true];
    clearTimeout(retry);
    clearInterval(explaining);
    element("game").removeEventListener("input", save);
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
  restore(seat.drafts);
  element("game").addEventListener("input", save);
  connect();
  return {
    stop,
    isLive: () => isLive,
    /** Nothing is queued while the line is down, because a late play could be the wrong one.
     * @param {Input} message */
    send(message) {
      if (!isLive) return;
      line?.send(message);
      save();
    },
    /** Checks the connection at once, when the phone has woken or its network has changed. */
    wake() {
      if (line) line.check();
      else if (!isOver) connect();
    },
  };
}
