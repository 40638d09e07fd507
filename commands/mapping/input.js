// The mouse, fingers and keys, and the page's start.

const DRAG_PIXELS = 4;
const KEY_PIXELS = 80;
const ZOOM_STEP = 1.6;

function listenToCanvas() {
  const fingers = new Map();
  const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  let travelled = 0;
  canvas.onpointerdown = (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    travelled = fingers.size ? Infinity : 0;
    fingers.set(event.pointerId, pointOf(event));
  };
  canvas.onpointermove = (event) => {
    const [before, now] = [fingers.get(event.pointerId), pointOf(event)];
    if (!before) return hover(graph.thingAt(now), now);
    const other = [...fingers.values()].find((point) => point !== before);
    fingers.set(event.pointerId, now);
    travelled += apart(before, now);
    if (travelled < DRAG_PIXELS) return;
    hover(null);
    if (other) graph.moveTo(graph.zoomed(apart(now, other) / (apart(before, other) || 1), other));
    else graph.pan(now.x - before.x, now.y - before.y);
  };
  canvas.onpointerup = (event) => {
    if (!fingers.delete(event.pointerId) || travelled >= DRAG_PIXELS) return;
    hover(null);
    select(graph.thingAt(pointOf(event)));
  };
  canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
  canvas.onpointerleave = () => hover(null);
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      hover(null);
      const speed = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002; // A pinch on a touchpad comes with Ctrl.
      graph.moveTo(graph.zoomed(Math.exp(-event.deltaY * speed), pointOf(event)));
    },
    { passive: false },
  );
  canvas.onkeydown = (event) => {
    const way = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (way && !event.altKey) graph.pan(way[0] * KEY_PIXELS, way[1] * KEY_PIXELS);
  };
  new ResizeObserver(() => {
    graph.resize();
    if (graph.fitted) graph.fit(false);
  }).observe(canvas);
}

function listenToKeys() {
  byId("tabs").onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const { button } = TABS.at((TABS.indexOf(tab) + step) % TABS.length);
    button.click();
    button.focus();
  };
  byId("side").onkeydown = (event) => {
    if (event.isComposing) return;
    const rows = [search, ...list.querySelectorAll("button")];
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) {
      event.preventDefault();
      rows[Math.max(0, rows.indexOf(event.target)) + step]?.focus();
    } else if (event.key === "Enter" && event.target === search) {
      event.preventDefault();
      rows[1]?.click();
    }
  };
  document.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const zooms = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "zoom-fit" };
    if (event.key === "Escape") {
      event.preventDefault();
      if (graph.selected) select(null);
      else if (search.value) clearSearch();
    } else if (event.key === "/" && event.target !== search) {
      event.preventDefault();
      search.focus();
      search.select();
    } else if (event.key in zooms && event.target !== search && facts.length) {
      byId(zooms[event.key]).click();
    }
  };
}

function listenToControls() {
  for (const each of TABS) {
    each.button = Object.assign(make("button"), { role: "tab", id: `tab-${each.title.toLowerCase()}` });
    each.button.onclick = () => {
      tab = each;
      select(null);
      showList();
    };
    byId("tabs").append(each.button);
  }
  document.onclick = (event) => {
    const button = event.target.closest("button");
    if (button?.id === "close") select(null);
    if (!button?.thing) return;
    if (list.contains(button)) cameFrom = button;
    hover(null);
    select(button.thing);
    if (!event.detail) detail.focus(); // By the keyboard, the details would be a whole list away.
  };
  for (const name of ["pointerover", "focusin"]) {
    document.addEventListener(
      name,
      ({ target }) => target !== canvas && hover(target.closest("button")?.thing ?? null),
    );
  }
  search.oninput = find;
  byId("colouring").append(...Object.keys(COLOURINGS).map((name) => new Option(`Colour by ${name}`, name)));
  byId("colouring").onchange = ({ target }) => {
    look.colouring = COLOURINGS[target.value];
    repaint();
  };
  const darken = (dark) => {
    document.documentElement.classList.toggle("dark", dark);
    repaint();
  };
  byId("theme").onclick = () => darken(!document.documentElement.classList.contains("dark"));
  prefersDark.onchange = () => darken(prefersDark.matches);
  byId("zoom-in").onclick = () => graph.flyTo(graph.zoomed(ZOOM_STEP));
  byId("zoom-out").onclick = () => graph.flyTo(graph.zoomed(1 / ZOOM_STEP));
  byId("zoom-fit").onclick = () => graph.fit();
  window.onhashchange = followAddress;
}

introduce();
listenToControls();
listenToCanvas();
listenToKeys();
repaint();
graph.fit(false);
if (graph.selected) followAddress();
