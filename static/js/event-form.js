// The event form: "all day" asks for dates alone, and a new start takes the end along.
// After a save or a drag, it shows what the event overlaps.

import { read, write } from "./week-steps.js";

const timeOf = (value) => read(value.includes("T") ? value : `${value}T00:00`);

document.addEventListener("calendar-changed", ({ detail }) => {
  if (!detail.warning) return;
  // The shell's note for a lost connection has the look of any warning.
  const note = document.getElementById("offline").content.cloneNode(true);
  note.querySelector("span").textContent = detail.warning;
  document.getElementById("toasts").replaceChildren(note);
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.id !== "event-form") return;
  const { start, end } = target.form.elements;
  if (target.name === "all_day") {
    askFor(start, target.checked, "09:00");
    askFor(end, target.checked, "10:00");
  } else if (target.name === "repeat" && target.value && target.form.elements.scope) {
    target.form.elements.scope.value = "following";
  } else if (target === start && start.value) {
    const later = timeOf(end.value) + timeOf(start.value) - timeOf(start.defaultValue);
    if (Number.isFinite(later)) end.value = write(later).slice(0, start.value.length);
  }
  if (start.value) start.defaultValue = start.value;
});

function askFor(field, dateAlone, usualTime) {
  const [day, time] = field.value.split("T");
  if (time) field.dataset.time = time;
  field.type = dateAlone ? "date" : "datetime-local";
  field.value = dateAlone || !day ? day : `${day}T${field.dataset.time ?? usualTime}`;
}
