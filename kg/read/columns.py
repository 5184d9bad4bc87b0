"""Which field a column, a JSON key or a label such as "Title:" stands for."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

# The best name first. Letter case, spaces and punctuation do not count.
_NAMES = {
    "id": "id paperid uid identifier eid ut utuniquewosid pmid lensid publicationid paperno 编号",
    "title": "title documenttitle articletitle papertitle itemtitle primarytitle titleprimary ti "
    "displayname dctitle papername paper 标题 题名 题目 篇名 论文标题 论文题目 论文名称 文献标题 "
    "文章标题 英文标题 论文名 文章名称 文献名称 论文篇名 標題 titel titre titulo titolo タイトル "
    "제목 название",
    "abstract": "abstract abstractnote abstracts abstracttext paperabstract dcdescriptionabstract "
    "ab 英文摘要 摘要 论文摘要 文摘 内容摘要 summary summaries abs abstr resumo resumen resume "
    "zusammenfassung riassunto samenvatting 抄録 초록 аннотация",
    "authors": "authorfullnames authorsfullname af authors author authorsprimary primaryauthors "
    "authornames authorlist authorstring au creators creator dccontributorauthor contributors "
    "authorshipsauthordisplayname 作者 论文作者 autoren autor autores auteurs auteur autori 著者 "
    "저자 авторы",
    "year": "year publicationyear yearofpublication pubyear yearpublished publishedyear py 年份 年 "
    "发表年份 出版年 发表年 发表年度 出版年份 年度 jahr erscheinungsjahr ano anodepublicacao "
    "anodepublicacion annee anneedepublication anno год",
    "month": "month pd 月份",
    "date": "date publicationdate dateofpublication datepublished published publisheddate "
    "publishedat pubdate issued dcdateissued coverdate firstpublicationdate submitted "
    "submitteddate submissiondate onlinedate ea earlyaccessdate 日期 发表时间 发表日期 出版日期 "
    "发布时间 发布日期 pubtime datum datadepublicacao fechadepublicacion datedepublication",
    "venue": "venue sourcetitle sourcetitleanthologytitle publicationtitle pubtitle journal "
    "journaltitle journalname fulljournalname journalinfo periodicalfull periodical journalbook "
    "booktitle containertitle secondarytitle titlesecondary conference conferencename "
    "proceedingstitle proceedings publication publicationname so primarylocationsourcedisplayname "
    "期刊 会议 期刊名称 会议名称 刊名 文献来源 来源出版物 来源出版物名称 来源 出处 出版物 期刊会议 "
    "titulodafonte titulodelafuente revista revue rivista zeitschrift журнал source "
    "publicationinfo",
    "categories": "categories category subjects primarycategory woscategories wc 分类 类别 学科",
    "doi": "doi digitalobjectidentifier di doilink doiurl itemdoi",
    "url": "url link paperurl arxivurl absurl urlabs entryid articleurl site pdflink pdfurl pdf "
    "链接 网址 论文链接",
    "code": "code codeurl codelink github githuburl repository repo repourl 代码 代码链接",
    "key": "citationkey citekey bibtexkey bibkey key 引用键",
    "arxiv": "arxiv arxivid eprint",
    "notes": "comments comment extra",
}
FIELDS = tuple(name for name in _NAMES if name not in ("month", "arxiv", "notes"))
_KNOWN = {
    name: (field, rank)
    for field, names in _NAMES.items()
    for rank, name in enumerate(names.split())
}
_LAST = 100
_ABOUT_THE_TEXT = re.compile("url|link|len|count|words|has|id$|lang|index|num|source|short|翻译")


def parse_columns(options: Iterable[str]) -> dict[str, str]:
    """Returns the name for each field, from the values of `--column FIELD=NAME`."""
    columns = {}
    for option in options:
        field, _, name = option.partition("=")
        field = field.strip().lower()
        if field not in FIELDS or not name.strip():
            raise ValueError(f"{option!r} is not FIELD=NAME with a field among {', '.join(FIELDS)}")
        columns[field] = name.strip()
    return columns


def chosen_columns(context: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (key.removeprefix("column:"), name)
        for key, name in context.items()
        if key.startswith("column:")
    )


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name[:200]).casefold())


def known_field(name: str) -> str | None:
    return _KNOWN.get(name_key(name), (None,))[0]


@lru_cache(maxsize=256)
def match_columns(
    names: tuple[str, ...], chosen: tuple[tuple[str, str], ...] = ()
) -> dict[str, list[str]]:
    """Returns for each field the names that may hold it, the likeliest first."""
    ranked: list[tuple[int, str, str]] = []
    renamed = _local_meanings(names)
    for name in names:
        if fields := [field for field, wanted in chosen if name_key(wanted) == name_key(name)]:
            ranked += [(-1, field, name) for field in fields]
        elif match := _match(renamed.get(name_key(name), name)):
            ranked.append((match[1], match[0], name))
    settled = {field for rank, field, _ in ranked if rank < 0}
    exact = {field for rank, field, _ in ranked if rank < _LAST}
    columns: dict[str, list[str]] = {}
    for rank, field, name in sorted(ranked, key=lambda item: item[0]):
        if rank < 0 or (field not in settled and (rank < _LAST or field not in exact)):
            columns.setdefault(field, []).append(name)
    # Notion and Airtable call their first column "Name".
    if "abstract" in columns and "title" not in columns:
        taken = {name for _, _, name in ranked}
        if titles := [name for name in names if name_key(name) == "name" and name not in taken]:
            columns["title"] = titles
    return columns


def _local_meanings(names: tuple[str, ...]) -> dict[str, str]:
    """Returns the names that one exporter uses in a sense of its own."""
    keys = set(map(name_key, names))
    if "ti" in keys and keys & {"py", "ut", "yr"}:
        return {"id": "keywords"}  # Web of Science and Ovid
    if "abstractnote" in keys:
        return {"key": "id"}  # Zotero's, which is no citation key
    is_database = keys & {"sourcetitle", "authorstring"}  # Scopus, Europe PMC
    return {"source": "database"} if is_database else {}


def _match(name: str) -> tuple[str, int] | None:
    key = name_key(name)
    if key in _KNOWN:
        return _KNOWN[key]
    # Two languages, a prefix or a remark: "Title-题名", "dc:title", "Year (published)".
    for part in re.split(r"[:：(（\[]|-(?=[^\x00-\x7f])", name):
        if len(part) > 1 and (known := _KNOWN.get(name_key(part))):
            return known[0], _LAST + known[1]
    if ("abstract" in key or "摘要" in key) and len(key) < 25 and not _ABOUT_THE_TEXT.search(key):
        return "abstract", 2 * _LAST
    if key in ("description", "dcdescription", "text"):
        return "abstract", 3 * _LAST
    return None
