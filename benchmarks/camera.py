"""How many frames a second of Chromium's test camera reach the logit on Pictures."""

from playwright.sync_api import sync_playwright

from benchmarks.servers import App
from explainer.downloads import network
from tests.browser.driving import find_browser, settle

SECONDS = 5
CAMERA = ["--use-fake-device-for-media-stream=fps=30", "--use-fake-ui-for-media-stream"]
# Counts the camera's frames, and the changes of the logit on screen.
COUNT = """async (seconds) => {
  const [video, logit] = ['.pictures video', '.amount.logit'].map((name) => document.querySelector(name));
  const counts = { camera: 0, logit: 0 };
  const [track] = video.srcObject.getVideoTracks();
  const before = track.stats.totalFrames;
  new MutationObserver(() => counts.logit++).observe(logit, { subtree: true, characterData: true });
  await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  return { ...counts, camera: track.stats.totalFrames - before };
}"""


def main() -> None:
    network.download()
    with App() as app, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser(whole=True), args=CAMERA).new_page()
        for model, aim in (("pixels", 30), ("features", 10)):
            page.goto(f"{app.url}/pictures?model={model}")
            settle(page)
            page.get_by_role("button", name="Camera").click()
            page.get_by_text("your camera").wait_for()
            counts = page.evaluate(COUNT, SECONDS)
            print(
                f"{model}: {counts['logit'] / SECONDS:.1f} logits a second (aim: {aim}), "
                f"{counts['logit'] / counts['camera']:.2f} of the camera's frames"
            )


if __name__ == "__main__":
    main()
