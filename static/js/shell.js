// What every page does: the CSRF header, the one dialog, toasts and confirmations.

const dialog = document.getElementById("dialog");
const toasts = document.getElementById("toasts");
const TOAST_MS = 7000;
const on = (name, listener) => document.addEventListener(name, listener);

on("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
});

// Anything swapped into #dialog opens it.
let openerId = "";
on("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== dialog) return;
  if (!dialog.open) {
    openerId = document.activeElement.id;
    dialog.showModal();
  }
  dialog.querySelector("[aria-invalid], [autofocus]")?.focus();
});
on("close-dialog", () => dialog.close());
on("click", ({ target }) => {
  if (target.closest("[data-close-dialog]")) dialog.close();
  target.closest(".toast-note")?.remove();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  document.body.append(toasts);
  dialog.replaceChildren();
  // The browser would return focus itself, but the opener may have been drawn again since.
  document.getElementById(openerId)?.focus();
});

// A modal dialog covers everything outside it, so toasts move inside while it is open.
let toastTimer;
function showToasts() {
  if (dialog.open && !dialog.contains(toasts)) dialog.append(toasts);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toasts.replaceChildren(), TOAST_MS);
}
on("htmx:beforeSwap", ({ detail }) => {
  if (detail.target === dialog) document.body.append(toasts);
});
new MutationObserver(() => toasts.childElementCount && showToasts()).observe(toasts, { childList: true });
showToasts();

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  on(failure, () => toasts.replaceChildren(document.getElementById("offline").content.cloneNode(true)));
}

// `data-confirm` asks before a plain form is sent; HTMX forms use `hx-confirm`.
on("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
