// The words that every page uses, each with the name that a course gives it.

import { html } from "./dom.js";

export const GLOSSARY = {
  class: "One of the answers that a classifier can give. Also called a label or a category.",
  "true class": "The right answer, supplied with the picture. Also called the target or the ground truth.",
  logit: "A class's raw score, written z. It can be any number, and larger means more likely.",
  softmax: "Turns logits into shares: take e to the power of each, then divide each by their sum.",
  share: "A class's part of 100%. A course calls it the predicted probability.",
  sigmoid:
    "An S-shaped curve that turns any number z into one from 0 to 1. It is softmax for the logits 0 and z.",
  "predicted class":
    "The class with the largest logit, or the first of them in a tie. Also called the argmax.",
  "one-hot": "A row with 1 at the true class and 0 everywhere else.",
  accuracy: "The fraction of pictures whose predicted class is their true class.",
  weight: "A learned number that one input is multiplied by. The products add up to the logit.",
  bias: "A learned number that is added to every picture's logit. It favours one class before looking.",
  "logistic regression": "A model that multiplies inputs by weights, adds a bias, and takes the sigmoid.",
  loss: "A penalty for being wrong: −ln of the true class's share. A course calls it cross-entropy.",
  gradient: "How the loss changes with each number. For the logits it is share − one-hot.",
  slope: "How fast the loss changes as one weight grows. The slopes of all the weights are the gradient.",
  step: "A small change against the gradient, which lowers the loss. Repeating it is gradient descent.",
  "learning rate": "How large a step is: the gradient is multiplied by it.",
  epoch: "One pass through all the training pictures.",
  "test pictures": "Pictures kept out of training, to see how the model does on new ones. Also the test set.",
  threshold: "The logit above which the second class is predicted. It is 0 unless you move it.",
  precision: "Of the pictures predicted to be a class, the fraction that really are.",
  recall: "Of the pictures that really are a class, the fraction predicted to be it.",
  "hidden unit":
    "A line and a sigmoid whose answer, from 0 to 1, is an input to the next layer. Also called a neuron.",
  backpropagation: "Passing the error back through the layers, to find each weight's part in it.",
  filter: "A small grid of weights that is used at every place in a picture. Sliding it is a convolution.",
  features: "Numbers that a trained network works out from a picture, used as inputs in place of pixels.",
};

// A word that opens the glossary at its entry.
export const term = (word, text = word) => html("button.term", { type: "button", "data-term": word }, text);
