// A paper: its links, its abstract with entities and claims marked, and what it says of each.

import { button, element } from "../ui/dom.js";
import { typeIcon } from "../ui/icons.js";
import { gist, kindName } from "../ui/words.js";
import { linksOf } from "./links.js";
import { actions, heading, longList, nodeButton, note, section, seeCommand } from "./parts.js";
import { marked } from "./passage.js";

export function paperPage(explorer, paper) {
  const text = explorer.texts.of(paper);
  const facts = paper.facts.filter((fact) => fact.confidence >= explorer.view.filters.confidence);
  return [
    heading([typeIcon(paper.type), gist(paper, explorer.lens)], paper.label),
    text?.authors && note(text.authors),
    text && linksOf(text),
    actions(explorer, paper),
    text ? abstract(explorer, text) : seeCommand("This file had no room for its text:", paper),
    explorer.model.roles.map((role) => entities(explorer, role, facts)),
    relations(explorer, facts),
  ];
}

function abstract(explorer, { passages: [, ...passages] }) {
  if (passages.every((passage) => passage?.text === "")) return note("It has no abstract.");
  if (passages.every((passage) => !passage)) return note("This page leaves out its abstract.");
  const sentence = (passage, place) => {
    if (!passage) return passages[place - 1] === null ? null : "[…] ";
    const kind = passage.isClaim ? { class: "claim", "data-kind": passage.kind } : {};
    return [element("span", kind, marked(explorer, passage)), " "];
  };
  return section(
    "Abstract",
    null,
    element("p", { class: "abstract" }, passages.map(sentence)),
    passages.includes(null) && note("This page keeps only the sentences that it cites."),
  );
}

function entities(explorer, role, facts) {
  const named = facts.filter((fact) => fact.kind === role).map((f) => explorer.lens.fold(f.tail));
  const row = (entity) => nodeButton(explorer, entity);
  const list = longList([...new Set(named)], 12, row, "chips");
  return named.length > 0 && section(kindName(role), null, list);
}

function relations(explorer, facts) {
  const { lens } = explorer;
  const stated = facts.filter((fact) => fact.head !== fact.paper);
  const row = ({ head, kind, tail }) => {
    const open = () => explorer.openTie({ head: lens.fold(head), kind, tail: lens.fold(tail) });
    const verb = element("em", {}, kindName(kind));
    return button({ class: "statement" }, open, head.label, " ", verb, " ", tail.label);
  };
  return stated.length > 0 && section("Relations", stated.length, longList(stated, 8, row));
}
