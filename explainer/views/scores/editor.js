// Every way in which a visitor can change the board.

import { set } from "../common/dom.js";
import { notANumber } from "../common/format.js";
import { AFTER_KEYS } from "../common/sliders.js";
import { added } from "./row.js";

// `view` offers redraw() and focus(row, control).
export function boardEditor(python, view) {
  // `kind` is one of `undo_names` in view.py.
  const change = (fields, kind) => {
    editor.board = { ...editor.board, ...fields };
    view.redraw({ mayMoveAxis: true });
    python.send(editor.message(kind));
  };
  const refuse = (field, message) => {
    set(field, { "aria-invalid": "true" });
    python.complain(message);
  };
  const accept = (field, fields, kind) => {
    delete field.dataset.shown;
    change(fields, kind);
  };
  const keepRows = (order) => {
    const { logits, labels, pinned, reference } = editor.board;
    const pick = (values) => order.map((at) => values[at]);
    if (Math.max(...pick(logits)) === -Infinity) return python.complain("At least one logit must be finite.");
    change({
      logits: pick(logits),
      labels: pick(labels),
      pinned: order.length === pinned.length ? pick(pinned) : [],
      reference: pick(labels).includes(reference) ? reference : null,
    });
  };

  const editor = {
    board: null,
    change,
    message: (kind = "set") => ({ do: kind, board: editor.board }),

    slideTo(fields) {
      editor.board = { ...editor.board, ...fields };
      view.redraw({ mayMoveAxis: false });
    },
    nudge(fields, kind) {
      editor.slideTo(fields);
      python.send(editor.message(kind), AFTER_KEYS);
    },
    setLogit: (index, logit) => editor.slideTo({ logits: editor.board.logits.with(index, logit) }),
    addToAll: (constant) => change({ logits: editor.board.logits.map((logit) => added(logit, constant)) }),

    // Python takes the step. The preview only saves waiting for it.
    step(moves) {
      editor.slideTo({ logits: editor.board.logits.map((logit, index) => logit + moves[index]) });
      python.send({ do: "step" });
    },

    type(index, field, logit) {
      const logits = editor.board.logits.with(index, logit);
      if (Number.isNaN(logit)) refuse(field, notANumber(field.value));
      else if (Math.max(...logits) === -Infinity) refuse(field, "At least one logit must be finite.");
      else accept(field, { logits }, "logit");
    },
    typeTemperature(field, temperature) {
      if (temperature > 0) accept(field, { temperature });
      else refuse(field, `The temperature must be a number above 0, not “${field.value}”.`);
    },
    rename(index, field) {
      const { labels, reference } = editor.board;
      const name = field.value.trim();
      if (!name) refuse(field, `Class ${index} needs a name.`);
      else if (labels.some((label, at) => label === name && at !== index))
        refuse(field, `“${name}” is taken. Give each class its own name.`);
      else
        accept(field, {
          labels: labels.with(index, name),
          reference: reference === labels[index] ? name : reference,
        });
    },

    moveUp(index) {
      keepRows([...editor.board.labels.keys()].with(index, index - 1).with(index - 1, index));
      view.focus(Math.max(index - 1, 1), "up");
    },
    remove: (index) => keepRows([...editor.board.labels.keys()].filter((at) => at !== index)),
    add() {
      const { labels, logits } = editor.board;
      let number = labels.length;
      while (labels.includes(`class ${number}`)) number += 1;
      change({ labels: [...labels, `class ${number}`], logits: [...logits, 0], pinned: [] });
      view.focus(labels.length, "name");
    },
  };
  return editor;
}
