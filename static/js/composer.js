// The composer: Enter sends, the message shows at once, and a failure gives the text back.

import * as pictures from "./composer-pictures.js";

const form = document.getElementById("composer");
const { message: box, message_id: messageId } = form.elements;
const sending = document.getElementById("sending");
const COMPOSING_KEY_CODE = 229;
const UPLOAD_MS = 180_000;

let inFlight = null;
let sent = { text: "", files: [] };
let failed = null;
let sendsNext = false;

function setText(text) {
  box.value = text;
  grow();
}

function grow() {
  if (CSS.supports("field-sizing", "content")) return;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
}

function newId() {
  // randomUUID needs HTTPS, which a server at home may not have.
  return `web_${crypto.getRandomValues(new BigUint64Array(2)).join("_")}`;
}

function draft() {
  return { text: box.value.trim(), files: pictures.waiting() };
}

function isEmpty({ text, files }) {
  return !text && !files.length;
}

function isSame(one, other) {
  const { text, files } = one;
  return text === other?.text && files.length === other.files.length && files.every((file, n) => file === other.files[n]);
}

function showSending(text) {
  const entry = Object.assign(document.createElement("article"), { className: "entry entry-mine" });
  entry.append(Object.assign(document.createElement("p"), { className: "entry-text", textContent: text }));
  entry.dataset.id = messageId.value;
  sending.append(entry);
  return entry;
}

function dropStored() {
  for (const entry of [...sending.children]) {
    if (document.querySelector(`[data-sent-as="${entry.dataset.id}"]`)) entry.remove();
  }
}

box.addEventListener("input", grow);
box.addEventListener("keydown", (event) => {
  // Safari ends the composition before its Enter arrives, and only the key code tells.
  const composing = event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
  if (event.key !== "Enter" || event.shiftKey || composing) return;
  event.preventDefault();
  if (!isEmpty(draft())) form.requestSubmit();
});

form.addEventListener("htmx:confirm", (event) => {
  if (isEmpty(draft()) || inFlight) {
    sendsNext = !isEmpty(draft());
    event.preventDefault();
  } else if (!isSame(draft(), failed)) {
    // The same words keep their id, since the attempt that seemed to fail may have arrived.
    messageId.value = newId();
  }
});

form.addEventListener("htmx:configRequest", ({ detail }) => {
  sent = draft();
  for (const file of sent.files) detail.formData.append("pictures", file);
  if (sent.files.length) detail.timeout = UPLOAD_MS;
});

form.addEventListener("htmx:beforeSend", () => {
  inFlight = showSending(sent.text || pictures.placeholder);
  setText("");
  document.getElementById("composer-error").replaceChildren();
  box.focus();
  document.dispatchEvent(new Event("message-sending"));
});

form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  const entry = inFlight;
  const succeeded = xhr.status === 204;
  failed = succeeded ? null : sent;
  if (succeeded) pictures.remove(sent.files);
  // A first message leads to its conversation's page, and a second must not start another.
  if (xhr.getResponseHeader("HX-Redirect")) return;
  inFlight = null;
  dropStored();
  if (!succeeded) {
    entry.remove();
    setText([sent.text, box.value].filter(Boolean).join("\n"));
  } else if (sendsNext && !isEmpty(draft())) {
    setTimeout(() => form.requestSubmit());
  }
  sendsNext = false;
});

document.addEventListener("htmx:afterSwap", dropStored);
document.addEventListener("click", (event) => {
  const words = event.target.closest("[data-try]")?.dataset.try;
  if (!words) return;
  event.preventDefault();
  setText(words);
  box.focus();
});

grow();
if (matchMedia("(pointer: fine)").matches && !location.hash && !location.search) box.focus();

// A switch that could not be saved goes back to its last saved value.
const switches = document.getElementById("switches");
switches?.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  const { uses_story_graph: input } = switches.elements;
  const saved = xhr.status === 204 && !xhr.getResponseHeader("HX-Redirect");
  if (saved) input.defaultChecked = requestConfig.formData.has(input.name);
  else switches.reset();
  switches.querySelector("[role=alert]").hidden = saved;
});
