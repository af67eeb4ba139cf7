// The thesis's window of figure 5.2. All gaps are held here, and one page of sentences is drawn.
import { $, CLASSES, api, count, fill, h, latest, options, senseCard, sized } from "./common.js";

const PAGE = 20;
const form = $("setting");
let corpus, runs = [], shown = [], page = 0, selected = null;

const methods = () => [form.elements.method.value, form.elements.rival.value].filter(Boolean);
const gaps = (target) => runs.map((run) => run.gaps[target.index]);

function query(method, more = {}) {
  const { context, catvar } = form.elements;
  const query = new URLSearchParams({ method, context: context.value, catvar: catvar.checked, ...more });
  for (const box of $("sources").querySelectorAll("input:not(:checked)")) query.append("without", box.value);
  return query;
}

function opened(outline) {
  let index = 0;
  for (const sentence of outline.sentences) {
    for (const target of sentence.targets) Object.assign(target, { index: index++, sentence });
    sentence.words = [...sentence.tokens, ...sentence.targets.map((t) => t.lemma)].join(" ").toLowerCase();
  }
  [corpus, selected, runs] = [outline, null, []];
  $("no-corpus").hidden = true;
  return run();
}

const run = latest(async (fresh) => {
  if (!corpus) return;
  Object.assign($("study"), { hidden: false, ariaBusy: true, inert: true });
  if (!runs.length) fill($("summary"), h("p.hint", "Scoring every target…"));
  const results = await Promise.all(methods().map((method) => api(`coinco/run?${query(method)}`)));
  if (!fresh()) return;
  runs = results;
  Object.assign($("study"), { ariaBusy: false, inert: false });
  Object.assign($("download"), { href: `api/coinco/enriched.xml?${query(methods()[0])}`, hidden: false });
  summarise();
  list();
  await select(selected ?? shown[0]?.targets[0]);
});

function summarise() {
  const classes = Object.keys(CLASSES).filter((pos) => runs[0].by_pos[pos]);
  const top = Math.max(1e-9, ...runs.flatMap((run) => classes.map((pos) => run.by_pos[pos].gap)));
  const figures = runs.map(({ metrics, intervals, includes_training_data }, i) => h(`div.figure.run${i}`,
    h("span.name", methods()[i]), h("strong", metrics.gap.toFixed(2)),
    h("span.hint", `GAP, ${intervals.gap.map((x) => x.toFixed(1)).join(" to ")}; ${metrics.coverage.toFixed(0)}% answered`),
    includes_training_data && h("span.hint", "includes its training targets")));
  const chart = h("div.chart", { role: "img", ariaLabel: "GAP by part of speech" }, classes.map((pos) => [
    h("span", CLASSES[pos]),
    h("div", runs.map(({ by_pos }, i) => sized(h(`div.bar.run${i}`, by_pos[pos].gap.toFixed(1)), by_pos[pos].gap / top)))]));
  fill($("summary"), figures, chart);
}

function list() {
  const wanted = $("search").value.trim().toLowerCase();
  const mean = ({ targets }, of) => targets.reduce((sum, target) => sum + of(gaps(target)), 0) / targets.length;
  const key = { worst: ([a]) => a, best: ([a]) => -a, behind: ([a, b = 0]) => a - b }[$("order").value];
  shown = corpus.sentences.filter(({ words, targets }) => targets.length && words.includes(wanted));
  if (key) shown = shown.map((s) => [mean(s, key), s]).sort((a, b) => a[0] - b[0]).map(([, s]) => s);
  turn(0);
}

function turn(to) {
  page = to;
  fill($("sentences"), shown.slice(page * PAGE, (page + 1) * PAGE).map(({ tokens, targets, file }) => h("li", { title: file },
    tokens.map((token, place) => {
      const target = targets.find((t) => t.token === place);
      if (!target) return `${token} `;
      const button = h(`button.token.${target.training ? "training" : ""}`, { onclick: () => select(target) },
        token, h("small", gaps(target).map(Math.round).join("·")));
      target.button = button;
      button.ariaPressed = target === selected;
      return [sized(button, gaps(target)[0] / 60), " "];
    }))));
  $("sentences").scrollTop = 0;
  $("previous").disabled = !page;
  $("next").disabled = (page + 1) * PAGE >= shown.length;
  const targets = shown.reduce((sum, sentence) => sum + sentence.targets.length, 0);
  fill($("page"), `Page ${page + 1} of ${Math.ceil(shown.length / PAGE) || 1}. Sentences: ${count(shown.length)}. Targets: ${count(targets)}. `,
    corpus.split ? ["Training targets are ", h("span.training", "dotted"), "."] : "The training split is not known.");
}

const select = latest(async (fresh, target) => {
  if (selected?.button) selected.button.ariaPressed = false;
  if (!(selected = target)) return fill($("detail"));
  if (target.button) target.button.ariaPressed = true;
  const answers = await Promise.all(methods().map((method) => api(`coinco/target?${query(method, { id: target.id })}`)));
  if (!fresh()) return;
  const gold = new Map(answers[0].gold);
  const column = (title, rows, hit) => h("div", h("h3", title), h("ol.ranked",
    rows.map(([word, score]) => h(`li.${hit(word) ? "hit" : ""}`, h("span", word), h("small", +score.toFixed(2))))),
    rows.length ? null : h("p.hint", "no answer"));
  const { tokens, before, after } = target.sentence;
  fill($("detail"),
    h("h2", target.lemma, h("span.tag", target.tag), target.training && h("span.tag", "training"), h("code", `id ${target.id}`)),
    h("p.passage", h("span.hint", before), " ", tokens.map((t, i) => [i === target.token ? h("mark", t) : t, " "]), h("span.hint", after)),
    h("div.lists",
      column("Gold", [...gold], (word) => answers[0].substitutes.some(([ours]) => ours === word)),
      answers.map(({ substitutes }, i) => column(`${methods()[i]}: ${gaps(target)[i].toFixed(1)}`, substitutes, (word) => gold.has(word)))),
    answers[0].senses.map((sense) => senseCard(sense,
      h("span.overlap", `overlap ${sense.evidence.words.length}`), sense.evidence.words.map((word) => h("mark", word)))));
});

async function upload() {
  const isSplit = (file) => /tokenids/i.test(file.name);
  const files = [...$("file").files];
  $("file").value = "";
  let outline;
  for (const file of files.filter((file) => !isSplit(file))) outline = await api("coinco", { method: "PUT", body: file });
  for (const file of files.filter((file) => isSplit(file) && /dev/i.test(file.name))) {
    outline = await api("coinco/training", { method: "PUT", body: file });
  }
  if (outline) await opened(outline);
}

export async function evaluate({ methods: names, sources }) {
  options(form.elements.method, names, "lesk");
  options(form.elements.rival, ["", ...names], "");
  form.elements.catvar.disabled = !sources.some(({ name }) => name === "catvar");
  fill($("sources"), sources.filter(({ counts }) => counts.senses).map(({ name }) =>
    h("label", h("input", { type: "checkbox", value: name, checked: true }), ` ${name}`)));
  form.onchange = ({ target }) => (target === $("file") ? upload() : run());
  $("search").oninput = $("order").onchange = list;
  $("previous").onclick = () => turn(page - 1);
  $("next").onclick = () => turn(page + 1);
  try {
    await opened(await api("coinco"));
  } catch (error) {
    if (error.status !== 404) throw error;
    $("no-corpus").hidden = false;
  }
}
