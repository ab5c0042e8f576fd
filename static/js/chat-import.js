// The chat import page: progress while an import runs, and a new preview for another channel.

const byId = (id) => document.getElementById(id);

document.addEventListener("htmx:beforeRequest", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.triggeringEvent?.submitter?.id !== "save-import") return;
  const box = byId("import-progress");
  const ask = () => htmx.ajax("GET", box.dataset.url, { source: box, target: box });
  const timer = setInterval(ask, 1000);
  byId("unsaved").hidden = true;
  xhr.addEventListener("loadend", () => clearInterval(timer));
});

document.addEventListener("htmx:afterSwap", () => {
  if (byId("undated")) byId("dates").open = true;
});

document.addEventListener("change", ({ target }) => {
  // Another file may not have the channel that was chosen for the last.
  if (target.id === "file") byId("channel")?.setAttribute("disabled", "");
  if (target.id === "channel") byId("upload").requestSubmit();
});
