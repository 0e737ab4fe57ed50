// The editable table: type a score or pick a class, and the row's working and the fraction follow at once.

import { fractionPanel, heading, hiddenText, rowsText, stacking, toneOf } from "./accuracy-parts.js";
import { preview } from "./accuracy-preview.js";
import { editableRow, showUnlessFocused, workingOf } from "./accuracy-row.js";
import { chip, html, put, set } from "./dom.js";
import { percent } from "./format.js";

const TYPING_PAUSE_MS = 250;

export function mount(root, python) {
  let data, draft, answer, filter, isWaiting;
  let pointed = 0;
  let wantsNames = false;
  let rows = [];
  let classInputs = [];

  const fraction = fractionPanel(point);
  const details = html("dl", { class: "details result" });
  const head = html("thead");
  const body = html("tbody");
  const scale = html("select", { class: "plain", "aria-label": "What the scores are", onchange: () => change(() => (draft.scale = answer.scale = scale.value), 0) }, ["logits", "probabilities"].map((name) => html("option", {}, name)));
  const addRow = chip("+ row", () => {
    restructure(() => draft.rows.push({ truth: null, scores: draft.classes.map(() => ""), name: "" }));
    rows.at(-1).truth.focus();
  });
  const addClass = chip("+ class", () => {
    let number = draft.classes.length;
    while (draft.classes.includes(`class ${number}`)) number += 1;
    restructure(() => {
      draft.classes.push(`class ${number}`);
      // The lowest possible score, so that no row's result changes until the visitor says so.
      draft.rows.forEach((row) => row.scores.push(draft.scale === "logits" ? "-inf" : "0"));
    });
    classInputs.at(-1).focus();
    classInputs.at(-1).select();
  });
  const addNames = chip("+ names", () => {
    wantsNames = true;
    draw();
    body.querySelector("tr:not([hidden]) .name input")?.focus();
  });
  const unfilter = chip("", () => restructure(() => {}), { "aria-pressed": "true" });
  const complaint = html("span", { class: "wrong sign", role: "alert" });
  const working = html("p");
  const scroller = html("div", { class: "scroller" }, html("table", { "aria-label": "Rows to score" }, head, body));
  const fit = stacking(root, scroller, python.signal);
  root.classList.add("accuracy");
  put(root, html("div", { class: "card" }, html("div", { class: "rows" }, scroller, html("div", { class: "row tools" }, addRow, addClass, addNames, unfilter, complaint, html("span", { class: "caption sideways" }, "Scroll sideways for the other scores →"))), html("div", { class: "total" }, fraction.element, details)), working);
  // Whatever is clicked next must come after this edit, not before it.
  set(root, { onfocusout: () => isWaiting && send(0) });

  const table = {
    change,
    point,
    focusScore: (row, column) => {
      rows[row]?.scores[column].focus();
      rows[row]?.scores[column].select();
    },
    removeRow: (index) => {
      restructure(() => draft.rows.splice(index, 1));
      (rows[Math.min(index, rows.length - 1)]?.remove ?? addRow).focus();
    },
  };

  function send(delay) {
    isWaiting = delay > 0;
    python.send({ draft: structuredClone(draft), filtered: filter !== null }, delay);
  }

  function change(edit, delay = TYPING_PAUSE_MS) {
    edit(draft);
    put(complaint);
    answer = preview(draft, answer);
    draw();
    send(delay);
  }

  function restructure(edit) {
    filter = null;
    change(edit, 0);
  }

  function removeClass(index) {
    restructure(() => {
      draft.classes.splice(index, 1);
      for (const row of draft.rows) {
        row.scores.splice(index, 1);
        row.truth = row.truth === index || row.truth === null ? null : row.truth - (row.truth > index);
      }
    });
    addClass.focus();
  }

  function classHeading(index) {
    const input = html("input", {
      class: "field",
      "aria-label": `Name of class ${index}`,
      maxlength: data.rules.longestText,
      readonly: data.compact,
      oninput: () => {
        const name = input.value.trim();
        const isUsable = name && draft.classes.every((other, at) => at === index || other !== name);
        set(input, { "aria-invalid": !isUsable && "true" });
        if (isUsable) change(() => (draft.classes[index] = name));
        else put(complaint, "Each class needs a name of its own.");
      },
      onblur: () => {
        set(input, { "aria-invalid": null }).value = draft.classes[index] ?? "";
        put(complaint);
      },
    });
    classInputs.push(input);
    const isRemovable = !data.compact && draft.classes.length > data.rules.fewestClasses;
    const remove = html("button", { class: "plain", type: "button", "aria-label": `Delete class ${index}`, title: "Delete this class", onclick: () => removeClass(index) }, "×");
    return heading(html("span", {}, html("span", { class: "position" }, index), input, isRemovable && remove), { class: "score" });
  }

  function buildHead() {
    classInputs = [];
    const tall = (name, ...words) => heading(words, { class: name, rowspan: 2 });
    const positions = html("span", { class: "cells positions", "aria-hidden": "true" }, draft.classes.map((_, index) => html("span", {}, index)));
    put(
      head,
      html(
        "tr",
        {},
        tall("index", hiddenText("row")),
        tall("name", hiddenText("name")),
        tall("truth", "true class"),
        tall("class-number", "class", html("br"), "number"),
        tall("one-hot", "one-hot", positions),
        html("th", { scope: "colgroup", class: "scores", colspan: draft.classes.length }, data.compact ? "scores" : ["scores, as ", scale]),
        tall("argmax", "argmax", html("small", {}, "one-hot · scores")),
        tall("outcome", hiddenText("result")),
        tall("actions", hiddenText("actions")),
      ),
      html("tr", {}, draft.classes.map((_, index) => classHeading(index))),
    );
    put(body);
    rows = [];
  }

  function point(index) {
    pointed = Math.max(Math.min(index, rows.length - 1), 0);
    rows.forEach((row, at) => row.element.toggleAttribute("data-pointed", at === pointed));
    fraction.mark([pointed]);
    const judged = answer.rows[pointed];
    set(working, { class: `verdict result ${judged ? toneOf(judged) : ""}` });
    put(working, judged ? workingOf(pointed, draft.rows[pointed], judged, draft.classes) : "The table is empty. Add a row, or choose an example.");
  }

  function draw() {
    if (classInputs.length !== draft.classes.length) buildHead();
    classInputs.forEach((input, index) => showUnlessFocused(input, draft.classes[index]));
    while (rows.length > draft.rows.length) rows.pop().element.remove();
    while (rows.length < draft.rows.length) {
      rows.push(editableRow(rows.length, draft.classes.length, table, data.rules.longestText));
      body.append(rows.at(-1).element);
    }
    rows.forEach((row, index) => {
      row.draw(draft.rows[index], answer.rows[index], draft.classes);
      const isInCell = !filter || (draft.rows[index].truth === filter.cell[0] && answer.rows[index].predicted === filter.cell[1]);
      row.element.hidden = !isInCell && !row.element.contains(document.activeElement);
    });
    root.style.setProperty("--rows", Math.max(rows.length, 8));
    const isNamed = wantsNames || draft.rows.some((row) => row.name) || document.activeElement.matches(".name .field");
    set(root, { "data-classes": draft.classes.length > 4 ? "many" : draft.classes.length, "data-named": isNamed });
    set(addNames, { hidden: isNamed });

    const unfinished = answer.rows.filter((row) => row.lacks).length;
    fraction.draw(answer.fraction, answer.rows.map((row, index) => ({ tone: toneOf(row), row: index })), unfinished ? `${rowsText(unfinished)} unfinished, and left out.` : "");
    const entry = (name, value) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
    put(details, data.compact && [entry("mean loss", answer.loss ?? "–"), answer.byClass.map((each) => entry(each.name, each.rows ? `${each.correct} / ${each.rows} = ${percent(each.correct / each.rows)}` : "no rows"))]);
    scale.value = draft.scale;
    if (answer.scale !== draft.scale) put(complaint, "These cannot all be probabilities, so they count as logits.");
    set(put(unfilter, filter && `Only ${filter.title} ×`), { hidden: !filter });
    set(addRow, { disabled: rows.length >= data.rules.mostRows });
    set(addClass, { disabled: draft.classes.length >= data.rules.mostClasses });
    point(rows[pointed]?.element.hidden ? rows.findIndex((row) => !row.element.hidden) : pointed);
    fit();
  }

  return (newData, refusal) => {
    // A lesson is about the first mistake, if there is one.
    if (newData.compact && !data) pointed = newData.answer.rows.findIndex((row) => !row.right);
    data = newData;
    ({ draft, answer, filter } = structuredClone(data));
    isWaiting = false;
    root.classList.toggle("compact", data.compact);
    if (!root.querySelector('thead [aria-invalid="true"]')) put(complaint, refusal);
    draw();
  };
}
