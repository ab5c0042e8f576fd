// Draws the server's elements where the server put them, over a ring in SVG.

import cytoscape from "../vendor/cytoscape.min.js";
import { dragOnRing } from "./graph-range.js";
import { styles } from "./graph-style.js";

const PADDING = 14;
const ZOOM_BUTTONS = 24;
const LARGEST_FIT = 1.25;

export class Picture {
  constructor(stage, { onSelect, onRange }) {
    const container = stage.querySelector("#graph-canvas");
    const tip = stage.querySelector("#graph-tip");
    const cy = cytoscape({ container, style: styles(), minZoom: 0.15, maxZoom: 3, pixelRatio: Math.max(2, devicePixelRatio), autoungrabify: true, autounselectify: true, boxSelectionEnabled: false });
    Object.assign(this, { cy, stage, ring: stage.querySelector("#graph-ring") });
    dragOnRing(this, onRange);

    cy.on("tap", ({ target }) => {
      tip.hidden = true;
      if (this.isScrolling) return;
      if (target === cy) onSelect("");
      else if (target.data("type")) onSelect(target.hasClass("effect") ? target.data("source") : target.id());
    });
    cy.on("mouseover", "node, edge", ({ target, renderedPosition: at }) => {
      tip.textContent = target.data("text") ?? target.data("label");
      tip.hidden = false;
      const x = Math.min(Math.max(at.x, tip.offsetWidth / 2), cy.width() - tip.offsetWidth / 2);
      Object.assign(tip.style, { left: `${x}px`, top: `${Math.max(at.y - 22, tip.offsetHeight)}px` });
      container.style.cursor = "pointer";
    });
    cy.on("mouseout remove viewport", () => {
      tip.hidden = true;
      container.style.cursor = "";
    });
    cy.on("viewport", () => this.ring.setAttribute("transform", `translate(${cy.pan().x} ${cy.pan().y}) scale(${cy.zoom()})`));
    cy.on("dragpan scrollzoom pinchzoom", () => (this.isMoved = true));
    // The wheel scrolls the page, and zooms only with Ctrl, as a pinch on a touchpad does.
    stage.addEventListener("wheel", (event) => event.ctrlKey || event.metaKey || event.stopPropagation(), true);
    // Cytoscape would keep a swipe that begins on a card. Seeing no move, it takes that for a tap.
    stage.addEventListener("pointerdown", () => (this.isScrolling = false), true);
    stage.addEventListener("touchmove", (event) => {
      this.isScrolling = !cy.userPanningEnabled();
      if (this.isScrolling) event.stopPropagation();
    }, { capture: true, passive: true });
    stage.addEventListener("click", ({ target }) => {
      const factor = target.closest("[data-zoom]")?.dataset.zoom;
      if (factor === undefined) return;
      this.isMoved = Boolean(factor);
      if (factor) cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
      else this.fit();
      this.allowPanning();
    });
    new ResizeObserver(() => {
      cy.resize();
      if (!this.isMoved) this.fit();
    }).observe(container);
    new MutationObserver(() => cy.style(styles())).observe(document.documentElement, { attributeFilter: ["data-bs-theme"] });
  }

  draw({ elements, track, reach, is_narrow: isNarrow }) {
    if (String(track) !== String(this.track)) this.isMoved = false;
    Object.assign(this, { track, reach, isNarrow });
    this.stage.style.setProperty("--shape", isNarrow ? `${reach[0]} / ${reach[1] + ZOOM_BUTTONS}` : "");
    this.stage.classList.toggle("is-narrow", isNarrow);
    this.allowPanning();
    this.cy.elements().remove();
    this.cy.add(structuredClone(elements));
    this.drawRing(this.cy.nodes(".mark").map((mark) => mark.data("along")));
    if (!this.isMoved) this.fit();
    this.cy.container().ariaBusy = null;
  }

  // A tall picture fills a phone's screen, so a finger scrolls the page until it is zoomed.
  allowPanning() {
    this.cy.userPanningEnabled(!this.isNarrow || this.isMoved);
  }

  fit() {
    const { cy, reach } = this;
    if (!cy.width() || !reach) return;
    const room = Math.min((cy.width() - PADDING) / (2 * reach[0]), (cy.height() - PADDING) / (2 * reach[1]));
    cy.viewport({ zoom: Math.min(room, LARGEST_FIT), pan: { x: cy.width() / 2, y: cy.height() / 2 } });
  }

  drawRing(marks) {
    const { track, ring } = this;
    const last = track.length - 1;
    const add = (tag, attributes) => {
      const element = ring.appendChild(document.createElementNS(ring.namespaceURI, tag));
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
      return element;
    };
    const arrow = (at, size) => {
      const [[x0, y0], [x, y]] = [track[at - 1], track[at]];
      const turn = (Math.atan2(y - y0, x - x0) * 180) / Math.PI;
      add("path", { class: "arrow", d: `M${-size} ${-size}L0 0L${-size} ${size}`, transform: `translate(${x} ${y}) rotate(${turn})` });
    };
    // Marks are evenly spaced, so the first is half a space from the start.
    const half = marks[0] ?? 0;
    const now = Math.min(last, Math.round(((marks.at(-1) ?? 0) + half) * last));
    ring.replaceChildren();
    add("path", { class: "future", d: `M${track.slice(now).join("L")}` });
    for (const name of ["band", "past"]) add("path", { class: name, d: `M${track.slice(0, now + 1).join("L")}` });
    marks.slice(0, -1).forEach((along, n) => n % Math.ceil(0.06 / half) || arrow(Math.round((along + half) * last), 4));
    if (now) arrow(now, 6);
    add("text", { x: track[0][0] + 14, y: track[0][1] }).textContent = ring.dataset.start;
    add("text", { x: track[last][0] - 14, y: track[last][1], "text-anchor": "end" }).textContent = ring.dataset.end;
  }

  // Whether all that this selection would light up is drawn.
  has(key) {
    const element = this.cy.getElementById(key);
    return key === "stage" || (element.nonempty() && element.data("is_whole") !== false);
  }

  // Lights the selection and its neighbours, and dims the rest. An event may be inside a fold.
  select(key) {
    const { cy } = this;
    const holds = (element) => element.data("events")?.includes(key);
    const own = cy.getElementById(key);
    const chosen = own.nonempty() ? own : cy.nodes().filter(holds);
    const edges = chosen.edges().union(chosen.connectedEdges().filter((edge) => own.nonempty() || holds(edge)));
    const lit = chosen.union(edges).union(edges.connectedNodes());
    cy.batch(() => {
      cy.elements().removeClass("chosen lit dim");
      if (chosen.empty()) return;
      cy.elements().difference(lit).addClass("dim");
      lit.addClass("lit");
      chosen.addClass("chosen");
    });
  }
}
