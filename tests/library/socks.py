"""Made-up papers as long as real ones, and what a graph holds of them."""

from kg.folder import DEFAULT_DIR, GraphFolder
from kg.graph.snapshot import Snapshot

SOCKS = (
    "We propose SockNet, a graph neural network that sorts socks by colour. SockNet outperforms "
    "ResNet on the Laundry-1K dataset and needs half the memory of earlier systems."
)
BEES = (
    "We introduce BeeFormer, a transformer for counting bees in hive videos. On HiveBench it "
    "reaches 91.2% accuracy, exceeding YOLOv8 while running on a small solar powered board."
)
TIDES = (
    "This paper presents TideGAN, which forecasts coastal flooding from radar images. Experiments "
    "on StormSet show lower error than an LSTM across twelve harbours and three winters."
)
REPORT = (
    "This paper reports the results of the yearly shared task on sock sorting. Participants built "
    "systems that pair socks from photographs, and we evaluated every submission with human "
    "judges. The winner, {}, reached {}% accuracy."
)
ARTICLE = {
    "title": "Sorting socks with graphs",
    "abstract": SOCKS,
    "authors": ["Ann Lee", "Bo Chen"],
    "year": 2022,
    "venue": "J. Laundry",
    "doi": "10.1000/sock.1",
}


def held(dir=DEFAULT_DIR):
    """Returns the graph's papers by year, each as a dict like `ARTICLE`."""
    with Snapshot(GraphFolder(dir).current().snapshot) as snapshot:
        papers = sorted((each.paper for each in snapshot.papers()), key=lambda p: p.year or 0)
    values = ({name: getattr(paper, name) for name in ARTICLE} for paper in papers)
    return [
        {name: list(v) if name == "authors" else v for name, v in paper.items() if v}
        for paper in values
    ]


def without(record, *names):
    return {name: value for name, value in record.items() if name not in names}
