import subprocess
import sys


def test_what_the_page_needs_of_the_reader_imports_with_numpy_alone():
    program = (
        "import sys; sys.modules.update(dict.fromkeys(['pandas', 'pyarrow', 'openpyxl', 'chardet', 'PIL']));"
        "import explainer.evaluation.export, explainer.evaluation.reading.results"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
