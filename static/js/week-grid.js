// <week-grid>: places what templates/agenda/grid.html renders, and lets blocks be moved.
// It saves nothing. It dispatches "week:move" {id, start, end} after each move and, if editable,
// "week:pick" {start, end} for a click on an empty spot. Times are local, "YYYY-MM-DDTHH:MM".

import { follow } from "./week-drag.js";
import { DAY, floor, overlap, read, same, shifted, stepsFor, write } from "./week-steps.js";

const GEOMETRY = ["day", "top", "bottom", "lane", "lanes"];
const LEAD_MINUTES = 30;
const ROOM_PX = 100;
const KEYS = {
  ArrowUp: (steps) => steps.earlier(),
  ArrowDown: (steps) => steps.later(),
  ArrowLeft: (steps) => steps.moved(-1, 0),
  ArrowRight: (steps) => steps.moved(1, 0),
};

// A grid that the server draws again carries on where the last one was scrolled to.
const scrolls = new Map();

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const renderedSpan = ({ dataset }) => ({ start: read(dataset.start), end: read(dataset.end) });
const written = ({ start, end }) => ({ start: write(start), end: write(end) });
const hours = ({ start, end }) => `${write(start).slice(11)}–${write(end).slice(11)}`;

// The content security policy allows no style attributes, so geometry arrives as data.
function position(element, geometry) {
  for (const name of GEOMETRY) element.style.setProperty(`--${name}`, geometry[name] ?? "");
}

class WeekGrid extends HTMLElement {
  /** Whether a pointer is holding a block. */
  dragging = false;
  #moved = new Map();
  #justDropped = false;

