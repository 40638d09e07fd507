// The map's data, linked up, and the search over it.

const DATA = JSON.parse(document.getElementById("data").textContent);
const TODAY = DATA.SNAP.made.slice(0, 10);

const facts = DATA.FACTS.toSorted((a, b) => b.rec.localeCompare(a.rec) || b.id - a.id);
const factById = new Map(facts.map((fact) => [fact.id, fact]));
const entityById = new Map(DATA.ENT.map((entity) => [entity.id, entity]));

for (const fact of facts) {
  // Every fact from before Holographic lacks a source, so that alone marks none of them out.
  Object.assign(fact, { groups: [], conflicts: [], doubts: fact.weak.filter((why) => why !== "no_source") });
}

const groups = DATA.GROUPS.map((stored, index) => {
  const group = {
    index,
    label: stored.label,
    kind: stored.kind,
    entity: entityById.get(stored.entity_id),
    facts: stored.facts.map((id) => factById.get(id)),
    residents: stored.residents.map((id) => factById.get(id)),
  };
  for (const fact of group.facts) fact.groups.push(group);
  for (const fact of group.residents) fact.home = group;
  return group;
}).sort((a, b) => b.facts.length - a.facts.length);

const conflicts = DATA.CONFLICTS.map((stored) => {
  const conflict = { ...stored, a: factById.get(stored.a), b: factById.get(stored.b) };
  conflict.a.conflicts.push(conflict);
  conflict.b.conflicts.push(conflict);
  return conflict;
});

const isFact = (thing) => "text" in thing;
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const cut = (text, most) => (text.length > most ? `${text.slice(0, most).toWellFormed().trimEnd()}…` : text);
const aliasesOf = (group) => (group.entity ? [...group.entity.aliases, ...group.entity.text_aliases] : []);

/** Without case, accents or width. Marks outside the Latin block are vowels and tones, and stay. */
function fold(text) {
  const bare = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u064b-\u0652]/g, "")
    .toLowerCase();
  return bare.replace(/[ıłøßς’]/g, (letter) => ({ ı: "i", ł: "l", ø: "o", ß: "ss", ς: "σ", "’": "'" })[letter]);
}

function searchText(thing) {
  if (!isFact(thing)) return [thing.label, ...aliasesOf(thing)].join("\n");
  const wordings = [...thing.versions, ...thing.mergedFrom].map((version) => version.text);
  const names = thing.ents
    .map((id) => entityById.get(id))
    .flatMap((it) => [it.name, ...it.aliases, ...it.text_aliases]);
  return [...wordings, ...names, thing.tags].join("\n");
}

/** Finds the facts and groups that hold every word of a query; "#12" finds that fact. */
class Query {
  constructor(text) {
    this.id = Number(/^#(\d+)$/.exec(text.trim())?.[1]);
    this.words = fold(text).split(/\s+/).filter(Boolean);
  }

  finds(thing) {
    if (this.id && thing.id === this.id) return true;
    return this.words.every((word) => (thing.folded ??= fold(searchText(thing))).includes(word));
  }
}

/** The text in pieces, of which every second one is a match for one of the folded words. */
function splitAt(text, words, { whole = false } = {}) {
  if (!words.length) return [text];
  const characters = [...text];
  const foldings = characters.map(fold);
  const folded = foldings.join("");
  const owners = foldings.flatMap((folding, at) => Array(folding.length).fill(at));
  const marked = characters.map(() => false);
  const joins = (at) => at > 0 && /^[a-z\d\p{sc=Cyrillic}]{2}$/u.test(folded.slice(at - 1, at + 1));
  for (const word of words.filter(Boolean)) {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1)) {
      const end = at + word.length;
      if (!whole || !(joins(at) || joins(end))) marked.fill(true, owners[at], owners[end] ?? characters.length);
    }
  }
  const pieces = [""];
  characters.forEach((character, at) => {
    if (marked[at] !== (pieces.length % 2 === 0)) pieces.push("");
    pieces[pieces.length - 1] += character;
  });
  return pieces;
}
