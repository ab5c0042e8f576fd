// The story graph's page. The address holds its state, and the picture is an optional extra.

const byId = (id) => document.getElementById(id);
const graph = byId("graph");
const selected = (url = location) => new URLSearchParams(url.search).get("select") ?? "";
// A merged entity keeps its address, so that undoing the merge comes back to it.
const lit = () => drawing.merged[selected()] ?? selected();
const phone = matchMedia("(max-width: 600px)");
let picture, drawing, pending, openerId;
let drawnFor = withoutSelection(location);

function withoutSelection(url) {
  const query = new URLSearchParams(url.search);
  query.delete("select");
  query.sort();
  return String(query);
}

function address(base, changes) {
  const url = new URL(base);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  url.hash = "";
  return url;
}

// Shows an address: only its details if the picture can stay, and else every part of the page.
async function show(url, { push = true, keepDetails = false } = {}) {
  const key = selected(url);
  const stays = !keepDetails && withoutSelection(url) === drawnFor && (!key || picture?.has(key));
  const details = byId("graph-details");
  pending?.abort();
  const { signal } = (pending = new AbortController());
  (stays ? details : graph).ariaBusy = "true";
  try {
    const headers = stays ? { "HX-Request": "true" } : {};
    const response = await fetch(stays ? details.dataset.url + url.search : address(url, { narrow: phone.matches }), { signal, headers });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.redirected || response.headers.has("HX-Redirect")) return location.assign(url);
    if (response.status === 400) return refuse(page.querySelector("p[role=alert], .toast-note").textContent);
    if (!response.ok) throw new Error(response.statusText);
    if (!stays && !page.getElementById("graph")) return location.assign(url);
    if (push && url.href !== location.href) history.pushState(null, "", url);
    const focused = document.activeElement.id;
    if (!stays) replaceParts(page);
    if (!keepDetails) {
      details.replaceChildren(...(stays ? page.body : page.getElementById("graph-details")).childNodes);
      htmx.process(details);
      byId("selected").scrollTop = 0;
    }
    byId("graph-failed").hidden = byId("graph-refused").hidden = true;
    if (!stays) read();
    markSelection();
    picture?.select(lit());
    byId(focused)?.focus({ preventScroll: true });
    return true;
  } catch (error) {
    if (error.name === "AbortError") return false;
    byId("graph-failed").hidden = false;
    byId("graph-failed").querySelector("a").href = url;
  } finally {
    if (!signal.aborted) details.ariaBusy = graph.ariaBusy = null;
  }
}

function refuse(reason) {
  Object.assign(byId("graph-refused"), { textContent: reason, hidden: false });
  byId("graph-refused").scrollIntoView({ block: "nearest" });
}

const redraw = () => show(new URL(location), { push: false, keepDetails: true });

function replaceParts(page) {
  const scrollers = () => graph.querySelectorAll(".graph-list section > ul");
  const tops = [...scrollers()].map((list) => list.scrollTop);
  for (const part of graph.querySelectorAll("[data-part]")) {
    part.replaceChildren(...page.getElementById(part.id).childNodes);
  }
  scrollers().forEach((list, n) => (list.scrollTop = tops[n]));
}

function markSelection() {
  graph.toggleAttribute("data-selected", Boolean(selected()));
  for (const link of byId("graph-list").querySelectorAll("[data-select]")) {
    link.ariaCurrent = link.dataset.select === lit() ? "true" : null;
  }
}

// Someone who came from the picture by hand goes back to it, and not down to the list.
async function close({ byPointer = false } = {}) {
  const key = selected();
  if (!(await show(address(location, { select: "" })))) return;
  const opener = byId(openerId);
  (opener ?? byId(`pick-${key}`))?.focus({ preventScroll: byPointer && !opener });
}

// Each slider stands on one of the server's stops. At its far end, it sets no limit.
const SLIDERS = { replay: "as_of", "range-from": "from", "range-to": "to" };

