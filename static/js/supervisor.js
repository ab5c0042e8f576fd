// The Supervisor's tabs: an unfinished scope, and refreshes that fail.

const scope = document.getElementById("scope");

function checkScope(event) {
  const chosen = new FormData(scope);
  const missing = {
    reach: !chosen.has("reach"),
    project_ids: chosen.get("reach") === "projects" && !chosen.has("project_ids"),
    sources: !chosen.has("sources"),
  };
  for (const button of document.querySelectorAll("button[name=review]")) {
    button.disabled = Object.values(missing).includes(true);
  }
  if (!event) return;
  for (const [name, isMissing] of Object.entries(missing)) {
    document.getElementById(`${name}-note`).hidden = !isMissing;
  }
}

if (scope) {
  scope.addEventListener("change", checkScope);
  checkScope();
  // Once open it no longer sticks, and its own place may be far above.
  const chooser = scope.closest("details");
  chooser.firstElementChild.addEventListener("click", () => chooser.open || scrollTo(0, 0));
}

document.addEventListener("htmx:beforeRequest", ({ detail: { elt, xhr, target, requestConfig } }) => {
  const notice = elt.closest("[data-keeps]")?.querySelector("[data-failed]");
  if (!notice || requestConfig.verb !== "get" || target.id === "dialog") return;
  target.ariaBusy = "true";
  xhr.addEventListener("loadend", () => {
    target.ariaBusy = null;
    notice.hidden = xhr.status >= 200 && xhr.status < 300;
    notice.querySelector("[data-retry]").onclick = (click) => {
      if (!elt.isConnected) return;
      click.preventDefault();
      htmx.ajax("GET", requestConfig.path, { source: elt, target });
    };
  });
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".more > summary")) document.querySelector(".more[open]")?.removeAttribute("open");
});
