import inspect
from unittest.mock import Mock

import pytest

from pixeltools import recolor_file, recolor_files
from pixeltools.recoloring.files.jobs import make_job
from pixeltools.recoloring.options.keywords import FileOptions, RecipeOptions
from pixeltools.recoloring.options.recipe import make_recipe


def keywords_of(function):
    parameters = inspect.signature(function).parameters.values()
    return {one.name for one in parameters if one.kind is one.KEYWORD_ONLY}


def test_the_typed_keywords_are_those_that_are_taken():
    assert RecipeOptions.__optional_keys__ == keywords_of(make_recipe)
    assert FileOptions.__optional_keys__ == keywords_of(make_recipe) | keywords_of(make_job)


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
