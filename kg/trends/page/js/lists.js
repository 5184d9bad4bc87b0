// Lists that begin short and can be read to their end.

import { element, groups, whole } from "./data.js";

const AT_ONCE = 1000;

/** Appends the first `first` items to `holder`. The button appends the rest. */
export function page(holder, button, items, make, first) {
  let shown = 0;
  const show = (count) => {
    holder.append(...items.slice(shown, shown + count).map(make));
    shown += count;
    const left = items.length - shown;
    button.hidden = left <= 0;
    button.textContent =
      left > AT_ONCE
        ? `Show ${whole(AT_ONCE)} of the other ${whole(left)}`
        : `Show the other ${whole(left)}`;
  };
  button.onclick = () => show(AT_ONCE);
  show(first);
}

/** Returns a row like those that the template writes. Cells take their heading's class. */
export function row(table, [number, direction, spark, cells]) {
  const { label, type, size } = groups[number];
  const name = element("th", { scope: "row" }, element("button", {}, label), " ");
  name.append(element("small", {}, type));
  const made = element("tr", { className: direction }, name);
  const texts = [whole(size), ...cells];
  for (const { className } of [...table.tHead.rows[0].cells].slice(1)) {
    const content = className === "spark" ? sparkline(spark) : (texts.shift() ?? "");
    made.append(element("td", { className }, content));
  }
  made.dataset.group = number;
  return made;
}

function sparkline(path) {
  const drawing = document.getElementById("spark").content.firstElementChild.cloneNode(true);
  drawing.firstElementChild.setAttribute("d", path);
  return drawing;
}
