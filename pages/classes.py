"""Own classes: name some classes, fill them with pictures, train, and try a new picture."""

from explainer.own_classes.workbench import Settings
from explainer.ui.address import page_state
from explainer.ui.classes.desk import visitors_desk
from explainer.ui.classes.steps import steps_view
from explainer.ui.classes.tabs import file_view, method_view, weights_view
from explainer.ui.layout import tabs_below

settings = page_state("classes", Settings.from_link, Settings.to_link)
desk = visitors_desk()
steps_view(desk, settings)
tabs_below(
    {
        "Save and load": lambda: file_view(desk, settings.value.inputs),
        "What it learned": lambda: weights_view(desk.bench.model(settings.value.inputs)),
        "How it is trained and tested": method_view,
    },
    key="classes.tabs",
)
