// What the page shows. The selection lives in the address, so Back works.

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
    title: "Groups",
    items: groups.filter((group) => group.kind !== "other"),
    row: (group) => groupRow(group, query.words),
    nothing: ["No groups yet", "Names, recurring words and themes will be listed here."],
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
    items: facts
      .filter((fact) => fact.doubts.length)
      .sort((a, b) => a.trust - b.trust || b.doubts.length - a.doubts.length),
    row: (fact) => foundRow(fact),
    nothing: ["No weak facts", "None has low trust, repeats another, or has lain unused for long."],
  },
  {
    title: "Week",
    items: DATA.FEED.map((event) => ({ ...event, fact: factById.get(event.f ?? event.into) })).filter(
      (it) => it.fact || it.id,
    ),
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
    const count = make(each.items === conflicts && length ? "b.alarm" : "b", length.toLocaleString("en"));
    each.button.replaceChildren(count, each.title);
    Object.assign(each.button, { ariaSelected: each === tab, tabIndex: each === tab ? 0 : -1 });
  }
  const [title, advice] = isSearch ? ["Nothing matches", "Try fewer words, or the start of a word."] : tab.nothing;
  list.replaceChildren(
    ...(tab.found.length ? paged(tab.found, tab.row) : [make("p.nothing", make("strong", title), advice)]),
  );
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
    const neighbours = selected.groups.filter((it) => it.residents.length <= FEW).flatMap((it) => it.residents);
    lit = [selected, ...rivals, ...selected.groups, ...neighbours];
  } else if (selected) {
    lit = [
      selected,
      ...selected.facts,
      ...selected.facts.flatMap((fact) => fact.groups.filter((it) => !it.residents.length)),
    ];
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
  if (graph.fitted && graph.framing(graph.hubs, FITTED_SCALE).scale >= (selected ? DETAIL_SCALE : 0)) graph.fit();
  else if (selected) graph.reveal([selected, selected.home ?? selected, ...rivals]);
}

function repaint() {
  look.readTheme();
  const { labels, hues } = look.colouring;
  const { soft, faint, danger } = look.theme;
  const entries = [
    ...labels.map((label, at) => [label, "", look.theme.hues[hues[at]]]),
    ...(labels.length
      ? []
      : [
          ["Name", ".diamond", soft],
          ["Word or theme", ".diamond.ring", soft],
          ["Fact", "", soft],
        ]),
    ["Weak", ".ring", soft],
    ["Ended", "", faint],
    ["Conflict", ".ring", danger],
  ];
  byId("legend").replaceChildren(
    ...entries.map(([label, shape, colour]) => make("span", painted(make(`span.dot${shape}`), colour), label)),
  );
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

function find() {
  query = new Query(search.value);
  if (graph.selected) select(null);
  showList();
}

function clearSearch() {
  search.value = "";
  search.focus();
  find();
}

function introduce() {
  const { counts, limits, store } = DATA.SNAP;
  const ended = facts.filter((fact) => fact.status === "ended").length;
  const summary = `${counted(facts.length, "fact")}${ended ? `, ${ended} of them ended` : ""}`;
  byId("summary").append(...joined([summary, counted(DATA.ENT.length, "name")]));
  const leftOut = limits.facts.total - limits.facts.shown;
  const notes = [
    leftOut && `${counted(leftOut, "older fact")} left out`,
    counts.hidden && `${counts.hidden} withheld by the screen`,
  ];
  byId("made").append(...joined([store, `as of ${day(TODAY)}`, ...notes]));
  byId("first-command").textContent = commandLine('add "I prefer tea to coffee"');
  byId("blank").hidden = facts.length > 0;
  for (const id of ["graph", "key", "zoom"]) byId(id).hidden = !facts.length;
}
