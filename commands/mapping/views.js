// Colours, rows and the card of details. Stored text only ever becomes a text node.

const PAGE_ROWS = 60;
const ROW_CHARS = 400;
const CATEGORIES = new Map([
  ["user_pref", "Preference"],
  ["project", "Project"],
  ["tool", "Tool"],
  ["general", "General"],
]);
const KINDS = {
  name: "Name",
  word: "Recurring word",
  theme: "Theme, guessed from the words",
  other: "Facts that fit no group",
};
const ORIGINS = { said: "Said", confirmed: "Confirmed", inferred: "Inferred by the agent" };
const ROUTES = new Map([
  ["auto_extract", "captured from a message"],
  ["mirror", "mirrored from built-in memory"],
]);
const EVENTS = { new: "Added", chg: "Changed", end: "Ended", conf: "Confirmed", mrg: "Took in a duplicate" };
const TRUST_COLOURS = { strong: "var(--good)", normal: "var(--accent)", weak: "var(--warning)" };
const WITHHELD = {
  corrected: "A wording that was corrected",
  instruction: "Withheld: it reads as an instruction",
  credential: "Withheld: it holds a credential",
  markup: "Withheld: it holds hidden characters or chat markup",
};
const DOUBTS = {
  low_trust: () => "Low trust",
  never_recalled: () => "Never recalled",
  unconfirmed_inference: () => "An inference nobody confirmed",
  near_duplicate: (fact) => `Repeats #${fact.dup_of}`,
};

/** Ways to colour facts: the legend's labels, the hue of each, and which of them a fact has. */
const COLOURINGS = {
  group: { labels: [] },
  category: {
    labels: [...CATEGORIES.values(), "Other"],
    hues: [5, 1, 2, 0, 7],
    of: (fact) => [...CATEGORIES.keys(), fact.cat].indexOf(fact.cat),
  },
  trust: {
    labels: ["Strong", "Normal", "Low"],
    hues: [1, 0, 2],
    of: (fact) => ["strong", "normal", "weak"].indexOf(fact.trust_level),
  },
  age: {
    labels: ["Week", "Month", "Half a year", "Older"],
    hues: [2, 5, 3, 4],
    of: (fact) => [7, 31, 183].filter((days) => Date.parse(TODAY) - Date.parse(fact.rec) >= days * 864e5).length,
  },
};

const look = {
  colouring: COLOURINGS.group,

  readTheme() {
    const style = getComputedStyle(document.body);
    const read = (name) => style.getPropertyValue(`--${name}`).trim();
    const colours = ["ground", "ink", "soft", "faint", "danger"].map((name) => [name, read(name)]);
    this.theme = { ...Object.fromEntries(colours), hues: read("hues").split(" "), font: style.fontFamily };
  },

  colourOf(thing) {
    const { colouring, theme } = this;
    if (colouring.of) return isFact(thing) ? theme.hues[colouring.hues[colouring.of(thing)]] : theme.faint;
    const group = thing.home ?? thing;
    return group.kind === "other" ? theme.soft : theme.hues[group.hue];
  },
};

/** An element from "tag.class.class", with its children; those that are false or empty are left out. */
function make(description, ...children) {
  const [tag, ...classes] = description.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (classes.includes("text")) element.dir = "auto";
  element.append(...children.flat().filter(Boolean));
  return element;
}

function painted(element, colour) {
  element.style.setProperty("--colour", colour);
  return element;
}

const dayFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const day = (text) => (Date.parse(text) ? dayFormat.format(new Date(text)).replaceAll(" ", "\u00a0") : String(text));
const joined = (parts) => parts.filter(Boolean).flatMap((part, at) => (at ? [" · ", part] : [part]));
const marked = (pieces) => pieces.map((piece, at) => (at % 2 ? make("mark", piece) : piece));
const doubtsOf = (fact) => fact.doubts.map((why) => DOUBTS[why](fact));
const addressOf = (thing) => (isFact(thing) ? `#fact-${thing.id}` : `#group-${thing.index}`);

function dot(thing) {
  const shape = isFact(thing)
    ? thing.doubts.length
      ? ".ring"
      : ""
    : `.diamond${thing.kind === "name" ? "" : ".ring"}`;
  return painted(make(`span.dot${shape}`), thing.status === "ended" ? look.theme.faint : look.colourOf(thing));
}

