// What the views share. Strings become text nodes and never markup, so any text is safe to show.

export const $ = (id) => document.getElementById(id);
export const CLASSES = { n: "noun", v: "verb", a: "adjective", r: "adverb" };
export const count = (number) => number.toLocaleString("en");

/** h("p.hint", {title: "…"}, "text", child, [more]) */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  if (rest[0]?.constructor === Object) Object.assign(element, rest.shift());
  return fill(element, rest);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

/** Sets a custom property, since the page's policy allows no style attributes. */
export function sized(element, share) {
  element.style.setProperty("--share", Math.min(1, share));
  return element;
}

export async function api(path, options) {
  const response = await fetch(`api/${path}`, options);
  const result = await response.json();
  if (!response.ok) throw Object.assign(new Error(result.error), { status: response.status });
  $("problem").hidden = true;
  return result;
}

export const post = (path, request) => api(path, { method: "POST", body: JSON.stringify(request) });

/** A task whose `fresh()` turns false once it has been started again, so that no late answer shows. */
export function latest(task) {
  let runs = 0;
  return (...given) => {
    const run = ++runs;
    return task(() => run === runs, ...given);
  };
}

export function options(select, names, chosen) {
  fill(select, names.map((name) => h("option", { value: name, selected: name === chosen }, name || "nothing")));
}

export function clues({ words }) {
  return words.length === 0 ? null : h("p.clues", "because of ", words.map((word) => h("mark", word)));
}

export function senseCard(sense, ...lead) {
  const parts = sense.parts.filter((part) => part.gloss || part.synonyms.length);
  return h("article.sense",
    h("p.about", lead, h("span.tag", CLASSES[sense.pos]), h("code", sense.id)),
    parts.map((part) => h("p",
      h("span.source", part.source), part.labels.map((label) => h("span.tag", label)), part.gloss, " ",
      part.examples.slice(0, 2).map((example) => h("q", example)),
      h("b", part.synonyms.filter((word) => word !== sense.lemma).join(", ")))));
}
