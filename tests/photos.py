"""Small stand-ins for photographs: shaded, slightly blurred and grainy, with the mask of each thing known."""

import numpy as np
from PIL import ImageColor
from scipy import ndimage
from skimage import color

HEIGHT, WIDTH = 200, 260
Y, X = np.mgrid[:HEIGHT, :WIDTH]
FOLDS = 0.86 + 0.14 * np.sin(X / 7 + 2 * np.sin(Y / 23))
STONE = "#8c9094"


def box(left, top, width, height):
    return (left <= X) & (left + width > X) & (top <= Y) & (top + height > Y)


def disc(x, y, radius):
    return np.hypot(X - x, Y - y) < radius


SHIRT = box(70, 40, 110, 120)


def rgb(name):
    return np.array(ImageColor.getrgb(name), float)


def cloth(name):
    return rgb(name) * FOLDS[..., None]


def photo(*things, backdrop=STONE, blur=0.7, grain=1.5):
    """Each thing is a mask and its paint: a colour name, or an array such as `cloth` gives."""
    pixels = np.zeros((HEIGHT, WIDTH, 3))
    for mask, paint in ((np.ones_like(SHIRT), backdrop), *things):
        pixels += mask[..., None] * ((rgb(paint) if isinstance(paint, str) else paint) - pixels)
    pixels = ndimage.gaussian_filter(pixels, (blur, blur, 0))
    return (
        np.rint(pixels + np.random.default_rng(0).normal(0, grain, pixels.shape))
        .clip(0, 255)
        .astype(np.uint8)
    )


def lab(pixels):
    return color.rgb2lab(np.asarray(pixels) / 255)


def moved(before, after):
    return np.linalg.norm(lab(before) - lab(after), axis=2) > 8


def core(mask, margin=3):
    return ndimage.minimum_filter(mask, 2 * margin + 1)


def assert_only(mask, before, after, margin=3):
    """All of the mask changed and nothing else, give or take its edge."""
    changed = moved(before, after)
    assert not core(mask, margin).any() or changed[core(mask, margin)].mean() > 0.995
    assert not changed[core(~mask, margin)].any()


def typical_error(pixels, mask, name):
    """CIEDE2000 from the median colour within the mask to the named one."""
    return color.deltaE_ciede2000(np.median(lab(pixels)[core(mask)], axis=0), lab(rgb(name)))


def assert_folds_kept(mask, before, after):
    old, new = (lab(pixels)[core(mask)][:, 0] for pixels in (before, after))
    assert np.corrcoef(old, new)[0, 1] > 0.85
    assert 0.4 < new.std() / old.std() < 4


def false_contours(before, after):
    """How many pixels lie on a sharp edge that the picture did not have."""
    new, old = (
        np.linalg.norm(ndimage.morphological_gradient(lab(pixels), (size, size, 1)), axis=2)
        for pixels, size in ((after, 3), (before, 5))
    )
    return np.count_nonzero((new > 25) & (new > 4 * old))
