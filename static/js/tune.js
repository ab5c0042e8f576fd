// The fine-tune modal: keeps the grid and the fields in step, and reopens after a reload.

import { read, write } from "./week-steps.js";

const dialog = document.getElementById("dialog");
const field = (name) => dialog.querySelector(`#tune-${name}`);
const save = () => htmx.trigger("#verdict", "moved");

dialog.addEventListener("week:move", ({ detail }) => {
  field("start").value = detail.start;
  field("end").value = detail.end;
  noteLength();
  save();
});

let minutes;
function noteLength() {
  const length = read(field("end").value) - read(field("start").value);
  if (length > 0) minutes = length;
}

dialog.addEventListener("change", ({ target }) => {
  const [start, end] = [field("start"), field("end")];
  // A year is typed a digit at a time, and passes through 0002, 0020 and 0202.
  if (!start || [start, end].some(({ value }) => value < "1900")) return;
  if (target === start) end.value = write(read(start.value) + minutes);
  noteLength();
  if (start.value < end.value) dialog.querySelector("week-grid").placeDraft(start.value, end.value);
  save();
});

function remember(previewId) {
  const url = new URL(location);
  if (previewId) url.searchParams.set("tune", previewId);
  else url.searchParams.delete("tune");
  history.replaceState(null, "", url);
}

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const previewId = dialog.querySelector("[data-tuning]")?.dataset.tuning;
  if (detail.target !== dialog || !previewId) return;
  remember(previewId);
  noteLength();
  if (!document.activeElement.matches("input")) dialog.querySelector("[data-draft]").focus({ preventScroll: true });
});
dialog.addEventListener("close", () => remember(null));

const opener = document.getElementById(`tune-${new URLSearchParams(location.search).get("tune")}`);
if (opener) {
  opener.focus();
  htmx.ajax("GET", opener.href, { source: dialog, target: dialog });
} else {
  remember(null);
}
