// Where everything stands. It is worked out once and without chance, so one store always gives one picture.

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SEED_SPACING = 6.6;
const ORBIT_SPACING = 13;
const GAP = 13;
const WIDTH_TO_HEIGHT = 1.2;
const CELL = 96;

/** Circles in a grid, to ask quickly whether a place is free. */
class Ground {
  cells = new Map();

  *cellsUnder(x, y, radius) {
    for (let column = Math.floor((x - radius) / CELL); column * CELL <= x + radius; column++) {
      for (let row = Math.floor((y - radius) / CELL); row * CELL <= y + radius; row++) yield column * 4096 + row;
    }
  }

  take(group) {
    for (const cell of this.cellsUnder(group.x, group.y, group.reach)) {
      if (!this.cells.get(cell)?.push(group)) this.cells.set(cell, [group]);
    }
  }

  isFree(x, y, reach) {
    for (const cell of this.cellsUnder(x, y, reach)) {
      const overlaps = (other) => (other.x - x) ** 2 + (other.y - y) ** 2 < (other.reach + reach) ** 2;
      if (this.cells.get(cell)?.some(overlaps)) return false;
    }
    return true;
  }
}

/** The ties between groups: one for each pair in which a resident of one has to do with the other. */
function tie(hubs) {
  const ties = [];
  for (const hub of hubs) hub.ties = new Map();
  for (const fact of facts) {
    for (const other of fact.groups) {
      if (other === fact.home || !other.residents.length) continue;
      if (!other.ties.has(fact.home)) {
        ties.push({ from: fact.home, to: other, weight: 0 });
        other.ties.set(fact.home, ties.at(-1));
        fact.home.ties.set(other, ties.at(-1));
      }
      other.ties.get(fact.home).weight++;
    }
  }
  return ties.sort((a, b) => b.weight - a.weight);
}

/** Facts stand around their group like seeds in a sunflower. Names without facts of their own circle it. */
function arrange(hub) {
  const count = hub.residents.length;
  const isRing = count < 8;
  hub.residents.forEach((fact, at) => {
    const angle = hub.index + at * (isRing ? (2 * Math.PI) / count : GOLDEN_ANGLE);
    const distance = SEED_SPACING * Math.sqrt(isRing ? 2.6 + 0.6 * count : at + 3.4);
    Object.assign(fact, {
      x: distance * Math.cos(angle),
      y: distance * Math.sin(angle),
      radius: 2.5 + 2.2 * fact.trust,
    });
    hub.radius = distance + 8;
  });
  let orbit = hub.radius;
  for (let rest = hub.moons; rest.length;) {
    orbit += ORBIT_SPACING * 0.75;
    // The arc leaves the bottom free for the label.
    const arc = 1.35 * Math.PI;
    const ring = rest.slice(0, Math.floor((arc * orbit) / ORBIT_SPACING));
    ring.forEach((moon, at) => {
      const angle = -Math.PI / 2 + arc * ((at + 0.5) / ring.length - 0.5) + (ring.length === 1 ? 0.7 : 0);
      Object.assign(moon, { x: orbit * Math.cos(angle), y: orbit * Math.sin(angle), radius: 3 });
    });
    rest = rest.slice(ring.length);
  }
  hub.reach = Math.max(hub.radius, orbit - 4) + GAP;
}

/** The free place nearest to the hub's placed neighbours, leaning to the middle of the map. */
function place(hub, ground) {
  let [x, y, pull] = [0, 0, 0.6];
  for (const [other, { weight }] of hub.ties) {
    const share = other.x === undefined ? 0 : weight / Math.sqrt(other.facts.length);
    if (share) [x, y, pull] = [x + other.x * share, y + other.y * share, pull + share];
  }
  [x, y] = [x / pull, y / pull];
  let best = { cost: Infinity };
  for (let distance = 0; distance < best.cost && !(distance > 1.4 * best.distance); distance = distance * 1.04 + 5) {
    for (let step = 0; step < 48; step++) {
      const angle = hub.index + distance + (step * Math.PI) / 24;
      const spot = { x: x + distance * Math.cos(angle) * WIDTH_TO_HEIGHT, y: y + distance * Math.sin(angle), distance };
      spot.cost = distance + 3 * Math.hypot(spot.x / WIDTH_TO_HEIGHT, spot.y);
      if (spot.cost < best.cost && ground.isFree(spot.x, spot.y, hub.reach)) best = spot;
    }
  }
  Object.assign(hub, { x: best.x, y: best.y });
  ground.take(hub);
  for (const thing of [...hub.residents, ...hub.moons]) [thing.x, thing.y] = [thing.x + hub.x, thing.y + hub.y];
}

/** Gives each hub the one of `count` hues that is farthest away among those placed before it. */
function spreadHues(hubs, count) {
  hubs.forEach((hub, at) => {
    const nearest = Array(count).fill(Infinity);
    for (const other of hubs.slice(0, at)) {
      nearest[other.hue] = Math.min(nearest[other.hue], Math.hypot(other.x - hub.x, other.y - hub.y) - other.radius);
    }
    hub.hue = nearest.indexOf(Math.max(...nearest));
    for (const moon of hub.moons) moon.hue = hub.hue;
  });
}

function layOut(hueCount) {
  // The heaviest get the middle, where what fits no group does not belong.
  const weight = (hub) => (hub.facts.length / 4 + hub.residents.length) / (hub.kind === "other" ? 20 : 1);
  const hubs = groups.filter((group) => group.residents.length).sort((a, b) => weight(b) - weight(a));
  const moons = groups.filter((group) => !group.residents.length);
  for (const hub of hubs) hub.moons = [];
  for (const moon of moons) moon.facts[0].home.moons.push(moon);
  const ties = tie(hubs);
  const ground = new Ground();
  for (const hub of hubs) {
    arrange(hub);
    place(hub, ground);
  }
  spreadHues(hubs, hueCount);
  return { hubs, moons, ties };
}
