// Following one mouse or finger across the week grid, which scrolls when it nears an edge.

const SLACK_PX = 4;
const EDGE_PX = 24;
const SCROLL_PX_PER_MS = 0.4;

const towards = (point, low, high) => (point < low + EDGE_PX ? -1 : point > high - EDGE_PX ? 1 : 0);

/**
 * Calls `onMove(days, minutes)` with the distance from where `press` began. Resolves to "dropped",
 * "cancelled", or "clicked" if the pointer never left its place.
 */
export function follow(grid, block, press, onMove) {
  const origin = grid.placeAt(press);
  const listening = new AbortController();
  let pointer, frame, lastFrameAt;

  function report() {
    const place = grid.placeAt(pointer);
    onMove(place.day - origin.day, place.minute - origin.minute);
  }

  function scroll(time) {
    const view = grid.view;
    const distance = Math.min(time - (lastFrameAt ?? time), 50) * SCROLL_PX_PER_MS;
    lastFrameAt = time;
    grid.scrollBy(
      distance * towards(pointer.clientX, view.left, view.right),
      distance * towards(pointer.clientY, view.top, view.bottom),
    );
    report();
    frame = requestAnimationFrame(scroll);
  }

  return new Promise((resolve) => {
    const options = { signal: listening.signal };
    const on = (name, listener) =>
      document.addEventListener(name, (event) => event.pointerId === press.pointerId && listener(event), options);

    function finish(outcome) {
      listening.abort();
      cancelAnimationFrame(frame);
      resolve(outcome);
    }

    block.setPointerCapture(press.pointerId);
    on("pointermove", (event) => {
      if (!pointer && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLACK_PX) return;
      pointer = event;
      frame ??= requestAnimationFrame(scroll);
      report();
    });
    on("pointerup", () => finish(pointer ? "dropped" : "clicked"));
    on("pointercancel", () => finish("cancelled"));
  });
}
