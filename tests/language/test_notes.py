"""Each value has a note of its own, for as long as the `convert` schedule runs."""

RULES = """
rule number {
  match op
  rewrite {
    let seen = [if each.note is some(note) then note.text else "-" for each in op.operands]
    op.remark(seen.join(" ") + ".")
    for result in op.results {
      if result.position % 3 == 0 { continue }
      result.set_note(symbol_attr("old"))
      result.set_note(symbol_attr(f"n{result.position}"))
    }
    keep(op)
  }
}
rule look {
  match op
  where any(operand.note is some(_) for operand in op.operands)
  rewrite op.reject("still has a note")
}
pass "notes" {
  convert number
  walk look
  convert look
}
"""


def test_neighbouring_values_keep_their_own_notes(cli, rules_file):
    count = 1000
    types = ", ".join(["i8"] * count)
    uses = ", ".join(f"%v#{i}" for i in reversed(range(count)))
    text = f'%v:{count} = "my.many"() : () -> ({types})\n"my.use"({uses}) : ({types}) -> ()'
    done = cli("opt", "--rules", rules_file(RULES), "--notes", stdin=text)
    assert done.returncode == 0, done.stderr
    notes = " ".join(f"@n{i}" if i % 3 else "-" for i in reversed(range(count)))
    assert f"remark: {notes}." in done.stderr
