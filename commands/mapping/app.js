// The page's state, and the mouse and keys that change it. The selection lives in the address, so Back works.

const DRAG_PIXELS = 4;
const KEY_PIXELS = 80;
const ZOOM_STEP = 1.6;

const byId = (id) => document.getElementById(id);
const [search, list, detail, tip, canvas] = ["search", "list", "detail", "tip", "graph"].map(byId);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

const foundRow = (fact, notes) => factRow(fact, splitAt(cut(fact.text, ROW_CHARS), query.words), notes);

function eventRow({ fact, k, d, id }) {
  if (fact) return foundRow(fact, [EVENTS[k], day(d)]);
  const text = make("span", make("span.text.withheld", "Forgotten for good"), make("span.meta", `#${id} · ${day(d)}`));
  return make("div.row", painted(make("span.dot.ring"), look.theme.faint), text);
}

/** Each tab's items, the facts and groups that an item stands for, its row, and what to say if there is none. */
const TABS = [
  {
    title: "Facts",
    items: facts,
    row: (fact) => foundRow(fact),
    nothing: ["No facts yet", "What your agent learns will be listed here."],
  },
  {
    title: "Names",
    items: groups.filter((group) => group.kind !== "other"),
    row: (group) => groupRow(group, query.words),
    nothing: ["No names yet", "People, places and recurring words will be listed here."],
  },
  {
    title: "Conflicts",
    items: conflicts,
    things: ({ a, b }) => [a, b],
    row: conflictCard,
    nothing: ["No conflicts", "No two facts were found to contradict each other."],
  },
  {
    title: "Weak",
    items: facts.filter((fact) => fact.doubts.length).sort((a, b) => a.trust - b.trust || b.doubts.length - a.doubts.length),
    row: (fact) => foundRow(fact),
    nothing: ["No weak facts", "None has low trust, repeats another, or has lain unused for long."],
  },
  {
    title: "Week",
    items: DATA.FEED.map((event) => ({ ...event, fact: factById.get(event.f ?? event.into) })).filter((it) => it.fact || it.id),
    things: ({ fact }) => (fact ? [fact] : []),
    row: eventRow,
    nothing: ["A quiet week", "Nothing changed in the last seven days."],
  },
].map((tab) => ({ things: (item) => [item], ...tab }));

let tab = TABS[0];
let query = new Query("");
let cameFrom = null; // What had the focus before the details took it.

document.documentElement.classList.toggle("dark", prefersDark.matches);
look.readTheme();
const covered = () => (detail.hidden || getComputedStyle(detail).position === "fixed" ? 0 : detail.offsetWidth + 16);
const graph = new Graph(canvas, layOut(look.theme.hues.length), look, covered);

function showList() {
  const isSearch = query.words.length > 0;
  for (const each of TABS) {
    each.found = isSearch ? each.items.filter((item) => each.things(item).some((it) => query.finds(it))) : each.items;
    const { length } = each.found;
    const count = length > 999 ? `${(length / 1000).toFixed(length > 9999 ? 0 : 1)}k` : String(length);
    each.button.replaceChildren(each.title, make(`small${each.items === conflicts && length ? ".alarm" : ""}`, count));
    Object.assign(each.button, { ariaSelected: each === tab, tabIndex: each === tab ? 0 : -1 });
  }
  const [title, advice] = isSearch ? ["Nothing matches", "Try fewer words, or the start of a word."] : tab.nothing;
  list.replaceChildren(...(tab.found.length ? paged(tab.found, tab.row) : [make("p.nothing", make("strong", title), advice)]));
  list.scrollTop = 0;
  byId("status").textContent = `${tab.title}: ${tab.found.length}`;
  light();
}

/** What is selected stands out with its neighbours; else what the list has narrowed down to. */
function light() {
  const { selected } = graph;
  let lit = null;
  if (selected && isFact(selected)) {
    const rivals = selected.conflicts.flatMap(({ a, b }) => [a, b]);
    lit = [selected, ...rivals, ...selected.groups, ...selected.groups.filter((it) => it.facts.length <= 30).flatMap((it) => it.facts)];
  } else if (selected) {
    lit = [selected, ...selected.facts, ...selected.facts.flatMap((fact) => fact.groups.filter((it) => !it.residents.length))];
  } else if (query.words.length || TABS.indexOf(tab) > 1) {
    lit = tab.found.flatMap(tab.things).flatMap((thing) => [thing, ...(thing.facts ?? [])]);
  }
  graph.lit = lit && new Set([...lit, ...lit.map((thing) => thing.home)]);
  for (const row of list.querySelectorAll("button.row")) row.ariaCurrent = row.thing === selected;
  graph.redraw();
}