/** A button that selects a fact or a group. */
function opener(description, thing, ...children) {
  return Object.assign(make(description, dot(thing), ...children), { thing });
}

function factRow(fact, pieces = [cut(fact.text, ROW_CHARS)], notes = factNotes(fact)) {
  const text = make(`span.text${fact.status === "ended" ? ".past" : ""}`, marked(pieces));
  return opener("button.row", fact, make("span", text, make("span.meta", joined([`#${fact.id}`, ...notes]))));
}

function factNotes(fact) {
  return [
    fact.status === "ended" ? "Ended" : day(fact.rec),
    fact.versions.length > 1 && counted(fact.versions.length, "version"),
    fact.conflicts.length && make("span.flag.alarm", "In conflict"),
    ...doubtsOf(fact).map((doubt) => make("span.flag", doubt)),
  ];
}

function groupRow(group, words) {
  const notes = [KINDS[group.kind].split(",")[0], counted(group.facts.length, "fact"), aliasesOf(group).join(", ")];
  const text = make("span.text", marked(splitAt(group.label, words)));
  return opener("button.row", group, make("span", text, make("span.meta", joined(notes))));
}

function sideRow(conflict, side) {
  const fact = conflict[side];
  const pieces = splitAt(cut(fact.text, ROW_CHARS), conflict.differ[side].map(fold), { whole: true });
  return factRow(fact, pieces, [day(fact.rec), `trust ${fact.trust.toFixed(2)}`]);
}

function verdict({ relies: { on, why } }) {
  return (
    {
      floor: `Only #${on} is trusted enough to be recalled.`,
      weight: `Both can be recalled; #${on} weighs more.`,
      neither_found: "Neither is trusted enough to be recalled.",
    }[why] ?? "Both can be recalled."
  );
}

function conflictCard(conflict) {
  const note = make("p.meta", conflict.differ.negation && "One denies the other. ", verdict(conflict));
  return make("div.pair", sideRow(conflict, "a"), sideRow(conflict, "b"), note);
}

/** Rows for the first items, and a button for more: thousands of rows at once would make typing lag. */
function paged(items, rowOf, from = 0) {
  const rows = items.slice(from, from + PAGE_ROWS).map((item) => rowOf(item));
  const left = items.length - from - PAGE_ROWS;
  if (left <= 0) return rows;
  const more = make("button.more", `Show more (${left.toLocaleString("en")} left)`);
  more.onclick = () => {
    const next = paged(items, rowOf, from + PAGE_ROWS);
    more.replaceWith(...next);
    (next[0].querySelector("button") ?? next[0]).focus();
  };
  return [...rows, more];
}

const section = (title, children) => (children.length ? [make("h3", title), ...children] : []);
const chips = (things) =>
  things.length
    ? [
        make(
          "div.chips",
          things.map((group) => opener("button.chip", group, make("span.text", group.label))),
        ),
      ]
    : [];
const table = (rows) =>
  make(
    "dl",
    rows.filter(([, value]) => value).flatMap(([name, value]) => [make("dt", name), make("dd", value)]),
  );
const commandLine = (words) => DATA.COMMAND.replace("{}", words);

function heading(thing, kind, title) {
  const close = Object.assign(make("button.icon", "×"), { id: "close", ariaLabel: "Close", title: "Close (Esc)" });
  return [
    make("header", dot(thing), make("span", kind), close),
    make(`h2.text${title.length > 200 ? ".long" : ""}`, title),
  ];
}

function period(version) {
  const end = version.to && `${version.to_exact ? "until" : "over by"} ${day(version.to)}`;
  if (version.status === "corrected") return `recorded ${day(version.rec)}`;
  return `${version.from ? "from" : "recorded"} ${day(version.from ?? version.rec)}${end ? `, ${end}` : ""}`;
}

function historyItem({ text, hidden }, status, when) {
  const wording = text === null ? make("p.withheld", WITHHELD[hidden] ?? "Withheld") : make("p.text", text);
  if (status !== "current") wording.classList.add("past");
  const note = make("span.meta", `${status.charAt(0).toUpperCase()}${status.slice(1)} · ${when}`);
  return make(status === "current" ? "li.current" : "li", wording, note);
}

