// Choosing a time range by dragging along the ring with a mouse. A finger scrolls instead.

const GRIP = 14;

export function dragOnRing(picture, onRange) {
  const { cy, ring } = picture;
  let drag;

  // The nearest point of the track, and how many pixels away it is.
  function nearest({ x, y }) {
    const distances = picture.track.map((point) => Math.hypot(point[0] - x, point[1] - y));
    const least = Math.min(...distances);
    return { at: distances.indexOf(least), pixels: least * cy.zoom() };
  }

  // A drag that begins or ends on a mark takes that mark, whichever side of its middle that was.
  function marksBetween(low, high) {
    const [[x0, y0], [x1, y1]] = picture.track;
    const slack = GRIP / cy.zoom() / Math.hypot(x1 - x0, y1 - y0);
    return cy.nodes(".mark").filter((mark) => {
      const at = mark.data("along") * (picture.track.length - 1);
      return low - slack <= at && at <= high + slack;
    });
  }

  cy.on("mousedown", ({ position, originalEvent }) => {
    if (!picture.track || originalEvent.button) return;
    const { at, pixels } = nearest(position);
    if (pixels > GRIP) return;
    drag = { from: at, ends: [at, at], arc: ring.appendChild(document.createElementNS(ring.namespaceURI, "path")) };
    drag.arc.classList.add("chosen");
    cy.userPanningEnabled(false);
  });
  cy.on("mousemove", ({ position }) => {
    if (!drag) return;
    drag.ends = [drag.from, nearest(position).at].sort((a, b) => a - b);
    drag.arc.setAttribute("d", `M${picture.track.slice(drag.ends[0], drag.ends[1] + 1).join("L")}`);
  });
  addEventListener("mouseup", () => {
    if (!drag) return;
    const { arc, ends } = drag;
    const marks = arc.getTotalLength() * cy.zoom() > 2 * GRIP ? marksBetween(...ends) : [];
    arc.remove();
    drag = undefined;
    picture.allowPanning();
    if (marks.length) onRange(marks.first().id(), marks.last().id());
  });
}
