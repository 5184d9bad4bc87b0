// Sets Yasgui up to know this server alone, and opens the ready-made questions in it.

const { Yasgui } = window;
const { Yasqe } = Yasgui;
const form = document.getElementById("example");
const message = document.getElementById("message");

async function fetched(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Yasgui's own completions ask a public service. These come from the ontology. */
function completeFrom(terms) {
  const isClass = (term) => /[#/][A-Z]\w*$/.test(term);
  const lists = { class: terms.filter(isClass), property: terms.filter((t) => !isClass(t)) };
  for (const [kind, list] of Object.entries(lists)) {
    Yasqe.forkAutocompleter(kind, {
      name: `kg-${kind}`,
      bulk: true,
      autoShow: true,
      get: () => list,
    });
  }
  return ["variables", "prefixes", "kg-class", "kg-property"];
}

/** Returns CSV with its formulas escaped by an apostrophe, as `kg/export/formulas.py` does. */
function withoutFormulas(csv) {
  return csv.replace(/"((?:[^"]|"")*)"|[^,\r\n]+/g, (cell, quoted) => {
    const text = quoted ?? cell;
    if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?%?$/i.test(text)) return cell;
    return `"${text.replace(/^(?=\s*[=+@＝＋＠－-])|;(?=[=+@＝＋＠－-])/g, "$&'")}"`;
  });
}

class TextTable extends Yasgui.Yasr.plugins.table {
  /** The download is for a spreadsheet. The byte order mark tells Excel that it is UTF-8. */
  download(name) {
    const file = super.download(name);
    return { ...file, getData: () => `\uFEFF${withoutFormulas(file.getData())}` };
  }

  /** To sort and filter, Yasgui's table would parse each value as HTML. */
  getColumns() {
    const [numbers, ...columns] = super.getColumns();
    const escaped = (term) => term && { ...term, value: new Option(term.value).innerHTML };
    for (const column of columns) {
      const { render } = column;
      column.render = (term, use) => render(use === "display" ? term : escaped(term), use);
    }
    return [numbers, ...columns];
  }
}

function startEditor({ terms }, prefixes) {
  const declared = ["kg", "rdfs"].map((name) => `PREFIX ${name}: <${prefixes[name]}>\n`).join("");
  Object.assign(Yasqe.defaults, {
    autocompleters: completeFrom(terms),
    prefixCcApi: "editor/prefixes",
    value: `${declared}
SELECT ?name ?title WHERE {
  ?paper kg:introduces ?thing ; rdfs:label ?title .
  ?thing rdfs:label ?name .
}
LIMIT 100`,
  });
  Yasgui.Yasr.defaults.prefixes = prefixes;
  Yasgui.Yasr.registerPlugin("table", TextTable);
  // Values without their datatypes, and sentences in full.
  Yasgui.Yasr.defaults.plugins.table.dynamicConfig = { compact: true, isEllipsed: false };
  return new Yasgui(document.getElementById("editor"), {
    requestConfig: { endpoint: new URL("sparql", location.href).href },
    endpointCatalogueOptions: { getData: () => [] },
  });
}

async function openExample(editor) {
  message.value = "";
  const choice = new URLSearchParams(new FormData(form));
  try {
    const value = await fetched(`editor/example?${choice}`);
    const name = [...choice.values()].join(" ").trim();
    const tab = editor.addTab(true, { name, yasqe: { value } });
    tab.query().catch(() => {}); // Yasgui shows the error in place of the rows
  } catch (error) {
    message.value = error.message;
  }
}

const [help, prefixes] = await Promise.all(["editor/help", "editor/prefixes"].map(fetched));
const editor = startEditor(help, prefixes);
form.elements.question.append(...help.questions.map(({ asks, name }) => new Option(asks, name)));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  openExample(editor);
});
