// Which names are written, and in what order they get room: the selection, themes, then by size.

import { isPaper, TOGETHER } from "../data/model.js";
import { kindName } from "../ui/words.js";
import { pointOn } from "./edges.js";
import { Lettering, wrapped } from "./lettering.js";

const LINE = 22; // characters; `kg/view/sizes.py` leaves room for the same
const MOST_NAMED_EDGES = 16;
const MOST_EDGES_TO_AVOID = 125;
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];
const CORNERS = [
  [0.75, 1],
  [-0.75, 1],
  [0.75, -1],
  [-0.75, -1],
];

export function labelsOf(scene, marks, edges, look) {
  const lettering = new Lettering(look.area, look.covered, marks);
  const chosen = scene.focus?.nodes ?? [];
  const rank = (mark) =>
    chosen.includes(mark.node)
      ? 1e6
      : (isPaper(mark.node) ? 0 : mark.radius) + (mark.isNew ? 20 : 0);
  const inOrder = marks.filter((mark) => mark.inView).sort((a, b) => rank(b) - rank(a));
  const sides = sidesOf(edges.filter((edge) => !edge.dim));
  const name = (mark) => {
    const isChosen = chosen.includes(mark.node);
    const attempt = (where, longest, mayCover) => {
      const lines = linesOf(mark, isChosen, longest, look);
      return lettering.beside(mark, where, lines, { node: mark.node }, mayCover);
    };
    const longest = look.scale > 2 || isChosen ? 1.5 * LINE : LINE;
    const own = sides.get(mark.node) ?? SIDES;
    if (attempt(own, longest, () => false) || mark.dim) return;
    // A name that matters may stand at a corner, take two lines, or lie on a much smaller mark.
    const matters = scene.lit || mark.plainRadius > 5.5;
    const narrow = Math.min(longest, Math.max(mark.node.label.length - 1, 12));
    if (matters && attempt([...own, ...CORNERS], narrow, (other) => other.dim)) return;
    const minor = (other) => other.radius < (look.scale < 0.9 ? 0.72 : 0.55) * mark.radius;
    attempt(own, longest, (other) => other.dim || minor(other) || isChosen);
  };
  const lit = scene.lit ? inOrder.filter((mark) => !mark.dim) : [];
  lit.forEach(name);
  if (scene.focus && !scene.focus.theme) nameEdges(lettering, edges, look);
  for (const theme of scene.themes) nameTheme(lettering, theme, scene, look);
  inOrder.filter((mark) => !scene.lit || mark.dim).forEach(name);
  return lettering.labels;
}

/** For each node its sides, those that no edge leaves by first. A crowded map has no choice. */
function sidesOf(edges) {
  if (edges.length > MOST_EDGES_TO_AVOID) return new Map();
  const crossings = new Map();
  const leave = (node, rim, toward) => {
    const length = Math.hypot(toward.x - rim.x, toward.y - rim.y) || 1;
    const [x, y] = [(toward.x - rim.x) / length, (toward.y - rim.y) / length];
    const counts = crossings.get(node) ?? SIDES.map(() => 0);
    const crosses = ([right, down]) => right * x > 0.88 || down * y > 0.38;
    crossings.set(
      node,
      SIDES.map((side, i) => counts[i] + Number(crosses(side))),
    );
  };
  for (const { tie, curve } of edges) {
    leave(tie.head, curve.from, curve.via);
    leave(tie.tail, curve.to, curve.via);
  }
  const byCrossings = (counts) =>
    SIDES.toSorted((a, b) => counts[SIDES.indexOf(a)] - counts[SIDES.indexOf(b)]);
  return new Map([...crossings].map(([node, counts]) => [node, byCrossings(counts)]));
}

function linesOf({ node, plainRadius, dim }, isChosen, longest, { palette, family, scale }) {
  const zoom = Math.min(Math.max(scale ** 0.25, 0.92), 1.18);
  const size = isPaper(node) ? 11 : Math.min(9.6 + 0.29 * plainRadius, 16);
  const style = {
    family,
    size: Math.round(10 * zoom * (isChosen ? Math.max(size, 13) : size)) / 10,
    weight: isChosen ? 700 : 400 + (plainRadius > 12 ? 100 : 0),
    italic: isPaper(node),
    fill: isPaper(node) && !isChosen ? palette.faint : palette.ink,
    halo: palette.ground,
    alpha: dim ? 0.34 : 1,
  };
  return wrapped(node.label, longest).map((text) => ({ ...style, text }));
}

function nameTheme(lettering, theme, scene, { palette, family, scale, project }) {
  const zoom = Math.min(Math.max(scale ** 0.5, 0.76), 1.25);
  const alpha = scene.lit && scene.focus.theme !== theme ? 0.5 : 1;
  const style = { family, alpha, fill: palette.themeName(theme), halo: palette.ground };
  const { heading, rest } = theme;
  const [first, second] = heading;
  const lines = (second ? [`${first},`, second] : wrapped(first, LINE)).map((text, place) => ({
    ...style,
    text: place || /^\S*\p{Lu}/u.test(text) ? text : text.replace(/^./u, (c) => c.toUpperCase()),
    size: (second ? 14.5 : 16.5) * zoom,
    weight: 700,
  }));
  if (rest.length && scale > 0.62) {
    lines.push({ ...style, text: rest.join(" · "), size: 11 * zoom, weight: 500 });
  }
  const { x, y } = project(theme.centre);
  const nudges = [0, 14, -14, 28, -28].flatMap((down) =>
    [0, 24, -24].map((across) => ({ x: x + across, y: y + down })),
  );
  if (lettering.at(nudges, lines, { theme }, (mark) => mark.dim)) return;
  if (lettering.at(nudges, lines, { theme }, (mark) => mark.dim || mark.radius < 6)) return;
  if (!scene.lit) lettering.at(nudges, lines, { theme }, () => true);
}

function nameEdges(lettering, edges, { palette, family }) {
  const stated = edges.filter(({ tie, dim }) => !dim && tie.kind !== TOGETHER);
  for (const { tie, curve } of stated.slice(-MOST_NAMED_EDGES)) {
    if (curve.length < 90) continue;
    const style = { family, size: 10, weight: 600, fill: palette[tie.kind], halo: palette.ground };
    const spots = [0.5, 0.38, 0.62].map((share) => pointOn(curve, share));
    lettering.at(spots, [{ ...style, text: kindName(tie.kind) }], { tie }, (mark) => mark.dim);
  }
}
