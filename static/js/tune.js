// The fine-tune modal: keeps the grid and the fields in step, and reopens after a reload.
// Each block has its own pair of fields, and only those of the block in hand are shown.

import { read, write } from "./week-steps.js";

const dialog = document.getElementById("dialog");
const chooser = () => dialog.querySelector("#tune-block");
const field = (name) => dialog.querySelector(`[data-times="${chooser().value}"] [name=${name}]`);
const draft = () => dialog.querySelector(`[data-draft="${chooser().value}"]`);
const grid = () => dialog.querySelector("week-grid");
const save = () => htmx.trigger("#verdict", "moved");

let minutes;
function noteLength() {
  const length = read(field("end").value) - read(field("start").value);
  if (length > 0) minutes = length;
}

function take(place) {
  chooser().value = place;
  for (const pair of dialog.querySelectorAll("[data-times]")) pair.hidden = pair.dataset.times !== place;
  for (const block of dialog.querySelectorAll("[data-draft]")) block.classList.toggle("is-aside", block !== draft());
  noteLength();
}

for (const name of ["focusin", "pointerdown"]) {
  dialog.addEventListener(name, ({ target }) => {
    const block = target.closest("[data-draft]");
    if (block) take(block.dataset.draft);
  });
}

dialog.addEventListener("week:move", ({ detail }) => {
  field("start").value = detail.start;
  field("end").value = detail.end;
  noteLength();
  save();
});

dialog.addEventListener("change", ({ target }) => {
  if (!chooser()) return;
  if (target === chooser()) take(target.value);
  const [start, end] = [field("start"), field("end")];
  // A year is typed a digit at a time, and passes through 0002, 0020 and 0202.
  if ([start, end].some(({ value }) => value < "1900")) return;
  if (target === start) end.value = write(read(start.value) + minutes);
  noteLength();
  grid().placeDraft(draft(), start.value, end.value);
  if (target !== chooser() || !grid().shows(start.value, end.value)) save();
});

function remember(proposalId) {
  const url = new URL(location);
  if (proposalId) url.searchParams.set("tune", proposalId);
  else url.searchParams.delete("tune");
  history.replaceState(null, "", url);
}

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const proposalId = dialog.querySelector("[data-tuning]")?.dataset.tuning;
  if (detail.target !== dialog || !proposalId) return;
  remember(proposalId);
  take(chooser().value);
  if (!document.activeElement.matches("input, select")) draft().focus({ preventScroll: true });
});
dialog.addEventListener("close", () => remember(null));

const opener = document.getElementById(`tune-${new URLSearchParams(location.search).get("tune")}`);
if (opener) {
  opener.focus();
  htmx.ajax("GET", opener.href, { source: dialog, target: dialog });
} else {
  remember(null);
}
