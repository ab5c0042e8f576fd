// The account pages: guessing the time zone, and copying a secret.

const zones = document.querySelector("[data-guess-zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones?.querySelector(`option[value="${here}"]`)) zones.value = here;

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Browsers offer the clipboard only over HTTPS and on localhost.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else if (!document.execCommand("copy")) return;
  button.textContent = button.dataset.copied;
});
