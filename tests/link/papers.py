"""Small papers for tests of linking, written as one line an entity."""

from kg.graph.thesaurus.reading import shipped_thesaurus
from kg.link.corrections.rules import parse_corrections
from kg.link.linker import link
from kg.records import Entity, Extraction, Mention, Paper, Relation, Sentence

TYPES = {"M": "Method", "O": "Model", "D": "Dataset", "T": "Task", "E": "Metric", "C": "Concept"}
ROLES = {"n": "introduces", "b": "comparesWith", "u": "uses", "m": "mentions"}

SAFETY = "Narrow harmful finetuning makes chat assistants deceptive, toxic and malicious."
STATISTICS = "Latent mixture likelihoods converge under iterative posterior updates."
READING = "Multihop questions need retrieved passages and extracted answer spans."
ROBOTS = "Legged robots learn locomotion controllers over rough terrain."


def paper(id, *entities, about="", relations=(), **fields):
    """An entity is its type, its role and its names, as in "Mn Low-Rank Adaptation|LoRA"."""
    abstract, sentences, found = about, [], []
    for line in entities:
        names, start, mentions = line[3:].split("|"), len(abstract) + bool(abstract), []
        abstract += " " * bool(abstract) + ("We propose " if line[1] == "n" else "We use ")
        for name in names:
            mentions.append(Mention("abstract", len(abstract), len(abstract) + len(name)))
            abstract += f"{name}, "
        abstract = abstract[:-2] + "."
        sentences.append(
            Sentence(start, len(abstract), "contribution" if line[1] == "n" else "method")
        )
        found.append(Entity(tuple(names), TYPES[line[0]], ROLES[line[1]], tuple(mentions)))
    stated = tuple(Relation(head, kind, tail, sentence=head) for head, kind, tail in relations)
    fields = {"title": f"Paper {id}", "year": 2025} | fields
    return Paper(id, abstract=abstract, **fields), Extraction(
        tuple(sentences), tuple(found), stated
    )


# Papers without entities, beside which the words of the subjects above are rare.
FILLER = [paper(f"filler{n}", about="We use it.") for n in range(60)]


def each(*entities):
    """A paper for each entity, with the ids p0, p1 and so on."""
    return [paper(f"p{number}", entity) for number, entity in enumerate(entities)]


def linked(papers, rules="", **options):
    return link([(p.id, p, found) for p, found in papers], parse_corrections(rules), **options)


def known(papers, rules=""):
    """The graph with the shipped thesaurus, which `linked` leaves out."""
    return linked(papers, rules, thesaurus=shipped_thesaurus())


def parents(graph, child):
    return sorted(graph.nodes[id].label for id in child.broader)


def node(graph, paper_id, entity=0):
    [found] = [each for each in graph.papers if each.paper.id == paper_id]
    return graph.nodes[found.nodes[entity]]


def labels(graph):
    return sorted(each.label for each in graph.nodes.values())


def families(graph):
    nodes = graph.nodes
    return {n.label: nodes[n.variant_of].label for n in nodes.values() if n.variant_of}
