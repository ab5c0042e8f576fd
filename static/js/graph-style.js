// How the graph's elements look, in the colours that graph.css gives the present theme.

const HUES = 6;

export function styles() {
  const page = getComputedStyle(document.body);
  const colour = (name) => page.getPropertyValue(`--${name}`).trim();
  const [paper, ink, faint, muted, warning, accent] = ["paper", "ink", "faint", "muted", "warning", "hue-0"].map(colour);
  const hues = Array.from({ length: HUES }, (_, n) => colour(`hue-${n}`));
  const hue = (node) => hues[node.data("hue") % HUES];
  const font = { "font-family": page.fontFamily.replaceAll('"', ""), color: ink };
  const beside = {
    "text-margin-x": (node) => node.data("label_at").x - node.position("x"),
    "text-margin-y": (node) => node.data("label_at").y - node.position("y"),
  };
  const rules = {
    node: { ...font, label: "data(label)", width: "data(width)", height: "data(height)", "font-size": 13, "text-valign": "center", "text-wrap": "wrap", "text-max-width": 999, "line-height": 1.25, "overlay-opacity": 0 },
    "node[label_at]": beside,
    ".head, .hub": { "background-color": hue, "font-weight": 600 },
    ".head": { shape: "round-rectangle", "corner-radius": 12, color: paper },
    ".hub": { "outline-width": 4, "outline-color": hue, "outline-opacity": 0.2 },
    ".card, .dot": { "background-color": (node) => mix(hue(node), paper, 0.1), "border-color": (node) => mix(hue(node), paper, 0.55), "border-width": 1 },
    ".card": { shape: "round-rectangle", "corner-radius": 7 },
    ".dot": { label: "", "background-color": hue, "border-color": hue, "border-width": 1.5 },
    ".dot.open_item": { shape: "diamond" },
    ".card.open_item, .dot.open_item": { "background-color": paper },
    ".card.disputed, .dot.disputed": { "border-color": warning, "border-style": "double", "border-width": 4 },
    "node.confirmed": { "border-color": hue, "border-width": 2.5 },
    ".replaced, .resolved, .card.withdrawn, .dot.withdrawn": { "background-color": paper, "border-color": muted, "border-style": "dashed", "border-width": 1, color: muted },
    ".mark": { width: 11, height: 11, "font-size": 11, color: muted, "background-color": accent, "border-color": paper, "border-width": 2, "text-events": "yes" },
    ".mark.open_item": { shape: "diamond", width: 15, height: 15 },
    ".fold": { width: 24, height: 24, "background-image": (node) => count(node.data("events").length, paper), "background-fit": "contain" },

    edge: { ...font, width: 1.2, "font-size": 11, "curve-style": "straight", "line-color": muted, "target-arrow-color": muted, "arrow-scale": 0.85, "overlay-opacity": 0, "text-events": "yes", "text-background-color": paper, "text-background-opacity": 1, "text-background-padding": 1 },
    ".branch": { "line-color": (edge) => mix(hue(edge.target()), paper, 0.5) },
    ".tie": { width: 1.5, "target-arrow-shape": "triangle" },
    ".tie[label_at]": { label: "data(label)", color: muted, "z-index": 2 },
    ".contradicts, .may_replace": { "line-color": warning, "target-arrow-color": warning, color: warning },
    "edge.confirmed": { width: 2.5 },
    ".effect": { "line-color": accent, "line-style": "dashed", "line-dash-pattern": [2, 4], width: 1.5, display: "none" },
    ".aside": { display: "none" },

    "node.dim": { opacity: 0.33 },
    ".mark.dim": { opacity: 1, "background-color": mix(accent, paper, 0.4) },
    ".head.dim": { opacity: 1, "background-color": (node) => mix(hue(node), paper, 0.12), color: (node) => mix(hue(node), paper, 0.55) },
    "edge.dim": { opacity: 0.15 },
    "edge.lit": { display: "element" },
    ".tie.lit[^label_at]": { label: "data(label)", "text-margin-y": -15 },
    "edge.chosen": { label: "data(label)", width: 3, color: accent, "line-color": accent, "target-arrow-color": accent },
    ".mark.lit": { color: ink, "font-weight": 600, "outline-width": 3, "outline-color": accent, "outline-opacity": 0.3 },
    "node.chosen": { "outline-width": 3, "outline-offset": 2, "outline-color": accent, "outline-opacity": 0.9 },
  };
  const routed = (selector, route, names) => ({ selector, style: Object.fromEntries(names.map((name) => [name, (edge) => route(edge)[name]])) });
  const path = ["curve-style", "edge-distances", "source-endpoint", "target-endpoint"];
  return [
    ...Object.entries(rules).map(([selector, style]) => ({ selector, style })),
    routed(".tie[label_at]", throughLabel, [...path, "control-point-weights", "control-point-distances"]),
    routed(".branch", branch, [...path, "segment-weights", "segment-distances"]),
  ];
}

