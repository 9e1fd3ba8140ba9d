"""The names of the animals and shapes, as a small child says them. Only German gives a noun a capital."""

from .names import LANGUAGES

# In the order of LANGUAGES. The Portuguese is right in both Brazil and Portugal.
_ROWS = (
    "cat, gato, chat, Katze, gatto, gato, kat, kot",
    "dog, perro, chien, Hund, cane, cachorro, hond, pies",
    "pig, cerdo, cochon, Schwein, maiale, porco, varken, świnka",
    "fish, pez, poisson, Fisch, pesce, peixe, vis, ryba",
    "lion, león, lion, Löwe, leone, leão, leeuw, lew",
    "elephant, elefante, éléphant, Elefant, elefante, elefante, olifant, słoń",
    "duck, pato, canard, Ente, papera, pato, eend, kaczka",
    "frog, rana, grenouille, Frosch, rana, sapo, kikker, żaba",
    "cow, vaca, vache, Kuh, mucca, vaca, koe, krowa",
    "rabbit, conejo, lapin, Hase, coniglio, coelho, konijn, królik",
    "monkey, mono, singe, Affe, scimmia, macaco, aap, małpa",
    "owl, búho, hibou, Eule, gufo, coruja, uil, sowa",
    "sheep, oveja, mouton, Schaf, pecora, ovelha, schaap, owca",
    "giraffe, jirafa, girafe, Giraffe, giraffa, girafa, giraf, żyrafa",
    "mouse, ratón, souris, Maus, topo, rato, muis, mysz",
    "penguin, pingüino, pingouin, Pinguin, pinguino, pinguim, pinguïn, pingwin",
    "bear, oso, ours, Bär, orso, urso, beer, miś",
    "butterfly, mariposa, papillon, Schmetterling, farfalla, borboleta, vlinder, motyl",
    "whale, ballena, baleine, Wal, balena, baleia, walvis, wieloryb",
    "fox, zorro, renard, Fuchs, volpe, raposa, vos, lis",
    "turtle, tortuga, tortue, Schildkröte, tartaruga, tartaruga, schildpad, żółw",
    "snail, caracol, escargot, Schnecke, lumaca, caracol, slak, ślimak",
    "crab, cangrejo, crabe, Krabbe, granchio, caranguejo, krab, krab",
    "octopus, pulpo, pieuvre, Krake, polpo, polvo, octopus, ośmiornica",
    "circle, círculo, rond, Kreis, cerchio, círculo, cirkel, koło",
    "square, cuadrado, carré, Quadrat, quadrato, quadrado, vierkant, kwadrat",
    "triangle, triángulo, triangle, Dreieck, triangolo, triângulo, driehoek, trójkąt",
    "star, estrella, étoile, Stern, stella, estrela, ster, gwiazda",
    "heart, corazón, cœur, Herz, cuore, coração, hart, serce",
    "rectangle, rectángulo, rectangle, Rechteck, rettangolo, retângulo, rechthoek, prostokąt",
    "oval, óvalo, ovale, Oval, ovale, oval, ovaal, owal",
    "diamond, rombo, losange, Raute, rombo, losango, ruit, romb",
    "crescent, luna, lune, Mond, luna, lua, maan, księżyc",
    "cross, cruz, croix, Kreuz, croce, cruz, kruis, krzyżyk",
    "arrow, flecha, flèche, Pfeil, freccia, seta, pijl, strzałka",
    "ring, anillo, anneau, Ring, anello, anel, ring, pierścień",
    "drop, gota, goutte, Tropfen, goccia, gota, druppel, kropla",
    "semicircle, semicírculo, demi-cercle, Halbkreis, semicerchio, semicírculo, halve cirkel, półkole",
    "zigzag, zigzag, zigzag, Zickzack, zigzag, ziguezague, zigzag, zygzak",
    "pentagon, pentágono, pentagone, Fünfeck, pentagono, pentágono, vijfhoek, pięciokąt",
    "hexagon, hexágono, hexagone, Sechseck, esagono, hexágono, zeshoek, sześciokąt",
    "octagon, octágono, octogone, Achteck, ottagono, octógono, achthoek, ośmiokąt",
)
_WORDS = {row.split(", ")[0]: dict(zip(LANGUAGES, row.split(", "), strict=True)) for row in _ROWS}


def word_for(name: str, language: str) -> str:
    """Return an animal's or a shape's name in a language, from its English one."""
    return _WORDS[name.lower()][language]
