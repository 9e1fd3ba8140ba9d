import inspect
import re
from unittest.mock import Mock

import numpy as np
import pytest

from pixeltools import recolor, recolor_file, recolor_files
from pixeltools.recoloring.files.jobs import make_job
from pixeltools.recoloring.options.keywords import FileOptions, RecipeOptions


def keywords_of(function):
    parameters = inspect.signature(function).parameters.values()
    return {one.name for one in parameters if one.kind is one.KEYWORD_ONLY}


def test_the_typed_keywords_are_those_that_are_taken_and_described():
    assert FileOptions.__optional_keys__ == RecipeOptions.__optional_keys__ | keywords_of(make_job)
    assert (
        set(re.findall(r"^ {12}(\w+): ", inspect.getsource(recolor), re.M)) == RecipeOptions.__optional_keys__
    )


def test_recolor_refuses_a_mistyped_keyword():
    with pytest.raises(TypeError, match=r"^recolor\(\) .* 'mach'. Did you mean 'match'"):
        recolor(np.zeros((1, 1, 3), np.uint8), mach=True)


def test_a_mistyped_keyword_names_the_function_before_any_file_is_read():
    with pytest.raises(TypeError, match=r"^recolor_file\(\) .* 'tolerence'. Did you mean 'tolerance'\?$"):
        recolor_file("missing.png", "out.png", tolerence=5, palette="missing.gpl")


@pytest.mark.parametrize("keyword", ["qualty", "preview", "threads"])
def test_a_batch_refuses_a_keyword_before_it_starts(keyword):
    pairs, executor = iter([("in.png", "out.png")]), Mock()
    with pytest.raises(
        TypeError, match=rf"^recolor_files\(\) got an unexpected keyword argument '{keyword}'"
    ):
        recolor_files(pairs, executor=executor, **{keyword: 1})
    assert list(pairs) == [("in.png", "out.png")]
    executor.submit.assert_not_called()
