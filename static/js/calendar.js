// The calendar page: saves moves, and keeps the week or the month fresh. A month has no grid.

import "./event-form.js";

const POLL_MS = 20_000;
const calendar = document.getElementById("calendar");
const mover = document.getElementById("mover");
const notice = document.getElementById("series-notice");
const dialog = document.getElementById("dialog");
const grid = () => calendar.querySelector("week-grid");
const on = (name, listener) => document.addEventListener(name, listener);

// On a phone the week is a list, and today may be below the first screen.
const todayInList = calendar.querySelector(".day-list [aria-current]");
if (!location.hash && todayInList?.getBoundingClientRect().bottom > innerHeight * 0.75) todayInList.scrollIntoView();

// Moves are sent one at a time, since the first gives an occurrence of a series a new id.
const unsent = new Map();
const newIds = new Map();
let sending = null;
let lastSaved = null;

const isMoving = () => grid()?.dragging || sending !== null;

function refresh() {
  // The shell already reports a request that fails.
  htmx.ajax("GET", location.pathname + location.search, { source: calendar, target: calendar }).catch(() => {});
}

async function sendMoves() {
  for (const [id, move] of unsent) {
    unsent.delete(id);
    sending = { id, saved: false };
    const values = { ...move, id: newIds.get(id) ?? id };
    await htmx.ajax("POST", mover.dataset.url, { source: mover, values }).catch(() => {});
    if (!sending.saved) grid().snapBack();
  }
  sending = null;
  refresh();
}

on("week:move", ({ detail }) => {
  unsent.set(detail.id, detail);
  if (!sending) sendMoves();
});

on("week:pick", ({ detail }) => {
  htmx.ajax("GET", `${calendar.dataset.newUrl}?${new URLSearchParams(detail)}`, { source: dialog, target: dialog });
});

on("calendar-changed", ({ target, detail }) => {
  if (detail.id && grid()) {
    lastSaved = detail;
    const week = grid().shows(detail.start, detail.end) ? grid().dataset.monday : detail.start.slice(0, 10);
    history.replaceState(null, "", `?week=${week}`);
  }
  if (target === notice) show(detail, "edit");
  else offer(detail, target === mover);
  // An occurrence may have gone back into its series, under the id that it had.
  if (target !== mover) newIds.clear();
  if (target !== mover) return refresh();
  sending.saved = true;
  newIds.set(sending.id, detail.id);
});

// After a deletion or a change to a series: Undo, and after a drag the wider scopes. Steps on one
// occurrence, and the scope that follows them, are undone together.
let undos = [];
let offered = {};

function offer(detail, isDrag) {
  if (!isDrag || (newIds.get(sending.id) ?? sending.id) !== offered.id) undos = [];
  show(detail, isDrag ? "drag" : detail.id ? "edit" : "delete");
}

function show(detail, after) {
  offered = detail;
  if (detail.undo) undos.push(detail.undo);
  notice.hidden = !detail.undo;
  for (const part of notice.querySelectorAll("[data-after]")) part.hidden = part.dataset.after !== after;
}

notice.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { scope, undo } = button.dataset;
  const post = (url, values) => htmx.ajax("POST", url, { source: notice, values, swap: "none" }).catch(() => {});
  if (scope) return post(mover.dataset.url, { id: offered.id, start: offered.start, end: offered.end, scope });
  notice.hidden = true;
  if (undo !== undefined) while (undos.length) await post(undos.pop());
});

on("cards-changed", refresh);
setInterval(() => document.hidden || dialog.open || isMoving() || refresh(), POLL_MS);

calendar.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target === calendar && isMoving()) detail.shouldSwap = false;
});

// Follow what was just saved, which may have a new id, day or week.
calendar.addEventListener("htmx:afterSwap", () => {
  const block = lastSaved && grid().querySelector(`.week-block[data-id^="${lastSaved.id}"]`);
  lastSaved = null;
  if (!block) return;
  block.dataset.reveal = "";
  if (document.activeElement === document.body) block.focus({ preventScroll: true });
});

// On a phone the week is a long list, which opens at today.
const today = calendar.querySelector(".day-list [aria-current]");
if (today?.offsetParent && today.previousElementSibling && !location.hash) today.scrollIntoView({ behavior: "instant" });