/** The page cannot write to the store, so it hands over the command that does. */
function mending(fact) {
  const line = Object.assign(make("code"), { hidden: true });
  const note = Object.assign(make("span.meta"), { role: "status" });
  const forget = ["Forget", `forget ${fact.id}`];
  const actions =
    fact.status === "ended"
      ? [["Bring back", `revert ${fact.id}`], forget]
      : [
          ["Change", `change ${fact.id} "NEW TEXT"`],
          ["Correct", `correct ${fact.id} "RIGHT TEXT"`],
          fact.dup_of ? ["Merge", `merge ${fact.dup_of} ${fact.id}`] : ["End", `end ${fact.id}`],
          forget,
        ];
  const buttons = actions.map(([label, words]) => {
    const onclick = async () => {
      Object.assign(line, { textContent: commandLine(words), hidden: false });
      note.textContent = "Run this in a terminal.";
      note.scrollIntoView({ block: "nearest" });
      const copied = await navigator.clipboard?.writeText(line.textContent).then(
        () => true,
        () => false,
      );
      if (copied) note.textContent = "Copied. Run it in a terminal.";
    };
    return Object.assign(make("button.chip", label), { onclick });
  });
  return [make("div.chips", buttons), line, note];
}

function factDetail(fact) {
  const gauge = painted(make("span.gauge"), TRUST_COLOURS[fact.trust_level]);
  const kind = `${fact.status === "ended" ? "Ended fact" : "Fact"} #${fact.id}`;
  gauge.style.setProperty("--share", `${fact.trust * 100}%`);
  const source = [ORIGINS[fact.origin], ROUTES.get(fact.via), fact.by, fact.chat && `via ${fact.chat}`];
  const use = [
    fact.recalls ? `Recalled ${counted(fact.recalls, "time")}` : "Not recalled yet",
    fact.helpful && `${fact.helpful} helpful`,
  ];
  const story = [
    ...fact.versions.toReversed().map((version) => historyItem(version, version.status, period(version))),
    ...fact.mergedFrom.map((copy) => historyItem(copy, "merged", `#${copy.id}, on ${day(copy.d)}`)),
  ];
  const original = factById.get(fact.dup_of);
  return [
    ...heading(fact, `${kind} · ${CATEGORIES.get(fact.cat) ?? fact.cat}`, fact.text),
    ...chips(fact.groups.filter((group) => group.kind !== "other")),
    ...(fact.doubts.length ? [make("p.notice", joined(doubtsOf(fact)))] : []),
    table([
      ["Trust", [gauge, fact.trust.toFixed(2)]],
      ["Source", joined(source).join("") || "Unknown"],
      ["Use", fact.status === "current" && joined(use)],
      ["Confirmed", fact.conf.map(({ d, by }) => `${day(d)}${by ? ` by ${by}` : ""}`).join(", ")],
      ["Expires", fact.expires && day(fact.expires)],
      ["Tags", fact.tags],
    ]),
    ...section(
      "In conflict with",
      paged(fact.conflicts, (it) => sideRow(it, it.a === fact ? "b" : "a")),
    ),
    ...section("Repeats", original ? [factRow(original)] : []),
    ...section("History", [make("ol.history", story)]),
    ...section("Mend it", mending(fact)),
  ];
}

function groupDetail(group) {
  const { entity } = group;
  const standing = entity?.declared ? "Declared" : entity?.standing === "established" ? "Established" : "A guess";
  const neighbours = [...(group.ties ?? [])].sort((a, b) => b[1].weight - a[1].weight).map(([other]) => other);
  const known = [
    ["Also called", aliasesOf(group).join(", ")],
    ["Standing", standing],
    ["Known since", entity && day(entity.since)],
  ];
  return [
    ...heading(group, KINDS[group.kind], group.label),
    ...(entity ? [table(known)] : []),
    ...section("Goes with", chips(neighbours.filter((other) => other.kind !== "other").slice(0, 8))),
    ...section(counted(group.facts.length, "fact"), paged(group.facts.toReversed(), factRow)),
  ];
}
