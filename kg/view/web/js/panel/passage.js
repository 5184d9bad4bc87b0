// Sentences with their names marked.

import { element } from "../ui/dom.js";
import { note, paperButton, seeCommand } from "./parts.js";

/** Marks the names of `only` or, without it, all names. A mark opens its entity. */
export function marked(explorer, { text, names }, only) {
  const letters = [...text]; // offsets count code points
  const parts = [];
  let done = 0;
  for (const { entity, start, end } of names) {
    const node = explorer.lens.fold(entity);
    if (start < done || (only && !only.includes(node))) continue;
    parts.push(letters.slice(done, start).join(""));
    parts.push(markOf(explorer, node, letters.slice(start, end).join("")));
    done = end;
  }
  return [...parts, letters.slice(done).join("")];
}

/** Passages of one paper, and under them the paper. */
export function quotation(explorer, paper, passages, only, remark) {
  const held = [...new Set(passages)].filter(Boolean);
  const quote = (passage) =>
    element("blockquote", {}, passage.text ? marked(explorer, passage, only) : paper.label);
  const absence = () =>
    explorer.texts.of(paper)
      ? note("This page leaves out the sentence.")
      : seeCommand("This file had no room for the sentence:", paper);
  return element(
    "figure",
    {},
    held.length ? held.map(quote) : absence(),
    element("figcaption", {}, paperButton(explorer, paper, remark)),
  );
}

export function names(explorer, passage, node) {
  return passage?.names.some(({ entity }) => explorer.lens.fold(entity) === node);
}

function markOf(explorer, node, text) {
  const open = () => explorer.open(node);
  const attributes = {
    role: "link",
    tabindex: 0,
    title: `${node.label} (${node.type})`,
    onclick: open,
    onkeydown: (event) => event.key === "Enter" && open(),
  };
  const mark = element("mark", attributes, text);
  mark.style.setProperty("--colour", `var(--${node.type})`);
  return mark;
}
