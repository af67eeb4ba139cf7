// A transparent textarea lies over a marked copy of its text, so typing and the caret are the browser's own.
// The API counts code points and the textarea UTF-16 units, so text is sliced as an array of code points.
import { $, CLASSES, clues, fill, h, latest, options, post, sized } from "./common.js";

const area = $("text");
const history = [];
let analysed = null, targets = [], current = null;

const points = (units) => [...area.value.slice(0, units)].length;
const units = (offset) => [...area.value].slice(0, offset).join("").length;

function mark(deciding = []) {
  const text = [...area.value];
  let position = 0;
  const pieces = (analysed === area.value ? targets : []).map((target) => {
    const kind = target === current ? "current" : deciding.includes(target.lemma) ? "clue" : "";
    const before = text.slice(position, target.start).join("");
    position = target.end;
    return [before, h(`span.word.${kind}`, target.text)];
  });
  fill($("marks"), pieces, text.slice(position).join(""), "\n");
}

const analyse = latest(async (fresh) => {
  const text = area.value;
  mark();
  fill($("choices"));
  const found = await post("targets", { text });
  if (!fresh()) return;
  [analysed, targets, current] = [text, found.targets, undefined];
  await choose();
});

const choose = latest(async (fresh, again) => {
  if (analysed !== area.value) return;
  const caret = points(area.selectionStart);
  const target = targets.find(({ start, end }) => start <= caret && caret <= end) ?? null;
  if (target === current && again !== true) return;
  current = target;
  mark();
  if (!target) return fill($("choices"), h("p.hint", "Click an underlined word to see what could stand in its place."));
  const { start, end, pos, lemma } = target;
  const query = new URLSearchParams({ k: 12, explain: true, method: $("write-method").value });
  const { substitutes, senses } = await post(`suggest?${query}`, { text: analysed, start, end, pos, lemma });
  if (!fresh() || analysed !== area.value || current !== target) return;
  mark(senses[0]?.evidence.words);
  const groups = senses.map((sense) => [sense, substitutes.filter((s) => s.sense.id === sense.id)]);
  fill($("choices"),
    h("h2", target.text, h("span.tag", CLASSES[pos])),
    substitutes.length ? null : h("p.hint", "Nothing to offer here."),
    groups.filter(([, words]) => words.length).map(([sense, words]) => group(sense, words, substitutes[0].score, sense === senses[0])));
});

function group(sense, words, best, likeliest) {
  const buttons = words.map((word) => sized(h("button.choice", {
    title: `score ${word.score.toFixed(2)}; from ${word.evidence.sources.join(", ") || "word similarity"}`,
    onclick: () => replace(word),
    onfocus: () => mark(sense.evidence.words),
  }, word.text), word.score / best));
  return h("article.sense", { onmouseenter: () => mark(sense.evidence.words) },
    h("p.gloss", sense.gloss),
    clues(sense.evidence) ?? (likeliest && h("p.clues", "the commonest sense: no word here speaks for another")),
    h("div.choices", buttons));
}

function set(text, caret) {
  area.value = text;
  area.focus();
  area.setSelectionRange(caret, caret);
  $("undo").disabled = !history.length;
  return analyse();
}

function replace({ start, end, replacement }) {
  const [from, to] = [units(start), units(end)];
  history.push([area.value, area.selectionStart]);
  return set(area.value.slice(0, from) + replacement + area.value.slice(to), from + replacement.length);
}

const undo = () => history.length && set(...history.pop());

export function write({ methods, default: best }) {
  options($("write-method"), methods, best);
  $("write-method").onchange = () => choose(true);
  // Typing is undone as a replacement is, so that undoing one never drops the other.
  area.addEventListener("beforeinput", ({ inputType, data }) => {
    if (inputType !== "insertText" || data === " " || !history.length || history.at(-1)[2] !== "typing") {
      history.push([area.value, area.selectionStart, "typing"]);
      $("undo").disabled = false;
    }
  });
  area.oninput = analyse;
  area.onclick = area.onkeyup = choose;
  area.onkeydown = (event) => {
    const first = $("choices").querySelector("button");
    if (event.key === "Tab" && !event.shiftKey && first) first.focus();
    else if (event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
    else return;
    event.preventDefault();
  };
  $("choices").onkeydown = ({ key, target }) => {
    const buttons = [...$("choices").querySelectorAll("button"), $("undo").disabled ? $("copy") : $("undo")];
    if (key === "Escape") area.focus();
    else buttons[buttons.indexOf(target) + { ArrowRight: 1, ArrowLeft: -1 }[key]]?.focus();
  };
  $("undo").onclick = undo;
  $("copy").onclick = async () => {
    await navigator.clipboard.writeText(area.value);
    $("copy").textContent = "Copied";
    setTimeout(() => ($("copy").textContent = "Copy"), 1200);
  };
  const caret = area.value.indexOf("cut") + 1;
  area.setSelectionRange(caret, caret);
  return analyse();
}
