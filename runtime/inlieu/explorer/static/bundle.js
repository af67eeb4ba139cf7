import { $, api, count, fill, h, latest, senseCard } from "./common.js";

const counts = (numbers) => Object.entries(numbers).map(([what, n]) => `${count(n)} ${what}`).join(", ");

const lookUp = latest(async (fresh) => {
  const { senses } = await api(`senses?${new URLSearchParams({ word: $("word").value })}`);
  const cards = senses.map((sense) => senseCard(sense, h("span.overlap", `${Math.round(100 * sense.score)}%`)));
  if (fresh()) fill($("senses"), cards.length ? cards : h("p.hint", "No senses."));
});

export function bundle({ name, size, sources, counts: totals }) {
  fill($("contents"),
    h("h2", name, h("span.tag", `${(size / 1e6).toFixed(1)} MB`)),
    h("p.hint", counts(totals)),
    sources.map((source) => h("article.sense",
      h("p.gloss", h("b", source.title), " ", h("span.tag", source.licence), h("code", source.version)),
      h("p", counts(source.counts)),
      h("p.hint", source.attribution))));
  $("word").oninput = lookUp;
  return lookUp();
}
