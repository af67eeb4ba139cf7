import { $, api } from "./common.js";
import { bundle } from "./bundle.js";
import { evaluate } from "./evaluate.js";
import { write } from "./write.js";

addEventListener("unhandledrejection", (event) => {
  if (event.reason.status) event.preventDefault(); // the server's refusals are no bugs
  Object.assign($("problem"), { textContent: event.reason.message, hidden: false });
});

const manifest = await api("bundle");
const unstarted = new Map(Object.entries({ write, evaluate, bundle }));

function show() {
  const view = ["evaluate", "bundle"].find((name) => location.hash === `#${name}`) ?? "write";
  for (const main of document.querySelectorAll("main")) main.hidden = main.dataset.view !== view;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  unstarted.get(view)?.(manifest);
  unstarted.delete(view);
}

addEventListener("hashchange", show);
show();
