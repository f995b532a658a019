"""What programs of the rule language compute, and how they fail."""

from pathlib import Path

import pytest

import dslc

RULES = Path(__file__).parent / "programs"
PROGRAM = """func.func @f(%x: f32) -> f32 {
  %0 = arith.negf %x : f32
  return %0 : f32
}"""


def shown(topic):
    remarks = dslc.parse(PROGRAM).apply(f"show=topic={topic}", rules=RULES)
    return [each.message for each in remarks]


@pytest.mark.parametrize(
    ("topic", "expected"),
    [
        ("numbers", ["[3, -4, 1, -1, 14, 20]", "0.75 true", "-9223372036854775808"]),
        ("lists", ["[2, 3] 4 [1, 9] [3, 2, 1]", "[9, 2] [9, 2] [1, 2]", "true false true"]),
        ("tables", ["[3, 1] 7 -1 2", "true false"]),
        ("optionals", ["0 5 true", "true false"]),
        ("control", ["[0, 1, 3] 120", "empty one pair many", "[1, 2, 3]"]),
        ("records", ["1 5 true", "false"]),
        ("affine", ["affine_map<(d0, d1) -> (d1 * 2 + 1, d0)>", "[1, 0]"]),
        ("corners", ["0.002 -0.5 true 1.5 2", "0 true -0 4", "false 2 [7] 3 true"]),
        ("interfaces", ["7 1"]),
        ("texts", ['a"b\\ {1} é', "1-2 bc"]),
    ],
)
def test_values(topic, expected):
    assert shown(topic) == expected


@pytest.mark.parametrize(
    ("topic", "expected"),
    [
        ("new result", "[1, 4, 0]"),
        ("changed argument", "24 [1, 1]"),
        ("returned argument", "[1, 2]"),
        ("shared result", "[12, 2] [12, 2]"),
        ("shared arguments", "12 24"),
        ("more than fit", str(sum(n * n for n in range(20000)))),
    ],
)
def test_a_recalled_call_cannot_be_told_from_a_real_one(topic, expected):
    remarks = dslc.parse(PROGRAM).apply("thrice", options={"topic": topic}, rules=RULES)
    assert [each.message for each in remarks] == [expected] * 3


@pytest.mark.parametrize(
    ("topic", "expected"),
    [
        ("read", "2 true true 2 false"),
        ("loops", "ab [1, 2] 7"),
        ("changed", "2 1 4 1"),
        ("own copy", "[0, 1] 1"),
        ("too large to make at each use", str(sum(n * n for n in range(300000)))),
    ],
)
def test_a_constant_is_the_same_at_each_use(topic, expected):
    module = dslc.parse(PROGRAM)
    for _ in range(2):
        remarks = module.apply("consult", options={"topic": topic}, rules=RULES)
        assert [each.message for each in remarks] == [expected] * 2


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("index", "the index 2 is out of range for a list of 2"),
        ("division", "division by zero"),
        ("overflow", "does not fit in a 64-bit integer"),
        ("recursion", "the recursion is too deep"),
        ("loop", "this loop has not ended"),
        ("absent", "this value is none"),
        ("key", "the map does not hold this key"),
        ("rank", "expected a type with a rank, found f32"),
        ("memory", "limit of 2048 MiB"),
        ("text", "expected a type, found 'nonsense'"),
        ("used", "its result is still used"),
        ("retyped", "a result of type f32 cannot be replaced by a value of type index"),
        ("nowhere", "there is no place for a new op"),
    ],
)
def test_faults_point_at_their_line(fault, message):
    module = dslc.parse(PROGRAM)
    before = str(module)
    with pytest.raises(dslc.Error) as raised:
        module.apply(f"fault=kind={fault}", rules=RULES)
    error = raised.value.diagnostics[0]
    assert message in error.message
    assert error.file == str(RULES / "faults.rules")
    assert f"// {fault}" in error.source_line
    assert str(module) == before


def test_a_cycle_names_its_rules():
    with pytest.raises(dslc.Error, match=r"do not converge; still firing: to_negf, to_subf\n"):
        dslc.parse(PROGRAM).apply("cycle", rules=RULES)


def test_endless_growth_is_stopped():
    with pytest.raises(dslc.Error, match="do not converge; still firing: grow"):
        dslc.parse(PROGRAM).apply("growth", rules=RULES)


def test_invalid_result_of_a_pass_is_refused():
    with pytest.raises(dslc.Error, match=r"(?s)'invalid'.*does not dominate"):
        dslc.parse(PROGRAM).apply("invalid", rules=RULES)


def test_a_rule_can_fill_a_list_of_its_pass():
    chain = "".join(f"%{i + 1} = arith.negf %{i} : f32\n" for i in range(3000))
    module = dslc.parse(f"func.func @f(%0: f32) {{\n{chain} return }}")
    assert module.apply("collect", rules=RULES)[0].message == str(sum(range(3000)))


@pytest.mark.parametrize("what", ["name", "tag", "complex", "size", "element", "width"])
def test_a_rule_cannot_build_what_does_not_read_back(what):
    module = dslc.parse(PROGRAM, rules=RULES.parent / "syntax/pair.rules")
    with pytest.raises(dslc.Error) as raised:
        module.apply(f"build=what={what}")
    assert raised.value.diagnostics[0].file.endswith("pair.rules")
    module.apply("build=what=fine")
    assert "made = !pair.tag<fine>" in str(module)
