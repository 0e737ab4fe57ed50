// Step 4 of Own classes: one picture, and for each class evidence + bias = logit → share.

import { actionsTo, camera, chooseFiles, heading, onChange, problemNote } from "./classes-parts.js";
import { chip, html, put } from "./dom.js";
import { fixed, listed, percent, signed } from "./format.js";

const STANDINGS = { stale: "This model is out of date. ", loaded: "The loaded model. " };

export function mount(root, python) {
  const actions = actionsTo(python);
  const webcam = camera({ signal: python.signal, onFrame: (frame) => actions.send({ do: "try-frame", frame }) });
  const picture = html("div", { class: "subject" });
  const verdict = html("p", { role: "status" });
  const trouble = html("div", {});
  const arithmetic = html("div", { class: "arithmetic" });
  const sources = html(
    "div",
    { class: "row" },
    chip("Another sketch", () => actions.send({ do: "another-sketch" })),
    chip("Upload", () => chooseFiles("trial"), { "aria-label": "Upload a picture to try" }),
    chip("Camera", webcam.open, { "aria-label": "Camera for a picture to try" }),
  );
  put(root, heading(4, "Try a new picture"), html("div", { class: "top" }, picture, sources, verdict), trouble, webcam.element, arithmetic);

  const draw = onChange(({ sums, standing }) => {
    put(picture, sums && html("img", { src: sums.picture.url, alt: sums.picture.name }));
    put(arithmetic, sums && [table(sums, standing), legend(sums), html("a", { class: "go", href: sums.link }, "Open these logits on Scores →")]);
    const judged = sums && standing !== "untrained" && sums.correct !== null;
    verdict.className = `verdict ${judged ? (sums.correct ? "right" : "wrong") : ""}`;
    put(verdict, sums ? sentence(sums, standing) : "This model needs the network. Get it in step 2.");
  });

  return ({ problem, ...data }) => {
    actions.answered();
    put(trouble, problemNote(problem));
    draw(data);
  };
}

function sentence({ rows, winner, tied, correct, reference }, standing) {
  const { label, share } = rows[winner];
  if (standing === "untrained") {
    return [html("b", {}, "Not trained yet."), html("small", {}, `All weights are 0, so each gets ${percent(share)}.`)];
  }
  const tie = tied.length > 1 && `${listed(tied.map((index) => rows[index].label))} tie, and the first wins. `;
  const judgement = correct === null ? "It must pick one of its classes." : correct ? "Right." : `Wrong: it is a ${reference}.`;
  return [
    correct !== null && html("span", { class: "sign" }, correct ? "✓ " : "✕ "),
    html("b", {}, label),
    ` with ${percent(share)} `,
    html("small", {}, STANDINGS[standing], tie, judgement),
  ];
}

function table({ rows, winner, picture }, standing) {
  const column = (text, attributes) => html("th", { scope: "col", ...attributes }, text);
  const line = ({ label, map, evidence, bias, logit, share }, index) =>
    html(
      "tr",
      { class: index === winner && standing !== "untrained" && "winner" },
      html("th", { scope: "row" }, label),
      html(
        "td",
        {},
        html(
          "span",
          { class: "map" },
          html("img", { src: picture.url, alt: "" }),
          html("img", { class: "pixelated", src: map, alt: `Where the evidence for ${label} lies. It sums to ${fixed(evidence)}` }),
        ),
      ),
      html("td", {}, fixed(evidence)),
      html("td", {}, signed(bias).replace(/^./, "$& ")),
      html("td", { class: "logit" }, html("span", {}, "≈ "), fixed(logit)),
      html("td", { class: "share" }, percent(share), html("span", { class: "trough" }, html("span", { style: `width: ${100 * share}%` }))),
    );
  return html(
    "table",
    { style: `--rows: ${rows.length}` },
    html("thead", {}, html("tr", {}, column("class"), column("evidence", { colspan: 2 }), column("+ bias"), column("= logit"), column("→ share"))),
    html("tbody", {}, rows.map(line)),
  );
}

const legend = ({ kind }) =>
  html(
    "p",
    { class: "caption" },
    `Evidence sums ${kind === "pixels" ? "pixel" : "feature"} × weight: `,
    html("span", { class: "key for" }, "for"),
    " and ",
    html("span", { class: "key against" }, "against"),
    " the class.",
  );
