"""Own classes: name some classes, fill them with pictures, train, and try a new picture."""

from explainer.ui.shell import show_view

show_view("classes")
