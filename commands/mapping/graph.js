// The canvas: what is drawn on it, and the camera that looks at it.

const MOST_TIES = 350;
const MOST_LABELS = 160;
const MOST_SCALE = 14;
const FITTED_SCALE = 2.4;
const DETAIL_SCALE = 0.7; // Below it, single facts are hard to tell apart.
const TEXT_SCALE = 4.5; // From here on, facts show their text.
const DIMMED = 0.2;
const BACKGROUND = 0.75; // One selected fact has its ring, and needs less help to stand out.
const FEW = 30; // More lines than this from one place, or in one colour, are a tangle.
const FLIGHT_MS = 420;

class Graph {
  /** The point in the middle of the canvas, and the pixels to a unit. */
  view = { x: 0, y: 0, scale: 1 };
  /** `lit` holds the facts and groups that stand out; null if all do. */
  lit = null;
  selected = null;
  hovered = null;
  labels = [];

  /** `look` gives `theme` and `colourOf(thing)`; `covered()` is the width that hides the canvas's right side. */
  constructor(canvas, layout, look, covered) {
    Object.assign(this, layout, { canvas, look, covered, pen: canvas.getContext("2d") });
    this.resize();
  }

  resize() {
    [this.width, this.height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.canvas.width = Math.round(this.width * devicePixelRatio);
    this.canvas.height = Math.round(this.height * devicePixelRatio);
    this.draw();
  }

  onScreen({ x, y }) {
    const { view } = this;
    return { x: (x - view.x) * view.scale + this.width / 2, y: (y - view.y) * view.scale + this.height / 2 };
  }

  /** The view that shows all these things in the uncovered part of the canvas. */
  framing(things, mostScale) {
    const edge = (axis, sign) =>
      sign * things.reduce((most, it) => Math.max(most, sign * it[axis] + it.radius), -Infinity);
    const [left, right, top, bottom] = [edge("x", -1), edge("x", 1), edge("y", -1), edge("y", 1)];
    const room = { x: Math.max(80, this.width - this.covered() - 90), y: Math.max(80, this.height - 130) };
    const scale = Math.min(mostScale, room.x / (right - left), room.y / (bottom - top));
    return { x: (left + right + this.covered() / scale) / 2, y: (top + bottom + 64 / scale) / 2, scale };
  }

  fit(animated = true) {
    if (this.hubs.length) this.flyTo(this.framing(this.hubs, FITTED_SCALE), animated);
    this.fitted = true;
  }

  /** Moves only if these things are out of sight, or too small to tell apart. */
  reveal(things) {
    const wanted = this.framing(things, Math.max(this.view.scale, 1.6));
    const isTooSmall = this.view.scale < Math.min(DETAIL_SCALE, wanted.scale);
    if (isTooSmall || !things.every((thing) => this.isInSight(thing))) this.flyTo(wanted);
  }

  flyTo(goal, animated = true) {
    const [start, began] = [this.view, performance.now()];
    if (!animated || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.moveTo(goal);
    const step = () => {
      const done = 1 - (1 - Math.min(1, (performance.now() - began) / FLIGHT_MS)) ** 3;
      const between = (key) => start[key] + (goal[key] - start[key]) * done;
      this.view = { x: between("x"), y: between("y"), scale: start.scale * (goal.scale / start.scale) ** done };
      this.draw();
      if (done < 1) this.flight = requestAnimationFrame(step);
    };
    this.moveTo(start);
    this.flight = requestAnimationFrame(step);
  }

  moveTo(view) {
    cancelAnimationFrame(this.flight);
    Object.assign(this, { view, fitted: false });
    this.redraw();
  }

  pan(right, down) {
    const { x, y, scale } = this.view;
    this.moveTo({ x: x - right / scale, y: y - down / scale, scale });
  }

  isInSight(thing) {
    const { x, y } = this.onScreen(thing);
    return x > 30 && y > 30 && x < this.width - this.covered() - 30 && y < this.height - 70;
  }

  pivot() {
    const middle = { x: (this.width - this.covered()) / 2, y: this.height / 2 };
    return this.selected && this.isInSight(this.selected) ? this.onScreen(this.selected) : middle;
  }

  /** The view after zooming about a point of the canvas. */
  zoomed(factor, about = this.pivot()) {
    const { x, y, scale: before } = this.view;
    const least = this.framing(this.hubs, FITTED_SCALE).scale / 2;
    const scale = Math.max(least, Math.min(MOST_SCALE, before * factor));
    const shift = 1 / before - 1 / scale;
    return { x: x + (about.x - this.width / 2) * shift, y: y + (about.y - this.height / 2) * shift, scale };
  }

  /** The label, dot or group under a point of the canvas. */
  thingAt({ x, y }) {
    const label = this.labels.find((box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
    const distance = (thing) => {
      const spot = this.onScreen(thing);
      return Math.hypot(spot.x - x, spot.y - y);
    };
    let [best, least] = [null, 4];
    for (const thing of [...facts, ...groups]) {
      const gap = distance(thing) - this.sizeOf(thing);
      if (gap < least) [best, least] = [thing, gap];
    }
    return label?.thing ?? best ?? this.hubs.find((hub) => distance(hub) < hub.radius * this.view.scale) ?? null;
  }

  /** A mark's radius in pixels. Close up it grows more slowly than the map, which leaves room for text. */
  sizeOf(thing) {
    const { scale } = this.view;
    return (thing.residents?.length ? 5 : thing.radius) * (scale > 1 ? scale ** 0.5 : Math.max(scale, 0.22));
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => this.draw());
  }

  draw() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    const { pen } = this;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    const visible = this.hubs.filter((hub) => {
      const [{ x, y }, reach] = [this.onScreen(hub), hub.reach * this.view.scale];
      return x > -reach && y > -reach && x < this.width + reach && y < this.height + reach;
    });
    this.drawTies();
    for (const hub of visible) this.drawDisc(hub);
    this.drawLinks();
    for (const hub of visible) {
      for (const fact of hub.residents) this.drawFact(fact);
      for (const group of [hub, ...hub.moons]) this.drawGroup(group);
    }
    for (const thing of [this.selected, this.hovered].filter(Boolean)) {
      this.circle(thing, this.sizeOf(thing) + 4.5);
      this.stroke(this.look.theme.ink, thing === this.selected ? 1 : 0.45, 1.5);
    }
    this.drawLabels(visible);
  }

  strengthOf(thing) {
    if (!this.lit || this.lit.has(thing)) return 1;
    return this.selected && isFact(this.selected) ? BACKGROUND : DIMMED;
  }

  drawTies() {
    for (const { from, to, weight } of this.ties.slice(0, MOST_TIES * Math.min(1, this.view.scale))) {
      const strength = Math.min(this.strengthOf(from), this.strengthOf(to));
      this.curve(from, to, this.look.theme.faint, 0.1 + 0.22 * strength, Math.min(2.5, 0.5 + Math.sqrt(weight) / 3));
    }
  }

  drawDisc(hub) {
    const { pen } = this;
    const [colour, strength] = [this.look.colourOf(hub), Math.max(0.4, this.strengthOf(hub))];
    this.circle(hub, hub.radius * this.view.scale);
    this.fill(this.look.theme.ground, 0.8);
    this.fill(colour, 0.1 * strength);
    this.stroke(colour, 0.22 * strength, 1);
    if (this.view.scale < DETAIL_SCALE) return;
    const centre = this.onScreen(hub);
    pen.beginPath();
    for (const thing of hub.residents.length <= FEW ? hub.residents : []) {
      const end = this.onScreen(thing);
      pen.moveTo(centre.x, centre.y);
      pen.lineTo(end.x, end.y);
    }
    this.stroke(colour, 0.3 * this.strengthOf(hub), 1);
  }

  drawLinks() {
    for (const moon of this.view.scale < DETAIL_SCALE ? [] : this.moons) {
      this.curve(moon, moon.facts[0], this.look.colourOf(moon), 0.22 * this.strengthOf(moon), 1);
    }
    for (const thing of new Set([this.selected, this.hovered].filter(Boolean))) {
      const ends = isFact(thing) ? thing.groups : thing.facts.filter((fact) => fact.home !== thing);
      for (const end of ends.slice(0, MOST_TIES)) {
        this.curve(thing, end, this.look.colourOf(isFact(thing) ? end : thing), ends.length > FEW ? 0.25 : 0.7, 1.3);
      }
    }
    const isLit = ({ a, b }) => (this.lit ? this.lit.has(a) && this.lit.has(b) : conflicts.length <= FEW);
    const disputes = conflicts.filter(isLit).slice(0, MOST_TIES);
    for (const { a, b } of disputes) this.curve(a, b, this.look.theme.danger, disputes.length > FEW ? 0.4 : 0.9, 1.4);
  }

  drawFact(fact) {
    const { theme } = this.look;
    const strength = this.strengthOf(fact);
    // In a large store, what was looked for must not be lost among the rest.
    const size = Math.max(this.sizeOf(fact), this.lit?.has(fact) ? 2.4 : 0);
    const colour = fact.status === "ended" ? theme.faint : this.look.colourOf(fact);
    if (fact.doubts.length) {
      this.circle(fact, size * 0.85);
      this.fill(theme.ground, 1);
      this.stroke(colour, strength, Math.max(0.7, size * 0.38));
    } else {
      this.circle(fact, size);
      this.fill(colour, strength * (fact.status === "ended" ? 0.6 : 1));
    }
    if (fact.conflicts.length) {
      this.circle(fact, size * 1.25 + 1);
      this.stroke(theme.danger, strength, Math.min(1.6, size * 0.6));
    }
  }

  /** A diamond: solid for a name, open for a word or a theme. */
  drawGroup(group) {
    const { pen } = this;
    const [{ x, y }, size, colour] = [this.onScreen(group), this.sizeOf(group) * 1.15, this.look.colourOf(group)];
    pen.beginPath();
    for (const [right, down] of [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
    ])
      pen.lineTo(x + right * size, y + down * size);
    pen.closePath();
    this.fill(this.look.theme.ground, 1);
    if (group.kind === "name") this.fill(colour, this.strengthOf(group) * (group.residents.length ? 1 : 0.7));
    if (group.residents.length) this.stroke(colour, this.strengthOf(group), Math.min(1.6, size / 3));
  }

  /** The most important first; a label that would cover another is left out. */
  drawLabels(visible) {
    const { scale } = this.view;
    const moons = visible.flatMap((hub) => hub.moons).filter((moon) => scale > 2.2 || this.lit?.has(moon));
    const texts = scale < TEXT_SCALE ? [] : visible.flatMap((hub) => hub.residents);
    const hubs = visible.filter((hub) => hub.radius * scale > 13 || scale > DETAIL_SCALE || this.lit?.has(hub));
    const wanted = [...hubs, ...texts, ...moons];
    this.labels = [];
    for (const thing of wanted.sort((a, b) => this.strengthOf(b) - this.strengthOf(a))) {
      if (this.labels.length < MOST_LABELS) this.drawLabel(thing);
    }
  }

  drawLabel(thing) {
    const {
      pen,
      look: { theme },
    } = this;
    const isHub = thing.residents?.length > 0;
    const pixels = isHub ? Math.min(15, 10.5 + (thing.radius * this.view.scale) / 28) : 11.5;
    const text = cut((thing.label ?? thing.text).replace(/\s+/g, " "), isFact(thing) ? 36 : 18);
    const spot = this.onScreen(thing);
    const top = spot.y + (isHub ? thing.radius * this.view.scale : this.sizeOf(thing)) + 3;
    if (spot.x < -150 || spot.x > this.width + 150 || top < -20 || top > this.height) return;
    pen.font = `${isHub ? 600 : 400} ${Math.round(pixels * 2) / 2}px ${theme.font}`;
    const half = pen.measureText(text).width / 2 + 3;
    const box = { thing, left: spot.x - half, right: spot.x + half, top, bottom: top + pixels + 3 };
    const covers = (other) =>
      box.left < other.right && box.right > other.left && box.top < other.bottom && box.bottom > other.top;
    if (this.labels.some(covers)) return;
    this.labels.push(box);
    const globalAlpha = Math.max(0.45, this.strengthOf(thing));
    const fillStyle = isHub || isFact(thing) ? theme.ink : theme.soft;
    Object.assign(pen, { globalAlpha, fillStyle, strokeStyle: theme.ground, lineWidth: 3.5, lineJoin: "round" });
    Object.assign(pen, { textAlign: "center", textBaseline: "top" });
    pen.strokeText(text, spot.x, top + 1);
    pen.fillText(text, spot.x, top + 1);
  }

  circle(thing, radius) {
    const { x, y } = this.onScreen(thing);
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
  }

  curve(from, to, colour, strength, width) {
    const [a, b] = [this.onScreen(from), this.onScreen(to)];
    this.pen.beginPath();
    this.pen.moveTo(a.x, a.y);
    this.pen.quadraticCurveTo((a.x + b.x) / 2 + (b.y - a.y) / 7, (a.y + b.y) / 2 - (b.x - a.x) / 7, b.x, b.y);
    this.stroke(colour, strength, width);
  }

  fill(fillStyle, globalAlpha) {
    Object.assign(this.pen, { fillStyle, globalAlpha }).fill();
  }

  stroke(strokeStyle, globalAlpha, lineWidth) {
    Object.assign(this.pen, { strokeStyle, globalAlpha, lineWidth }).stroke();
  }
}