function showSelection() {
  const selected = [...facts, ...groups].find((thing) => addressOf(thing) === location.hash) ?? null;
  const hadFocus = detail.contains(document.activeElement);
  detail.replaceChildren(...(selected ? (isFact(selected) ? factDetail : groupDetail)(selected) : []));
  Object.assign(detail, { hidden: !selected, scrollTop: 0 });
  if (hadFocus) (selected ? detail : cameFrom?.isConnected ? cameFrom : canvas).focus();
  graph.selected = selected;
  light();
}

function select(thing) {
  const address = thing ? addressOf(thing) : "#";
  if ((location.hash || "#") !== address) history.pushState(null, "", address);
  followAddress();
}

function followAddress() {
  showSelection();
  const { selected } = graph;
  const rivals = selected?.conflicts?.flatMap(({ a, b }) => [a, b]) ?? [];
  if (graph.fitted && graph.framing(graph.hubs, FITTED_SCALE).scale >= (selected ? 0.8 : 0)) graph.fit();
  else if (selected) graph.reveal([selected.home ?? selected, ...rivals]);
}

function repaint() {
  look.readTheme();
  const { labels, hues } = look.colouring;
  const { soft, faint, danger } = look.theme;
  const entries = [
    ...labels.map((label, at) => [label, "", look.theme.hues[hues[at]]]),
    ...(labels.length ? [] : [["Name", ".diamond", soft], ["Word or theme", ".diamond.ring", soft], ["Fact", "", soft]]),
    ["Weak", ".ring", soft],
    ["Ended", "", faint],
    ["Conflict", ".ring", danger],
  ];
  byId("legend").replaceChildren(...entries.map(([label, shape, colour]) => make("span", painted(make(`span.dot${shape}`), colour), label)));
  showList();
  showSelection();
}

function hover(thing, point) {
  if (graph.hovered !== thing) graph.redraw();
  graph.hovered = thing;
  canvas.classList.toggle("pointing", Boolean(thing));
  tip.hidden = !thing || !point;
  if (tip.hidden) return;
  const note = isFact(thing) ? factNotes(thing) : [counted(thing.facts.length, "fact")];
  tip.replaceChildren(cut(thing.text ?? thing.label, 200), make("span.meta", joined(note)));
  Object.assign(tip.style, { left: 0, top: 0 });
  const left = Math.max(8, Math.min(point.x + 14, graph.width - tip.offsetWidth - 8));
  const top = point.y + 18 + tip.offsetHeight < graph.height ? point.y + 18 : point.y - tip.offsetHeight - 12;
  Object.assign(tip.style, { left: `${left}px`, top: `${top}px` });
}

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
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    hover(null);
    const speed = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002; // A pinch on a touchpad comes with Ctrl.
    graph.moveTo(graph.zoomed(Math.exp(-event.deltaY * speed), pointOf(event)));
  }, { passive: false });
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
      else find("");
    } else if (event.key === "/" && event.target !== search) {
      event.preventDefault();
      search.focus();
      search.select();
    } else if (event.key in zooms && event.target !== search && facts.length) {
      byId(zooms[event.key]).click();
    }
  };
}

function find(text) {
  if (search.value !== text) search.value = text;
  query = new Query(text);
  if (graph.selected) select(null);
  showList();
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
    document.addEventListener(name, ({ target }) => target !== canvas && hover(target.closest("button")?.thing ?? null));
  }
  search.oninput = () => find(search.value);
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

function introduce() {
  const { counts, limits, store } = DATA.SNAP;
  const ended = facts.filter((fact) => fact.status === "ended").length;
  const summary = [counted(facts.length - ended, "fact"), ended && `${ended} ended`, counted(DATA.ENT.length, "name")];
  byId("summary").append(...joined(summary));
  const leftOut = limits.facts.total - limits.facts.shown;
  const notes = [leftOut && `${counted(leftOut, "older fact")} left out`, counts.hidden && `${counts.hidden} withheld by the screen`];
  byId("made").append(...joined([store, `as of ${day(TODAY)}`, ...notes]));
  byId("first-command").textContent = commandLine('add "I prefer tea to coffee"');
  byId("blank").hidden = facts.length > 0;
  for (const id of ["graph", "key", "zoom"]) byId(id).hidden = !facts.length;
}

introduce();
listenToControls();
listenToCanvas();
listenToKeys();
repaint();
graph.fit(false);
if (graph.selected) followAddress();
