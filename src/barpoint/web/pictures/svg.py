"""A diagram as SVG. It has no style sheet, so it looks the same under any security policy and in any program."""

from xml.etree.ElementTree import Element, SubElement, tostring

from barpoint.formats.ids import id_of
from barpoint.rules.situation import Situation
from barpoint.web.pictures.diagram import HEIGHT, diagram, for_paper, width_of
from barpoint.web.pictures.shapes import Box, Disc, Label, Polygon, Shape

_TYPE = {"font-family": "system-ui, sans-serif", "font-weight": "600", "text-anchor": "middle"}


def svg_of(situation: Situation, *, paper: bool = False) -> str:
    width = width_of(situation.rules)
    size = {"viewBox": f"0 0 {width} {HEIGHT}", "width": str(width), "height": str(HEIGHT)}
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img", **size, **_TYPE})
    SubElement(root, "title").text = id_of(situation)
    for shape in for_paper(diagram(situation)) if paper else diagram(situation):
        root.append(element := _element(shape))
        element.set("fill", shape.colour[:7])
        if paper and isinstance(shape, Box):
            element.attrib |= {"stroke": "#000000", "stroke-width": "1.5"}
        if alpha := shape.colour[7:]:
            element.set("fill-opacity", f"{int(alpha, 16) / 255:.2f}")
    return tostring(root, encoding="unicode")


def _element(shape: Shape) -> Element:
    match shape:
        case Box(x, y, width, height, _, radius):
            return _measured("rect", x=x, y=y, width=width, height=height, rx=radius)
        case Disc(x, y, radius, _):
            return _measured("circle", cx=x, cy=y, r=radius)
        case Polygon(corners, _):
            return Element("polygon", points=" ".join(f"{x:g},{y:g}" for x, y in corners))
        case Label(x, y, value, size, _):
            text = _measured("text", x=x, y=y + 0.36 * size, **{"font-size": size})
            text.text = str(value)
            return text


def _measured(tag: str, **measures: float) -> Element:
    return Element(tag, {name: f"{value:g}" for name, value in measures.items()})
