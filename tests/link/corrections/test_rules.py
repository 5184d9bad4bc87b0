import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import KgError
from kg.link.corrections.rules import LARGEST_FILE, load_corrections, parse_corrections, rule_text

RULE = '[[rename]]\nname = "Fréchet"\nlabel = "FID"\n'


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[[drop]]\nname = LoRA", 2, "in quotes"),
        ('[[drop]]\nname: "LoRA"', 2, 'name = "LoRA"'),
        ('[[drop]]\nname = "a", "b"', 2, "in a list"),
        ("// mine", 1, "comment with #"),
        ('[[drop]]\nname = "LoRA', 2, "Unterminated"),
        ('[[drop]]\nname = "a"\nname = "b"\n', 3, "double brackets"),
        ('[[drop]]\nname = "\\alpha"', 2, "backslash"),
        ('[[marge]]\nname = "a"', 1, 'Did you mean "merge"?'),
        ('[[rename]]\nname = "a"\nlable = "b"', 3, 'Did you mean "label"?'),
        ('[[merge]]\nname = "a"', 1, "needs a line into"),
        ('[[retype]]\nname = "a"\ntype = "Datset"', 3, 'Did you mean "Dataset"?'),
        ('[[role]]\nname = "a"\npaper = "p"\nrole = "x"', 4, "Use one of introduces"),
        ('[[drop]]\nname = "a"\npapers = [true]', 3, "text in quotes"),
        ('[[drop]]\nname = "a"\npapers = []', 3, "papers is empty"),
        ('[[drop]]\nname = " "', 2, "name is empty"),
        ('[[drop]]\nname = "a"\nnames = ["b"]', 3, "given twice"),
    ],
)
def test_a_mistake_names_its_line_and_the_way_out(text, line, words):
    with pytest.raises(KgError) as error:
        parse_corrections(RULE + text)
    assert str(error.value).startswith(f"corrections.toml, line {line + 3}: ")
    assert words in str(error.value)


def test_a_key_outside_any_rule_is_a_mistake():
    with pytest.raises(KgError, match=r"line 2: start a rule with the line \[\[drop\]\]"):
        parse_corrections('# mine\ndrop = "accuracy"')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_the_file_reads_the_same_however_it_is_saved(tmp_path, encoding, newline):
    (path := tmp_path / "c.toml").write_bytes(RULE.replace("\n", newline).encode(encoding))
    assert load_corrections(path) == parse_corrections(RULE, str(path))


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("name = [“LoRA”, „QLoRA“]", 'name = ["LoRA", "QLoRA"]'),
        ("name = ‘Cohen’s kappa’  # it’s “noise”", 'name = "Cohen’s kappa"'),
        ('\ufeffname\xa0=\xa0"a “b”, c"', "name = 'a “b”, c'"),
        ('name = "a"\npapers = [2106.09680, 17]', 'name = "a"\npapers = ["2106.09680", "17"]'),
    ],
)
def test_the_file_reads_the_same_however_it_is_typed(typed, clean):
    assert parse_corrections(f"[[drop]]\n{typed}") == parse_corrections(f"[[drop]]\n{clean}")


def test_a_file_that_an_editor_renamed_or_formatted_is_not_passed_over(tmp_path):
    path = tmp_path / "corrections.toml"
    (tmp_path / "corrections.toml.bak").write_text("")
    assert load_corrections(path) == ()
    (tmp_path / "corrections.toml.txt").write_text("")
    with pytest.raises(KgError, match=r"toml\.txt would not be read\. Rename it"):
        load_corrections(path)
    path.write_text("{\\rtf1\\ansi [[drop]]}")
    with pytest.raises(KgError, match="Save it as plain text"):
        load_corrections(path)


def test_a_missing_file_has_no_rules_and_a_huge_one_is_refused(tmp_path):
    path = tmp_path / "c.toml"
    assert load_corrections(path) == ()
    path.write_bytes(b"#" * (LARGEST_FILE + 1))
    with pytest.raises(KgError, match="larger than 10 MB"):
        load_corrections(path)


def test_obvious_variants_of_a_rule_are_understood():
    [rule] = parse_corrections('[role]\nnames = ["a"]\npaper = "p"\nrole = "compares with"')
    assert (rule.name, rule.papers, rule.role) == (("a",), ("p",), "comparesWith")


@given(st.text(min_size=1).map(lambda text: " ".join(text.split())).filter(bool))
def test_an_offered_rule_reads_back_whatever_the_name(name):
    [rule] = parse_corrections(rule_text("split", name=name, papers=[name], label=""))
    assert rule.name == rule.papers == (name,)


@given(
    st.lists(
        st.sampled_from(
            [*RULE.split("\n"), "[rename]", "[rename.x]", "rename = 1", "[", "papers = {}"]
        )
    )
)
def test_any_lines_give_rules_or_an_error_with_a_line(lines):
    try:
        rules = parse_corrections("\n".join(lines))
    except KgError as error:
        assert ", line " in str(error)
    else:
        assert all(rule.name and rule.label for rule in rules)
