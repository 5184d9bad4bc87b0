import json
from dataclasses import asdict

from kg.cli.options import DEFAULT_DIR, Dir, ReportFormat, ReportFormatOption


def info(
    dir: Dir = DEFAULT_DIR,
    format: ReportFormatOption = ReportFormat.table,
) -> None:
    """Say what a graph folder holds.

    \b
    Examples:
      kg info
      kg info --dir survey --format json
    """
    from kg.cli import overview
    from kg.folder import GraphFolder
    from kg.publish.status import status_of
    from kg.settings import DEFAULT_FLOORS, SHIPPED_MODEL
    from kg.words import near_path

    folder = GraphFolder(dir)
    status = status_of(folder)
    if format == ReportFormat.json:
        print(json.dumps(asdict(status), indent=2, ensure_ascii=False))
        return
    settings, least = status.settings, status.settings.min_confidence
    behind = f"The graph is not up to date. Run `kg build{folder.as_option()}`."
    overview.show(
        overview.contents(status.graph) if status.graph else [],
        [] if status.up_to_date else [behind],
        overview.files_table(
            ("source", "last read", "records", "broken"),
            [(near_path(s.path), s.last_read[:10], s.records, s.broken) for s in status.sources],
            text_columns=2,
        ),
        ["Removed papers, which builds leave out"] * bool(status.removed)
        + [f"  {p.name}  {p.removed}  {p.identifier}".rstrip() for p in status.removed],
        [
            "Settings",
            f"  base              {settings.base}",
            f"  least confidence  {DEFAULT_FLOORS if least is None else f'{least:g}'}",
            f"  model             {settings.model or SHIPPED_MODEL} ({settings.model_id})",
            f"  library format    {status.format}",
        ],
        overview.files(folder),
    )
