// Keeps the newest entry in view, unless the reader has scrolled up or followed a link to one.

const flow = document.getElementById("flow");
const scroller = flow.parentElement;
const menu = document.querySelector(".thread-menu");
const NEAR_END_PX = 80;
const on = (name, listener) => document.addEventListener(name, listener);
const linkedId = () => location.hash.match(/^#entry-(\w+)$/)?.[1];
const fromEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;

let following = !linkedId();
let lastTop = scroller.scrollTop;
scroller.addEventListener("scroll", () => {
  // Its own scrolling is reported late, when more may have arrived, so only going up lets go.
  if (fromEnd() < NEAR_END_PX) following = true;
  else if (scroller.scrollTop < lastTop || linkedId()) following = false;
  lastTop = scroller.scrollTop;
});
on("message-sending", () => (following = true));
const sizes = new ResizeObserver(() => {
  if (following && flow.querySelector("#timeline .entry")) scroller.scrollTop = scroller.scrollHeight;
});
sizes.observe(flow);
sizes.observe(scroller);

// Earlier entries arrive above what is being read, which must stay where it is.
on("htmx:beforeSwap", ({ detail }) => {
  if (!detail.target.matches("[data-earlier]")) return;
  const distance = scroller.scrollHeight - scroller.scrollTop;
  queueMicrotask(() => (scroller.scrollTop = scroller.scrollHeight - distance));
});

// A link may name an entry from before those that the page holds.
function openLinked() {
  const id = linkedId();
  const url = new URL(location);
  if (!id || document.getElementById(`entry-${id}`) || url.searchParams.get("at") === id) return;
  url.searchParams.set("at", id);
  location.replace(url);
}
addEventListener("hashchange", openLinked);
openLinked();

on("click", ({ target }) => {
  if (!menu?.open || target.closest("#thread-menu")) return;
  menu.open = false;
  if (menu.contains(target)) menu.firstElementChild.focus();
});
on("keydown", ({ key }) => key === "Escape" && menu?.removeAttribute("open"));
