// What colour says: a node's type, its theme, or how recent its papers are.

import { isPaper } from "../data/model.js";
import { rampColour } from "./palette.js";

/** `of(node)` gives the colour; `range` labels the ends of the ramp, if there is one. */
export function colouringOf({ lens, scene, view }, palette) {
  if (view.colour === "theme") {
    const colours = new Map(lens.model.themes.map((theme) => [theme.number, palette.theme(theme)]));
    return { of: (node) => colours.get(node.theme) ?? palette.unknown };
  }
  if (view.colour === "recency") return byRecency(lens, scene, palette);
  return { of: (node) => palette[node.type] };
}

function byRecency(lens, scene, palette) {
  const times = scene.marks.map((mark) => meanTime(lens, mark.node)).filter(Number.isFinite);
  if (!times.length) return { of: () => palette.unknown };
  times.sort((a, b) => a - b);
  // A few outliers would otherwise take most of the ramp.
  const margin = Math.floor(times.length * 0.05);
  const [older, newer] = [times[margin], times.at(-1 - margin)];
  return {
    range: [older, newer].map((time) => timeLabel(time, lens.model.periods.unit)),
    of(node) {
      const time = meanTime(lens, node);
      if (!Number.isFinite(time)) return palette.unknown;
      return rampColour(newer > older ? (time - older) / (newer - older) : 0.5);
    },
  };
}

function meanTime(lens, node) {
  const { starts } = lens.model.periods;
  if (isPaper(node)) return starts[node.period];
  return lens.remember("time", node, () => {
    const held = [...lens.papers(node)].map((paper) => [paper.period, 1]);
    const dated = [...held, ...lens.unheld(node)].filter(([period]) => period >= 0);
    const sum = dated.reduce((total, [period, papers]) => total + starts[period] * papers, 0);
    return sum / dated.reduce((total, [, papers]) => total + papers, 0);
  });
}

function timeLabel(time, unit) {
  if (unit === "year") return String(Math.round(time * 10) / 10);
  const month = unit === "week" ? Math.floor(time * 12) : Math.round(time * 12);
  return `${Math.floor(month / 12)}-${String((month % 12) + 1).padStart(2, "0")}`;
}
