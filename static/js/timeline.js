// Keeps the newest entry in view, unless the reader has scrolled up or followed a link to one.

const timeline = document.getElementById("timeline");
if (timeline) {
  const scroller = timeline.parentElement;
  const NEAR_END_PX = 80;
  let following = !location.hash.startsWith("#entry-");

  scroller.addEventListener("scroll", () => {
    following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
  });
  new ResizeObserver(() => {
    if (following) scroller.scrollTop = scroller.scrollHeight;
  }).observe(timeline);
}