// A curve whose middle, where its label is drawn, is at the place that the server kept free.
function throughLabel(edge) {
  const at = edge.data("label_at");
  const [from, to] = [edge.source(), edge.target()].map((node) => facing(node, at));
  const control = { x: 2 * at.x - (from.x + to.x) / 2, y: 2 * at.y - (from.y + to.y) / 2 };
  const [weight, distance] = relative(from, to, control);
  return { "curve-style": "unbundled-bezier", ...ends(edge, from, to), "control-point-weights": weight, "control-point-distances": distance };
}

// A card hangs from its story's heading by an elbow. A dot is a plain spoke.
function branch(edge) {
  const [card, head] = [edge.source(), edge.target()];
  const from = { x: card.position("x") - card.data("width") / 2, y: card.position("y") };
  const to = { x: head.position("x") - head.data("width") / 2 + 9, y: head.position("y") };
  const isBelow = Math.abs(from.x - to.x) < 20;
  const [weight, distance] = relative(from, to, isBelow ? { x: to.x, y: from.y } : { x: from.x - 7, y: to.y });
  const elbow = { "segment-weights": weight, "segment-distances": distance };
  if (card.hasClass("card")) return { "curve-style": "segments", ...ends(edge, from, to), ...elbow };
  return { "curve-style": "straight", ...ends(edge, card.position(), head.position()), ...elbow };
}

function facing(node, at) {
  const { x, y } = node.position();
  const [across, down] = [node.data("width") / 2, node.data("height") / 2];
  return Math.abs(at.x - x) > across ? { x: x + Math.sign(at.x - x) * across, y } : { x, y: y + Math.sign(at.y - y) * down };
}

function ends(edge, from, to) {
  const offset = (node, { x, y }) => `${(x - node.position("x")).toFixed(1)}px ${(y - node.position("y")).toFixed(1)}px`;
  return { "edge-distances": "endpoints", "source-endpoint": offset(edge.source(), from), "target-endpoint": offset(edge.target(), to) };
}

// A point as Cytoscape wants it: how far along the line between two others, and how far off it.
function relative(from, to, point) {
  const [dx, dy, x, y] = [to.x - from.x, to.y - from.y, point.x - from.x, point.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  return [(x * dx + y * dy) / length ** 2, (y * dx - x * dy) / length];
}

function mix(colour, base, share) {
  const channels = (hex) => hex.slice(1).match(hex.length > 4 ? /../g : /./g).map((part) => parseInt(part.padEnd(2, part), 16));
  const under = channels(base);
  return `rgb(${channels(colour).map((value, n) => Math.round(value * share + under[n] * (1 - share)))})`;
}

// A node has one label, and a fold's is its date, so its count is a picture.
function count(number, fill) {
  const text = `<text x="48" y="64" text-anchor="middle" font-family="sans-serif" font-size="46" font-weight="700" fill="${fill}">${number}</text>`;
  return `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96">${text}</svg>`)}`;
}
