// The dialog that lists the papers behind a figure. It is a step in the history, so Back closes it.

import { draw } from "./charts.js";
import { element, groups, papersOf, periods, shareText, whole } from "./data.js";
import { page } from "./lists.js";

const FIRST = 50;
const dialog = document.querySelector("dialog");
const [list, choice, next] = ["ol", "select", "[data-next]"].map((s) => dialog.querySelector(s));
let members = [];

function entry({ title, url, venue, date, year, quote }) {
  const name = /^https?:\/\//i.test(url)
    ? element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, title)
    : title;
  const source = element("small", {}, [venue, date || year].filter(Boolean).join(", "));
  return element("li", {}, name, source, quote ? element("q", {}, quote) : "");
}

const spanText = (span) => [...new Set(span)].map((end) => periods[end].label).join(" to ");

function showSpan(span) {
  choice.value = span ?? "";
  const shown = members.filter(({ period }) => !span || (period >= span[0] && period <= span[1]));
  const size = `${whole(shown.length)} ${shown.length === 1 ? "paper" : "papers"}`;
  dialog.querySelector("[role=status]").textContent = span ? `${size} in ${spanText(span)}` : size;
  list.replaceChildren();
  page(list, next, shown, entry, FIRST);
}

async function open({ number, span }) {
  const { label, type, series } = groups[number];
  members = await papersOf(number);
  if (history.state?.number !== number) return; // the reader went back meanwhile
  dialog.querySelector("h2").replaceChildren(label, " ", element("small", {}, type));
  dialog.querySelector(".course").hidden = !series;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  if (series) {
    members.sort((a, b) => b.period - a.period);
    const options = periods.map(({ label }, n) =>
      series.totals[n] ? new Option(`${label}: ${shareText(series, n)}`, [n, n]) : "",
    );
    if (span && span[0] < span[1]) options.unshift(new Option(spanText(span), span));
    choice.replaceChildren(new Option("All periods", ""), ...options);
    const subject = { kind: "shares", numbers: [number] };
    draw(dialog.querySelector("canvas"), subject, (_, clicked) => showSpan(clicked));
  }
  showSpan(span);
}

/** Lists a group's papers: all, or those from the first period of `span` to its last. */
export function showPapers(number, span) {
  history[history.state ? "replaceState" : "pushState"]({ number, span }, "");
  open(history.state);
}

export function followHistory() {
  // A reloaded page may be of a later build, in which the groups have other numbers.
  history.replaceState(null, "");
  addEventListener("popstate", ({ state }) => (state ? open(state) : dialog.close()));
  dialog.addEventListener("close", () => history.state && !dialog.open && history.back());
}

choice.addEventListener("change", () => showSpan(choice.value.match(/\d+/g)?.map(Number)));
dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
dialog.addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const outside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === dialog && outside) dialog.close();
});