  constructor() {
    super();
    this.addEventListener("pointerdown", this.#onPress);
    this.addEventListener("keydown", this.#onKey);
    this.addEventListener("click", this.#onClick, { capture: true });
  }

  connectedCallback() {
    for (const element of this.#all("[data-top]")) position(element, element.dataset);
    for (const draft of this.#drafts) this.#draw(draft, renderedSpan(draft));
    for (const block of this.#all("[data-due]")) this.#warn(block);
    // Inside a dialog that is still closed there is nothing to scroll yet.
    const shown = new ResizeObserver(() => {
      if (this.scrollHeight <= this.clientHeight) return;
      shown.disconnect();
      this.style.setProperty("--head", `${this.querySelector(".week-head").offsetHeight}px`);
      this.#scrollToStart();
    });
    shown.observe(this);
  }

  /** Show a draft at other times, without dispatching a move. Unfinished input is ignored. */
  placeDraft(draft, start, end) {
    const span = { start: read(start), end: read(end) };
    if (!(span.start < span.end)) return;
    this.#draw(draft, span);
    this.#reveal(draft);
    this.#say(span);
  }

  /** Put every block back where the server drew it. */
  snapBack() {
    for (const block of [...this.#moved.keys()]) this.#restore(block);
  }

  /** The part of the screen that shows the days, inside the sticky heads and hours. */
  get view() {
    const box = this.getBoundingClientRect();
    return {
      top: this.querySelector(".week-head").getBoundingClientRect().bottom,
      left: this.querySelector(".week-hours").getBoundingClientRect().right,
      right: box.left + this.clientLeft + this.clientWidth,
      bottom: box.top + this.clientTop + this.clientHeight,
    };
  }

  /** The day of the week and the minute of the day under a pointer. */
  placeAt({ clientX, clientY }) {
    const [box, view] = [this.#canvas.getBoundingClientRect(), this.view];
    const x = clamp(clientX, view.left, view.right) - box.left;
    const y = clamp(clientY, view.top, view.bottom) - box.top;
    return {
      day: clamp(Math.floor((x / box.width) * 7), 0, 6),
      minute: clamp((y / box.height) * DAY, 0, DAY - 1),
    };
  }

  /** Whether any of the time between two local times is in this week. */
  shows(start, end) {
    return overlap({ start: read(start), end: read(end) }, { start: this.#monday, end: this.#monday + 7 * DAY });
  }

  get #canvas() {
    return this.querySelector(".week-canvas");
  }

  get #drafts() {
    return this.#all("[data-draft]");
  }

  get #monday() {
    return read(`${this.dataset.monday}T00:00`);
  }

  get #bells() {
    const span = ({ dataset }) => ({ start: Number(dataset.top), end: Number(dataset.bottom) });
    return this.#all("[data-part]").map((part) => [...part.children].map(span));
  }

  #all(selector) {
    return [...this.querySelectorAll(selector)];
  }

  #piecesOf(block) {
    return this.#all(".week-block").filter((piece) => piece.dataset.id === block.dataset.id);
  }

  #spanOf(block) {
    return this.#moved.get(block)?.span ?? renderedSpan(block);
  }

  #stepsOf(block) {
    return stepsFor(this.#spanOf(block), "onBells" in block.dataset ? this.#bells : []);
  }

  #scrollToStart() {
    const key = this.#drafts[0]?.dataset.id;
    const opening = ((this.dataset.opensAt - LEAD_MINUTES) / DAY) * this.#canvas.offsetHeight;
    // Where only a few days fit, those that are over are the ones to leave out.
    const today = this.#all(".week-day").findIndex((day) => day.hasAttribute("aria-current"));
    const left = (Math.max(today, 0) / 7) * this.#canvas.offsetWidth;
    this.scrollTo(scrolls.get(key) ?? { top: opening, left });
    const wanted = this.querySelector("[data-reveal]");
    if (wanted) this.#reveal(wanted, ROOM_PX);
    const remember = () => scrolls.set(key, { top: this.scrollTop, left: this.scrollLeft });
    this.addEventListener("scroll", remember);
  }

  // Scrolls `block` to the middle, in each direction in which it is out of sight, or has
  // less than `room` below it.
  #reveal(block, room = 0) {
    if (block.matches(".is-away")) return;
    const [box, view] = [block.getBoundingClientRect(), this.view];
    const offset = (low, high) => {
      if (box[low] >= view[low] && box[high] + (high === "bottom" ? room : 0) <= view[high]) return 0;
      return box[low] - view[low] - Math.max(0, view[high] - view[low] - (box[high] - box[low])) / 2;
    };
    this.scrollBy(offset("left", "right"), offset("top", "bottom"));
  }

  // `block` shows the first day of `span` and inert copies the rest, so it keeps focus and pointer.
  #draw(block, span) {
    this.#restore(block);
    const { start, end } = shifted(span, -this.#monday);
    const [first, ...rest] = [0, 1, 2, 3, 4, 5, 6]
      .map((day) => ({ day, top: Math.max(start - day * DAY, 0), bottom: Math.min(end - day * DAY, DAY) }))
      .filter(({ top, bottom }) => top < bottom);
    for (const piece of this.#piecesOf(block)) piece.hidden = piece !== block;
    if (first) position(block, first);
    block.classList.add("is-moved");
    block.classList.toggle("is-away", !first);
    block.querySelector("[data-time]").textContent = hours(span);
    if ("draft" in block.dataset) this.#markClashes(block, span);
    else this.#warn(block, span);
    const tails = rest.map((geometry) => {
      const tail = Object.assign(document.createElement("div"), { className: block.className, inert: true });
      position(tail, geometry);
      return this.#canvas.appendChild(tail);
    });
    this.#moved.set(block, { span, tails });
  }

  #restore(block) {
    for (const tail of this.#moved.get(block)?.tails ?? []) tail.remove();
    this.#moved.delete(block);
    for (const piece of this.#piecesOf(block)) piece.hidden = false;
    position(block, block.dataset);
    block.classList.remove("is-moved", "is-away");
    block.querySelector("[data-time]").textContent = hours(renderedSpan(block));
    if (!("draft" in block.dataset)) this.#warn(block);
  }

  // A block is marked while it ends after its deadline, and while it is being moved onto another.
  #warn(block, movedTo) {
    const { due, id } = block.dataset;
    const others = movedTo && "busy" in block.dataset ? this.#all("[data-busy]") : [];
    const hits = others.some((other) => other.dataset.id !== id && overlap(this.#spanOf(other), movedTo));
    const isLate = due && (movedTo ?? renderedSpan(block)).end > read(due);
    const warning = isLate ? this.dataset.late : hits ? this.dataset.overlap : "";
    block.classList.toggle("clashing", warning !== "");
    block.querySelector(".week-warning").textContent = warning;
  }

  // Moving one draft to `span` can begin or end a clash for any other.
  #markClashes(moved, span) {
    const busy = this.#all("[data-busy]").map(renderedSpan);
    const spans = new Map(this.#drafts.map((draft) => [draft, draft === moved ? span : this.#spanOf(draft)]));
    const taken = [...busy, ...spans.values()].filter(({ start, end }) => start < end);
    for (const [draft, own] of spans) {
      draft.classList.toggle("clashing", taken.some((other) => other !== own && overlap(other, own)));
    }
  }

  #dispatch(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
  }

  #say(span, warning = "") {
    const head = this.#all(".week-day")[Math.floor((span.start - this.#monday) / DAY)];
    this.querySelector(".week-voice").textContent = `${head?.dataset.name ?? ""} ${hours(span)} ${warning}`.trim();
  }

  #announce(block, span) {
    this.#say(span, block.querySelector(".week-warning")?.textContent);
    this.#dispatch("week:move", { id: block.dataset.id, ...written(span) });
  }

  async #onPress(press) {
    const block = press.target.closest("[data-movable]");
    if (!block || press.button !== 0 || this.dragging) return;
    const [before, steps, wasMoved] = [this.#spanOf(block), this.#stepsOf(block), this.#moved.has(block)];
    const resizing = press.target.matches("[data-handle]");
    this.dragging = true;
    const outcome = await follow(this, block, press, (days, minutes) => {
      const span = resizing ? steps.resized(days * DAY + minutes) : steps.moved(days, minutes);
      if (!same(span, this.#spanOf(block))) this.#draw(block, span);
    });
    this.dragging = false;
    if (outcome === "clicked") return;
    this.#justDropped = true;
    setTimeout(() => (this.#justDropped = false));
    const after = this.#spanOf(block);
    if (outcome === "dropped" && !same(before, after)) this.#announce(block, after);
    else if (wasMoved) this.#draw(block, before);
    else this.#restore(block);
  }

  #onKey(event) {
    const block = event.target.closest("[data-movable]");
    const step = KEYS[event.key];
    if (!block || !step || this.dragging || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const span = step(this.#stepsOf(block));
    this.#draw(block, span);
    this.#reveal(block);
    this.#announce(block, span);
  }

  #onClick(event) {
    // Letting go of a block also clicks it.
    if (this.#justDropped) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target === this.#canvas && "editable" in this.dataset) {
      const { day, minute } = this.placeAt(event);
      const bell = this.#bells.flat().find(({ start, end }) => start <= minute && minute < end);
      const span = bell ?? shifted({ start: 0, end: 60 }, floor(minute, 30));
      this.#dispatch("week:pick", written(shifted(span, this.#monday + day * DAY)));
    }
  }
}

customElements.define("week-grid", WeekGrid);
