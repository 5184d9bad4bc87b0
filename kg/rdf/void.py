"""The graph's description of itself, in VoID and PROV."""

from collections import Counter
from collections.abc import Collection

from kg.graph.records import Node
from kg.rdf.terms import dcterms, kg, prov, rdfs, void
from kg.rdf.turtle import Turtle, probability, text
from kg.rdf.vocabulary import KG, NAMESPACES
from kg.settings import Settings

DATASET = "dataset"  # its IRI after the base
_BORROWED = ("rdf", "rdfs", "skos", "dcterms", "prov", "foaf")


def write_description(
    papers: int, nodes: Collection[Node], settings: Settings, turtle: Turtle
) -> None:
    """Comes last, as it counts the triples before it."""
    counts = {"Paper": papers, "Entity": len(nodes)}
    counts |= sorted(Counter(node.type for node in nodes).items())
    partitions = {kind: turtle.name(f"{DATASET}/{kind}") for kind in counts}
    for kind, partition in partitions.items():
        turtle.describe(
            partition, {getattr(void, "class"): getattr(kg, kind), void.entities: str(counts[kind])}
        )

    extractor = turtle.name("extractor")
    turtle.describe(
        extractor,
        {
            "a": prov.SoftwareAgent,
            rdfs.label: text("the abstract-kg extractor"),
            kg.modelId: text(settings.model_id),
        },
    )

    dataset = turtle.name(DATASET)
    vocabularies = [KG.removesuffix("#"), *(NAMESPACES[name].rstrip("#") for name in _BORROWED)]
    turtle.describe(
        dataset,
        {
            "a": void.Dataset,
            dcterms.description: text(
                "What a model read in research abstracts. Its facts are the papers' own claims,"
                " and no person has checked them."
            ),
            void.uriSpace: text(settings.base),
            void.vocabulary: [f"<{iri}>" for iri in vocabularies],
            void.classPartition: list(partitions.values()),
            prov.wasAttributedTo: extractor,
            kg.minConfidence: probability(settings.min_confidence),
        },
    )
    turtle.describe(dataset, {void.triples: str(turtle.triples + 1)})
