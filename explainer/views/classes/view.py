"""Own classes: name some classes, fill them with pictures, train, and try a picture."""

from explainer.evaluation.metrics import wilson_interval
from explainer.pictures.opening import EXTENSIONS, MAX_MEGABYTES
from explainer.views.classes import background, class_list, sample, tabs, trial
from explainer.views.classes.class_list import OwnClass
from explainer.views.classes.editing import UNDO_NAMES, edit
from explainer.views.classes.splitting import BURST_SECONDS, TEST_ONE_IN
from explainer.views.classes.state import MODEL_NAMES, ClassesState
from explainer.views.classes.training import ENOUGH_TESTED, Trained
from explainer.views.classes.zips import MOST_ZIP_MEGABYTES, MOST_ZIP_MEGABYTES_IN_A_BROWSER
from explainer.views.common.downloads import offer_network
from explainer.views.common.files import NamedFile
from explainer.views.common.host import host
from explainer.views.common.page import Data, Message, Page, unknown_message

NEWEST_SHOWN = 6
RULES = {
    "fewestClasses": class_list.FEWEST_CLASSES,
    "mostClasses": class_list.MOST_CLASSES,
    "mostPictures": class_list.MOST_PICTURES,
    "longestName": class_list.LONGEST_NAME,
    "pictureTypes": ",".join(f".{extension}" for extension in EXTENSIONS),
    "pictureMegabytes": MAX_MEGABYTES,
    "enoughPictures": ENOUGH_TESTED * TEST_ONE_IN,
    "burstSeconds": BURST_SECONDS,
    "enoughScenes": TEST_ONE_IN,
}


def show(state: ClassesState) -> Data:
    kind = state.model.kind if state.model else state.chosen
    can_run = trial.can_run(kind)
    without_features = len(background.without_features(state))
    zip_megabytes = MOST_ZIP_MEGABYTES if host().is_full_app else MOST_ZIP_MEGABYTES_IN_A_BROWSER
    choices = [name for name in MODEL_NAMES if name != "file" or state.loaded]
    return {
        "classes": [_class_row(each) for each in state.classes],
        "chosenClass": state.chosen_class.id,
        "gallery": _gallery(state.chosen_class) if state.shows_gallery else None,
        "ownPictures": state.own_picture_count + bool(state.tried),
        "onlySketches": class_list.has_only_sketches(state.classes),
        "added": state.added,
        "chosen": state.chosen,
        "choices": {name: _standing(state, state.trained.get(name)) for name in choices},
        "networkOffer": [] if can_run else offer_network(),
        "canTrain": state.chosen != "file" and (can_run or not without_features),
        "withoutFeatures": without_features,
        "test": state.result and _test(state, state.result),
        "canTry": can_run and state.model is not None,
        "hasNextPicture": bool(state.model and trial.pictures_to_try(state)),
        "trial": trial.show_trial(state) if can_run else None,
        "pixelModel": state.model and trial.for_preview(state.model),
        "picturesTravel": host().is_full_app,
        "rules": {**RULES, "zipMegabytes": zip_megabytes},
    }


def ask(state: ClassesState, message: Message) -> Data:
    match message:
        case {"do": "save-model"} if state.model_file:
            return {"download": NamedFile(tabs.MODEL_FILE_NAME, state.model_file)}
        case {"do": "look", "frame": frame}:
            # The visitor may have chosen another model, or an untrained one, since the frame was taken.
            return {"answer": state.model and trial.live_answer(state.model, frame)}
        case {"do": "get-ready"}:
            return background.take_a_turn(state)
        case {"do": "count-scenes", "id": int(class_id)}:
            return background.scenes(state, class_id)
    raise unknown_message(message)


def _class_row(shown: OwnClass) -> Data:
    newest = [picture.file for picture in shown.pictures[::-1][:NEWEST_SHOWN]]
    return {"id": shown.id, "name": shown.name, "count": len(shown.pictures), "newest": newest}


def _gallery(shown: OwnClass) -> list[Data]:
    return [
        {"name": each.name, "file": each.file, "digest": each.file.digest} for each in shown.pictures[::-1]
    ]


def _standing(state: ClassesState, trained: Trained | None) -> str:
    """A few words beside a choice, so that the two models can be compared."""
    if trained is None or (table := trained.table()) is None:
        return ""
    if state.is_stale(trained):
        return "out of date"
    return "partly tested" if trained.untested() else f"{table.correct} / {len(table)}"


def _test(state: ClassesState, trained: Trained) -> Data:
    table, too_few = trained.table(), trained.too_few()
    interval = None
    if table is not None and not too_few:
        # Pictures that are alike are right or wrong together, so they only count as one.
        different = len({each.group for each in trained.tested})
        interval = wilson_interval(round(table.accuracy * different), different)
    return {
        "correct": 0 if table is None else table.correct,
        "count": len(trained.tested),
        "interval": interval,
        "tooFew": too_few,
        "untested": trained.untested(),
        "leftOut": [each.name for each in state.classes if not each.pictures],
        "usedCamera": any(picture.taken for picture in class_list.all_pictures(state.classes)),
        "isStale": state.is_stale(trained),
    }


PAGE = Page(
    ClassesState,
    show,
    edit,
    ask=ask,
    tabs={
        "Test pictures": tabs.tested_pictures,
        "Weights": tabs.weights,
        "Save and load": tabs.save_and_load,
        "How it is trained": tabs.method,
    },
    views={"classes": sample.VIEW},
    undo_names=UNDO_NAMES,
)
