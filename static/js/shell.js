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
on("close-dialog", ({ detail }) => dialog.close(detail?.value));
on("click", ({ target }) => {
  if (target.closest("[data-close-dialog]")) dialog.close();
  target.closest(".toast-note")?.remove();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  // A dialog that is the whole page has nothing behind it to go back to.
  if (dialog.closest("main")) {
    const section = document.querySelector(".rail-link[aria-current]") ?? document.querySelector(".rail-link");
    location.assign(dialog.returnValue || section.href);
    return;
  }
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

// The rail polls for the number of waiting cards, so that a page of them need not.
const inboxCount = document.getElementById("inbox-count");
let lastCount = inboxCount?.textContent;
on("htmx:oobAfterSwap", () => {
  if (inboxCount?.textContent === lastCount) return;
  lastCount = inboxCount.textContent;
  document.body.dispatchEvent(new Event("count-changed"));
});

// `data-confirm` asks before a plain form is sent; HTMX forms use `hx-confirm`.
on("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// What may scroll sideways must be within the keyboard's reach.
function makeScrollersFocusable() {
  const wide = "pre, .table-responsive, :is(.entry-prose, .knowledge-text) table";
  for (const element of document.querySelectorAll(`:is(${wide}):not([tabindex])`)) element.tabIndex = 0;
}
on("htmx:load", makeScrollersFocusable);
makeScrollersFocusable();

const openTab = document.querySelector(".tabs-many [aria-current]");
openTab?.parentElement.scrollTo({ left: openTab.offsetLeft - (innerWidth - openTab.offsetWidth) / 2 });
