// The plan dialog: the browser's zone for a new plan, and a question before changes are lost.

const dialog = document.getElementById("dialog");
const form = () => dialog.querySelector("#plan-form");
const typed = () => new URLSearchParams(new FormData(form())).toString();
let opening = "";

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== dialog || !form()) return;
  if ("new" in form().dataset) {
    const zones = form().elements.timezone;
    const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (![...zones.options].some(({ value }) => value === here)) zones.add(new Option(here, here));
    zones.value = here;
  }
  opening = "unsaved" in form().dataset ? "" : typed();
});

function leave(event) {
  if (!form()) return;
  event.preventDefault();
  event.stopPropagation();
  if (typed() === opening || confirm(form().dataset.discard)) dialog.close();
}

// A browser lets a page refuse `cancel` only once in a row, so Escape is caught before that.
document.addEventListener("keydown", (event) => event.key === "Escape" && leave(event));
dialog.addEventListener("cancel", leave);

// Selecting text may end on the backdrop, and that is no click on it.
let pressed;
dialog.addEventListener("pointerdown", ({ target }) => (pressed = target));
dialog.addEventListener("click", (event) => {
  const onBackdrop = event.target === dialog && pressed === dialog;
  if (onBackdrop || event.target.closest("[data-close-dialog]")) leave(event);
});
