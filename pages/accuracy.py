"""Accuracy: labels become one-hot rows, and matching rows become a fraction."""

from explainer.evaluation.sheet import Sheet
from explainer.ui.accuracy.table import table_view
from explainer.ui.accuracy.tabs import accuracy_tabs
from explainer.ui.address import page_state
from explainer.ui.layout import tabs_below

sheet = page_state("accuracy", Sheet.from_link, Sheet.to_link)
table_view(sheet)
tabs_below(accuracy_tabs(sheet), key="accuracy.tabs")
