// Finds entities by any spelling and papers by title or id, whatever the case, accents and hyphens.

const SHORTEST_TO_MISSPELL = 5;
const SHORTEST_PHRASE = 4;
const ASCII = /^[ -~]*$/;

export class Search {
  #model;
  #texts;
  #sizeOf;
  #entries = null;

  /** The report on trends searches with this too, and has no texts. */
  constructor(model, texts, sizeOf = (entity) => entity.facts.length) {
    this.#sizeOf = sizeOf;
    this.#model = model;
    this.#texts = texts;
  }

  prepare() {
    this.#entries ??= [
      ...this.#model.entities.flatMap((node) =>
        entriesOf(node, node.spellings, Math.log1p(this.#sizeOf(node))),
      ),
      ...this.#model.papers.flatMap((node) => entriesOf(node, [readableId(node)], 0)),
    ];
    return this.#entries;
  }

  /** The best matches, as { node, spelling }; `spelling` is missing for a match in the text. */
  find(query, limit) {
    const words = wordsOf(query.replace(/^\s*https?:\/\/[^/]+\/(abs\/)?/, ""));
    if (!words.length) return [];
    const best = new Map();
    for (const { node, spelling } of this.#ranked(words)) {
      if (best.size === limit) break;
      if (!best.has(node)) best.set(node, { node, spelling });
    }
    const phrase = query.trim();
    if (best.size < limit && phrase.length >= SHORTEST_PHRASE && /[\p{L}.]/u.test(phrase)) {
      for (const node of this.#texts?.containing(phrase, limit) ?? []) {
        if (!best.has(node)) best.set(node, { node });
      }
    }
    return best.size ? [...best.values()].slice(0, limit) : this.#misspelt(words.join(""), limit);
  }

  #ranked(words) {
    const stems = words.map((word) => (word.length > 3 ? word.replace(/s$/, "") : word));
    const [typed, stem] = [words.join(""), stems.join("")];
    // One letter is inside most names, so it finds only the words that begin with it.
    const initial = /^[a-z]$/.test(typed) && ` ${typed}`;
    const found = [];
    for (const entry of this.prepare()) {
      const { key, spaced } = entry;
      if (initial ? !spaced.includes(initial) : !stems.every((part) => key.includes(part))) {
        continue;
      }
      let score = entry.weight;
      if (key === typed) score += 30;
      else if (key === stem || key === `${typed}s`) score += 27;
      else if (key.startsWith(stem)) score += 10;
      else if (stems.every((part) => spaced.includes(` ${part}`))) score += 8;
      found.push({ score, node: entry.node, spelling: entry.spelling });
    }
    return found.sort((a, b) => b.score - a.score);
  }

  /** Names in which up to two neighbouring letters differ from what was typed. */
  #misspelt(typed, limit) {
    const letters = [...typed.replace(/[+*#]/g, "")];
    if (letters.length < SHORTEST_TO_MISSPELL || letters.length > 40) return [];
    const part = (from, to) => letters.slice(from, to).join("");
    const slips = letters.map((_, i) => `${part(0, i)}.{1,3}${part(i + 2)}`);
    const pattern = new RegExp(`^(?:${slips.join("|")})s?$`, "u");
    const near = this.prepare().filter((entry) => pattern.test(entry.key));
    near.sort((a, b) => b.weight - a.weight);
    return [...new Map(near.map((entry) => [entry.node, entry])).values()].slice(0, limit);
  }
}

function entriesOf(node, otherNames, weight) {
  return [node.label, ...otherNames].map((spelling, place) => {
    const words = wordsOf(spelling);
    const entry = { node, spelling, key: words.join(""), spaced: ` ${words.join(" ")}` };
    entry.weight = weight - (place ? 0.5 : 0);
    return entry;
  });
}

function readableId(paper) {
  return paper.id.slice("paper/".length).replace(/%[0-9A-F]{2}/g, " ");
}

function wordsOf(text) {
  if (ASCII.test(text)) return text.toLowerCase().match(/[a-z\d]+|[+*#]/g) ?? []; // far quicker
  const plain = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return plain.match(/[\p{L}\p{N}]+|[+*#]/gu) ?? [];
}
