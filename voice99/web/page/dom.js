/** Helpers for changing the page. They never treat a string as HTML, so chat can't inject any. */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/** Whether it is in the page and not hidden.
 * @param {Element | null} it @returns {it is HTMLElement} */
export const isThere = (it) => Boolean(it?.getClientRects().length);

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Replaces the children only if they differ, because rebuilding loses a screen reader's place.
 * @param {Element} parent @param {(Node | string)[]} children */
export function fill(parent, ...children) {
  const wanted = parent.cloneNode();
  /** @type {Element} */ (wanted).append(...children);
  if (!wanted.isEqualNode(parent)) parent.replaceChildren(...wanted.childNodes);
}

/** Gives its buttons, without any reply or banner that sits among them. @param {Element} parent */
export const buttonsIn = (parent) =>
  [...parent.children].filter((child) => child instanceof HTMLButtonElement);

/** Shows one button for each item. A button keeps the focus if its key is unchanged, or if it is
 * the only one to change, as when "Hints off" becomes "Hints on".
 * @template T
 * @param {HTMLElement} parent @param {T[]} items
 * @param {(item: T, place: number) => string} keyOf
 * @param {(button: HTMLElement, item: T) => void} draw */
export function buttons(parent, items, keyOf, draw) {
  const keys = items.map(keyOf);
  const old = buttonsIn(parent);
  const leaving = old.filter((button) => !keys.includes(button.dataset.key ?? ""));
  if (leaving[0] && !leaving[1] && old.length === keys.length) {
    leaving[0].dataset.key = keys.find((key) => !old.some((each) => each.dataset.key === key));
  }
  for (const button of old) if (!keys.includes(button.dataset.key ?? "")) button.remove();
  items.forEach((item, place) => {
    const button = old.find((each) => each.dataset.key === keys[place]) ?? make("button", "");
    button.dataset.key = keys[place];
    draw(button, item);
    const there = buttonsIn(parent)[place] ?? null;
    if (there !== button) parent.insertBefore(button, there);
  });
}

/** @param {HTMLElement | null} form @param {() => void} action */
export function onSubmit(form, action) {
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Copies to the clipboard, and returns whether that worked. It avoids `navigator.clipboard`,
 * which browsers don't offer over the plain HTTP of a room that a player hosts.
 * @param {string} text */
export function copy(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.preventDefault();
    if (event.type === "copy") event.clipboardData?.setData("text/plain", text);
  };
  // With nothing selected, Safari copies only if "beforecopy" is cancelled too.
  const events = /** @type {"copy"[]} */ (["beforecopy", "copy"]);
  for (const name of events) document.addEventListener(name, supply);
  const worked = document.execCommand("copy");
  for (const name of events) document.removeEventListener(name, supply);
  return worked;
}
