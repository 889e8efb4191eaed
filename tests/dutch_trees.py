"""Invented Dutch sentences, written as sketches and saved as Alpino XML."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from lambent.corpora.graph import sketch

# A word is form/pt, and @n after the form moves it to place n.
SKETCHES = {
    "transitive": "smain(su:Ada/n hd:leest/ww obj1:boeken/n)",
    "determiners": "np(det:al/vnw det:de/lid det:drie/tw mod:oude/adj hd:boeken/n)",
    "passive": "smain(su:np#1(det:het/lid hd:ei/n) hd:wordt/ww vc:ppart(obj1:#1 hd:verstopt/ww))",
    "relative": "np(hd:eieren/n mod:rel(rhd:die/vnw#1 body:ssub(obj1:#1 su:kippen/n hd:leggen/ww)))",
    "question": "whq(whd:waar/vnw#1 body:sv1(mod:#1 hd:leest/ww su:Ada/n))",
    "piped": "whq(whd:pp#1(hd:met/vz obj1:wie/vnw) body:sv1(pc:#1 hd:praat/ww su:Ada/n))",
    "crossing": "cp(cmp:dat/vg body:ssub(su:Ada/n obj1:Bo/n#1 hd:ziet@4/ww vc:inf(su:#1 obj1:vis@3/n hd:eten/ww)))",
    "unit": "smain(su:mwu(mwp:Den/spec mwp:Haag/spec) hd:groeit/ww)",
    "pair": "conj(crd:zowel/vg cnj:Ada/n crd:als/vg cnj:Bo/n)",
    "comma": "top(--:conj(cnj:kaas/n cnj:wijn@2/n) --:,@1/let)",
    "asyndeton": "conj(cnj:kaas/n cnj:wijn/n)",
    "discourse": "du(dlink:maar/vg nucl:smain(su:Ada/n hd:lacht/ww) tag:hoor/tsw)",
    "shared subject": "conj(cnj:smain(su:Ada/n#1 hd:leest/ww) crd:en/vg cnj:smain(su:#1 hd:lacht/ww))",
    "shared modifier": "conj(cnj:np(mod:oude/adj#1 hd:kaas/n) crd:en/vg cnj:np(mod:#1 hd:wijn/n))",
    "shared determiner": "conj(cnj:np(det:de/lid#1 hd:kaas/n) crd:en/vg cnj:np(det:#1 hd:wijn/n))",
    "gapping": "conj(cnj:smain(su:Ada/n hd:eet/ww#1 obj1:vis/n) crd:en/vg cnj:smain(su:Bo/n hd:#1 obj1:ei/n))",
    "mixture": "conj(cnj:smain(su:Ada/n#2 hd:geeft/ww#1 obj2:Bo/n obj1:vis/n) crd:en/vg "
    "cnj:smain(su:#2 hd:#1 obj2:Cas/n obj1:ei/n))",
    "uneven": "conj(cnj:smain(su:Ada/n hd:eet/ww#1 obj1:vis/n) crd:en/vg cnj:smain(su:Bo/n hd:#1 mod:niet/bw))",
    "across the board": "rel(rhd:die/vnw#1 body:conj(cnj:ssub(su:#1 hd:leest/ww) crd:en/vg "
    "cnj:ssub(su:#1 hd:lacht/ww)))",
}


def alpino_xml(text, name="1"):
    root = sketch(text)
    document = Element("alpino_ds", id=name)

    def add(mother, phrase):
        node = SubElement(mother, "node", rel=phrase.relation or "--")
        if phrase.index:
            node.set("index", str(phrase.index))
        if phrase.daughters:
            node.set("cat", phrase.category)
        elif phrase.form:
            form, _, place = phrase.form.partition("@")
            node.attrib |= {"word": form, "lemma": form, "pt": phrase.category, "begin": place or str(phrase.position)}
        for daughter in phrase.daughters:
            add(node, daughter)

    add(document if root.category == "top" else SubElement(document, "node", rel="top", cat="top"), root)
    indent(document)
    return tostring(document, "unicode") + "\n"


def treebank():
    return "".join(alpino_xml(text, name) for name, text in SKETCHES.items())