function read() {
  drawnFor = withoutSelection(location);
  drawing = JSON.parse(byId("graph-drawing").textContent);
  const { stops } = drawing;
  for (const [id, name] of Object.entries(SLIDERS)) {
    const slider = byId(id);
    const value = byId(`time-${name}`).getAttribute("value");
    slider.max = Math.max(stops.length - 1, 0);
    slider.disabled = stops.length < 2;
    if (slider.matches(":active")) continue;
    if (name === "from") slider.value = stops.filter(({ start }) => start < value).length;
    else slider.value = stops.filter(({ start }) => !value || start <= value).length - 1;
  }
  paintSliders();
  picture?.draw(drawing);
}

function paintSliders() {
  for (const [id, name] of Object.entries(SLIDERS)) {
    const slider = byId(id);
    slider.ariaValueText = drawing.stops[slider.value]?.label;
    byId("graph-handles").style.setProperty(`--${name}`, `${(100 * slider.value) / (+slider.max || 1)}%`);
  }
  // When the handles meet, the one that has room to move must be on top.
  const from = byId("range-from");
  from.style.zIndex = from.value > from.max / 2 ? 1 : "";
}

function slid({ id, value, max }) {
  const name = SLIDERS[id];
  const { start, end } = drawing.stops[value];
  return address(location, { [name]: name === "from" ? value > 0 && start : value !== max && end });
}

function submit(form) {
  const url = new URL(form.action);
  url.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  show(address(url, { select: selected() }));
}

const isOurs = (target) => !target.closest("#selected");

function listen() {
  graph.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-select], a[data-go]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.id === "graph-back") return close({ byPointer: event.detail > 0 });
    if (isOurs(link) && link.dataset.select) openerId = link.id;
    const shown = await show(address(link.href, { select: link.dataset.select ?? selected() }));
    if (shown && link.dataset.select) byId("selected").focus();
  });
  graph.addEventListener("submit", (event) => {
    if (!isOurs(event.target)) return;
    event.preventDefault();
    submit(event.target);
  });
  let timer;
  graph.addEventListener("input", ({ target }) => {
    if (!(target.id in SLIDERS)) return;
    const [from, to] = [byId("range-from"), byId("range-to")];
    if (+from.value > +to.value) target.value = (target === from ? to : from).value;
    paintSliders();
    const label = (slider) => drawing.stops[slider.value].label;
    if (target.id === "replay") {
      byId("graph-as-of").firstElementChild.textContent = byId("graph-as-of").dataset.text.replace("{}", label(target));
    } else byId("graph-period").textContent = `${label(from)} – ${label(to)}`;
    clearTimeout(timer);
    timer = setTimeout(() => show(slid(target)), 120);
  });
  graph.addEventListener("change", ({ target }) => {
    if (target.matches("#graph-bar select")) submit(target.form);
  });
  graph.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && selected() && !event.target.matches("input, textarea, select")) close();
    const list = event.target.closest("[data-arrows]");
    if (list && step(list, event)) event.preventDefault();
  });
  addEventListener("popstate", () => show(address(location, {}), { push: false }));
  document.body.addEventListener("story-changed", () => redraw());
  phone.addEventListener("change", () => redraw());
}

// Up and down go through a list, and left and right from one list to the next.
function step(list, { key, target }) {
  const section = target.closest("section") ?? list;
  const links = [...section.querySelectorAll("a")];
  const next = {
    ArrowDown: links[links.indexOf(target) + 1],
    ArrowUp: links[links.indexOf(target) - 1],
    Home: links[0],
    End: links.at(-1),
    ArrowRight: section !== list && section.nextElementSibling?.querySelector("a"),
    ArrowLeft: section !== list && section.previousElementSibling?.querySelector("a"),
  }[key];
  if (next) next.focus();
  return next;
}

if (graph) {
  listen();
  read();
  markSelection();
  try {
    const { Picture } = await import("./graph-picture.js");
    picture = new Picture(byId("graph-stage"), {
      onSelect(key) {
        openerId = "";
        if (key !== selected()) show(address(location, { select: key }));
      },
      onRange: (first, last) => show(address(location, { from: drawing.spans[first].start, to: drawing.spans[last].end })),
    });
    // The page comes laid out for a wide screen, since the server cannot see this one.
    if (phone.matches) await redraw();
    picture.draw(drawing);
    picture.select(lit());
  } catch {
    picture = null;
    byId("graph-stage").hidden = true;
    byId("graph-unloaded").hidden = false;
  }
}
