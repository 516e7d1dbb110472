"""The many ways in which labs head a measure and its unit, in the form of `Field.headers`."""

from itertools import permutations, product

_SAMPLED = ("", "sand", "sediment", "sample", "of sand", "of sediment", "of sample")


def dry_mass(unit: str) -> str:
    """Each says "dry", as a wet mass would pass for a dry one."""
    english = (
        " ".join(order)
        for words in product(["dry"], ("mass", "weight", "wt"), _SAMPLED)
        for order in permutations(words)
    )
    others = """dw, sand dw, sediment dw, sample dw, weight of dry sand, weight of dry sediment,
        mass of dry sand, mass of dry sediment, masa seca, peso seco, peso seco de arena,
        peso arena seca, masse sèche, poids sec, masse de sable sec, trockenmasse, trockengewicht"""
    after = (f"{what} {unit} {dry}" for what in ("mass", "weight") for dry in ("dry", "dw"))
    return ", ".join([*(f"{name} {unit}" for name in (*english, *others.split(","))), *after])


def volume(*units: str) -> str:
    names = """volume, vol, sample volume, water volume, sand volume, sediment volume,
        volume sampled, sampled volume, volume filtered, filtered volume, volumen,
        volumen de muestra, volumen filtrado, volume filtré, probenvolumen"""
    return ", ".join(f"{name} {unit}" for name, unit in product(names.split(","), units))


def area(unit: str) -> str:
    names = """area, sample area, sampled area, area sampled, sampling area, quadrat area,
        quadrant area, quadrat size, superficie, surface, aire, fläche, flaeche"""
    return ", ".join(f"{name} {unit}" for name in names.split(","))


def size(unit: str) -> str:
    """In ranks: a size, a length, and then what instruments measure."""
    ranks = (
        "size, particle size, tamaño, talla, taille, größe, groesse",
        "length, particle length, longitud, longueur, länge, laenge",
        "major dimension, longest dimension, max length, maximum length, feret max, max feret",
        "diameter, diámetro, diamètre, durchmesser",
    )
    return "; ".join(", ".join(f"{name} {unit}" for name in rank.split(",")) for rank in ranks)
