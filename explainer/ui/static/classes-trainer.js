// Steps 2 and 3 of Own classes: choose the inputs, train, and see the held-out pictures judged.

import { actionsTo, counted, heading, onChange, problemNote } from "./classes-parts.js";
import { chip, html, put, set } from "./dom.js";
import { listed, percent, withCommas } from "./format.js";

const TITLES = { pixels: "Pixels", features: "Learned features" };

export function mount(root, python) {
  const actions = actionsTo(python);
  const choices = Object.fromEntries(
    Object.keys(TITLES).map((kind) => [
      kind,
      html("button", { type: "button", class: "choice", onclick: () => actions.send({ do: "choose", kind }) }),
    ]),
  );
  let training = false;
  const train = chip("Train", () => {
    if (training) return;
    training = true;
    put(train, "Training…");
    actions.send({ do: "train" });
  }, { class: "chip primary train" });
  const trouble = html("div", {});
  const verdict = html("div", { role: "status" });
  const details = html("div", { class: "details" });
  const test = html("section", {}, heading(3, "Test on held-out pictures"), verdict, details);
  put(root, heading(2, "Train on"), html("div", { class: "choices", role: "group", "aria-label": "Train on" }, Object.values(choices)), train, trouble, test);

  const drawResult = onChange(({ result, stale, loaded }) => {
    test.classList.toggle("stale", stale || loaded);
    put(
      verdict,
      loaded && html("p", { class: "notice" }, "A loaded model is in use, and has no held-out pictures here. Train to use your classes again."),
      !loaded && stale && html("p", { class: "notice tied" }, html("b", {}, "Out of date."), " The pictures have changed. Train again."),
      !loaded && (result ? score(result) : html("p", { class: "waiting" }, "A quarter of each class is kept out of training. How the model does on those will show here.")),
    );
    put(details, !loaded && result?.count ? evidence(result) : null);
  });

  return (data) => {
    actions.answered();
    training = false;
    for (const { name, inputs, standing } of data.kinds) {
      put(
        set(choices[name], { "aria-pressed": String(name === data.kind) }),
        html("b", {}, TITLES[name]),
        html("small", {}, counted(inputs, "number")),
        html("small", {}, standing),
      );
    }
    put(set(train, { disabled: !data.canTrain }), data.result ? "Train again" : "Train");
    put(trouble, problemNote(data.problem));
    test.hidden = !data.canTrain;
    drawResult({ result: data.result, stale: data.stale, loaded: data.loaded });
  };
}

function score({ correct, count, interval, tooFew, enough, classes }) {
  const short = tooFew.length === classes.length ? "every class" : listed(tooFew);
  const advice = `Use ${enough} or more different pictures for ${short}.`;
  if (!count) return html("p", { class: "notice" }, html("b", {}, "Too few pictures to tell."), ` None could be held out. ${advice}`);
  const [low, high] = interval.map((end) => Math.round(100 * end));
  return [
    html("p", { class: "fraction" }, html("b", {}, `${correct} / ${count}`), ` right = ${percent(correct / count)}`),
    tooFew.length
      ? html("p", { class: "notice" }, html("b", {}, "Too few to tell."), ` ${advice}`)
      : html("p", { class: "caption" }, `On more like these, likely ${low}% to ${high}%.`),
  ];
}

function evidence({ classes, trainedOn, link }) {
  return [
    classes.map(({ label, correct, count, pictures }) =>
      html(
        "div",
        { class: "tested" },
        html("p", {}, html("b", {}, label), html("span", {}, count > pictures.length && "mistakes first · ", count ? `${correct} / ${count}` : "none held out")),
        html("div", { class: "judged" }, pictures.map(judged)),
      ),
    ),
    html("p", { class: "caption prose" }, `It trained on the other ${withCommas(trainedOn)}. Near-identical camera frames flatter this result.`),
    html("a", { class: "go", href: link }, "Open these results on Accuracy →"),
  ];
}

function judged({ name, url, right, called, link }) {
  const description = `${name}: ${right ? "right" : "wrong"}, called ${called}. Open on Scores`;
  return html(
    "a",
    { class: `go ${right ? "right" : "wrong"}`, href: link, title: description },
    html("img", { src: url, alt: description }),
    html("span", { "aria-hidden": "true" }, right ? "✓" : "✕"),
  );
}
