"""spaCy's pipelines for other languages, which `.ci/pipelines` installs."""

import pytest

from termex.errors import MissingExtraError
from termex.languages.pipelines import installed_name


def need_pipeline(code):
    try:
        installed_name(code)
    except MissingExtraError as error:
        pytest.skip(str(error))
    return code
