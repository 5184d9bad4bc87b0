"""Papers by id, from one service after another until each has an abstract."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from kg.read.fetch.client import ServiceError
from kg.read.fetch.ids import PaperId
from kg.read.fetch.services import SERVICES, Services
from kg.read.fetch.services.base import Hit, Service
from kg.read.fetch.store import Store
from kg.read.records import Record
from kg.words import counted

Accept = Callable[[PaperId, Hit], bool]

log = logging.getLogger(__name__)


@dataclass(slots=True)
class LookupOutcome:
    found: dict[PaperId, bool] = field(default_factory=dict)  # with whether it has an abstract
    failures: list[str] = field(default_factory=list)
    unasked: set[PaperId] = field(default_factory=set)  # as a service failed


def look_up(
    ids: Sequence[PaperId],
    services: Services,
    only: str,
    store_of: Callable[[str], Store],
    accept: Accept = lambda wanted, hit: True,
) -> LookupOutcome:
    """Stores the paper of each id that no earlier run brought. `only` names one service to ask."""
    outcome = LookupOutcome()
    names = [only] if only else list(SERVICES)
    for held in (store_of(name).held() for name in names):
        for each in ids:
            if each.value in held:
                outcome.found[each] = held[each.value] or outcome.found.get(each, False)
    for name in names:
        # arXiv is the last word on its own ids.
        kinds = [k for k in SERVICES[name].kinds if only or k != "arxiv" or name == "arxiv"]
        waiting = [each for each in ids if each.kind in kinds and not outcome.found.get(each)]
        if waiting:
            outcome.unasked.update(unasked := set(waiting) - outcome.unasked)
            try:
                service = services[name]
                log.info("Asking %s for %s.", service.client.who, counted(len(waiting), "id"))
                for batch in service.batches(waiting):
                    _take(_ask(service, batch), outcome.found, store_of(name), accept)
                    outcome.unasked -= unasked.intersection(batch)
            except ServiceError as error:
                outcome.failures.append(str(error))
    outcome.unasked = {each for each in outcome.unasked if not outcome.found.get(each)}
    return outcome


def _ask(service: Service, batch: Sequence[PaperId]) -> dict[PaperId, Hit]:
    """Returns the batch's papers. Where a reply may be short, it asks until no more come."""
    hits: dict[PaperId, Hit] = {}
    blanks = 0
    while (missing := [each for each in batch if each not in hits]) and blanks < 2:
        with service.expecting_its_shape():
            hits |= (more := service.look_up(missing))
        if not service.gives_false_blanks:
            break
        blanks += 0 if more else 2 if hits else 1
    return hits


def _take(
    hits: dict[PaperId, Hit], found: dict[PaperId, bool], store: Store, accept: Accept
) -> None:
    taken = []
    for each, hit in hits.items():
        adds = isinstance(hit.item, Record) and (hit.has_abstract or each not in found)
        if adds and accept(each, hit):
            found[each] = hit.has_abstract
            taken.append(replace(hit, key=each.value))
    if taken:
        store.add(taken)
