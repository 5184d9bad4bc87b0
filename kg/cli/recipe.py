"""The long steps that make a model from nothing. `kg/train/recipe.mk` runs them in order."""

import logging
import shutil
from pathlib import Path
from typing import Annotated

import typer

from kg.cli import terminal
from kg.evaluate.as_read import labels_as_read
from kg.evaluate.labels import Labelled, read_labels
from kg.extract.model_folder import CALIBRATION, ENCODER, PHRASES, SHIPPED, TERMS, VOCABULARY
from kg.extract.pieces import PieceSplitter
from kg.extract.text import PaperText
from kg.progress import Progress
from kg.train import teacher as large
from kg.train.corpus import Corpus
from kg.train.distil import distil, lessons_of
from kg.train.examples import examples
from kg.train.export import export, rebuild
from kg.train.fit import Schedule
from kg.train.generate import generate
from kg.train.network import LayerSize
from kg.train.phrase_counts import count_phrases
from kg.train.pretrained import from_minilm
from kg.train.teach import hold_back
from kg.train.term_counts import count_terms
from kg.train.tune import tune
from kg.train.word_vectors import train_word_vectors
from kg.train.workshop import workshop

Inputs = Annotated[list[str], typer.Option("--corpus", help="Unlabelled papers.")]
Labels = Annotated[list[Path], typer.Option(help="Labelled papers.")]
Without = Annotated[list[Path], typer.Option(help="Labels, or ids in a .txt, to leave out.")]

app = typer.Typer(pretty_exceptions_enable=False, add_completion=False)
progress = Progress(logging.getLogger("kg").info)


@app.command("begin")
def begin(body: str, output: Path, inputs: Inputs, labels: Labels, without: Without) -> None:
    """Make a model of a MiniLM's body, fresh heads, and the counts of phrases and terms."""
    corpus = Corpus(inputs, without, progress)
    training, held_back = _split(labels, corpus)
    # The labelled papers' own names must look new, as those of a user's papers do.
    labelled = {paper.id for paper, _ in training + held_back}
    papers = (paper for paper in corpus.papers if paper.id not in labelled)
    output.mkdir(parents=True, exist_ok=True)
    count_phrases(PaperText.of(p.title, p.abstract).text for p in papers).save(output / PHRASES)
    count_terms(training).save(output / TERMS)
    for name in (VOCABULARY, CALIBRATION):
        shutil.copyfile(SHIPPED / name, output / name)
    export(from_minilm(body), output)


@app.command("tune")
def tune_model(
    start: Path,
    output: Path,
    inputs: Inputs,
    labels: Labels,
    without: Without,
    epochs: float = 4,
    rate: float = 2.5e-4,
    generated: int = 3500,
) -> None:
    """Tune a model on the labels and on generated papers."""
    training, held_back = _split(labels, Corpus(inputs, without, progress))
    with workshop(output, start, (labels, without, epochs, rate, generated)) as shop:
        network, schedule = rebuild(start), Schedule("Tuning", epochs, rate, shop.checkpoint)
        papers = training + generate(training, generated)
        tune(network, PieceSplitter(start), papers, schedule, progress)
        shop.write(network, held_back, progress)


@app.command("adapt-teacher")
def adapt_teacher(
    body: str, output: Path, inputs: Inputs, without: Without, epochs: float = 1, rate: float = 1e-4
) -> None:
    """Adapt a ModernBERT to the corpus."""
    papers = Corpus(inputs, without, progress).papers
    texts = [PaperText.of(paper.title, paper.abstract).text for paper in papers]
    output.mkdir(parents=True, exist_ok=True)
    teacher, schedule = (
        large.Teacher(body),
        Schedule("Adapting", epochs, rate, output / "step.pt", 24_000),
    )
    large.adapt(teacher, texts, schedule, progress)
    teacher.save(output)


@app.command("tune-teacher")
def tune_teacher(
    start: Path,
    output: Path,
    inputs: Inputs,
    labels: Labels,
    without: Without,
    student: Annotated[Path, typer.Option(help="The model whose pieces the teacher labels.")],
    epochs: float = 5,
    rate: float = 6e-5,
    generated: int = 3500,
    seed: int = 0,
) -> None:
    """Tune an adapted ModernBERT on the labels and on generated papers."""
    training, _ = _split(labels, Corpus(inputs, without, progress))
    output.mkdir(parents=True, exist_ok=True)
    teacher, schedule = (
        large.Teacher(str(start)),
        Schedule("Tuning", epochs, rate, output / "step.pt", 4400, seed),
    )
    tune(
        teacher,
        PieceSplitter(student),
        training + generate(training, generated),
        schedule,
        progress,
    )
    teacher.save(output)


@app.command("distil")
def distil_teachers(
    start: Path,
    output: Path,
    inputs: Inputs,
    labels: Labels,
    without: Without,
    teacher: Annotated[list[Path], typer.Option(help="A model, or a tuned ModernBERT.")],
    extracted: Annotated[Path | None, typer.Option(help="What `kg extract` printed.")] = None,
    size: Annotated[tuple[int, int] | None, typer.Option(help="Heads and units to keep.")] = None,
    epochs: float = 1,
    rate: float = 1e-4,
    batch: int = 2200,
    generated: int = 1000,
) -> None:
    """Learn from teachers on the labelled, generated and extracted papers, and prune."""
    corpus = Corpus(inputs, without, progress)
    training, held_back = _split(labels, corpus)
    papers = training + generate(training, generated)
    labelled = {paper.id for paper, _ in training + held_back}
    for paper, found in corpus.allowed(read_labels([extracted] if extracted else [])):
        papers += [] if found.skipped or paper.id in labelled else [(paper, found)]
    settings = labels, without, teacher, extracted, size, epochs, rate, batch, generated
    with workshop(output, start, settings) as shop:
        split = PieceSplitter(start)
        teachers = [
            rebuild(t) if (t / ENCODER).exists() else large.Teacher(str(t)) for t in teacher
        ]
        lessons = lessons_of(teachers, [e for p in papers for e in examples(split, *p)], progress)
        schedule = Schedule("Distilling", epochs, rate, shop.checkpoint, batch)
        total = LayerSize(*size) if size else None
        shop.write(distil(rebuild(start), lessons, total, schedule, progress), held_back, progress)


@app.command("vectors")
def word_vectors(output: Path, inputs: Inputs, labels: Labels, without: Without) -> None:
    """Learn the word vectors of search and topics. The labelled papers stay out, to test them."""
    train_word_vectors(Corpus(inputs, [*without, *labels], progress).papers, output)


def _split(labels: list[Path], corpus: Corpus) -> tuple[list[Labelled], list[Labelled]]:
    training, held_back = hold_back(read_labels(labels))
    return [labels_as_read(pair) for pair in corpus.allowed(training)], held_back


if __name__ == "__main__":
    terminal.prepare()
    with terminal.ending_cleanly():
        app()
